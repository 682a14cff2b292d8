//! Carving perfect mazes, one algorithm to a file.

mod aldous_broder;
mod algorithm;
mod backtracker;
mod binary_tree;
pub(crate) mod carver;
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
use crate::grid::{Shape, Side};
use crate::sizes::larger;
use crate::{Cell, Error, Grid, Maze, Sizes, flood_fill};

impl Sizes {
    /// Scratch words to carve with `algorithm`. On a masked grid they also cover the search that
    /// checks the mask.
    #[inline(always)]
    pub const fn carve_words(self, algorithm: Algorithm) -> usize {
        let words = scratch_words(algorithm, self.carved());
        if self.shape.is_masked {
            larger(words, self.search_words())
        } else {
            words
        }
    }

    /// Scratch words to carve with `algorithm` and then search.
    pub const fn scratch_words(self, algorithm: Algorithm) -> usize {
        larger(self.carve_words(algorithm), self.search_words())
    }
}

/// What an algorithm decides in one step. It never touches the walls itself.
enum Change {
    /// Open the wall on this side of this cell.
    Open(Cell, Side),
    /// A walker has moved to this cell.
    Walk(Cell),
    None,
}

/// One algorithm's state. The maze starts with every wall standing, and the scratch zeroed.
///
/// Each module also has a `const fn scratch_words`.
trait Carve {
    fn start(grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self;

    /// Does a bounded piece of work, or returns `None` when the maze is done.
    fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change>;

    /// Asked after several passes' worth of steps that opened nothing. Only a random walk can take
    /// that long, unless its scratch was overwritten.
    fn may_still_finish(&self, _grid: impl Grid, _scratch: &[u32]) -> bool {
        false
    }
}

/// Writes each `match` over the algorithms from one list. An enum, unlike a table of functions,
/// lets the linker drop the algorithms that a program never names.
macro_rules! dispatch {
    ($($module:ident::$name:ident),* $(,)?) => {
        #[derive(Clone, Debug)]
        enum State {
            $($name($module::$name),)*
            /// Of a weave, from this place on.
            Mending(Cell),
            Done,
        }

        impl State {
            fn start(algorithm: Algorithm, grid: &impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Self {
                match algorithm {
                    $(Algorithm::$name => Self::$name(Carve::start(grid, scratch, rng)),)*
                }
            }

            fn step(&mut self, grid: impl Grid, scratch: &mut [u32], rng: &mut impl Rng) -> Option<Change> {
                match self {
                    $(Self::$name(state) => state.step(grid, scratch, rng),)*
                    Self::Mending(_) | Self::Done => None,
                }
            }

            fn run_for(&mut self, steps: u32, maze: Maze<impl Grid, &mut [u8]>, scratch: &mut [u32], rng: &mut (impl Rng + Clone)) -> Option<u32> {
                match self {
                    $(Self::$name(state) => run_for(state, steps, maze.grid, maze.walls, scratch, rng),)*
                    Self::Mending(_) | Self::Done => None,
                }
            }

            fn may_still_finish(&self, grid: impl Grid, scratch: &[u32]) -> bool {
                match self {
                    $(Self::$name(state) => state.may_still_finish(grid, scratch),)*
                    Self::Mending(_) | Self::Done => false,
                }
            }
        }

        #[inline(always)]
        fn carve_with(algorithm: Algorithm, maze: Maze<impl Grid, &mut [u8]>, scratch: &mut [u32], rng: &mut impl Rng) {
            match algorithm {
                $(Algorithm::$name => run::<$module::$name>(maze.grid, maze.walls, scratch, rng),)*
            }
        }

        #[inline(always)]
        const fn scratch_words(algorithm: Algorithm, shape: Shape) -> usize {
            match algorithm {
                $(Algorithm::$name => $module::scratch_words(shape),)*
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
    let mut state = C::start(&grid, scratch, rng);
    while let Some(change) = state.step(grid, scratch, rng) {
        if let Change::Open(cell, side) = change {
            walls.raise_bit(grid.wall(cell, side));
        }
    }
}

/// The same for so many steps. It gives the walls that it opened, or `None` if the maze is done.
#[inline(never)]
fn run_for(
    stored: &mut (impl Carve + Clone),
    steps: u32,
    grid: impl Grid,
    walls: &mut [u8],
    scratch: &mut [u32],
    stored_rng: &mut (impl Rng + Clone),
) -> Option<u32> {
    // Copies can live in registers.
    let (mut state, mut rng, mut opened) = (stored.clone(), stored_rng.clone(), 0_u32);
    let mut steps = 0..steps;
    while !steps.is_empty()
        && let Some(change) = state.step(grid, scratch, &mut rng)
    {
        if let Change::Open(cell, side) = change {
            walls.raise_bit(grid.wall(cell, side));
            opened = opened.wrapping_add(1);
        }
        steps.next();
    }
    (*stored, *stored_rng) = (state, rng);
    steps.is_empty().then_some(opened)
}

/// Checks everything up front, so that a refusal leaves the maze as it was.
#[inline(always)]
fn prepare(
    algorithm: Algorithm,
    maze: &mut Maze<impl Grid, &mut [u8]>,
    scratch: &mut [u32],
) -> Result<(), Error> {
    let shape = maze.grid.shape();
    if !algorithm.supports(&maze.grid) {
        return Err(Error::Unsupported(algorithm));
    }
    require(scratch, Sizes::of(shape).carve_words(algorithm))?;
    if shape.is_masked {
        check_connected(&maze.grid, scratch)?;
    }
    maze.walls.fill(0);
    claim(scratch, scratch_words(algorithm, shape))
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
    /// ```
    /// # use hedgerow_core::*;
    /// const GRID: Hex = Hex::of::<8, 6>();
    /// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
    /// let mut scratch = [0; GRID.sizes().carve_words(Algorithm::Kruskal)];
    /// maze.carve(Algorithm::Kruskal, &mut scratch, &mut SeededRng::new(7))?;
    /// # Ok::<(), Error>(())
    /// ```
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
        self.view_mut().mend_all();
        Ok(())
    }
}
