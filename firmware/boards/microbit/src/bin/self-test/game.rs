//! Instructions for a game's searches, on levels of 41×21 tiles with four rooms.

use core::hint::black_box;

use hedgerow_core::sight::{Fog, Scenery};
use hedgerow_core::terrain::{
    Corners, DIAGONAL_COST, DistanceField, JumpMap, JumpRoute, STRAIGHT_COST, TileMoves, Weighted,
    cheapest_path,
};
use hedgerow_core::{
    Algorithm, Cell, Error, Graph, Maze, SeededRng, Square, Tiles, flood_fill, level,
};
use hedgerow_microbit::count_instructions;

use crate::report;

const GRID: Square = Square::of::<20, 10>();
const TILES: Square = Square::of::<41, 21>();
/// Such a level needs a far shorter queue or table than the usual one.
const SCRATCH_WORDS: usize = 900;
const LEVELS: u32 = 8;
const HERO: Cell = Cell::new(1, 1);
const CHASERS: [Cell; 4] = [
    Cell::new(39, 19),
    Cell::new(39, 1),
    Cell::new(1, 19),
    Cell::new(21, 11),
];
const NAMES: [&str; 13] = [
    "chase",
    "chase-on-view",
    "chase-8-way-mud",
    "a-star",
    "a-star-8-way-mud",
    "flood-tiles",
    "chokepoints",
    "jump",
    "jump-8-way",
    "sight",
    "sight-open",
    "sight-thin-walls",
    "sight-no-walls",
];

#[inline(never)]
pub fn measure() -> Result<(), Error> {
    let (mut walls, mut blocked) = (
        [0; GRID.sizes().wall_bytes()],
        [0; TILES.sizes().tile_bytes()],
    );
    let (mut scratch, rng) = ([0; SCRATCH_WORDS], &mut SeededRng::new(1));
    let mut maze = Maze::new(black_box(GRID), &mut walls[..])?;
    let (mut by_column, open) = (blocked, blocked);
    let open = Tiles::from_bytes(black_box(TILES), black_box(&open[..]))?;
    let mut hall_walls = [0; GRID.sizes().wall_bytes()];
    let mut hall = Maze::new(black_box(GRID), &mut hall_walls[..])?;
    for cell in GRID.cells() {
        GRID.neighbours(cell, |next| defmt::unwrap!(hall.set_open(cell, next, true)));
    }
    let (scratch, mut totals) = (black_box(&mut scratch[..]), [0; NAMES.len()]);
    for _ in 0..LEVELS {
        maze.carve(Algorithm::Backtracker, scratch, rng)?;
        maze.add_rooms(4, rng, |_| {})?;
        let view = maze.as_tiles()?;
        let tiles = Tiles::copy_of(black_box(&view), black_box(&mut blocked[..]))?;
        let map = JumpMap::new(tiles, black_box(&mut by_column[..]))?;
        let tiles = Tiles::from_bytes(map.tiles().grid(), map.tiles().as_bytes())?;
        let moves = TileMoves::diagonal(&tiles, Corners::Avoid).with_costs(2, 3);
        let muddy = Weighted::new(&moves, |_, to: Cell| {
            Some(if to.x() % 8 < 2 { 3 } else { 1 })
        });
        let counts = [
            chase(&tiles, scratch)?,
            chase(&view, scratch)?,
            chase(&muddy, scratch)?,
            route(&tiles, scratch)?,
            route(&muddy, scratch)?,
            counted(|| flood_fill(&tiles, HERO, scratch).map(|region| region.size()))?,
            counted(|| level::chokepoints(&tiles, HERO, CHASERS[0], scratch, |_| {}))?,
            jump(&tiles, scratch, |table| {
                map.straight_path(HERO, CHASERS[0], table)
            })?,
            jump(
                &moves.with_costs(STRAIGHT_COST, DIAGONAL_COST),
                scratch,
                |table| map.diagonal_path(HERO, CHASERS[0], table),
            )?,
            look(&tiles, CHASERS[3])?,
            look(&open, CHASERS[3])?,
            look(&maze, Cell::new(10, 5))?,
            look(&hall, Cell::new(10, 5))?,
        ];
        totals
            .iter_mut()
            .zip(counts)
            .for_each(|(total, count)| *total += count);
    }
    NAMES
        .into_iter()
        .zip(totals)
        .for_each(|(name, total)| report(name, total / LEVELS));
    Ok(())
}

/// One whole field, and a step for each chaser.
#[inline(never)]
fn chase(map: &impl Graph, queue: &mut [u32]) -> Result<u32, Error> {
    let mut distances = [0_u16; 41 * 21];
    let mut field = DistanceField::new(&mut distances);
    counted(|| {
        field.fill(map, [HERO], None, queue)?;
        Ok(CHASERS.map(|chaser| defmt::unwrap!(field.toward(map, chaser))))
    })
}

/// From corner to corner, with the path walked.
#[inline(never)]
fn route(map: &impl Graph, scratch: &mut [u32]) -> Result<u32, Error> {
    counted(|| Ok(defmt::unwrap!(cheapest_path(map, HERO, CHASERS[0], scratch)?).last()))
}

/// The same by jump points, whose word is narrower here than on a desktop. A* checks the cost.
#[inline(never)]
fn jump(
    moves: &impl Graph,
    scratch: &mut [u32],
    search: impl Fn(&mut [u32]) -> Result<Option<JumpRoute<'_>>, Error>,
) -> Result<u32, Error> {
    let best = cheapest_path(moves, HERO, CHASERS[0], scratch)?.map(|route| route.cost());
    defmt::assert_eq!(search(scratch)?.map(|route| route.cost()), best);
    counted(|| Ok(defmt::unwrap!(search(scratch)?).last()))
}

#[inline(never)]
fn look(map: &impl Scenery, eye: Cell) -> Result<u32, Error> {
    let mut fog = Fog::new(map, [0; TILES.sizes().fog_bytes()])?;
    counted(|| black_box(&mut fog).look(map, eye, 8))
}

fn counted<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<u32, Error> {
    let (outcome, instructions) = count_instructions(|| black_box(work()));
    outcome.map(|_| instructions)
}
