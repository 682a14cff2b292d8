//! Following a recipe a step at a time: carve, open rooms, braid, and place the ends.

use super::levelled::Levelled;
use super::{Built, Placement, Recipe};
use crate::braid::Braider;
use crate::carve::carver::Carver;
use crate::error::require;
use crate::job::Job;
use crate::level::{Plots, RoomCarver, check_rooms};
use crate::search::Search;
use crate::{Error, Fraction, Grid, Maze, SeededRng, Step};

/// [`Recipe::build`] as a [`Job`]. A step changes at most two walls. One that starts a phase, or works
/// toward a level, can take a few passes over the maze; the others handle a few cells. With a level,
/// the walls mean nothing until the first step that opens one.
#[derive(Clone, Debug)]
pub struct Builder {
    recipe: Recipe,
    /// A job takes a copy, and gives it back when it is done.
    rng: SeededRng,
    built: Built,
    /// How much of [`Builder::tasks`] has been started.
    started: u8,
    work: Work,
}

#[derive(Clone, Copy)]
enum Task {
    AddRooms,
    Braid,
    PlaceRandomEnds,
    PlaceFarthest(End),
}

#[derive(Clone, Copy, Debug)]
enum End {
    Start,
    Goal,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is no heap to box it in")]
enum Work {
    Carving(Carver),
    Levelling(Levelled),
    AddingRooms(RoomCarver),
    Braiding(Braider),
    /// Moving an end to the farthest cell so far, at this distance.
    FindingFarthest(Search, End, u32),
    Idle,
    Failed(Error),
}

impl Builder {
    /// Puts every wall up, ready to build.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::recipe_words`](crate::Sizes::recipe_words),
    /// [`Error::Outside`] for a start or goal, [`Error::TooManyRooms`], and those of [`Maze::carve`].
    pub fn new(
        recipe: &Recipe,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
    ) -> Result<Self, Error> {
        let grid = maze.grid;
        require(scratch, grid.sizes().recipe_words(recipe))?;
        if recipe.rooms > 0 {
            check_rooms(&grid, recipe.rooms)?;
        }
        let [start, goal] = recipe.first_ends(&grid)?;
        let built = Built {
            start,
            goal,
            difficulty: None,
            level: None,
        };
        let rng = SeededRng::new(recipe.seed);
        let work = match recipe.difficulty {
            Some(difficulty) => Work::Levelling(Levelled::new(
                recipe,
                difficulty,
                &mut maze.view_mut(),
                scratch,
            )?),
            None => Work::Carving(Carver::new(recipe.algorithm, maze, scratch, rng.clone())?),
        };
        Ok(Self {
            recipe: *recipe,
            rng,
            built,
            started: 0,
            work,
        })
    }

    fn advance(
        &mut self,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Result<Option<Step>, Error> {
        let step = match &mut self.work {
            Work::Carving(carver) => carver.step(maze, scratch)?,
            Work::Levelling(levelled) => {
                levelled.step(&self.recipe, &mut self.built, maze, scratch)?
            }
            Work::AddingRooms(carver) => carver.step(maze, &mut self.rng, |_| {}),
            Work::Braiding(braider) => braider.step(maze, scratch)?,
            Work::FindingFarthest(search, end, farthest) => {
                require(scratch, maze.grid.sizes().search_words())?;
                search.check(maze, scratch)?;
                let end = match end {
                    End::Start => &mut self.built.start,
                    End::Goal => &mut self.built.goal,
                };
                // Ties go by reading order, since the order of a search depends on its queue.
                let reached = |cell, distance| {
                    if self.recipe.allows_end(&maze.grid, cell) {
                        (*farthest, *end) = (*farthest, *end).max((distance, cell));
                    }
                };
                search
                    .spread(&maze.view(), scratch, reached)
                    .then_some(Step::Busy)
            }
            Work::Idle => None,
            Work::Failed(error) => return Err(*error),
        };
        if step.is_some() {
            return Ok(step);
        }
        if let Work::Carving(Carver { rng, .. }) | Work::Braiding(Braider { rng, .. }) = &self.work
        {
            self.rng = rng.clone();
        }
        self.work = Work::Idle;
        let Some(&task) = self.tasks().get(usize::from(self.started)) else {
            return Ok(None);
        };
        self.started = self.started.wrapping_add(1);
        if let Some(task) = task {
            self.work = self.begin(task, &maze.view(), scratch)?;
        }
        Ok(Some(Step::Busy))
    }

    pub(crate) fn carver(&mut self) -> Option<&mut Carver> {
        match &mut self.work {
            Work::Carving(carver) => Some(carver),
            _ => None,
        }
    }

    /// The start, goal and difficulty; final once the job is done.
    pub fn built(&self) -> Built {
        self.built
    }

    /// How far the work toward a level or difficulty has got, for a progress bar; `None` outside it.
    pub fn tuning_progress(&self) -> Option<Fraction> {
        match &self.work {
            Work::Levelling(levelled) => Some(levelled.progress()),
            _ => None,
        }
    }

    /// What follows the carving. Rooms and braiding come first, so that "farthest" is measured in the final maze.
    fn tasks(&self) -> [Option<Task>; 5] {
        let recipe = &self.recipe;
        let tasks = [
            (recipe.rooms > 0, Task::AddRooms),
            (recipe.braid > Fraction::ZERO, Task::Braid),
            (true, Task::PlaceRandomEnds),
            (
                recipe.start == Placement::Farthest,
                Task::PlaceFarthest(End::Start),
            ),
            (
                recipe.goal == Placement::Farthest,
                Task::PlaceFarthest(End::Goal),
            ),
        ];
        tasks.map(|(is_needed, task)| (is_needed && recipe.difficulty.is_none()).then_some(task))
    }

    fn begin(
        &mut self,
        task: Task,
        maze: &Maze<impl Grid, &[u8]>,
        scratch: &mut [u32],
    ) -> Result<Work, Error> {
        let Built { start, goal, .. } = &mut self.built;
        Ok(match task {
            Task::AddRooms => Work::AddingRooms(RoomCarver::new(
                Plots::new(&maze.grid, self.recipe.rooms)?,
                self.recipe.rooms,
            )),
            Task::Braid => Work::Braiding(Braider::new(self.recipe.braid, self.rng.clone())),
            Task::PlaceRandomEnds => {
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
                        *end = self
                            .recipe
                            .random_end(taken, &maze.grid, &mut self.rng)
                            .ok_or(Error::Empty)?;
                        taken = Some(*end);
                    }
                }
                Work::Idle
            }
            Task::PlaceFarthest(end) => {
                let anchor = if matches!(end, End::Start) {
                    *goal
                } else {
                    *start
                };
                Work::FindingFarthest(Search::new(maze, [anchor], scratch)?, end, 0)
            }
        })
    }
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>> Job<&mut Maze<G, W>> for Builder {
    fn step(&mut self, maze: &mut Maze<G, W>, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        self.advance(&mut maze.view_mut(), scratch)
            .inspect_err(|&error| self.work = Work::Failed(error))
    }
}
