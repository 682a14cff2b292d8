//! Carving perfect mazes, one algorithm to a file.

mod aldous_broder;
mod algorithm;
mod backtracker;
mod binary_tree;
mod division;
mod eller;
mod growing_tree;
mod hunt_and_kill;
mod kruskal;
mod prim;
mod sidewinder;
mod wilson;

pub use algorithm::Algorithm;
pub use eller::{Endless, Openings};
use rand_core::Rng;

use crate::bits::Bits;
use crate::error::{claim, require};
use crate::grid::Side;
use crate::{Cell, Error, Grid, Maze, Sizes, flood_fill};

/// What one step did to a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Step {
    /// The wall between two cells came down.
    Opened(Cell, Cell),
    /// The wall between one pair of cells came down, and that between another went up.
    Swapped {
        /// The cells that are now joined.
        opened: (Cell, Cell),
        /// The cells that are now parted.
        closed: (Cell, Cell),
    },
    /// A walker moved to this cell and changed no wall.
    Moved(Cell),
    /// Work was done, with nothing to show.
    Busy,
}

/// The maze under the chisel.
type Stone<'a, G> = Maze<G, &'a mut [u8]>;

impl<G: Grid> Stone<'_, G> {
    /// Opens a wall that stands.
    #[inline]
    pub(crate) fn open(&mut self, cell: Cell, side: Side) -> Step {
        self.walls.flip_bit(self.grid.wall(cell, side));
        Step::Opened(cell, self.grid.across(cell, side))
    }
}

/// One algorithm's state. The maze starts with every wall standing, and the scratch zeroed.
///
/// Each module also has a `const fn scratch_words`.
trait Carve {
    fn start(grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self;

    /// Does a bounded piece of work, or returns `None` when the maze is done.
    fn step(
        &mut self,
        maze: &mut Stone<'_, impl Grid>,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Option<Step>;
}

/// Writes each `match` over the algorithms from one list. An enum, unlike a table of functions,
/// lets the linker drop the algorithms that a program never names.
macro_rules! dispatch {
    ($($module:ident::$name:ident),* $(,)?) => {
        #[derive(Clone, Debug)]
        enum State {
            $($name($module::$name),)*
            Done,
        }

        impl State {
            fn start(algorithm: Algorithm, grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self {
                match algorithm {
                    $(Algorithm::$name => Self::$name(Carve::start(grid, scratch, rng)),)*
                }
            }

            fn step(&mut self, maze: &mut Stone<'_, impl Grid>, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Step> {
                match self {
                    $(Self::$name(state) => state.step(maze, scratch, rng),)*
                    Self::Done => None,
                }
            }
        }

        #[inline(always)]
        fn carve_with(algorithm: Algorithm, maze: Stone<'_, impl Grid>, scratch: &mut [u32], rng: &mut impl Rng) {
            match algorithm {
                $(Algorithm::$name => run::<$module::$name>(maze.grid, maze.walls, scratch, rng),)*
            }
        }

        #[inline(always)]
        pub(crate) const fn scratch_words(algorithm: Algorithm, sizes: Sizes) -> usize {
            match algorithm {
                $(Algorithm::$name => $module::scratch_words(sizes),)*
            }
        }
    };
}

dispatch! {
    backtracker::Backtracker,
    kruskal::Kruskal,
    prim::Prim,
    wilson::Wilson,
    aldous_broder::AldousBroder,
    hunt_and_kill::HuntAndKill,
    growing_tree::GrowingTree,
    eller::Eller,
    sidewinder::Sidewinder,
    binary_tree::BinaryTree,
    division::Division,
}

/// The buffers are separate arguments so that the compiler knows that they do not overlap.
#[inline(never)]
fn run<C: Carve>(grid: impl Grid, walls: &mut [u8], scratch: &mut [u32], rng: &mut impl Rng) {
    let mut maze = Maze { grid, walls };
    let mut state = C::start(&grid, scratch, rng);
    while state.step(&mut maze, scratch, rng).is_some() {}
}

/// Checks everything up front, so that a refusal leaves the maze as it was.
#[inline(always)]
fn prepare(
    algorithm: Algorithm,
    maze: &mut Stone<'_, impl Grid>,
    scratch: &mut [u32],
) -> Result<(), Error> {
    let sizes = maze.grid.shape();
    if !algorithm.supports(&maze.grid) {
        return Err(Error::Unsupported(algorithm));
    }
    require(scratch, sizes.carve_words(algorithm))?;
    if sizes.is_masked {
        check_connected(&maze.grid, scratch)?;
    }
    maze.walls.fill(0);
    claim(scratch, scratch_words(algorithm, sizes))
}

fn check_connected(grid: &impl Grid, scratch: &mut [u32]) -> Result<(), Error> {
    let region = flood_fill(grid, grid.cells().next().ok_or(Error::Empty)?, scratch)?;
    grid.cells()
        .find(|&cell| !region.contains(cell))
        .map_or(Ok(()), |cell| Err(Error::Disconnected(cell)))
}

impl<G: Grid, S: AsRef<[u8]> + AsMut<[u8]>> Maze<G, S> {
    /// Replaces the walls with those of a new perfect maze.
    ///
    /// With a constant `algorithm`, only that algorithm's code is linked.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::carve_words`], [`Error::Unsupported`], or
    /// [`Error::Disconnected`] for a mask in several pieces. The maze is then unchanged.
    #[inline(always)]
    pub fn carve(
        &mut self,
        algorithm: Algorithm,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Result<(), Error> {
        let mut maze = self.view_mut();
        prepare(algorithm, &mut maze, scratch)?;
        carve_with(algorithm, maze, scratch, rng);
        Ok(())
    }
}

/// [`Maze::carve`], a step at a time, with the same result.
///
/// It holds no borrow, so it can live beside the buffers that it works on. Pass the same maze,
/// scratch and generator to every call.
///
/// ```
/// use hedgerow_core::{Algorithm, Carver, Hex, Maze, SeededRng, Step};
///
/// const GRID: Hex = Hex::of::<5, 4>();
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut scratch = [0; GRID.sizes().carve_words(Algorithm::Prim)];
/// let mut rng = SeededRng::new(1);
/// let mut carver = Carver::new(Algorithm::Prim, &mut maze, &mut scratch, &mut rng)?;
/// while let Some(step) = carver.step(&mut maze, &mut scratch, &mut rng) {
///     if let Step::Opened(a, b) = step {
///         assert!(maze.is_open(a, b)); // Redraw this wall.
///     }
/// }
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Carver(State);

impl Carver {
    /// Puts every wall up, ready to carve.
    ///
    /// # Errors
    /// Those of [`Maze::carve`].
    pub fn new(
        algorithm: Algorithm,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Result<Self, Error> {
        prepare(algorithm, &mut maze.view_mut(), scratch)?;
        Ok(Self(State::start(algorithm, &maze.grid, scratch, rng)))
    }

    /// Opens at most one wall, or returns `None` when the maze is done.
    pub fn step(
        &mut self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Option<Step> {
        let step = self.0.step(&mut maze.view_mut(), scratch, rng);
        if step.is_none() {
            self.0 = State::Done;
        }
        step
    }
}
