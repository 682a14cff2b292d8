//! Steppers that change a maze.

use rand_core::Rng;

use crate::carve::Carver;
use crate::difficulty::Tuner;
use crate::steps::Builder;
use crate::{Algorithm, Built, Cell, Error, Fraction, Grid, Maze, Recipe, SeededRng, Step};

/// The methods that give access to a stepper's `maze` and `scratch`.
macro_rules! buffer_access {
    () => {
        /// The maze as it stands.
        pub fn maze(&self) -> &Maze<G, W> {
            &self.maze
        }

        /// Takes any steps that are left, then lends the maze and the scratch.
        pub fn finish(&mut self) -> (&mut Maze<G, W>, &mut [u32]) {
            while self.step().is_some() {}
            (&mut self.maze, self.scratch.as_mut())
        }

        /// Gives the maze and the scratch back, whether or not the job is done.
        pub fn into_parts(self) -> (Maze<G, W>, S) {
            (self.maze, self.scratch)
        }
    };
}

/// [`Recipe::build`], a step at a time. The [module](super) has an example.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Building<G, W, S> {
    builder: Builder,
    maze: Maze<G, W>,
    scratch: S,
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, S: AsMut<[u32]>> Building<G, W, S> {
    /// Puts every wall up, ready to build.
    ///
    /// # Errors
    /// Those of [`Recipe::build`].
    pub fn new(recipe: &Recipe, mut maze: Maze<G, W>, mut scratch: S) -> Result<Self, Error> {
        let builder = Builder::new(recipe, &mut maze, scratch.as_mut())?;
        Ok(Self {
            builder,
            maze,
            scratch,
        })
    }

    /// Starts on another recipe in the same buffers.
    ///
    /// # Errors
    /// Those of [`Recipe::build`]. The earlier job then carries on.
    pub fn restart(&mut self, recipe: &Recipe) -> Result<(), Error> {
        self.builder = Builder::new(recipe, &mut self.maze, self.scratch.as_mut())?;
        Ok(())
    }

    /// Changes at most two walls, or returns `None` when the maze is done. Most steps handle a few
    /// cells. One that starts a phase or tunes the maze can take a pass over it.
    pub fn step(&mut self) -> Option<Step> {
        self.builder.step(&mut self.maze, self.scratch.as_mut())
    }

    /// The start, goal and difficulty; final once [`step`](Self::step) has returned `None`.
    pub fn built(&self) -> Built {
        self.builder.built()
    }

    /// How far any tuning has got, for a progress bar; `None` outside it.
    pub fn tuning_progress(&self) -> Option<Fraction> {
        self.builder.tuning_progress()
    }

    buffer_access!();
}

/// [`Maze::carve`], a step at a time, with the same result.
///
/// ```
/// use hedgerow_core::{Algorithm, Hex, Maze, SeededRng, Step, steps::Carving};
///
/// const GRID: Hex = Hex::of::<5, 4>();
/// let maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let scratch = [0; GRID.sizes().carve_words(Algorithm::Prim)];
/// let mut carving = Carving::new(Algorithm::Prim, maze, scratch, SeededRng::new(1))?;
/// while let Some(step) = carving.step() {
///     if let Step::Opened(a, b) = step {
///         assert!(carving.maze().is_open(a, b)); // Redraw this wall.
///     }
/// }
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Carving<G, W, S, R = SeededRng> {
    carver: Carver,
    maze: Maze<G, W>,
    scratch: S,
    rng: R,
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, S: AsMut<[u32]>, R: Rng> Carving<G, W, S, R> {
    /// Puts every wall up, ready to carve.
    ///
    /// # Errors
    /// Those of [`Maze::carve`].
    pub fn new(
        algorithm: Algorithm,
        mut maze: Maze<G, W>,
        mut scratch: S,
        mut rng: R,
    ) -> Result<Self, Error> {
        let carver = Carver::new(algorithm, &mut maze, scratch.as_mut(), &mut rng)?;
        Ok(Self {
            carver,
            maze,
            scratch,
            rng,
        })
    }

    /// Starts another maze in the same buffers, with the generator's next numbers.
    ///
    /// # Errors
    /// Those of [`Maze::carve`]. The earlier job then carries on.
    pub fn restart(&mut self, algorithm: Algorithm) -> Result<(), Error> {
        self.carver = Carver::new(
            algorithm,
            &mut self.maze,
            self.scratch.as_mut(),
            &mut self.rng,
        )?;
        Ok(())
    }

    /// Opens at most one wall, or returns `None` when the maze is done.
    pub fn step(&mut self) -> Option<Step> {
        self.carver
            .step(&mut self.maze, self.scratch.as_mut(), &mut self.rng)
    }

    buffer_access!();
}

/// [`Maze::tune`], a step at a time, with the same result.
///
/// ```
/// # use hedgerow_core::{steps::Tuning, *};
/// # const GRID: Square = Square::of::<16, 16>();
/// # let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let (mut scratch, mut rng) = ([0; GRID.sizes().difficulty_words()], SeededRng::new(1));
/// maze.carve(Algorithm::Backtracker, &mut scratch, &mut rng)?;
/// let (start, goal) = (Cell::new(0, 0), Cell::new(15, 15));
/// let mut tuning = Tuning::new(maze, start, goal, Fraction::ONE, scratch, rng)?;
/// let before = tuning.difficulty();
/// while tuning.step().is_some() {}
/// assert!(tuning.difficulty() > before);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tuning<G, W, S, R = SeededRng> {
    tuner: Tuner,
    maze: Maze<G, W>,
    scratch: S,
    rng: R,
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, S: AsMut<[u32]>, R: Rng> Tuning<G, W, S, R> {
    /// Measures `maze`, ready to tune it.
    ///
    /// # Errors
    /// Those of [`Maze::tune`].
    pub fn new(
        maze: Maze<G, W>,
        start: Cell,
        goal: Cell,
        target: Fraction,
        mut scratch: S,
        rng: R,
    ) -> Result<Self, Error> {
        let tuner = Tuner::new(&maze, start, goal, target, scratch.as_mut())?;
        Ok(Self {
            tuner,
            maze,
            scratch,
            rng,
        })
    }

    /// Tries one swap, in at most a few passes over the maze, or returns `None` when it is done.
    pub fn step(&mut self) -> Option<Step> {
        self.tuner
            .step(&mut self.maze, self.scratch.as_mut(), &mut self.rng)
    }

    /// The maze's difficulty as it stands.
    pub fn difficulty(&self) -> Fraction {
        self.tuner.difficulty()
    }

    buffer_access!();
}
