//! Carving a step at a time.

use rand_core::Rng;

use super::{Algorithm, Change, State, prepare};
use crate::bits::Bits;
use crate::error::require;
use crate::graph::Bounds;
use crate::job::Job;
use crate::{Cell, Error, Grid, Maze, SeededRng, Step};

/// [`Maze::carve`] as a [`Job`]. A step opens at most one wall. On a weave, the last steps swap a few.
///
/// ```
/// use hedgerow_core::steps::{Carver, Job};
/// use hedgerow_core::{Algorithm, Hex, Maze, SeededRng, Step};
///
/// const GRID: Hex = Hex::of::<5, 4>();
/// let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
/// let mut scratch = [0; GRID.sizes().carve_words(Algorithm::Prim)];
/// let mut carver = Carver::new(Algorithm::Prim, &mut maze, &mut scratch, SeededRng::new(1))?;
/// while let Some(step) = carver.step(&mut maze, &mut scratch)? {
///     if let Step::Opened(a, b) = step {
///         assert!(maze.is_open(a, b)); // Redraw this wall.
///     }
/// }
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Carver<R = SeededRng> {
    pub(crate) rng: R,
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

impl<R: Rng> Carver<R> {
    /// Puts every wall up, ready to carve.
    ///
    /// # Errors
    /// Those of [`Maze::carve`].
    pub fn new(
        algorithm: Algorithm,
        maze: &mut Maze<impl Grid, impl AsRef<[u8]> + AsMut<[u8]>>,
        scratch: &mut [u32],
        mut rng: R,
    ) -> Result<Self, Error> {
        prepare(algorithm, &mut maze.view_mut(), scratch)?;
        Ok(Self {
            state: State::start(algorithm, &maze.grid, scratch, &mut rng),
            rng,
            scratch_words: super::scratch_words(algorithm, maze.grid.shape()),
            passages_left: maze.grid.cell_count().saturating_sub(1),
            idle_steps: 0,
            idle_checks: 0,
        })
    }

    fn advance(
        &mut self,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Option<Step> {
        let grid = maze.grid;
        let step = match self.state.step(grid, scratch, &mut self.rng)? {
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

impl Carver {
    /// Takes `steps` steps with no checks, for a caller that holds the buffers. It gives the walls
    /// that are left to open, or `None` once it is done.
    pub(crate) fn run_for(
        &mut self,
        steps: u32,
        mut maze: Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
    ) -> Option<u32> {
        let Some(opened) = self
            .state
            .run_for(steps, maze.view_mut(), scratch, &mut self.rng)
        else {
            (self.state, self.passages_left) = (State::Done, 0);
            maze.mend_all();
            return None;
        };
        self.passages_left = self.passages_left.saturating_sub(opened);
        Some(self.passages_left)
    }
}

impl<G: Grid, W: AsRef<[u8]> + AsMut<[u8]>, R: Rng> Job<&mut Maze<G, W>> for Carver<R> {
    fn step(&mut self, maze: &mut Maze<G, W>, scratch: &mut [u32]) -> Result<Option<Step>, Error> {
        require(scratch, self.scratch_words)?;
        let step = self.advance(&mut maze.view_mut(), scratch);
        if step.is_some() {
            return Ok(step);
        }
        let unmended = match core::mem::replace(&mut self.state, State::Done) {
            _ if self.passages_left > 0 => return Err(Error::Disturbed),
            _ if !maze.grid.is_woven() => return Ok(None),
            State::Done => return Ok(None),
            State::Mending(cell) => cell,
            _ => Cell::default(),
        };
        let (next, step) = maze.view_mut().mend_from(unmended);
        self.state = next.map_or(State::Done, State::Mending);
        Ok(Some(step))
    }
}
