//! The least that a user would link: a square grid, the backtracker, BFS and flood fill.
//!
//! It carves and solves 128×128, with a size and seed that the compiler cannot see. The core's
//! flash is this image's, less that of `baseline`.

#![no_std]
#![no_main]

use core::hint::black_box;

use hedgerow_core::{
    Algorithm, Cell, Error, Maze, SeededRng, Sizes, Square, flood_fill, shortest_path,
};
use hedgerow_microbit::exit_with_report;

const SIDE: u16 = 128;
const SIZES: Sizes = Square::of::<SIDE, SIDE>().sizes();
const WALL_BYTES: usize = SIZES.wall_bytes();
const SCRATCH_WORDS: usize = SIZES.scratch_words(Algorithm::Backtracker);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WALLS: [u8; WALL_BYTES] = [0; WALL_BYTES];
    static mut SCRATCH: [u32; SCRATCH_WORDS] = [0; SCRATCH_WORDS];

    let (moves, flooded) =
        carve_and_solve(black_box(WALLS), black_box(SCRATCH)).unwrap_or_default();
    exit_with_report(moves, flooded)
}

fn carve_and_solve(walls: &mut [u8], scratch: &mut [u32]) -> Result<(u32, u32), Error> {
    let (columns, rows, seed) = black_box((SIDE, SIDE, 7));
    let (start, goal) = (Cell::new(0, 0), Cell::new(columns - 1, rows - 1));
    let mut maze = Maze::new(Square::new(columns, rows)?, walls)?;
    maze.carve(Algorithm::Backtracker, scratch, &mut SeededRng::new(seed))?;
    let moves = shortest_path(&maze, start, goal, scratch)?.map_or(0, |path| path.moves());
    Ok((moves, flood_fill(&maze, start, scratch)?.size()))
}
