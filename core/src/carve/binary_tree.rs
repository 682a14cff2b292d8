//! The binary tree: open each cell upward or to the right.

use rand_core::Rng;

use super::{Carve, Step, Stone};
use crate::graph::Bounds;
use crate::grid::Side;
use crate::{Cell, Grid, Sizes};

/// None.
pub(super) const fn scratch_words(_: Sizes) -> usize {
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
    fn step(
        &mut self,
        maze: &mut Stone<'_, impl Grid>,
        _: &mut [u32],
        rng: &mut impl Rng,
    ) -> Option<Step> {
        let cell = self.next?;
        self.next = maze.grid.slot_after(cell);
        let ways = maze
            .grid
            .sides(cell)
            .without(Side::SOUTH)
            .without(Side::WEST);
        Some(if ways.is_empty() {
            Step::Busy
        } else {
            maze.open(cell, ways.pick(rng))
        })
    }
}
