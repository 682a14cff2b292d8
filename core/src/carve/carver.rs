//! Carving a step at a time, on buffers that the caller passes to each step.

use rand_core::Rng;

use super::{Algorithm, Change, State, Step, prepare};
use crate::bits::Bits;
use crate::error::require;
use crate::graph::Bounds;
use crate::{Error, Grid, Maze};

/// The state of [`Carving`](crate::steps::Carving) alone, without its buffers.
///
/// Prefer `Carving`, which cannot be misused. This one suits a program that cannot hand its
/// buffers over. It needs the same maze, scratch and generator at every step, and nothing else
/// may write to them meanwhile. If something does, the carving stops with an unfinished maze.
///
/// ```
/// use hedgerow_core::carve::Carver;
/// use hedgerow_core::{Algorithm, Hex, Maze, SeededRng, Step};
///
/// const GRID: Hex = Hex::of::<5, 4>();
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut scratch = [0; GRID.sizes().carve_words(Algorithm::Prim)];
/// let mut rng = SeededRng::new(1);
/// let mut carver = Carver::new(Algorithm::Prim, &mut maze, &mut scratch, &mut rng)?;
/// while let Some(step) = carver.try_step(&mut maze, &mut scratch, &mut rng)? {
///     if let Step::Opened(a, b) = step {
///         assert!(maze.is_open(a, b)); // Redraw this wall.
///     }
/// }
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Carver {
    state: State,
    scratch_words: usize,
    /// A perfect maze has one passage fewer than it has cells. It is not done until this is 0.
    passages_left: u32,
    /// Steps since the last passage or check, and checks since the last passage.
    idle_steps: u32,
    idle_checks: u32,
}

/// No algorithm but a random walk goes this many steps for each cell without opening a wall.
const IDLE_STEPS_PER_CELL: u32 = 4;
/// The chance that a fair walk outlasts this many checks for each cell is under one in 2^20.
/// That holds for the worst graph there could be; on a grid it is far smaller.
const IDLE_CHECKS_PER_CELL: u32 = 64;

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
        Ok(Self {
            state: State::start(algorithm, &maze.grid, scratch, rng),
            scratch_words: super::scratch_words(algorithm, maze.grid.shape()),
            passages_left: maze.grid.cell_count().saturating_sub(1),
            idle_steps: 0,
            idle_checks: 0,
        })
    }

    /// Opens at most one wall, or returns `None` when the maze is done.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], or [`Error::Disturbed`] once it notices that its maze or
    /// scratch has been changed. Not every change can be noticed, but every carving ends.
    pub fn try_step(
        &mut self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Result<Option<Step>, Error> {
        require(scratch, self.scratch_words)?;
        let step = self.advance(&mut maze.view_mut(), scratch, rng);
        if step.is_some() {
            return Ok(step);
        }
        self.state = State::Done;
        if self.passages_left == 0 {
            Ok(None)
        } else {
            Err(Error::Disturbed)
        }
    }

    /// As [`try_step`](Self::try_step), but an error also gives `None`.
    pub fn step(
        &mut self,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Option<Step> {
        self.try_step(maze, scratch, rng).ok()?
    }

    fn advance(
        &mut self,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
        rng: &mut impl Rng,
    ) -> Option<Step> {
        let grid = maze.grid;
        let step = match self.state.step(grid, scratch, rng)? {
            Change::Open(cell, side) => {
                let wall = grid
                    .inner_wall(cell, side)
                    .filter(|&wall| !maze.walls.bit(wall))?;
                self.passages_left = self.passages_left.checked_sub(1)?;
                (self.idle_steps, self.idle_checks) = (0, 0);
                maze.walls.raise_bit(wall);
                return Some(Step::Opened(cell, grid.across(cell, side)));
            }
            Change::Walk(cell) => Step::Moved(Some(cell).filter(|&cell| grid.spans(cell))?),
            Change::None => Step::Busy,
        };
        self.idle_steps = self.idle_steps.wrapping_add(1);
        // A tiny grid still has a few dozen steps of setting up.
        let cells = grid.slots().max(16);
        if self.idle_steps / IDLE_STEPS_PER_CELL > cells {
            (self.idle_steps, self.idle_checks) = (0, self.idle_checks.saturating_add(1));
            if self.idle_checks / IDLE_CHECKS_PER_CELL > cells
                || !self.state.may_still_finish(grid, scratch)
            {
                return None;
            }
        }
        Some(step)
    }
}
