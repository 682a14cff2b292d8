//! The broad course of a route: a few stops, joined by legs that do not cross.
//!
//! A solver searches only what looks nearer than the worst place still ahead of it. So each leg has a
//! *lens*: the cells that look so from both ends. A harder route has lenses that cover more of the
//! maze. Stops are drawn at random until the lenses and the length are right, so no one shape prevails.

use super::rating::TOP;
use crate::bits::Words;
use crate::random::Choose;
use crate::{Cell, Grid, GridKind, SeededRng};

const MOST_LEGS: usize = 10;
const DRAWS_PER_LEG: u32 = 20;
/// The cells that stand for the whole maze.
const SAMPLES: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// From the goal. The start fills the rest.
    stops: [Cell; MOST_LEGS + 1],
    pub(super) legs: u8,
}

/// What a plan should have.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub(super) legs: u32,
    pub(super) moves: u32,
    /// The share of the cells that lie in a lens, of [`TOP`].
    pub(super) cover: i32,
    /// The most moves by which it may come nearer to the goal and then go back.
    pub(super) retreat: u32,
}

impl Plan {
    #[inline(never)] // Its samples then take no stack during the other steps.
    pub(super) fn new(
        grid: &impl Grid,
        [start, goal]: [Cell; 2],
        wanted: Wanted,
        rng: &mut SeededRng,
    ) -> Self {
        let legs = wanted.legs.clamp(2, MOST_LEGS as u32);
        let mut plan = Self {
            stops: [start; _],
            legs: legs as u8,
        };
        plan.stops[0] = goal;
        let (mut samples, mut least) = ([[0; 2]; SAMPLES], u32::MAX);
        for sample in &mut samples {
            *sample = plan.distances(grid, rng.cell(grid));
        }
        for _ in 0..legs * DRAWS_PER_LEG {
            let (cell, nth) = (
                rng.cell(grid),
                rng.below(legs - 1) as usize % (MOST_LEGS - 1) + 1,
            );
            let before = core::mem::replace(&mut plan.stops[nth], cell);
            match plan.miss(grid, &samples, wanted) {
                Some(miss)
                    if miss <= least.saturating_add(TOP as u32 / 32)
                        && !is_outer(grid, cell)
                        && !plan.crosses_itself(grid) =>
                {
                    least = miss
                }
                _ => plan.stops[nth] = before,
            }
        }
        plan
    }

    pub(super) fn stop(&self, nth: u8) -> Cell {
        self.stops
            .get(usize::from(nth))
            .copied()
            .unwrap_or(self.start())
    }

    pub(super) fn start(&self) -> Cell {
        self.stops[MOST_LEGS]
    }

    /// About how many moves lie between stop `nth` and the start.
    pub(super) fn moves_from(&self, grid: &impl Grid, nth: u8) -> u32 {
        (nth..self.legs).fold(0, |moves, leg| {
            moves.wrapping_add(grid.moves_apart(self.stop(leg), self.stop(leg.wrapping_add(1))))
        })
    }

    /// From the goal, and from the start.
    fn distances(&self, grid: &impl Grid, cell: Cell) -> [u32; 2] {
        [
            grid.moves_apart(cell, self.stop(0)),
            grid.moves_apart(cell, self.start()),
        ]
    }

    fn miss(&self, grid: &impl Grid, samples: &[[u32; 2]; SAMPLES], wanted: Wanted) -> Option<u32> {
        let (mut worst_ahead, mut worst, mut retreat) = ([0; MOST_LEGS], 0, 0);
        for nth in 0..self.legs {
            let [to_goal, _] = self.distances(grid, self.stop(nth));
            worst = to_goal.max(worst);
            worst_ahead.set_word(nth.into(), worst);
            retreat = worst.wrapping_sub(to_goal).max(retreat);
        }
        if retreat > wanted.retreat {
            return None;
        }
        let (mut covered, mut behind) = (0_u32, 0);
        for nth in (0..self.legs).rev() {
            let ahead = worst_ahead.word(nth.into());
            behind = self.distances(grid, self.stop(nth))[1].max(behind);
            covered |= samples.iter().fold(0, |bits, sample| {
                bits << 1 | u32::from(sample[0] < ahead && sample[1] < behind)
            });
        }
        let cover = covered.count_ones() as i32 * (TOP / SAMPLES as i32);
        let moves = self.moves_from(grid, 0).abs_diff(wanted.moves);
        let moves = moves
            .min(1 << 20)
            .wrapping_mul(TOP as u32 / 2)
            .checked_div(wanted.moves)
            .unwrap_or(0);
        Some(cover.abs_diff(wanted.cover).saturating_add(moves))
    }

    fn crosses_itself(&self, grid: &impl Grid) -> bool {
        // Which side of a leg a stop is on.
        let side = |leg: u8, nth: u8| {
            let [from, to, stop] =
                [leg, leg.wrapping_add(1), nth].map(|nth| grid.center(self.stop(nth)));
            let product = |a: i32, b: i32| i64::from(a).wrapping_mul(b.into());
            let across = product(to.x.wrapping_sub(from.x), stop.y.wrapping_sub(from.y));
            across.cmp(&product(
                to.y.wrapping_sub(from.y),
                stop.x.wrapping_sub(from.x),
            )) as i8
        };
        let parts =
            |leg, other: u8| side(leg, other).wrapping_mul(side(leg, other.wrapping_add(1))) < 0;
        (2..self.legs).any(|leg| (0..leg - 1).any(|other| parts(leg, other) && parts(other, leg)))
    }
}

/// Whether a cell has a side with nothing beyond it.
pub(super) fn is_outer(grid: &impl Grid, cell: Cell) -> bool {
    let inner_sides = match grid.kind() {
        GridKind::Triangle => 3,
        GridKind::Hex => 6,
        // Only the rim, the hub and a mask's edge have fewer on a round grid.
        _ => 4,
    };
    grid.all_sides(cell).flat().0.count_ones() < inner_sides
}
