//! The walls of a contest maze.

use crate::graph::Bounds;
use crate::grid::{Layout, Side};
use crate::{Cell, Direction, Square};

/// What is known of one wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Wall {
    /// It has not been sensed.
    Unknown,
    /// There is a way through.
    Open,
    /// There is no way through.
    Closed,
}

/// Each wall once, the south and west outer walls included.
pub(super) fn each_wall(grid: Square) -> impl Iterator<Item = (Cell, Direction)> + Clone {
    let cells = core::iter::successors(grid.first_cell(), move |&cell| grid.slot_after(cell));
    cells.flat_map(|cell| [(cell, Direction::South), (cell, Direction::West)])
}

/// The number of an inner wall, as in a [`Maze`](crate::Maze).
pub(super) fn wall_number(grid: Square, cell: Cell, direction: Direction) -> Option<u32> {
    grid.inner_wall(cell, Side::facing(direction))
}
