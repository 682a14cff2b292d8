//! How many cells the scout and the walker visit, found without running either.
//!
//! The scout enters a side branch as far as its cells stay nearer to the goal than the worst
//! cell still ahead on the solution. The walker sees all of a branch, or none of it.

use super::tree::Tree;
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::Side;
use crate::{Cell, Fraction, Grid, Sizes};

/// A cell's exposure is how many of four solvers would visit it, two of each kind, or this.
pub(super) const ON_SOLUTION: u32 = 5;
pub(super) const EXPOSURE_BITS: u32 = 4;

/// One plane of exposure.
pub(super) const fn words(sizes: Sizes) -> usize {
    sizes.plane(EXPOSURE_BITS)
}

/// The cells that two scouts and two walkers visit in all. Pairs keep a coin toss whole.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    pub(super) scouts: u32,
    pub(super) walkers: u32,
    /// The cells stepped on to find this out.
    pub(super) work: u32,
}

impl Effort {
    /// Measures the effort from `start`, and notes each cell's `exposure`.
    pub(super) fn measure(tree: &Tree<'_, impl Grid>, start: Cell, exposure: &mut [u32]) -> Self {
        let grid = tree.grid;
        let mut effort = Self {
            scouts: 2,
            walkers: 2,
            work: exposure.len() as u32 / 16,
        };
        exposure.fill(0);
        exposure.flip_field(EXPOSURE_BITS, grid.index(tree.goal), ON_SOLUTION);
        for cell in tree.climb(start) {
            exposure.set_field(EXPOSURE_BITS, grid.index(cell), ON_SOLUTION);
            effort.add(2, 2);
        }

        // Back down the solution from the goal, so that the worst cell ahead is known.
        let target = grid.middle(tree.goal);
        let distance = |cell| grid.middle(cell).distance_squared(target);
        let (mut cell, mut ahead, mut worst_ahead) = (tree.goal, 0, 0);
        let mut onward = None;
        for _ in 0..grid.slots() {
            let here = distance(cell);
            let mut behind = None;
            for side in tree.links(cell).filter(|&side| Some(side) != onward) {
                let next = grid.across(cell, side);
                if exposure.field(EXPOSURE_BITS, grid.index(next)) == ON_SOLUTION {
                    behind = Some(side);
                } else if onward.is_some() {
                    let walkers = 1 + u32::from(distance(next) < here) - u32::from(ahead < here);
                    effort.tour(
                        tree,
                        (cell, side),
                        walkers,
                        |cell| distance(cell) < worst_ahead,
                        exposure,
                    );
                }
            }
            let Some(side) = behind else { break };
            (ahead, worst_ahead) = (here, worst_ahead.max(here));
            (cell, onward) = (grid.across(cell, side), Some(grid.back(cell, side)));
            effort.work = effort.work.wrapping_add(1);
        }
        effort
    }

    /// Goes round the branch beyond a wall with one hand on the hedge, which needs no stack.
    #[inline(always)]
    fn tour(
        &mut self,
        tree: &Tree<'_, impl Grid>,
        (root, mut side): (Cell, Side),
        walkers: u32,
        tempts_scout: impl Fn(Cell) -> bool,
        exposure: &mut [u32],
    ) {
        let grid = tree.grid;
        let mut cell = root;
        // The cell at which the scouts stayed behind, while the walkers are beyond it.
        let mut gate = None;
        for _ in 0..grid.slots().wrapping_mul(2) {
            let (next, back) = (grid.across(cell, side), grid.back(cell, side));
            if next == root {
                return;
            }
            if tree.way_up(next) == back {
                if gate.is_none() && !tempts_scout(next) {
                    gate = Some(cell);
                }
                let scouts = if gate.is_none() { 2 } else { 0 };
                self.add(scouts, walkers);
                exposure.set_field(
                    EXPOSURE_BITS,
                    grid.index(next),
                    scouts.wrapping_add(walkers),
                );
                if scouts | walkers == 0 {
                    // Nobody goes farther: turn straight back.
                    (cell, side) = (next, back);
                    continue;
                }
            } else if gate == Some(next) {
                gate = None;
            }
            (cell, side) = (next, tree.links(next).after(back));
        }
    }

    #[inline(always)]
    fn add(&mut self, scouts: u32, walkers: u32) {
        self.scouts = self.scouts.wrapping_add(scouts);
        self.walkers = self.walkers.wrapping_add(walkers);
        self.work = self.work.wrapping_add(1);
    }

    /// What either pair would visit in a maze of exactly this difficulty.
    pub(super) fn wanted(difficulty: Fraction, cells: u32) -> u32 {
        Fraction::from_thousandths((difficulty.thousandths().wrapping_mul(4) / 5).wrapping_add(100))
            .of(cells.wrapping_mul(2))
    }

    pub(super) fn difficulty(self, cells: u32) -> Fraction {
        // Scaled down until the products fit in 32 bits.
        let shift = 12_u32.saturating_sub(cells.leading_zeros());
        let (visits, cells) = (
            self.scouts.wrapping_add(self.walkers) >> shift,
            cells >> shift,
        );
        // (visits / 4 / cells - 0.1) / 0.8, in half thousandths.
        let halves = visits
            .wrapping_mul(625)
            .checked_div(cells)
            .unwrap_or(0)
            .saturating_sub(250);
        Fraction::from_thousandths(halves.div_ceil(2) as u16)
    }
}
