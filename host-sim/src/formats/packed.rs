//! The core's packed format.

use anyhow::{Result, ensure};
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{AnyGrid, Fraction, Graph, Grid, MAX_CELLS, Maze, Packed};

use crate::puzzle::{Map, Puzzle, keep_only};

/// Past the largest packed maze, whose walls and mask take under six bits a cell.
pub const MOST_BYTES: u64 = MAX_CELLS as u64 / 4 * 3 + 64;

pub fn read<'mask>(bytes: &[u8], mask: &'mask mut Vec<u8>) -> Result<Puzzle<'mask>> {
    ensure!(
        bytes.starts_with(&Packed::MAGIC),
        "this is not a packed maze"
    );
    let Packed {
        maze, start, goal, ..
    } = Packed::parse_any(bytes)?;
    let (read, flat) = (maze.grid(), maze.grid().flat());
    let mut grid = AnyGrid::new(flat.kind(), flat.columns(), flat.rows())?;
    if flat.mask().is_some() {
        grid = keep_only(grid, flat.cells(), mask)?;
    }
    let weave = read.is_woven().then_some(Fraction::ONE);
    let layout = AnyLayout::of(grid, read.is_wrapped(), weave, read.floors())?;
    let walls = maze.as_bytes().to_vec();
    let map = match layout.is_flat() {
        true => Map::Walls(Maze::from_bytes(grid, walls)?),
        false => Map::Layered(Maze::from_bytes(layout, walls)?),
    };
    Ok(Puzzle::between(map, start, goal))
}
