//! Hunt and kill: walk through fresh cells until stuck, then hunt for one beside the tree.
//!
//! The hunt resumes where it stopped, and turns round at each end of the grid. Starting from the
//! top each time would take quadratic time.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::random::Choose;
use crate::{Cell, Grid};

/// A visited bit for each cell.
pub(super) use super::aldous_broder::scratch_words;

const SKIPS_PER_STEP: u32 = 16;

#[derive(Clone, Debug)]
pub(super) struct HuntAndKill {
    walker: Option<Cell>,
    hunter: Cell,
    hunts_forward: bool,
    /// Whether this sweep has passed a fresh cell that it could not join.
    has_skipped: bool,
}

impl HuntAndKill {
    #[inline(always)]
    fn next_place(&self, grid: impl Grid) -> Option<Cell> {
        if self.hunts_forward {
            grid.slot_after(self.hunter)
        } else {
            grid.slot_before(self.hunter)
        }
    }
}

impl Carve for HuntAndKill {
    fn start(grid: &impl Grid, visited: &mut [u32], rng: &mut impl Rng) -> Self {
        let root = rng.cell(grid);
        visited.flip_bit(grid.index(root));
        Self {
            walker: Some(root),
            hunter: Cell::default(),
            hunts_forward: true,
            has_skipped: false,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, visited: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        if let Some(at) = self.walker.take() {
            let fresh = grid.sides_where(
                at,
                #[inline(always)]
                |index| !visited.bit(index),
            );
            if !fresh.is_empty() {
                let side = fresh.pick(rng);
                let next = *self.walker.insert(grid.across(at, side));
                visited.flip_bit(grid.index(next));
                return Some(Change::Open(at, side));
            }
        }
        // Most of a hunt passes cells that are in the tree.
        for _ in 0..SKIPS_PER_STEP {
            match self
                .next_place(grid)
                .filter(|_| visited.bit(grid.index(self.hunter)))
            {
                Some(next) => self.hunter = next,
                None => break,
            }
        }
        let cell = self.hunter;
        if !visited.bit(grid.index(cell)) && grid.contains(cell) {
            let to_tree = grid.sides_where(
                cell,
                #[inline(always)]
                |index| visited.bit(index),
            );
            if !to_tree.is_empty() {
                self.walker = Some(cell);
                visited.flip_bit(grid.index(cell));
                return Some(Change::Open(cell, to_tree.pick(rng)));
            }
            self.has_skipped = true;
        }
        match self.next_place(grid) {
            Some(next) => self.hunter = next,
            None if self.has_skipped => {
                (self.hunts_forward, self.has_skipped) = (!self.hunts_forward, false)
            }
            None => return None,
        }
        Some(Change::None)
    }
}
