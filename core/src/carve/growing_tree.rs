//! The growing tree: carve from the newest active cell three times in four, else from any.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::grid::Shape;
use crate::random::Choose;
use crate::{Cell, Grid};

/// A visited bit and a place in the active list for each cell.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    shape.plane(1).wrapping_add(shape.slots() as usize)
}

#[derive(Clone, Debug)]
pub(super) struct GrowingTree {
    active_len: u32,
}

impl Carve for GrowingTree {
    fn start(grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self {
        let (visited, active) = scratch.cut(grid.shape().plane(1));
        let root = rng.cell(grid);
        visited.flip_bit(grid.index(root));
        active.set_word(0, root.0);
        Self { active_len: 1 }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let (visited, active) = scratch.cut(grid.shape().plane(1));
        let newest = self.active_len.checked_sub(1)?;
        let place = if rng.below(4) == 0 {
            rng.below(self.active_len)
        } else {
            newest
        };
        let cell = Cell(active.word(place));
        let fresh = grid.sides_where(cell, |index| !visited.bit(index));
        if fresh.is_empty() {
            active.set_word(place, active.word(newest));
            self.active_len = newest;
            return Some(Change::None);
        }
        let side = fresh.pick(rng);
        let next = grid.across(cell, side);
        visited.flip_bit(grid.index(next));
        active.set_word(self.active_len, next.0);
        self.active_len = self.active_len.wrapping_add(1);
        Some(Change::Open(cell, side))
    }
}
