//! The least that a user would link: a square grid, the backtracker, BFS and flood fill.
//!
//! The whole image counts toward the core's flash budget. It carves and solves 128×128, with a
//! size and seed that the compiler cannot see, and writes what it found as little-endian words.

#![no_std]
#![no_main]

use core::hint::black_box;

use hedgerow_core::{Algorithm, Cell, Error, Maze, SeededRng, Sizes, Square, flood_fill, shortest_path};
use hedgerow_microbit::ram_used;
use semihosting::io::Write;

const SIDE: u16 = 128;
const SIZES: Sizes = Square::of::<SIDE, SIDE>().sizes();
const WALL_BYTES: usize = SIZES.wall_bytes();
const SCRATCH_WORDS: usize = SIZES.scratch_words(Algorithm::Backtracker);

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut WALLS: [u8; WALL_BYTES] = [0; WALL_BYTES];
    static mut SCRATCH: [u32; SCRATCH_WORDS] = [0; SCRATCH_WORDS];

    let (moves, flooded) = carve_and_solve(black_box(WALLS), black_box(SCRATCH)).unwrap_or_default();
    let (statics, stack) = ram_used();
    let report = [moves, flooded, statics as u32, stack as u32].map(u32::to_le_bytes);
    let written = semihosting::io::stdout().and_then(|mut out| out.write_all(report.as_flattened()));
    semihosting::process::exit(written.is_err().into())
}

fn carve_and_solve(walls: &mut [u8], scratch: &mut [u32]) -> Result<(u32, u32), Error> {
    let (columns, rows, seed) = black_box((SIDE, SIDE, 7));
    let (start, goal) = (Cell::new(0, 0), Cell::new(columns - 1, rows - 1));
    let mut maze = Maze::new(Square::new(columns, rows)?, walls)?;
    maze.carve(Algorithm::Backtracker, scratch, &mut SeededRng::new(seed))?;
    let moves = shortest_path(&maze, start, goal, scratch)?.map_or(0, |path| path.moves());
    Ok((moves, flood_fill(&maze, start, scratch)?.size()))
}
