//! The ways that a mouse takes to be open.

use super::wall::wall_number;
use crate::bits::Bits;
use crate::graph::{Bounds, same_size_as};
use crate::grid::{Layout, Side};
use crate::ways::{Each, Visitor};
use crate::{Cell, Direction, Graph, Square};

/// A square maze, laid out as [`Maze`](crate::Maze) is but in words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passages<'a> {
    pub(super) grid: Square,
    pub(super) bits: &'a [u32],
}

impl Passages<'_> {
    /// The cell beyond an open wall.
    pub(super) fn through(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let is_open = self.bits.bit(wall_number(self.grid, cell, direction)?);
        is_open.then(|| self.grid.across(cell, Side::facing(direction)))
    }
}

impl Graph for Passages<'_> {
    same_size_as!(|self| self.grid);

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.spans(cell)
    }

    fn neighbours(&self, cell: Cell, visit: impl FnMut(Cell)) {
        self.offer_neighbours(cell, &mut Each(visit));
    }

    #[inline]
    fn offer_neighbours(&self, cell: Cell, visitor: &mut impl Visitor) {
        self.grid.offer_through(self.bits, cell, visitor);
    }
}
