//! How many cells the scouts and the walkers visit, found without running any of them.
//!
//! A scout enters a side branch as far as its cells stay nearer to the goal than the worst cell
//! still ahead on the solution. A walker sees all of a branch, or none of it.

use core::array::from_fn;

use super::tree::{Tree, Wall};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::{Cell, Fraction, Grid, Sizes};

/// A cell's exposure is the sum of its [`Visits`], or this.
pub(super) const ON_SOLUTION: u32 = 9;
pub(super) const EXPOSURE_BITS: u32 = 4;

/// One plane of exposure.
pub(super) const fn words(sizes: Sizes) -> usize {
    sizes.plane(EXPOSURE_BITS)
}

/// For each of the two scouts and then the two walkers, in halves to keep a coin toss whole.
type Visits = [u32; 4];

/// How far the goal is as the crow flies, squared, and in moves if there were no walls. One
/// scout and one walker go by each; tuning for only one would fool few other solvers.
type Distances = [u64; 2];

/// What each solver would visit in a maze of some difficulty. The ends of the scale are open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wanted {
    least: u32,
    most: u32,
    /// Whether each solver must visit that much, or only their average.
    pub(super) is_of_each: bool,
}

impl Wanted {
    pub(super) fn new(difficulty: Fraction, cells: u32) -> Self {
        let share = u32::from(difficulty.thousandths()) * 4 / 5 + 100;
        let visits = Fraction::from_thousandths(share as u16).of(cells.wrapping_mul(2));
        Self {
            is_of_each: true,
            least: if difficulty == Fraction::ZERO {
                0
            } else {
                visits
            },
            most: if difficulty == Fraction::ONE {
                u32::MAX
            } else {
                visits
            },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Effort {
    visits: Visits,
    /// The cells stepped on to find this out.
    pub(super) work: u32,
}

impl Effort {
    /// Measures the effort from `start`, and notes each cell's `exposure`.
    pub(super) fn measure(tree: &Tree<'_, impl Grid>, start: Cell, exposure: &mut [u32]) -> Self {
        let grid = tree.grid;
        let mut effort = Self {
            visits: [0; 4],
            work: exposure.len() as u32 / 16,
        };
        exposure.fill(0);
        for cell in tree.climb(start).chain([tree.goal]) {
            exposure.set_field(EXPOSURE_BITS, grid.index(cell), ON_SOLUTION);
            effort.add([2; 4]);
        }

        // Back down the solution from the goal, so that the worst cell ahead is known.
        let target = grid.middle(tree.goal);
        let distances = |cell| -> Distances {
            [
                grid.middle(cell).distance_squared(target),
                grid.moves_apart(cell, tree.goal).into(),
            ]
        };
        let (mut cell, mut onward) = (tree.goal, None);
        let (mut ahead, mut worst_ahead) = ([0; 2], [0; 2]);
        for _ in 0..grid.slots() {
            let here = distances(cell);
            let mut behind = None;
            for side in tree.links(cell).filter(|&side| Some(side) != onward) {
                let next = grid.across(cell, side);
                if exposure.field(EXPOSURE_BITS, grid.index(next)) == ON_SOLUTION {
                    behind = Some(side);
                } else if onward.is_some() {
                    let branch = distances(next);
                    let walkers = from_fn(|ruler| {
                        let lure = |there: Distances| here[ruler].cmp(&there[ruler]);
                        1_u32.wrapping_add_signed(lure(branch).cmp(&lure(ahead)) as i32)
                    });
                    let tempts = |cell| {
                        let there = distances(cell);
                        from_fn(|ruler| there[ruler] < worst_ahead[ruler])
                    };
                    effort.tour(tree, (cell, side), walkers, tempts, exposure);
                }
            }
            let Some(side) = behind else { break };
            (ahead, worst_ahead) = (here, from_fn(|ruler| worst_ahead[ruler].max(here[ruler])));
            (cell, onward) = (grid.across(cell, side), Some(grid.back(cell, side)));
            effort.work = effort.work.wrapping_add(1);
        }
        effort
    }

    /// Goes round the branch beyond a wall with one hand on the hedge, which needs no stack.
    #[inline]
    fn tour(
        &mut self,
        tree: &Tree<'_, impl Grid>,
        (root, mut side): Wall,
        [crow_walker, grid_walker]: [u32; 2],
        tempts_scouts: impl Fn(Cell) -> [bool; 2],
        exposure: &mut [u32],
    ) {
        let grid = tree.grid;
        let (mut cell, mut depth) = (root, 0_u32);
        // How deep into the branch each scout has come along.
        let mut reach = [0; 2];
        for _ in 0..grid.slots().wrapping_mul(2) {
            let (next, back) = (grid.across(cell, side), grid.back(cell, side));
            if next == root {
                return;
            }
            (cell, side) = (next, tree.links(next).after(back));
            if tree.way_up(next) != back {
                depth = depth.wrapping_sub(1);
                reach = reach.map(|reach| depth.min(reach));
                continue;
            }
            let tempts = if reach.contains(&depth) {
                tempts_scouts(next)
            } else {
                [false; 2]
            };
            let follows: [u32; 2] =
                from_fn(|ruler| u32::from(tempts[ruler] && reach[ruler] == depth));
            reach = from_fn(|ruler| reach[ruler].wrapping_add(follows[ruler]));
            depth = depth.wrapping_add(1);
            let seen = self.add([follows[0] << 1, follows[1] << 1, crow_walker, grid_walker]);
            exposure.flip_field(EXPOSURE_BITS, grid.index(next), seen);
            if seen == 0 {
                side = back;
            }
        }
    }

    /// Counts one cell, and gives its exposure.
    #[inline]
    fn add(&mut self, visits: Visits) -> u32 {
        self.visits = from_fn(|solver| self.visits[solver].wrapping_add(visits[solver]));
        self.work = self.work.wrapping_add(1);
        sum(visits)
    }

    pub(super) fn is_under(self, wanted: Wanted) -> bool {
        sum(self.visits) / 4 < wanted.least || wanted.most == u32::MAX
    }

    /// How far the solvers are from what is wanted, in all.
    pub(super) fn miss(self, wanted: Wanted) -> u32 {
        let visits = if wanted.is_of_each {
            self.visits
        } else {
            [sum(self.visits) / 4; 4]
        };
        sum(visits.map(|visits| visits.abs_diff(visits.max(wanted.least).min(wanted.most))))
    }

    pub(super) fn difficulty(self, cells: u32) -> Fraction {
        // Scaled down until the product fits in 32 bits.
        let shift = 13_u32.saturating_sub(cells.leading_zeros());
        let (visits, cells) = (sum(self.visits) >> shift, cells >> shift);
        // (visits / 8 / cells - 0.1) / 0.8, in quarter thousandths.
        let quarters = visits
            .wrapping_mul(625)
            .checked_div(cells)
            .unwrap_or(0)
            .saturating_sub(500);
        Fraction::from_thousandths((quarters.wrapping_add(2) / 4) as u16)
    }
}

#[inline]
fn sum(visits: Visits) -> u32 {
    visits.into_iter().fold(0, u32::wrapping_add)
}
