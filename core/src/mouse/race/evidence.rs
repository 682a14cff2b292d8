//! How sure a robot is of each wall.

use crate::bits::Bits;
use crate::graph::{Bounds, same_size_as};
use crate::grid::Layout;
use crate::mouse::Wall;
use crate::ways::{Each, Visitor};
use crate::{Cell, Direction, Graph, Square};

/// A wall's evidence is a number of this many bits. Each reading of a passage raises it by one,
/// and each reading of a wall lowers it.
pub(super) const BITS: u32 = 4;
/// The outer wall. A read past the buffer gives this too.
pub(super) const OUTER: u32 = 0;
/// A wall that was hit or given, which no reading opens.
pub(super) const SOLID: u32 = 1;
pub(super) const UNSEEN: u32 = 8;
/// A passage that was driven or given, which no reading closes.
pub(super) const DRIVEN: u32 = 15;

/// By how many readings one answer must lead before it is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Margins {
    pub(super) closed: u8,
    pub(super) open: u8,
}

impl Margins {
    pub(super) const MOST: u8 = 5;

    /// The least evidence of a wall that may be open.
    pub(super) fn least_possible(self) -> u32 {
        (UNSEEN + 1).wrapping_sub(self.closed.into())
    }

    /// The least evidence of a wall that is believed to be open.
    pub(super) fn least_sure(self) -> u32 {
        UNSEEN + u32::from(self.open)
    }

    pub(super) fn belief(self, evidence: u32) -> Wall {
        match evidence {
            _ if evidence >= self.least_sure() => Wall::Open,
            _ if evidence >= self.least_possible() => Wall::Unknown,
            _ => Wall::Closed,
        }
    }
}

pub(super) fn after_reading(evidence: u32, is_wall: bool) -> u32 {
    match evidence {
        OUTER | SOLID | DRIVEN.. => evidence,
        _ if is_wall => evidence.wrapping_sub(1).max(SOLID + 1),
        _ => evidence.wrapping_add(1).min(DRIVEN - 1),
    }
}

/// The maze in which a wall is open if its evidence is at least `least`. Cells go by their index.
#[derive(Clone, Copy)]
pub(super) struct Passages<'a> {
    pub(super) grid: Square,
    pub(super) evidence: &'a [u32],
    pub(super) least: u32,
}

impl Passages<'_> {
    #[inline(always)]
    pub(super) fn step(self, cell: u32, way: Direction) -> u32 {
        let columns = u32::from(self.grid.columns());
        match way {
            Direction::South => cell.wrapping_add(columns),
            Direction::West => cell.wrapping_sub(1),
            Direction::North => cell.wrapping_sub(columns),
            Direction::East => cell.wrapping_add(1),
        }
    }

    /// The number of a wall. Each cell has its south and west ones, so that the outer wall on the
    /// east is the next row's west one, and that on the north lies past the buffer.
    #[inline(always)]
    pub(super) fn wall(self, cell: u32, way: Direction) -> u32 {
        let owner = if (way as u32) < 2 {
            cell
        } else {
            self.step(cell, way)
        };
        owner << 1 | way as u32 & 1
    }

    #[inline(always)]
    pub(super) fn evidence(self, cell: u32, way: Direction) -> u32 {
        self.evidence.field(BITS, self.wall(cell, way))
    }

    /// The cell beyond an open wall.
    #[inline(always)]
    pub(super) fn through(self, cell: u32, way: Direction) -> Option<u32> {
        (self.evidence(cell, way) >= self.least).then(|| self.step(cell, way))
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
        let here = self.index(cell);
        self.grid.around(cell, |side, next, index| {
            if visitor.wants(index)
                && self
                    .through(here, Direction::South.clockwise(side.0 as u8))
                    .is_some()
            {
                visitor.visit(next, index);
            }
        });
    }
}
