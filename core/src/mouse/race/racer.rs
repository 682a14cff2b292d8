//! The racer: making one, and asking what it knows.

use core::fmt;

use super::map::evidence_at;
use super::mind::{Mind, State, lengths};
use super::robot::Robot;
use crate::bits::Bits;
use crate::error::require;
use crate::graph::Bounds;
use crate::mouse::{Position, Wall};
use crate::{Direction, Error, Square};

/// Explores a square maze until its fastest run is proven. See the [module](super) for its loop.
///
/// The storage `S` may be an array or a borrowed slice. Its methods may be called in any order.
#[derive(Clone)]
pub struct Racer<S> {
    pub(super) state: State,
    pub(super) buffer: S,
}

impl<const WORDS: usize> Racer<[u32; WORDS]> {
    /// A racer in a maze of one cell, to [`reset`](Racer::reset) once it is in its place. On a small
    /// stack, that spares the copies of the array that `new` makes, for as many bytes of flash.
    pub const BLANK: Self = Self {
        state: State::BLANK,
        buffer: [0; _],
    };
}

impl<S> fmt::Debug for Racer<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Racer")
            .field("at", &self.state.at)
            .field("heading", &self.state.heading)
            .finish_non_exhaustive()
    }
}

impl<S: AsRef<[u32]>> Racer<S> {
    /// The grid.
    pub fn grid(&self) -> Square {
        self.state.grid
    }

    /// Where the robot starts.
    pub fn start(&self) -> Position {
        Position::from_cell(self.state.start, self.state.grid)
    }

    /// Where the robot is, once it has done the last action.
    pub fn position(&self) -> Position {
        Position::from_cell(self.state.at, self.state.grid)
    }

    /// Which way the robot faces, once it has done the last action.
    pub fn heading(&self) -> Direction {
        self.state.heading
    }

    /// What it believes of a wall. The outer wall is closed, as is all beyond it.
    pub fn wall(&self, position: Position, direction: Direction) -> Wall {
        let (grid, words) = (self.state.grid, self.buffer.as_ref());
        evidence_at(grid, words, position.to_cell(grid), direction).belief(self.state.lead)
    }

    /// Whether `position` is one of the goals.
    pub fn is_goal(&self, position: Position) -> bool {
        let (grid, cell) = (self.state.grid, position.to_cell(self.state.grid));
        grid.spans(cell) && self.goals().bit(grid.index(cell))
    }

    pub(super) fn evidence(&self) -> &[u32] {
        let [evidence, ..] = lengths(self.state.grid.sizes());
        self.buffer.as_ref().get(..evidence).unwrap_or_default()
    }

    pub(super) fn goals(&self) -> &[u32] {
        let [evidence, ..] = lengths(self.state.grid.sizes());
        self.buffer.as_ref().get(evidence..).unwrap_or_default()
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// A racer that knows only the outer wall. `buffer` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::racer_words`](crate::Sizes::racer_words), [`Error::Outside`],
    /// [`Error::BadRobot`], or [`Error::CostOverflow`] if one command could take over a minute.
    pub fn new(
        grid: Square,
        start: Position,
        heading: Direction,
        goals: impl IntoIterator<Item = Position> + Clone,
        robot: Robot,
        buffer: S,
    ) -> Result<Self, Error> {
        let mut racer = Self {
            state: State::BLANK,
            buffer,
        };
        racer.reset(grid, start, heading, goals, robot)?;
        Ok(racer)
    }

    /// Forgets the map and every setting, and begins on another maze in the same buffer.
    ///
    /// # Errors
    /// Those of [`new`](Self::new); the racer is then unchanged.
    pub fn reset(
        &mut self,
        grid: Square,
        start: Position,
        heading: Direction,
        goals: impl IntoIterator<Item = Position> + Clone,
        robot: Robot,
    ) -> Result<(), Error> {
        require(self.buffer.as_ref(), grid.sizes().racer_words())?;
        robot.check(grid)?;
        let start = start.checked_cell(grid)?;
        check_goals(grid, goals.clone())?;
        self.state = State {
            grid,
            robot,
            start,
            start_heading: heading,
            at: start,
            heading,
            ..State::BLANK
        };
        self.mind().clear_map();
        self.set_goals(goals)
    }

    /// Replaces the goals, and sets out to prove the run to them. The map is kept.
    ///
    /// # Errors
    /// [`Error::Outside`]; the goals are then unchanged.
    pub fn set_goals(
        &mut self,
        goals: impl IntoIterator<Item = Position> + Clone,
    ) -> Result<(), Error> {
        let Mind {
            state,
            goals: bits,
            marks,
            ..
        } = self.mind();
        let grid = state.grid;
        check_goals(grid, goals.clone())?;
        bits.fill(0);
        marks.fill(0);
        for goal in goals
            .into_iter()
            .filter_map(|goal| goal.checked_cell(grid).ok())
        {
            bits.raise_bit(grid.index(goal));
        }
        state.has_arrived = false;
        state.place.note_new_goals();
        state.plans.drop_all();
        self.explore();
        Ok(())
    }

    /// Takes new speeds for the runs to come. The map is kept, but another run may now be the
    /// fastest, so the next actions prove it again.
    ///
    /// # Errors
    /// Those of [`new`](Self::new) for a robot; the speeds are then unchanged.
    pub fn set_robot(&mut self, robot: Robot) -> Result<(), Error> {
        robot.check(self.state.grid)?;
        self.state.robot = robot;
        self.state.plans = super::planning::Plans::NONE;
        Ok(())
    }

    pub(super) fn mind(&mut self) -> Mind<'_> {
        Mind::new(&mut self.state, self.buffer.as_mut())
    }
}

fn check_goals(grid: Square, goals: impl IntoIterator<Item = Position>) -> Result<(), Error> {
    goals
        .into_iter()
        .try_for_each(|goal| goal.checked_cell(grid).map(drop))
}
