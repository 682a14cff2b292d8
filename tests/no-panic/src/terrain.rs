//! Searches with costs, and the parts of a level.

use hedgerow_core::garden::Garden;
use hedgerow_core::level::{
    Blocked, MazeTiles, Room, check_rooms, chokepoints, dead_ends, farthest,
};
use hedgerow_core::steps::{Chokepoints, Filler, Job, Router};
use hedgerow_core::terrain::{
    Distance, DistanceField, Route, TileMap, TileMoves, Weighted, cheapest_path,
};
use hedgerow_core::{AnyGrid, Cell, Graph, Maze, Sizes, Square, Tiles};

use crate::maps::{Unruly, searches};
use crate::{any, drain, keep};

type Bytes = &'static [u8];
type Words = &'static mut [u32];

impl TileMap for Unruly {}

pub fn all() {
    let sizes = Sizes::new(any(), any()).tiled();
    keep((
        sizes.route_words(),
        sizes.chokepoint_words(),
        sizes.game_words(any()),
    ));
    keep(
        TileMoves::straight(&Unruly)
            .with_costs(any(), any())
            .columns(),
    );
    keep(TileMoves::diagonal(&Unruly, any()).columns());
    on::<u8>(&Unruly);
    on::<u16>(&any::<TileMoves<&Unruly>>());
    on::<u32>(&Weighted::new(
        &Blocked::new(&any::<Tiles<Bytes>>(), |_| any()),
        |_, _| any(),
    ));
    on::<u8>(&any::<Maze<AnyGrid<'_>, Bytes>>());
    on::<u8>(&any::<Garden<Bytes>>());

    keep(any::<Maze<Square, Bytes>>().as_tiles());
    let tiles: MazeTiles<'_> = any();
    keep((tiles.tile_of(any()), tiles.cell_of(any())));
    searches(&tiles);
    on::<u8>(&tiles);

    let room: Room = any();
    keep((
        room.center(),
        room.contains(any()),
        check_rooms(&any::<AnyGrid<'_>>(), any()),
    ));
    drain(room.cells());
    jobs(&Unruly);
    jobs(&tiles);
}

fn walk(route: Option<Route<'_, impl Graph>>) {
    keep(route.as_ref().map(|route| (route.cost(), route.moves())));
    drain(route.into_iter().flatten());
}

fn cells() -> impl Iterator<Item = Cell> {
    any::<&[Cell]>().iter().copied()
}

fn on<D: Distance + 'static>(map: &impl Graph) {
    map.neighbours(any(), keep);
    keep((map.cost(any(), any()), map.estimate(any(), any())));
    keep(cheapest_path(map, any(), any::<Cell>(), any()).map(walk));
    keep(cheapest_path(map, any(), |_| any(), any()).map(walk));
    let field: &mut DistanceField<D, &mut [D]> = any();
    keep(field.fill(map, cells(), any(), any()));
    keep((
        field.distance(any()),
        field.toward(map, any()),
        field.away(map, any()),
    ));
    keep((
        farthest(map, any(), any()),
        chokepoints(map, any(), any(), any(), keep),
    ));
    drain(dead_ends(map));
}

fn jobs(map: &impl Graph) {
    keep(Router::new(map, any(), any::<Cell>(), any()));
    let router: &mut Router = any();
    keep(router.step(map, any()));
    walk(router.route(map, any()));

    let field = DistanceField::new(any::<Words>());
    keep(
        Filler::new(field, map, cells(), any(), any())
            .map(|filler| filler.into_field().into_storage()),
    );
    let filler: &mut Filler<u32, Words> = any();
    keep(filler.restart(map, cells(), any(), any()));
    keep((filler.step(map, any()), filler.field()));

    keep(Chokepoints::new(map, any(), any(), any()));
    let chokepoints: &mut Chokepoints = any();
    keep((chokepoints.step(map, any()), chokepoints.has_route()));
}
