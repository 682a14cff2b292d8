//! Depth-first search with no stack: each cell remembers the side that leads back.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::grid::{Shape, Side};
use crate::random::Choose;
use crate::{Cell, Grid};

/// A visited bit and a side for each cell.
#[inline(always)]
pub(super) const fn scratch_words(shape: Shape) -> usize {
    shape.plane(1).wrapping_add(shape.plane(shape.side_bits()))
}

/// Each pick uses up to 2.6 of a draw's 28 bits.
const PICKS_PER_DRAW: u32 = 6;

#[derive(Clone, Debug)]
pub(super) struct Backtracker {
    root: Cell,
    at: Cell,
    draw: u32,
    picks_left: u32,
}

impl Carve for Backtracker {
    fn start(grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self {
        let root = rng.cell(grid);
        scratch.flip_bit(grid.index(root));
        Self {
            root,
            at: root,
            draw: 0,
            picks_left: 0,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let at = self.at;
        let side_bits = grid.shape().side_bits();
        let (visited, ways_back) = scratch.cut(grid.shape().plane(1));
        let fresh = grid.sides_where(
            at,
            #[inline(always)]
            |index| !visited.bit(index),
        );
        if fresh.is_empty() {
            if at == self.root {
                return None;
            }
            self.at = grid.across(at, Side(ways_back.field(side_bits, grid.index(at))));
            return Some(Change::Walk(self.at));
        }
        if self.picks_left == 0 {
            (self.draw, self.picks_left) = (rng.next_u32(), PICKS_PER_DRAW);
        }
        self.picks_left -= 1;
        let side = fresh.pick_with(&mut self.draw);
        self.at = grid.across(at, side);
        visited.flip_bit(grid.index(self.at));
        ways_back.flip_field(side_bits, grid.index(self.at), grid.back(at, side).0);
        Some(Change::Open(at, side))
    }
}
