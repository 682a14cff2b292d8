//! Long jobs, a step at a time, so that a frame is never late.
//!
//! Each is a [`Job`], and gives the same result as its one-call form.
//!
//! | Job | In one call |
//! |---|---|
//! | [`Builder`] | [`Recipe::build`] |
//! | [`Carver`] | [`Maze::carve`] |
//! | [`LevelCarver`] | a recipe with a level, and nothing else |
//! | [`Braider`] | [`Maze::braid`] |
//! | [`Search`] | [`shortest_path`](crate::shortest_path), [`flood_fill`](crate::flood_fill) |
//! | [`Regions`] | [`label_regions`](crate::label_regions) |
//! | [`Router`] | [`cheapest_path`](crate::terrain::cheapest_path) |
//! | [`Jumper`] | the paths of a [`JumpMap`](crate::terrain::JumpMap) |
//! | [`Filler`] | [`DistanceField::fill`](crate::terrain::DistanceField::fill) |
//! | [`Chokepoints`] | [`chokepoints`](crate::level::chokepoints) |
//!
//! A job is lent its map and scratch at each step. A [`Stepper`] holds them for it, so that nothing
//! else can disturb them.

pub use crate::braid::Braider;
pub use crate::carve::carver::Carver;
pub use crate::difficulty::carver::LevelCarver;
pub use crate::job::Job;
pub use crate::level::chokepoints::Chokepoints;
pub use crate::recipe::Builder;
pub use crate::search::{flood::Regions, wave::Search};
pub use crate::terrain::{field::Filler, jump::Jumper, route::Router};

use crate::{Built, Error, Fraction, Grid, Maze, Recipe, Step};

/// A job that holds its map and scratch. It may own them, and live in a struct between frames:
///
/// ```
/// use hedgerow_core::steps::{Router, Stepper};
/// use hedgerow_core::{Cell, Square};
///
/// const ROOM: Square = Square::of::<4, 4>();
/// let mut routing = Stepper::new(ROOM, [0; ROOM.sizes().route_words()], |map, scratch| {
///     Router::new(map, Cell::new(0, 0), Cell::new(3, 3), scratch)
/// })?;
/// routing.step()?; // Take a few steps in each frame.
/// let (router, map, scratch) = routing.finish()?;
/// assert_eq!(router.route(map, scratch).map(|route| route.cost()), Some(6));
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
///
/// Or it may borrow them: pass `&map` or [`Maze::view_mut`], and `&mut scratch`. To use the scratch
/// for something else half way is then an error at compile time:
///
/// ```compile_fail,E0499
/// # use hedgerow_core::{steps::*, *};
/// # let (room, mut scratch) = (Square::of::<4, 4>(), [0; 64]);
/// let mut regions = Stepper::new(&room, &mut scratch, |map, scratch| Regions::new(map, scratch)).unwrap();
/// count_regions(&room, &mut scratch);
/// regions.step();
/// ```
#[derive(Clone, Debug)]
pub struct Stepper<J, M, S> {
    job: J,
    map: M,
    scratch: S,
    failure: Option<Error>,
}

impl<J: for<'a> Job<&'a mut M>, M, S: AsMut<[u32]>> Stepper<J, M, S> {
    /// Holds `map` and `scratch`, and the job that `start` begins on them.
    ///
    /// # Errors
    /// Those of `start`.
    pub fn new(
        mut map: M,
        mut scratch: S,
        start: impl FnOnce(&mut M, &mut [u32]) -> Result<J, Error>,
    ) -> Result<Self, Error> {
        Ok(Self {
            job: start(&mut map, scratch.as_mut())?,
            map,
            scratch,
            failure: None,
        })
    }

    /// Begins another job in the same buffers. `start` may change the map first.
    ///
    /// # Errors
    /// Those of `start`. The earlier job is then over, and `step`, `finish` and `parts` give that error.
    pub fn restart(
        &mut self,
        start: impl FnOnce(&mut M, &mut [u32]) -> Result<J, Error>,
    ) -> Result<(), Error> {
        self.restart_job(|job, map, scratch| start(map, scratch).map(|next| *job = next))
    }

    /// The same, for a job with [a `restart` of its own](Filler::restart), which `restart` must call.
    ///
    /// # Errors
    /// As [`restart`](Self::restart).
    pub fn restart_job(
        &mut self,
        restart: impl FnOnce(&mut J, &mut M, &mut [u32]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let outcome = restart(&mut self.job, &mut self.map, self.scratch.as_mut());
        self.failure = outcome.err();
        outcome
    }

    /// Takes the job's next [step](Job::step), or gives `None` once it is done.
    ///
    /// # Errors
    /// Those of the job's one-call form. Each later step then gives the same error.
    pub fn step(&mut self) -> Result<Option<Step>, Error> {
        self.failure.map_or(Ok(()), Err)?;
        let outcome = self.job.step(&mut self.map, self.scratch.as_mut());
        self.failure = outcome.err();
        outcome
    }

    /// Takes any steps that are left, then lends the job, the map and the scratch, which hold its result.
    ///
    /// # Errors
    /// Those of [`step`](Self::step).
    pub fn finish(&mut self) -> Result<(&J, &M, &S), Error> {
        while self.step()?.is_some() {}
        self.parts()
    }
}

impl<J, M, S> Stepper<J, M, S> {
    /// The job, the map and the scratch as they stand, to draw the work so far.
    ///
    /// # Errors
    /// That of a step or a restart which failed, since the job then has no work to show.
    pub fn parts(&self) -> Result<(&J, &M, &S), Error> {
        self.failure.map_or(Ok(()), Err)?;
        Ok((&self.job, &self.map, &self.scratch))
    }

    /// The map as it stands, even after an error.
    pub fn map(&self) -> &M {
        &self.map
    }

    /// Gives them back, whether or not the job is done.
    pub fn into_parts(self) -> (J, M, S) {
        (self.job, self.map, self.scratch)
    }
}

/// A [`Stepper`] for a [`Recipe`]. All that can go wrong is found at the start, so its steps have
/// no errors to handle.
///
/// ```
/// use hedgerow_core::steps::Building;
/// use hedgerow_core::{Maze, Recipe, Square, shortest_path};
///
/// const GRID: Square = Square::of::<16, 8>();
/// const RECIPE: Recipe = Recipe::new(7);
/// let maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut building = Building::new(&RECIPE, maze, [0; GRID.sizes().recipe_words(&RECIPE)])?;
/// while building.step().is_some() {
///     // Draw building.maze().
/// }
/// let built = building.built();
/// let (maze, scratch) = building.finish();
/// assert!(shortest_path(maze, built.start, built.goal, scratch)?.is_some());
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Building<G, W, S>(Stepper<Builder, Maze<G, W>, S>);

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, S: AsMut<[u32]>> Building<G, W, S> {
    /// Puts every wall up, ready to build.
    ///
    /// # Errors
    /// Those of [`Builder::new`].
    pub fn new(recipe: &Recipe, maze: Maze<G, W>, scratch: S) -> Result<Self, Error> {
        let start = |maze: &mut _, scratch: &mut _| Builder::new(recipe, maze, scratch);
        Stepper::new(maze, scratch, start).map(Self)
    }

    /// Starts on another recipe in the same buffers.
    ///
    /// # Errors
    /// Those of [`Builder::new`]. The earlier job then carries on.
    pub fn restart(&mut self, recipe: &Recipe) -> Result<(), Error> {
        self.0.job = Builder::new(recipe, &mut self.0.map, self.0.scratch.as_mut())?;
        Ok(())
    }

    /// Takes the [`Builder`]'s next step, or gives `None` once the maze is done.
    pub fn step(&mut self) -> Option<Step> {
        self.0.step().ok()?
    }

    /// Takes `steps` steps of carving at once, several times as fast, and gives the walls that are
    /// left to open. It gives `None` once the carving is over, and [`step`](Self::step) does the rest.
    pub fn carve_ahead(&mut self, steps: u32) -> Option<u32> {
        let Stepper {
            job, map, scratch, ..
        } = &mut self.0;
        job.carver()?
            .run_for(steps, map.view_mut(), scratch.as_mut())
    }

    /// The maze as it stands.
    pub fn maze(&self) -> &Maze<G, W> {
        &self.0.map
    }

    /// See [`Builder::built`].
    pub fn built(&self) -> Built {
        self.0.job.built()
    }

    /// See [`Builder::tuning_progress`].
    pub fn tuning_progress(&self) -> Option<Fraction> {
        self.0.job.tuning_progress()
    }

    /// Takes any steps that are left, then lends the maze and the scratch.
    pub fn finish(&mut self) -> (&mut Maze<G, W>, &mut [u32]) {
        while self.step().is_some() {}
        (&mut self.0.map, self.0.scratch.as_mut())
    }

    /// Gives the maze and the scratch back, whether or not the maze is done.
    pub fn into_parts(self) -> (Maze<G, W>, S) {
        (self.0.map, self.0.scratch)
    }
}
