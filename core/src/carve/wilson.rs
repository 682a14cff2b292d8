//! Wilson's algorithm: walk at random until the tree is met, then carve the walk less its loops.
//!
//! Each cell keeps only the side by which the walk last left it, and that erases the loops.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::grid::Side;
use crate::random::Choose;
use crate::{Cell, Grid};

/// An in-tree bit and a side for each cell.
pub(super) use super::backtracker::scratch_words;

#[derive(Clone, Debug)]
pub(super) struct Wilson {
    /// Where the walk began. Every earlier cell is in the tree.
    origin: Cell,
    at: Cell,
    is_carving: bool,
}

impl Carve for Wilson {
    fn start(grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self {
        scratch.flip_bit(grid.index(rng.cell(grid)));
        let origin = grid.first_cell().unwrap_or_default();
        Self {
            origin,
            at: origin,
            is_carving: false,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let at = self.at;
        let (index, side_bits) = (grid.index(at), grid.shape().side_bits());
        let (in_tree, exits) = scratch.cut(grid.shape().plane(1));
        if in_tree.bit(index) {
            self.is_carving = !in_tree.bit(grid.index(self.origin));
            if !self.is_carving {
                self.origin = grid.cell_after(self.origin)?;
            }
            self.at = self.origin;
            return Some(Change::None);
        }
        if self.is_carving {
            let side = Side(exits.field(side_bits, index));
            in_tree.flip_bit(index);
            self.at = grid.across(at, side);
            return Some(Change::Open(at, side));
        }
        let side = grid.sides(at).pick(rng);
        exits.set_field(side_bits, index, side.0);
        self.at = grid.across(at, side);
        Some(Change::Walk(self.at))
    }

    fn may_still_finish(&self, grid: impl Grid, in_tree: &[u32]) -> bool {
        grid.has(self.at) && grid.cells().any(|cell| in_tree.bit(grid.index(cell)))
    }
}
