//! The storage of the maze that is being shown or played.

use hedgerow_core::{AnyGrid, Maze};

/// The most columns times rows in a maze.
pub const MOST_CELLS: usize = 24 * 24;

/// Hexagons have the most walls: three bits a cell.
pub type Walls = Maze<AnyGrid<'static>, [u8; MOST_CELLS * 3 / 8]>;
