//! The Aldous-Broder algorithm: walk at random, and carve the step that first enters each cell.

use rand_core::Rng;

use super::{Carve, Step, Stone};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::random::Choose;
use crate::{Cell, Grid, Sizes};

/// A visited bit for each cell.
pub(super) const fn scratch_words(sizes: Sizes) -> usize {
    sizes.plane(1)
}

#[derive(Clone, Debug)]
pub(super) struct AldousBroder {
    at: Cell,
    unvisited: u32,
}

impl Carve for AldousBroder {
    fn start(grid: &impl Grid, visited: &mut [u32], rng: &mut impl Rng) -> Self {
        let at = rng.cell(grid);
        visited.flip_bit(grid.index(at));
        Self {
            at,
            unvisited: grid.cell_count().wrapping_sub(1),
        }
    }

    #[inline(always)]
    fn step(
        &mut self,
        maze: &mut Stone<'_, impl Grid>,
        visited: &mut [u32],
        rng: &mut impl Rng,
    ) -> Option<Step> {
        let (grid, from) = (maze.grid, self.at);
        let fewer = self.unvisited.checked_sub(1)?;
        let side = grid.sides(from).pick(rng);
        self.at = grid.across(from, side);
        if visited.bit(grid.index(self.at)) {
            return Some(Step::Moved(self.at));
        }
        visited.flip_bit(grid.index(self.at));
        self.unvisited = fewer;
        Some(maze.open(from, side))
    }
}
