//! The storage of the maze that is being shown or played.

use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{Cell, Graph, Grid, Maze};

/// The most columns times rows in a maze.
pub const MOST_CELLS: usize = 24 * 24;

/// Hexagons take three bits a cell. A layout that takes more must have fewer cells.
pub type Walls = Maze<AnyLayout<'static>, [u8; MOST_CELLS * 3 / 8]>;

/// Whether `cell` is a bridge or has stairs.
#[inline(never)]
pub fn has_marks(maze: &Walls, cell: Cell) -> bool {
    !maze.grid().is_flat() && maze.marks_of(cell).next().is_some()
}

/// Whether a cell, with `more` passages, would leave no button of four free to take its stairs.
#[inline(never)]
pub fn is_crowded(maze: &Walls, cell: Cell, more: u32) -> bool {
    let mut exits = more;
    if maze.grid().floors() > 1 {
        maze.neighbours(cell, |_| exits += 1);
    }
    exits > 4
}
