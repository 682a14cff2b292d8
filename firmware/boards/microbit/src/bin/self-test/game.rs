//! Instructions for a game's searches, on levels of 41×21 tiles with four rooms.

use core::hint::black_box;

use hedgerow_core::terrain::{Corners, DistanceField, TileMoves, Weighted, cheapest_path};
use hedgerow_core::{
    Algorithm, Cell, Error, Graph, Maze, SeededRng, Square, Tiles, flood_fill, level,
};
use hedgerow_microbit::count_instructions;

use crate::report;

const GRID: Square = Square::of::<20, 10>();
const TILES: Square = Square::of::<41, 21>();
/// Such a level needs a far shorter queue than the usual one.
const SCRATCH_WORDS: usize = 600;
const LEVELS: u32 = 8;
const HERO: Cell = Cell::new(1, 1);
const CHASERS: [Cell; 4] = [
    Cell::new(39, 19),
    Cell::new(39, 1),
    Cell::new(1, 19),
    Cell::new(21, 11),
];
const NAMES: [&str; 7] = [
    "chase",
    "chase-on-view",
    "chase-8-way-mud",
    "a-star",
    "a-star-8-way-mud",
    "flood-tiles",
    "chokepoints",
];

#[inline(never)]
pub fn measure() -> Result<(), Error> {
    let (mut walls, mut blocked) = (
        [0; GRID.sizes().wall_bytes()],
        [0; TILES.sizes().tile_bytes()],
    );
    let (mut scratch, rng) = ([0; SCRATCH_WORDS], &mut SeededRng::new(1));
    let mut maze = Maze::new(black_box(GRID), &mut walls[..])?;
    let mut tiles = Tiles::new(black_box(TILES), black_box(&mut blocked[..]))?;
    let (scratch, mut totals) = (black_box(&mut scratch[..]), [0; NAMES.len()]);
    for _ in 0..LEVELS {
        maze.carve(Algorithm::Backtracker, scratch, rng)?;
        maze.add_rooms(4, rng, |_| {})?;
        let view = maze.as_tiles()?;
        for tile in TILES.cells() {
            tiles.set_blocked(tile, !view.contains(tile))?;
        }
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

fn counted<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<u32, Error> {
    let (outcome, instructions) = count_instructions(|| black_box(work()));
    outcome.map(|_| instructions)
}
