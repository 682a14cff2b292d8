//! Prim's algorithm: join a random cell of the frontier to a random neighbour in the tree.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::grid::Shape;
use crate::random::Choose;
use crate::{Cell, Grid};

/// Two flags and a place in the frontier for each cell.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    shape.plane(2).wrapping_add(shape.slots() as usize)
}

const SEEN: u32 = 1;
const IN_TREE: u32 = 2;

#[derive(Clone, Debug)]
pub(super) struct Prim {
    frontier_len: u32,
}

impl Carve for Prim {
    fn start(grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self {
        let (flags, frontier) = scratch.cut(grid.shape().plane(2));
        let root = rng.cell(grid);
        flags.flip_field(2, grid.index(root), SEEN);
        frontier.set_word(0, root.0);
        Self { frontier_len: 1 }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let (flags, frontier) = scratch.cut(grid.shape().plane(2));
        let mut len = self.frontier_len.checked_sub(1)?;
        let place = rng.below(self.frontier_len);
        let cell = Cell(frontier.word(place));
        frontier.set_word(place, frontier.word(len));
        flags.flip_field(2, grid.index(cell), IN_TREE);

        let mut to_tree = grid.no_sides();
        grid.around(
            cell,
            #[inline(always)]
            |side, next, index| {
                // No branch, since none could be predicted: always write, and count only if new.
                let state = flags.field(2, index);
                let is_new = !state & SEEN;
                flags.flip_field(2, index, is_new);
                frontier.set_word(len, next.0);
                len = len.wrapping_add(is_new);
                to_tree = to_tree.with(side, state & IN_TREE != 0);
            },
        );
        self.frontier_len = len;
        Some(if to_tree.is_empty() {
            Change::Walk(cell)
        } else {
            Change::Open(cell, to_tree.pick(rng))
        })
    }
}
