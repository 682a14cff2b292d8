//! Making a maze of a difficulty: sketch whole mazes until one measures right.
//!
//! A sketch is a [plan](super::plan), its [route](super::route), and its [branches](super::branches).
//! All that happens in the scratch. The maze's own walls are opened only at the end.

use super::branches::{self, Grower, PASSES};
use super::effort::Effort;
use super::pattern::Pattern;
use super::plan::{self, Plan};
use super::rating::{Level, Measures, Scales, TOP, fraction};
use super::route::{Route, fewest_moves};
use super::tree::{self, Tree};
use crate::bits::{Bits, Words};
use crate::error::require;
use crate::geometry::square_root;
use crate::graph::Bounds;
use crate::{Cell, Error, Fraction, Grid, Maze, SeededRng, Step};

/// Work is counted in short passes over the maze. A sketch takes about twenty.
const MOST_WORK: u32 = 6000;
const WORK_TO_PLAN: u32 = 3;
const WORK_TO_MEASURE: u32 = 2;
/// A maze of at most so many cells for each level, up to 256, is one that a board makes while its
/// player waits. It gets only this much work, times columns and rows.
const SMALL_CELLS_PER_LEVEL: u32 = 36;
const SMALL_WORK: u32 = 36_000;
/// The miss that is near enough at first. It grows less particular, but never takes a fault.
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
    work: u32,
    most_work: u32,
    sketch: Sketch,
    /// The least miss so far, and the sketch that had it.
    best: (u32, Sketch),
    /// That of the sketch in hand.
    rng: SeededRng,
    stage: Stage,
}

/// All that decides a sketch.
#[derive(Clone, Copy, Debug)]
struct Sketch {
    seed: u32,
    /// The effort, route and forks that it aims for, which make up for the misses of those before it.
    aims: [i32; 3],
}

#[derive(Clone, Debug)]
enum Stage {
    Planning,
    Walking(Route),
    /// With the number of the next pass, and the moves of the route.
    Branching(u8, u32),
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
            let (nodes, labels) = scratch.cut(tree::words(grid.shape()));
            fewest_moves::<()>(&mut Tree::new(*grid, ends[1], nodes), ends[0], labels)?;
            if let Some(cell) = grid
                .cells()
                .find(|&cell| labels.field(2, grid.index(cell)) == 0)
            {
                return Err(Error::Disconnected(cell));
            }
        }
        // A maze at the very foot of the scale is no puzzle.
        let place = (i32::from(difficulty.thousandths()) * TOP / 1000).max(TOP / 48);
        let sketch = Sketch {
            seed: 0,
            aims: [place; 3],
        };
        let (level, cells) = (Level::nearest(difficulty), grid.cell_count());
        let is_small = cells <= (u32::from(level.number()) * SMALL_CELLS_PER_LEVEL).min(256);
        Ok(Self {
            place,
            level,
            braid: Fraction::ZERO,
            ends,
            scales: Scales::default(),
            work: 0,
            most_work: if is_small {
                SMALL_WORK / grid.slots().max(SMALL_CELLS_PER_LEVEL)
            } else {
                MOST_WORK
            },
            sketch,
            best: (u32::MAX, sketch),
            rng: SeededRng::new(0),
            stage: Stage::Planning,
        })
    }

    /// For a maze that will have loops. Its caller must rate that, and try again if need be.
    pub(crate) fn before_loops(self, braid: Fraction) -> Self {
        Self {
            most_work: self.most_work.min(MOST_WORK / 6),
            braid,
            ..self
        }
    }

    /// The share of the allowed work that is done.
    pub(crate) fn progress(&self) -> Fraction {
        let thousandths = self.work.wrapping_mul(1000).checked_div(self.most_work);
        Fraction::from_thousandths(thousandths.unwrap_or(0) as u16)
    }

    /// Works on the tree in `scratch`, and says whether there was any work left.
    #[inline(never)]
    pub(crate) fn step<P: Pattern>(
        &mut self,
        grid: impl Grid,
        pattern: &P,
        scratch: &mut [u32],
        ends: &impl Ends,
        rng: &mut SeededRng,
    ) -> Result<bool, Error> {
        require(scratch, grid.sizes().level_words())?;
        let (nodes, numbers) = scratch.cut(tree::words(grid.shape()));
        let (mut tree, mut work) = (Tree::new(grid, self.ends[1], nodes), 1);
        match &mut self.stage {
            Stage::Planning => {
                self.sketch.seed = rng.below(u32::MAX);
                if self.is_out_of_time() {
                    self.sketch = self.best.1;
                }
                self.rng = SeededRng::new(self.sketch.seed.into());
                self.ends = ends.pick(&grid, &mut self.rng);
                tree.goal = self.ends[1];
                let fewest = fewest_moves::<P>(&mut tree, self.ends[0], numbers)?;
                (self.stage, work) = (Stage::Walking(self.plan(&grid, fewest)), WORK_TO_PLAN);
            }
            Stage::Walking(route) => {
                route.walk_leg(&mut tree, pattern, numbers, &mut self.rng)?;
                if route.is_done() {
                    self.stage = Stage::Branching((!pattern.has_rooms()).into(), route.depth);
                }
            }
            &mut Stage::Branching(nth, moves) => match PASSES.get(usize::from(nth)) {
                Some(&pass) => {
                    let [effort, _, forks] = self.sketch.aims;
                    let mut grower = Grower {
                        tree: &mut tree,
                        pattern,
                        start: self.ends[0],
                        moves,
                        wanted: branches::Wanted {
                            forks: self.scales.forks.value(forks),
                            effort,
                        },
                        rng: &mut self.rng,
                        steps_left: grid.slots().wrapping_add(1) << 4,
                    };
                    grower.pass(pass, self.scales.cells, numbers)?;
                    self.stage = Stage::Branching(nth.wrapping_add(1), moves);
                }
                None => {
                    if grid.is_woven() {
                        tree.mend();
                    }
                    (self.stage, work) = (
                        self.judge(&Measures::of(&mut tree, self.ends[0])),
                        WORK_TO_MEASURE,
                    )
                }
            },
            Stage::Finished => return Ok(false),
        }
        self.work = self.work.wrapping_add(work);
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

    /// Whether there is only time to draw the best sketch again.
    fn is_out_of_time(&self) -> bool {
        self.work.saturating_add(24) >= self.most_work
    }

    fn plan(&mut self, grid: &impl Grid, fewest: u32) -> Route {
        self.scales = Scales::new(grid.cell_count(), fewest);
        // Braiding joins up to a fifth of the forks to their neighbours.
        self.scales.forks.span = self
            .scales
            .forks
            .span
            .wrapping_add(self.braid.of(self.scales.forks.span) / 4);
        let moves = self
            .scales
            .route
            .value(self.sketch.aims[1])
            .saturating_sub(1);
        // The legs take half of the spare moves, and the walk dawdles for the rest.
        let direct = grid.moves_apart(self.ends[0], self.ends[1]);
        let wanted = plan::Wanted {
            legs: moves
                .checked_div(square_root(self.scales.cells))
                .unwrap_or(0)
                .wrapping_mul(2)
                / 3
                + 1,
            moves: direct.wrapping_add(moves.saturating_sub(fewest) / 2),
            // Half the way or so. Routes that went nearly all the way back would all look alike.
            retreat: direct.wrapping_mul(self.rng.below(12).wrapping_add(28)) / 64,
            cover: self.sketch.aims[0].wrapping_mul(7) / 8,
        };
        Route::new(Plan::new(grid, self.ends, wanted, &mut self.rng), moves)
    }

    fn judge(&mut self, measures: &Measures) -> Stage {
        let miss = self.miss(measures);
        if miss < self.best.0 {
            self.best = (miss, self.sketch);
        }
        let is_near_enough = miss <= NEAR_ENOUGH + 2 * self.work.min(NEAR_ENOUGH);
        if self.sketch.seed == self.best.1.seed && (is_near_enough || self.is_out_of_time()) {
            return Stage::Finished;
        }
        // No part can count for more than the top, so there it aims a little over.
        let wanted = self
            .place
            .wrapping_add(self.place.wrapping_sub(TOP - TOP / 16).max(0));
        for (aim, reached) in self
            .sketch
            .aims
            .iter_mut()
            .zip(self.scales.places(measures))
        {
            *aim = aim
                .wrapping_add(wanted.wrapping_sub(reached) / 4)
                .clamp(0, TOP + TOP / 8);
        }
        Stage::Planning
    }

    /// How far a maze is from what was asked: as a whole, in each part, and for each solver from each end.
    fn miss(&self, measures: &Measures) -> u32 {
        let distance = |place: i32| place.min(TOP + TOP / 16).abs_diff(self.place);
        let [_, route, forks] = self.scales.places(measures);
        let mut parts = route
            .abs_diff(self.place)
            .wrapping_add(forks.abs_diff(self.place))
            .wrapping_mul(4);
        for cells in measures.efforts.map(Effort::visited_by_each).as_flattened() {
            parts = parts.wrapping_add(distance(self.scales.effort.place(*cells)));
        }
        let whole = self.scales.whole(measures);
        let is_wrong =
            Level::nearest(fraction(whole)) != self.level || distance(whole) >= TOP as u32 / 18;
        let faults = match measures.faults() {
            0 => 0,
            faults => FAULT + faults.min(8) * (FAULT / 8),
        };
        (parts / 16)
            .wrapping_add(distance(whole))
            .wrapping_add(faults + if is_wrong { 2 * FAULT } else { 0 })
    }
}
