//! Jump points, sight, caves and rooms.

use hedgerow_core::level::{Blocked, doorways};
use hedgerow_core::sight::{Fog, Scenery, field_of_view, line_of_sight};
use hedgerow_core::steps::{Job, Jumper};
use hedgerow_core::terrain::{Body, JumpMap, JumpRoute};
use hedgerow_core::{Cell, Graph, Grid, Maze, SeededRng, Sizes, Tiles};

use crate::maps::Unruly;
use crate::{any, drain, keep};

type Bytes = &'static mut [u8];

pub fn all() {
    let sizes = Sizes::new(any(), any());
    keep((
        sizes.jump_words(),
        sizes.fog_bytes(),
        any::<Cell>().offset_to(any()),
    ));
    jumping();
    look(&Unruly);
    look(&any::<Tiles<Bytes>>());

    let (tiles, rng): (&mut Tiles<Bytes>, &mut SeededRng) = any();
    keep((
        tiles.dig_cave(any(), any(), rng),
        tiles.dig_rooms(any(), any(), rng, keep),
    ));
    keep(Tiles::copy_of(&Unruly, any::<Bytes>()).map(Tiles::into_storage));
    keep(doorways(&Unruly, any(), any(), any(), any(), keep));

    let body = Body::new(&Unruly, any());
    keep((body.contains(any()), body.tiles_at(any())));
    drain(body.places_over(any()));
}

pub fn on<G: Grid + 'static>() {
    let maze: Maze<G, Bytes> = any();
    look(&maze);
    keep(line_of_sight(&Blocked::new(&maze, |_| any()), any(), any()));
}

fn look(map: &impl Scenery) {
    keep((
        field_of_view(map, any(), any(), keep),
        line_of_sight(map, any(), any()),
    ));
    keep(Fog::new(map, any::<Bytes>()));
    let fog: &mut Fog<Bytes> = any();
    keep((fog.look(map, any(), any()), fog.at(any()), fog.as_bytes()));
}

fn walk(route: Option<JumpRoute<'_>>) {
    keep(route.as_ref().map(|route| (route.cost(), route.moves())));
    drain(route.into_iter().flatten());
}

fn jumping() {
    keep(JumpMap::<Bytes>::new(any(), any()));
    let map: &mut JumpMap<Bytes> = any();
    keep((
        map.set_blocked(any(), any()),
        map.edit(|_| any::<Result<(), _>>()),
    ));
    keep(map.straight_path(any(), any(), any()).map(walk));
    keep(map.diagonal_path(any(), any(), any()).map(walk));

    let (straight, diagonal): (&mut Jumper<false>, &mut Jumper<true>) = any();
    keep((straight.step(&*map, any()), diagonal.step(&*map, any())));
    walk(diagonal.route(any()));
}
