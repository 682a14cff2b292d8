//! The broad course of a route: a few stops, joined by legs that do not cross.
//!
//! A solver searches only what looks nearer than the worst place still ahead of it. So each leg has a
//! *lens*: the cells that look so from both ends. A harder route has lenses that cover more of the
//! maze. Stops are drawn at random until the lenses and the length are right, so no one shape prevails.

use super::rating::TOP;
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
        let samples = [(); SAMPLES].map(|()| plan.distances(grid, rng.cell(grid)));
        let mut least = u32::MAX;
        for _ in 0..legs * DRAWS_PER_LEG {
            let (mut trial, cell) = (plan, rng.cell(grid));
            if let Some(stop) = trial
                .stops
                .get_mut(rng.below(legs - 1).wrapping_add(1) as usize)
            {
                *stop = cell;
            }
            if !is_outer(grid, cell)
                && let Some(miss) = trial.miss(grid, &samples, wanted)
                && miss <= least.saturating_add(TOP as u32 / 32)
                && !trial.crosses_itself(grid)
            {
                (plan, least) = (trial, miss);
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
        let (mut lenses, mut worst, mut retreat) = ([[0; 2]; MOST_LEGS + 1], [0; 2], 0);
        let stops = lenses
            .iter_mut()
            .zip(self.stops)
            .take(usize::from(self.legs) + 1);
        for (lens, stop) in stops {
            let [to_goal, to_start] = self.distances(grid, stop);
            worst[0] = worst[0].max(to_goal);
            retreat = worst[0].wrapping_sub(to_goal).max(retreat);
            *lens = [worst[0], to_start];
        }
        if retreat > wanted.retreat {
            return None;
        }
        let mut covered = 0_u32;
        for lens in lenses.iter().take(usize::from(self.legs) + 1).rev() {
            worst[1] = worst[1].max(lens[1]);
            for (sample, nth) in samples.iter().zip(0..u32::BITS) {
                covered |= u32::from(sample[0] < lens[0] && sample[1] < worst[1]) << nth;
            }
        }
        let cover = covered.count_ones() as i32 * (TOP / SAMPLES as i32);
        let moves = self.moves_from(grid, 0).abs_diff(wanted.moves);
        let moves = moves
            .saturating_mul(TOP as u32 / 2)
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
    grid.sides(cell).count() < inner_sides
}
