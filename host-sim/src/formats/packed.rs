//! The core's packed format.

use anyhow::{Result, ensure};
use hedgerow_core::{Graph, Grid, MAX_CELLS, Maze, Packed};

use crate::puzzle::{Puzzle, keep_only};

/// Past the largest packed maze, whose walls and mask take four bits a cell.
pub const MOST_BYTES: u64 = MAX_CELLS as u64 / 2 + 64;

pub fn read<'mask>(bytes: &[u8], mask: &'mask mut Vec<u8>) -> Result<Puzzle<'mask>> {
    ensure!(
        bytes.starts_with(&Packed::MAGIC),
        "this is not a packed maze"
    );
    let Packed {
        maze, start, goal, ..
    } = Packed::parse(bytes)?;
    let mut grid = hedgerow_core::AnyGrid::new(maze.grid().kind(), maze.columns(), maze.rows())?;
    if maze.grid().mask().is_some() {
        grid = keep_only(grid, maze.cells(), mask)?;
    }
    Ok(Puzzle::between(
        Maze::from_bytes(grid, maze.as_bytes().to_vec())?,
        start,
        goal,
    ))
}
