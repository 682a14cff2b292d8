//! Making a maze of a difficulty: pick the best of several sketches, then mend it by swaps.
//!
//! A sketch is a [plan](super::plan), its [route](super::route), and its [branches](super::branches).
//! All that happens in the scratch. The maze's own walls are opened only at the end.

use super::branches::{self, Grower, PASSES};
use super::effort;
use super::pattern::Pattern;
use super::plan::{self, Plan};
use super::proposal::propose;
use super::rating::{Level, Measures, Scales, TOP, fewest_moves, fraction};
use super::route::Route;
use super::tree::{self, Tree};
use crate::bits::{Bits, Words};
use crate::error::require;
use crate::graph::Bounds;
use crate::random::Choose;
use crate::{Cell, Error, Fraction, Grid, Maze, SeededRng, Step};

/// Work is counted in short passes over the maze. Measuring it takes a few.
const WORK_TO_MEASURE: u32 = 3;
const WORK_PER_ROUND: u32 = 900;
/// A round that ends with the wrong level is followed by another.
const ROUNDS: u8 = 6;
/// A board has a second for a maze of up to this many places, which allows so many places times work.
const BOARD_SLOTS: u32 = 256;
const BOARD_WORK: u32 = 72_000;
/// The miss that is near enough.
const NEAR_ENOUGH: u32 = TOP as u32 / 12;
/// The least that is added to the miss for a route that is no puzzle, or for a wrong level.
const FAULT: u32 = 4 * NEAR_ENOUGH;

/// Picks the ends of each sketch, and may take draws to do so.
pub(crate) trait Ends {
    fn pick(&self, grid: &impl Grid, rng: &mut SeededRng) -> [Cell; 2];
}

impl Ends for [Cell; 2] {
    fn pick(&self, _: &impl Grid, _: &mut SeededRng) -> [Cell; 2] {
        *self
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Leveller {
    /// The difficulty, from 0 to [`TOP`].
    place: i32,
    level: Level,
    braid: Fraction,
    pub(crate) ends: [Cell; 2],
    scales: Scales,
    measures: Measures,
    work: u32,
    most_work: u32,
    rounds_left: u8,
    sketch: Sketch,
    /// The least miss so far, and the sketch that led to it.
    best: (u32, Sketch),
    stage: Stage,
}

/// All that decides a sketch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Sketch {
    seed: u32,
    /// What it aims for, which makes up for the misses of those before it.
    effort: i32,
    forks: i32,
}

#[derive(Clone, Debug)]
enum Stage {
    Planning,
    Walking(Route, SeededRng),
    /// With the number of the next pass.
    Branching(u8, SeededRng),
    /// With which half of the planes holds the maze's exposure.
    Swapping(bool),
    Finished,
}

impl Leveller {
    /// The `ends` must be cells of the grid.
    pub(crate) fn new(
        difficulty: Fraction,
        ends: [Cell; 2],
        grid: &impl Grid,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        require(scratch, grid.sizes().level_words())?;
        if grid.shape().is_masked {
            fewest_moves(grid, ends[0], ends[1], scratch)?;
            if let Some(cell) = grid
                .cells()
                .find(|&cell| scratch.field(2, grid.index(cell)) == 0)
            {
                return Err(Error::Disconnected(cell));
            }
        }
        // A maze at the very foot of the scale is no puzzle.
        let place = (i32::from(difficulty.thousandths()) * TOP / 1000).max(TOP / 48);
        let sketch = Sketch {
            seed: 0,
            effort: place,
            forks: place,
        };
        let (most_work, rounds) = match BOARD_WORK.checked_div(grid.slots()) {
            Some(work) if grid.slots() <= BOARD_SLOTS => (work.min(WORK_PER_ROUND), 1),
            _ => (WORK_PER_ROUND, ROUNDS),
        };
        Ok(Self {
            place,
            level: Level::nearest(difficulty),
            braid: Fraction::ZERO,
            ends,
            scales: Scales::default(),
            measures: Measures::default(),
            work: 0,
            most_work,
            rounds_left: rounds - 1,
            sketch,
            best: (u32::MAX, sketch),
            stage: Stage::Planning,
        })
    }

    /// For a maze that will have loops. Its caller must rate that, and try again if need be.
    pub(crate) fn before_loops(self, braid: Fraction) -> Self {
        Self {
            rounds_left: 0,
            braid,
            ..self
        }
    }

    /// The share of the allowed work that is done.
    pub(crate) fn progress(&self) -> Fraction {
        Fraction::from_thousandths(
            self.work
                .saturating_mul(1000)
                .checked_div(self.most_work)
                .unwrap_or(0)
                .min(1000) as u16,
        )
    }

    /// Works on the tree in `scratch`, and says whether there was any work left.
    pub(crate) fn step(
        &mut self,
        grid: impl Grid,
        pattern: &impl Pattern,
        scratch: &mut [u32],
        ends: &impl Ends,
        rng: &mut SeededRng,
    ) -> Result<bool, Error> {
        require(scratch, grid.sizes().level_words())?;
        let (nodes, planes) = scratch.cut(tree::words(grid.shape()));
        let mut tree = Tree::new(grid, self.ends[1], nodes);
        self.work = self
            .work
            .saturating_add(u32::from(!matches!(self.stage, Stage::Finished)));
        let is_enough = self.work >= self.most_work || self.best.0 <= self.near_enough();
        match &mut self.stage {
            Stage::Planning => {
                self.sketch = match self.is_time_to_mend() {
                    true => self.best.1,
                    false => Sketch {
                        seed: rng.below(u32::MAX),
                        ..self.sketch
                    },
                };
                let mut rng = SeededRng::new(self.sketch.seed.into());
                self.ends = ends.pick(&grid, &mut rng);
                tree.clear();
                self.stage = Stage::Walking(self.plan(&grid, planes, &mut rng)?, rng);
                self.work = self.work.saturating_add(WORK_TO_MEASURE);
            }
            Stage::Walking(route, rng) => {
                route.walk_leg(&mut tree, pattern, planes, rng)?;
                if route.is_done() {
                    self.stage = Stage::Branching((!pattern.has_rooms()).into(), rng.clone());
                }
            }
            Stage::Branching(nth, rng) => match PASSES.get(usize::from(*nth)) {
                Some(&pass) => {
                    let forks = self.scales.forks.value(self.sketch.forks).max(2);
                    let wanted = branches::Wanted {
                        forks,
                        effort: self.sketch.effort,
                    };
                    Grower {
                        tree: &mut tree,
                        pattern,
                        start: self.ends[0],
                        wanted,
                        rng,
                    }
                    .pass(pass, self.scales.cells, planes);
                    *nth = nth.wrapping_add(1);
                }
                None => self.judge_sketch(&mut tree, planes),
            },
            Stage::Swapping(_) if is_enough && self.best.0 >= FAULT && self.rounds_left > 0 => {
                (self.work, self.best.0, self.stage) = (0, u32::MAX, Stage::Planning);
                self.rounds_left = self.rounds_left.wrapping_sub(1);
            }
            Stage::Swapping(_) if is_enough => self.stage = Stage::Finished,
            &mut Stage::Swapping(is_second_half) => {
                let (first, second) = planes.cut(effort::words(grid.shape()).wrapping_mul(2));
                let (current, trial) = if is_second_half {
                    (second, first)
                } else {
                    (first, second)
                };
                let is_kept = self.try_swap(&mut tree, pattern, current, trial, rng);
                self.stage = Stage::Swapping(is_second_half != is_kept);
            }
            Stage::Finished => return Ok(false),
        }
        Ok(true)
    }

    /// Opens the passage from `cell` toward the goal in a maze that began with every wall standing.
    pub(crate) fn open(
        &self,
        cell: Cell,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Result<Step, Error> {
        let grid = maze.grid;
        require(scratch, grid.sizes().level_words())?;
        let tree = Tree::new(grid, self.ends[1], scratch);
        if cell == tree.goal {
            return Ok(Step::Busy);
        }
        let side = tree.way_up(cell);
        let wall = grid
            .inner_wall(cell, side)
            .filter(|&wall| !maze.walls.bit(wall) && tree.links(cell).has(side));
        maze.walls.raise_bit(wall.ok_or(Error::Disturbed)?);
        Ok(Step::Opened(cell, grid.across(cell, side)))
    }

    fn is_time_to_mend(&self) -> bool {
        self.work >= self.most_work / 3
    }

    /// It grows less particular as the work goes on, but a wrong level is never near enough.
    fn near_enough(&self) -> u32 {
        NEAR_ENOUGH.wrapping_add(self.progress().of(2 * NEAR_ENOUGH))
    }

    fn plan(
        &mut self,
        grid: &impl Grid,
        labels: &mut [u32],
        rng: &mut SeededRng,
    ) -> Result<Route, Error> {
        let fewest = fewest_moves(grid, self.ends[0], self.ends[1], labels)?;
        self.scales = Scales::new(grid.cell_count(), fewest);
        // Braiding joins up to a fifth of the forks to their neighbours.
        self.scales.forks.span = self
            .scales
            .forks
            .span
            .wrapping_add(self.braid.of(self.scales.forks.span) / 4);
        let moves = self.scales.route.value(self.place).saturating_sub(1);
        // The legs take half of the spare moves, and the walk dawdles for the rest.
        let direct = grid.moves_apart(self.ends[0], self.ends[1]);
        let wanted = plan::Wanted {
            legs: moves
                .checked_div(self.scales.cells.isqrt())
                .unwrap_or(0)
                .wrapping_mul(2)
                / 3
                + 1,
            moves: direct.wrapping_add(moves.saturating_sub(fewest) / 2),
            // Half the way or so. Routes that went nearly all the way back would all look alike.
            retreat: direct.wrapping_mul(rng.below(12).wrapping_add(28)) / 64,
            cover: self.sketch.effort.wrapping_mul(7) / 8,
        };
        Ok(Route::new(Plan::new(grid, self.ends, wanted, rng), moves))
    }

    fn judge_sketch(&mut self, tree: &mut Tree<'_, impl Grid>, planes: &mut [u32]) {
        let (miss, sketch);
        (self.measures, miss) = self.measure(tree, planes);
        sketch = self.sketch;
        if miss < self.best.0 {
            self.best = (miss, sketch);
        }
        let [effort, _, forks] = self.scales.places(&self.measures);
        let corrected = |aim: i32, reached: i32| {
            aim.wrapping_add(self.place.wrapping_sub(reached) / 3)
                .clamp(0, TOP + TOP / 8)
        };
        self.sketch = Sketch {
            effort: corrected(sketch.effort, effort),
            forks: corrected(sketch.forks, forks),
            ..sketch
        };
        let is_final =
            sketch == self.best.1 && (self.is_time_to_mend() || miss <= self.near_enough());
        self.stage = if is_final {
            Stage::Swapping(false)
        } else {
            Stage::Planning
        };
    }

    /// Says whether the swap helped, and was kept.
    fn try_swap(
        &mut self,
        tree: &mut Tree<'_, impl Grid>,
        pattern: &impl Pattern,
        exposures: &mut [u32],
        trial: &mut [u32],
        rng: &mut SeededRng,
    ) -> bool {
        let grid = tree.grid;
        let (forward, back) = exposures.cut(effort::words(grid.shape()));
        let [from_start, from_goal] = self.measures.efforts;
        let (exposure, effort) = if rng.coin() {
            (forward, from_start)
        } else {
            (back, from_goal)
        };
        let is_too_easy = self.scales.effort.place(effort.visited()) < self.place;
        // A room stays in one piece.
        let keeps_rooms = |&(top, _): &(Cell, _)| {
            !(pattern.is_in_a_room(&grid, top)
                && pattern.is_in_a_room(&grid, grid.across(top, tree.way_up(top))))
        };
        let Some((top, wall)) = propose(tree, exposure, is_too_easy, rng).filter(keeps_rooms)
        else {
            return false;
        };
        let (undo_top, cut) = tree.rehang(top, wall);
        let (measures, miss) = self.measure(tree, trial);
        let helps = miss <= self.best.0;
        if helps {
            (self.measures, self.best.0) = (measures, miss);
        } else {
            tree.rehang(undo_top, cut);
        }
        helps
    }

    /// The maze's measures, and how far it is from what was asked: as a whole, in each part, and for
    /// each solver from each end.
    fn measure(&mut self, tree: &mut Tree<'_, impl Grid>, planes: &mut [u32]) -> (Measures, u32) {
        self.work = self.work.saturating_add(WORK_TO_MEASURE - 1);
        let measures = Measures::of(tree, self.ends[0], planes);
        let distance = |place: i32| place.min(TOP).abs_diff(self.place);
        let visits = measures
            .efforts
            .into_iter()
            .flat_map(effort::Effort::visited_by_each);
        let [_, route, forks] = self
            .scales
            .places(&measures)
            .map(|place| place.abs_diff(self.place).wrapping_mul(4));
        let parts = visits
            .map(|cells| distance(self.scales.effort.place(cells)))
            .fold(route.wrapping_add(forks), u32::wrapping_add)
            / 16;
        let whole = self.scales.whole(&measures);
        let is_wrong =
            Level::nearest(fraction(whole)) != self.level || distance(whole) >= TOP as u32 / 18;
        let fault = match measures.faults() {
            0 => 0,
            faults => FAULT.wrapping_add(faults.min(8) * (FAULT / 8)),
        };
        (
            measures,
            parts
                .wrapping_add(distance(whole))
                .wrapping_add(fault)
                .wrapping_add(if is_wrong { 2 * FAULT } else { 0 }),
        )
    }
}
