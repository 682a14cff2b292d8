//! The binary tree: open each cell upward or to the right.

use rand_core::Rng;

use super::{Carve, Change};
use crate::graph::Bounds;
use crate::grid::{Shape, Side};
use crate::{Cell, Grid};

/// None.
pub(super) const fn scratch_words(_: Shape) -> usize {
    0
}

#[derive(Clone, Debug)]
pub(super) struct BinaryTree {
    next: Option<Cell>,
}

impl Carve for BinaryTree {
    fn start(grid: &impl Grid, _: &mut [u32], _: &mut impl Rng) -> Self {
        Self {
            next: grid.first_cell(),
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, _: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let cell = self.next?;
        self.next = grid.slot_after(cell);
        let ways = grid.sides(cell).without(Side::SOUTH).without(Side::WEST);
        Some(if ways.is_empty() {
            Change::None
        } else {
            Change::Open(cell, ways.pick(rng))
        })
    }
}
