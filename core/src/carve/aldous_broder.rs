//! The Aldous-Broder algorithm: walk at random, and carve the step that first enters each cell.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::Shape;
use crate::random::Choose;
use crate::{Cell, Grid};

/// A visited bit for each cell.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    shape.plane(1)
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
    fn step(&mut self, grid: impl Grid, visited: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let from = self.at;
        let fewer = self.unvisited.checked_sub(1)?;
        let side = grid.sides(from).pick(rng);
        self.at = grid.across(from, side);
        if visited.bit(grid.index(self.at)) {
            return Some(Change::Walk(self.at));
        }
        visited.flip_bit(grid.index(self.at));
        self.unvisited = fewer;
        Some(Change::Open(from, side))
    }

    fn may_still_finish(&self, grid: impl Grid, visited: &[u32]) -> bool {
        let unvisited = grid.cells().filter(|&cell| !visited.bit(grid.index(cell)));
        grid.has(self.at)
            && unvisited.fold(0, |count, _| u32::wrapping_add(count, 1)) == self.unvisited
    }
}
