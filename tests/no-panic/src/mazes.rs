//! Grids, wall mazes and all that changes them.

use hedgerow_core::carve::Endless;
use hedgerow_core::difficulty::Level;
use hedgerow_core::geometry::{Segment, Spot};
use hedgerow_core::layout::{AnyLayout, Floors, Woven, Wrapped};
use hedgerow_core::level::outer_edge;
use hedgerow_core::rand_core::Rng;
use hedgerow_core::steps::{Braider, Builder, Building, Carver, Job, LevelCarver};
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Direction, Fraction, Grid, GridKind, Hex, Maze, Packed, Polar,
    Recipe, SeededRng, Sizes, Square, Triangle,
};

use crate::maps::searches;
use crate::{any, drain, keep};

type AnyMaze<G> = &'static mut Maze<G, &'static mut [u8]>;

fn rng() -> &'static mut SeededRng {
    any()
}

pub fn constructors() {
    keep(Square::new(any(), any()).map(Square::sizes));
    keep(Hex::new(any(), any()).map(Hex::sizes));
    keep(Triangle::new(any(), any()).map(Triangle::sizes));
    keep(Polar::new(any()).map(Polar::sizes));
    keep((
        Square::of::<2, 2>(),
        Hex::of::<2, 2>(),
        Triangle::of::<2, 2>(),
        Polar::of::<2>(),
    ));
    keep(AnyGrid::new(any(), any(), any()));
    keep([
        any::<Square>().into(),
        any::<Hex>().into(),
        any::<Triangle>().into(),
        AnyGrid::from(any::<Polar>()),
    ]);
    let grid: AnyGrid<'_> = any();
    keep((
        grid.with_mask(any()),
        grid.mask(),
        grid.as_square(),
        grid.sizes(),
    ));

    let sizes: Sizes = any();
    keep([
        sizes.wall_bytes(),
        sizes.mask_bytes(),
        sizes.packed_bytes(),
        sizes.tile_bytes(),
        sizes.garden_bytes(),
        sizes.saved_map_bytes(),
    ]);
    keep([
        sizes.carve_words(any()),
        sizes.search_words(),
        sizes.scratch_words(any()),
    ]);
    keep([
        sizes.recipe_words(any()),
        sizes.level_words(),
        sizes.garden_words(),
        sizes.explorer_words(),
        sizes.speed_run_words(),
    ]);
    keep([
        Sizes::new(any(), any()).search_words(),
        Sizes::new(any(), any()).min_search_words(),
        Sizes::new(any(), 1).counter_words(),
    ]);

    let cell = Cell::new(any(), any());
    keep((
        cell.index(any()),
        any::<GridKind>().geometry(),
        cell.x(),
        cell.y(),
        cell.toward(any()),
        cell.direction_to(any()),
        Cell::from(any::<(u16, u16)>()),
        Spot::new(any(), any()),
    ));
    keep((
        any::<Direction>().opposite(),
        any::<GridKind>().name(),
        any::<Algorithm>().name(),
    ));
    keep(Fraction::from_thousandths(any()).thousandths());
    let mut seeded = SeededRng::new(any());
    keep((seeded.next_u32(), seeded.next_u64(), seeded.below(any())));
    keep(any::<Cell>().offset(any(), any()));
    keep(
        Recipe::new(any())
            .with_seed(any())
            .with_algorithm(any())
            .with_ends(any(), any())
            .with_difficulty(any())
            .with_level(any())
            .with_outer_ends()
            .with_rooms(any())
            .with_braid(any()),
    );
    keep(Packed::parse(any()));
    keep(any::<AnyMaze<Square>>().has_wall(any(), any()));

    let segment: Segment = any();
    keep((
        segment.start(),
        segment.end(),
        segment.radius(),
        segment.is_clockwise(),
    ));
    drain(segment.points());

    keep(Endless::<&mut [u32]>::new(any(), any()));
    let mut endless: Endless<&mut [u32]> = any();
    endless.next_row(rng(), keep);
    endless.last_row(rng(), keep);
}

/// `AnyLayout` holds all three, so the rest of their proof is that of any grid.
pub fn layouts() {
    keep(Wrapped::new(any::<Triangle>()));
    keep(Woven::new(any::<Square>(), any()));
    keep(Floors::new(any::<Polar>(), any()));
    keep(AnyLayout::of(any(), any(), any(), any()).map(AnyLayout::flat));
    keep(AnyLayout::from(any::<AnyGrid<'_>>()));
    keep(any::<Sizes>().woven().with_floors(any()));
    keep(Packed::parse_any(any()));
    keep((any::<Maze<Woven<Square>, &[u8]>>().on_layout(any())).map(Maze::into_flat));
}

pub fn geometry<G: Grid + 'static>() {
    let grid: G = any();
    keep((
        grid.sizes(),
        grid.kind(),
        grid.extent(),
        grid.center(any()),
        grid.link(any(), any()),
        grid.offset(any(), any()),
        grid.passage(any(), any()),
        grid.on_floor(any(), grid.floor_of(any())),
        grid.estimate(any(), any()),
        grid.is_flat(),
    ));
    drain(grid.edges(any()));
    drain(grid.corners(any()));
    drain(grid.cells_near(any(), any()));
    searches(&grid);
}

pub fn walls<G: Grid + PartialEq + 'static>() {
    keep(Maze::<G, &mut [u8]>::new(any(), any()));
    keep(Maze::<G, &[u8]>::from_bytes(any(), any()).map(Maze::into_storage));
    let maze: AnyMaze<G> = any();
    keep((maze.reset(any()), maze.set_open(any(), any(), any())));
    keep((
        maze.grid(),
        maze.as_bytes(),
        maze.is_open(any(), any()),
        maze == any::<AnyMaze<G>>(),
    ));
    drain(maze.walls());
    drain(maze.walls_of(any()));
    drain(maze.marks_of(any()));
    keep(maze.tunnel_under(any()));
    keep(maze.pack(any(), any()).map(drain));
    searches(&maze.view());
}

pub fn carving<G: Grid + 'static>() {
    let maze = any::<AnyMaze<G>>;
    keep(any::<Algorithm>().supports(&any::<G>()));
    keep(maze().carve(any(), any(), rng()));
    keep(Carver::new(any(), maze(), any(), rng()));
    keep(any::<&mut Carver>().step(maze(), any()));

    maze().braid(any(), rng());
    keep(maze().add_rooms(any(), rng(), keep));
    keep(Braider::new(any(), rng()));
    keep(any::<&mut Braider>().step(maze(), any()));

    keep((Level::nearest(any()), any::<Level>().difficulty()));
    keep((maze().rate(any(), any(), any()), Level::new(any())));
    keep(outer_edge(&maze().grid(), any()));
    keep(any::<Recipe>().build(maze(), any()));
    keep(Builder::new(any(), maze(), any()));
    let builder: &mut Builder = any();
    keep((
        builder.step(maze(), any()),
        builder.built(),
        builder.tuning_progress(),
    ));
}

pub fn holding_steppers<G: Grid + 'static>() {
    type Bytes = &'static mut [u8];
    type Words = &'static mut [u32];
    let maze = || any::<AnyMaze<G>>().view_mut();
    keep(LevelCarver::new(
        any(),
        any(),
        any(),
        any(),
        &mut maze(),
        any(),
    ));
    let carver: &mut LevelCarver = any();
    keep((carver.step(&mut maze(), any()), carver.progress()));

    keep(Building::new(any(), maze(), any::<Words>()).map(Building::into_parts));
    let building: &mut Building<G, Bytes, Words> = any();
    keep((
        building.restart(any()),
        building.step(),
        building.carve_ahead(any()),
        building.built(),
        building.tuning_progress(),
        building.maze(),
    ));
    keep(building.finish());
}
