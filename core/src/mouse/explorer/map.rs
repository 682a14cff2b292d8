//! What a robot knows of the walls.

use crate::bits::{Bits, Words};
use crate::grid::{Layout, Shape};
use crate::mouse::passages::Passages;
use crate::mouse::wall::{Wall, wall_number};
use crate::{Cell, Direction, Square};

/// The words of two mazes and a list of goals.
pub(super) const fn words(shape: Shape, goals: u16) -> usize {
    shape.plane(2).wrapping_mul(2).wrapping_add(goals as usize)
}

/// The true maze lies between two others: one with every unknown wall open, and one with every
/// unknown wall closed. A route is proven when it is equally short in both.
#[derive(Clone, Copy)]
pub(super) struct Map<'a> {
    /// With every unknown wall open.
    pub(super) optimistic: Passages<'a>,
    /// With every unknown wall closed.
    pub(super) known: Passages<'a>,
    goals: &'a [u32],
}

impl<'a> Map<'a> {
    pub(super) fn new(grid: Square, goals: u16, words: &'a [u32]) -> Self {
        let plane = grid.shape().plane(2);
        let (optimistic, rest) = words.split_at_checked(plane).unwrap_or_default();
        let (known, rest) = rest.split_at_checked(plane).unwrap_or_default();
        let goals = rest.get(..goals.into()).unwrap_or_default();
        Self {
            optimistic: Passages {
                grid,
                bits: optimistic,
            },
            known: Passages { grid, bits: known },
            goals,
        }
    }

    pub(super) fn wall(&self, cell: Cell, direction: Direction) -> Wall {
        match wall_number(self.known.grid, cell, direction) {
            Some(bit) if self.known.bits.bit(bit) => Wall::Open,
            Some(bit) if self.optimistic.bits.bit(bit) => Wall::Unknown,
            _ => Wall::Closed,
        }
    }

    pub(super) fn is_goal(&self, cell: Cell) -> bool {
        self.goals().any(|goal| goal == cell)
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = Cell> + Clone + use<'a> {
        self.goals.iter().map(|&goal| Cell(goal))
    }
}

/// Writes to the words that a [`Map`] reads.
pub(super) struct MapMut<'a>(pub(super) Square, pub(super) &'a mut [u32]);

impl MapMut<'_> {
    /// The outer wall stays closed, whatever is said of it.
    pub(super) fn set_wall(&mut self, cell: Cell, direction: Direction, wall: Wall) {
        if let Some(bit) = wall_number(self.0, cell, direction) {
            let (optimistic, known) = self.1.cut(self.0.shape().plane(2));
            optimistic.set_bit(bit, wall != Wall::Closed);
            known.set_bit(bit, wall == Wall::Open);
        }
    }

    pub(super) fn set_goal(&mut self, nth: u16, cell: Cell) {
        self.1.set_word(words(self.0.shape(), nth) as u32, cell.0);
    }
}
