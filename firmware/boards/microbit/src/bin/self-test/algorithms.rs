//! Instructions a cell, over several 32×32 mazes, with a size that the compiler cannot see.

use core::hint::black_box;

use hedgerow_core::difficulty::Level;
use hedgerow_core::steps::{Job, LevelCarver, Search};
use hedgerow_core::{
    Algorithm, Cell, Error, Graph, Maze, SeededRng, Sizes, Square, flood_fill, shortest_path,
};
use hedgerow_microbit::count_instructions;

use crate::report;

const GRID: Square = Square::of::<32, 32>();
const SIZES: Sizes = GRID.sizes();
const CELLS: u32 = 32 * 32;
const MAZES: u32 = 8;
const START: Cell = Cell::new(0, 0);
const GOAL: Cell = Cell::new(31, 31);

type TestMaze<'a> = Maze<Square, &'a mut [u8]>;

#[inline(never)]
pub fn measure() -> Result<(), Error> {
    let (mut walls, mut scratch) = (
        [0; SIZES.wall_bytes()],
        [0; SIZES.carve_words(Algorithm::Prim)],
    );
    let maze = &mut Maze::new(black_box(GRID), black_box(&mut walls[..]))?;
    let (scratch, rng) = (black_box(&mut scratch[..]), &mut SeededRng::new(1));

    for &algorithm in Algorithm::ALL {
        per_cell(algorithm.name(), || {
            let (carved, instructions) = count_instructions(|| maze.carve(algorithm, scratch, rng));
            carved.map(|()| (instructions, CELLS))
        })?;
    }
    per_cell("bfs", || {
        maze.carve(Algorithm::Backtracker, scratch, rng)?;
        let (found, instructions) =
            count_instructions(|| shortest_path(maze, START, GOAL, scratch).map(drop));
        found.and_then(|()| Ok((instructions, cells_visited(maze, scratch)?)))
    })?;
    per_cell("path-walk", || {
        maze.carve(Algorithm::Backtracker, scratch, rng)?;
        let path = shortest_path(maze, START, GOAL, scratch)?;
        let (cells, instructions) = count_instructions(|| path.map_or(0, Iterator::count));
        Ok((instructions, cells as u32))
    })?;
    per_cell("flood-fill", || {
        maze.carve(Algorithm::Backtracker, scratch, rng)?;
        let (size, instructions) =
            count_instructions(|| flood_fill(maze, START, scratch).map(|region| region.size()));
        Ok((instructions, size?))
    })?;
    per_cell("level-10", || {
        let seed = rng.below(u32::MAX).into();
        let (carved, instructions) = count_instructions(|| {
            let mut carver = LevelCarver::new(Level::HARDEST, START, GOAL, seed, maze, scratch)?;
            while carver.step(maze, scratch)?.is_some() {}
            Ok(())
        });
        carved.map(|()| (instructions, CELLS))
    })
}

/// Reports the instructions over the cells, summed across runs of `sample`, which gives both.
fn per_cell(
    name: &str,
    mut sample: impl FnMut() -> Result<(u32, u32), Error>,
) -> Result<(), Error> {
    let (mut all_instructions, mut all_cells) = (0, 0);
    for _ in 0..MAZES {
        let (instructions, cells) = sample()?;
        (all_instructions, all_cells) = (all_instructions + instructions, all_cells + cells);
    }
    report(name, all_instructions.div_ceil(all_cells));
    Ok(())
}

/// How many cells a search reaches on its way to the start.
fn cells_visited(maze: &TestMaze<'_>, scratch: &mut [u32]) -> Result<u32, Error> {
    let mut search = Search::new(maze, [GOAL], scratch)?;
    while !search.has_reached(maze, scratch, START) && search.step(maze, scratch)?.is_some() {}
    Ok(maze
        .cells()
        .filter(|&cell| search.has_reached(maze, scratch, cell))
        .count() as u32)
}
