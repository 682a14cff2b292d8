//! Everything that decides a maze, so that a board and a desktop build the same one.

use crate::error::require;
use crate::graph::Bounds;
use crate::random::Choose;
use crate::{
    Algorithm, Braider, Carver, Cell, Error, Fraction, Grid, GridKind, Maze, Search, SeededRng,
    Step, Tuner,
};

/// Where to put the start or the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Placement {
    /// The start in the first cell and the goal in the last, in reading order. On a polar grid,
    /// the start is at the top of the rim and the goal in the centre. If the other end is
    /// [`At`](Self::At) that cell, this one takes the opposite corner.
    #[default]
    Corner,
    /// This cell.
    At(Cell),
    /// A cell that the seed picks; not the other end, unless there is only one cell.
    Random,
    /// The cell with the longest path to the other end, before any tuning of difficulty. If both
    /// ends ask for this, they are the ends of a perfect maze's longest path.
    Farthest,
}

/// The settings of `hedgerow generate`. With the same grid, they give the same maze anywhere.
///
/// ```
/// use hedgerow_core::{Fraction, Maze, Recipe, Square};
///
/// const GRID: Square = Square::of::<24, 24>();
/// const RECIPE: Recipe = Recipe::new(7).with_difficulty(Fraction::from_thousandths(800));
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let built = RECIPE.build(&mut maze, &mut [0; GRID.sizes().recipe_words(&RECIPE)])?;
/// assert_eq!(built.goal, (23, 23).into());
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Recipe {
    /// Seeds a [`SeededRng`], which makes every choice.
    pub seed: u64,
    /// How to carve.
    pub algorithm: Algorithm,
    /// Where to begin.
    pub start: Placement,
    /// Where to end.
    pub goal: Placement,
    /// The difficulty to [tune](Tuner) toward, if any.
    pub difficulty: Option<Fraction>,
    /// The share of dead ends to [remove](Maze::braid), after any tuning.
    pub braid: Fraction,
}

/// What a [`Recipe`] settled on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Built {
    /// Where to begin.
    pub start: Cell,
    /// Where to end.
    pub goal: Cell,
    /// The difficulty that tuning reached, before any braiding, if one was asked for.
    pub difficulty: Option<Fraction>,
}

impl Recipe {
    /// A plain backtracker maze, corner to corner.
    pub const fn new(seed: u64) -> Self {
        Self {
            seed,
            algorithm: Algorithm::Backtracker,
            start: Placement::Corner,
            goal: Placement::Corner,
            difficulty: None,
            braid: Fraction::ZERO,
        }
    }

    /// The recipe with another seed.
    #[must_use]
    pub const fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The recipe with another algorithm.
    #[must_use]
    pub const fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// The recipe with another start and goal.
    #[must_use]
    pub const fn with_ends(self, start: Placement, goal: Placement) -> Self {
        Self {
            start,
            goal,
            ..self
        }
    }

    /// The recipe with a difficulty.
    #[must_use]
    pub const fn with_difficulty(self, difficulty: Fraction) -> Self {
        Self {
            difficulty: Some(difficulty),
            ..self
        }
    }

    /// The recipe with a share of its dead ends removed.
    #[must_use]
    pub const fn with_braid(self, braid: Fraction) -> Self {
        Self { braid, ..self }
    }

    /// Replaces the walls of `maze` with this recipe's.
    ///
    /// # Errors
    /// Those of [`Builder::new`].
    pub fn build(
        &self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
    ) -> Result<Built, Error> {
        let mut builder = Builder::new(self, maze, scratch)?;
        while builder.step(maze, scratch).is_some() {}
        Ok(builder.built())
    }
}

/// [`Recipe::build`], a step at a time. Pass the same maze and scratch to every call.
#[derive(Clone, Debug)]
pub struct Builder {
    recipe: Recipe,
    rng: SeededRng,
    built: Built,
    /// How much of [`Builder::tasks`] has been started.
    started: u8,
    work: Work,
}

#[derive(Clone, Copy)]
enum Task {
    Braid,
    Scatter,
    Stretch(End),
    Tune(Fraction),
}

#[derive(Clone, Copy, Debug)]
enum End {
    Start,
    Goal,
}

#[derive(Clone, Debug)]
enum Work {
    Carving(Carver),
    Braiding(Braider),
    /// Moving an end to the farthest cell so far, at this distance.
    Stretching(Search, End, u32),
    Tuning(Tuner),
    Idle,
}

impl Builder {
    /// Puts every wall up, ready to build.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::recipe_words`](crate::Sizes::recipe_words),
    /// [`Error::Outside`] for a start or goal, and those of [`Maze::carve`].
    pub fn new(
        recipe: &Recipe,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        let grid = maze.grid;
        require(scratch, grid.shape().recipe_words(recipe))?;
        let (first, last) = corners(&grid).ok_or(Error::Empty)?;
        let is_swapped = recipe.start == Placement::At(last) || recipe.goal == Placement::At(first);
        let (first, last) = if is_swapped {
            (last, first)
        } else {
            (first, last)
        };
        let place = |placement, corner| match placement {
            Placement::At(cell) => grid.check(cell),
            _ => Ok(corner),
        };
        let built = Built {
            start: place(recipe.start, first)?,
            goal: place(recipe.goal, last)?,
            difficulty: None,
        };
        let mut rng = SeededRng::new(recipe.seed);
        let work = Work::Carving(Carver::new(recipe.algorithm, maze, scratch, &mut rng)?);
        Ok(Self {
            recipe: *recipe,
            rng,
            built,
            started: 0,
            work,
        })
    }

    /// Changes at most two walls, or returns `None` when the maze is done. A step that starts
    /// a phase or tunes difficulty can take a pass over the maze; the others handle a few cells.
    pub fn step(
        &mut self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
    ) -> Option<Step> {
        let step = match &mut self.work {
            Work::Carving(carver) => carver.step(maze, scratch, &mut self.rng),
            Work::Braiding(braider) => braider.step(maze, &mut self.rng),
            Work::Stretching(search, end, farthest) => {
                let end = match end {
                    End::Start => &mut self.built.start,
                    End::Goal => &mut self.built.goal,
                };
                // Ties go by reading order, since the order of a search depends on its queue.
                let reached =
                    |cell, distance| (*farthest, *end) = (*farthest, *end).max((distance, cell));
                search
                    .step(&maze.view(), scratch, reached)
                    .then_some(Step::Busy)
            }
            Work::Tuning(tuner) => {
                let step = tuner.step(maze, scratch, &mut self.rng);
                self.built.difficulty = Some(tuner.difficulty());
                step
            }
            Work::Idle => None,
        };
        step.or_else(|| {
            let task = *self.tasks().get(usize::from(self.started))?;
            self.started = self.started.wrapping_add(1);
            self.work = task
                .and_then(|task| self.begin(task, &maze.view(), scratch))
                .unwrap_or(Work::Idle);
            Some(Step::Busy)
        })
    }

    /// The start, goal and difficulty; final once [`step`](Self::step) has returned `None`.
    pub fn built(&self) -> Built {
        self.built
    }

    /// How far any tuning of difficulty has got, for a progress bar; `None` outside it.
    pub fn tuning_progress(&self) -> Option<Fraction> {
        match &self.work {
            Work::Tuning(tuner) => Some(tuner.progress()),
            _ => None,
        }
    }

    /// What follows the carving. Braiding comes first where it can, so that "farthest" is
    /// measured in the final maze; but tuning needs a perfect one.
    fn tasks(&self) -> [Option<Task>; 6] {
        let Recipe {
            start,
            goal,
            difficulty,
            braid,
            ..
        } = self.recipe;
        let braiding = (braid > Fraction::ZERO).then_some(Task::Braid);
        [
            braiding.filter(|_| difficulty.is_none()),
            Some(Task::Scatter),
            (start == Placement::Farthest).then_some(Task::Stretch(End::Start)),
            (goal == Placement::Farthest).then_some(Task::Stretch(End::Goal)),
            difficulty.map(Task::Tune),
            braiding.filter(|_| difficulty.is_some()),
        ]
    }

    fn begin(
        &mut self,
        task: Task,
        maze: &Maze<impl Grid, &[u8]>,
        scratch: &mut [u32],
    ) -> Option<Work> {
        let Built { start, goal, .. } = &mut self.built;
        Some(match task {
            Task::Braid => Work::Braiding(Braider::new(self.recipe.braid)),
            Task::Scatter => {
                // An end that is yet to move is in nobody's way.
                let fixed = |placement, cell| {
                    matches!(placement, Placement::Corner | Placement::At(_)).then_some(cell)
                };
                let Recipe {
                    start: from,
                    goal: to,
                    ..
                } = self.recipe;
                let mut taken = fixed(from, *start).or(fixed(to, *goal));
                for (placement, end) in [(from, start), (to, goal)] {
                    if placement == Placement::Random {
                        *end = other_than(taken, &maze.grid, &mut self.rng)?;
                        taken = Some(*end);
                    }
                }
                Work::Idle
            }
            Task::Stretch(end) => {
                let anchor = if matches!(end, End::Start) {
                    *goal
                } else {
                    *start
                };
                Work::Stretching(Search::new(maze, [anchor], scratch).ok()?, end, 0)
            }
            Task::Tune(target) => {
                Work::Tuning(Tuner::new(maze, *start, *goal, target, scratch).ok()?)
            }
        })
    }
}

/// A random cell that is not `taken`, unless there is no other.
fn other_than(taken: Option<Cell>, grid: &impl Grid, rng: &mut SeededRng) -> Option<Cell> {
    let mut draws = (0..16).map(|_| rng.cell(grid));
    draws
        .find(|&cell| Some(cell) != taken)
        .or_else(|| grid.cell_after(taken?))
        .or_else(|| grid.first_cell())
}

fn corners(grid: &impl Grid) -> Option<(Cell, Cell)> {
    let first = grid.first_cell()?;
    let mut last = Cell::new(grid.columns(), grid.rows()).shifted(-1, -1);
    while !grid.has(last) {
        last = grid.slot_before(last)?;
    }
    if grid.kind() != GridKind::Polar || first.y() == last.y() {
        return Some((first, last));
    }
    Some((grid.cells().find(|cell| cell.y() == last.y())?, first))
}
