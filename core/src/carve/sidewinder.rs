//! Sidewinder: cut each row into random runs, and open one cell of each run upward.

use rand_core::Rng;

use super::{Carve, Change};
use crate::graph::Bounds;
use crate::grid::Side;
use crate::random::Choose;
use crate::{Cell, Grid};

/// None.
pub(super) use super::binary_tree::scratch_words;

#[derive(Clone, Debug)]
pub(super) struct Sidewinder {
    next: Option<Cell>,
    run_len: u32,
}

impl Carve for Sidewinder {
    fn start(grid: &impl Grid, _: &mut [u32], _: &mut impl Rng) -> Self {
        Self {
            next: grid.first_cell(),
            run_len: 0,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, _: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
        let cell = self.next?;
        self.next = grid.slot_after(cell);
        self.run_len = self.run_len.wrapping_add(1);
        let sides = grid.sides(cell);
        if sides.has(Side::EAST) && (!sides.has(Side::NORTH) || rng.coin()) {
            return Some(Change::Open(cell, Side::EAST));
        }
        let back = rng.below(core::mem::take(&mut self.run_len));
        let door = Cell::new(cell.x().wrapping_sub(back as u16), cell.y());
        Some(if sides.has(Side::NORTH) {
            Change::Open(door, Side::NORTH)
        } else {
            Change::None
        })
    }
}
