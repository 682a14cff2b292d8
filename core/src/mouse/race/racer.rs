//! The racer, and what a robot tells it.

use core::fmt;

use super::evidence::{self, DRIVEN, Margins, OUTER, Passages, SOLID, UNSEEN, after_reading};
use super::planner::{ENTRY_WORDS, Plan, Purpose, Style};
use super::robot::Robot;
use super::rules::Rules;
use crate::bits::{Bits, Words};
use crate::error::require;
use crate::graph::Bounds;
use crate::mouse::wall::wall_number;
use crate::mouse::{Phase, Position, Reading, Wall};
use crate::search::Search;
use crate::sizes::larger;
use crate::{Cell, Direction, Error, Graph, Sizes, Square};

/// The words of each of the [`Parts`].
const fn lengths(sizes: Sizes) -> [usize; 5] {
    let shape = sizes.shape;
    let table = (shape.slots() as usize).wrapping_mul(ENTRY_WORDS);
    let times = larger(shape.columns as usize, shape.rows as usize)
        .wrapping_mul(2)
        .wrapping_add(1);
    [
        shape.plane(2 * evidence::BITS),
        shape.plane(1),
        shape.plane(2),
        times,
        larger(table, sizes.search_words()),
    ]
}

impl Sizes {
    /// Words for a [`Racer`]'s map and planner together.
    pub const fn racer_words(self) -> usize {
        let [evidence, goals, marks, times, table] = lengths(self);
        evidence
            .saturating_add(goals)
            .saturating_add(marks)
            .saturating_add(times)
            .saturating_add(table)
    }
}

pub(super) struct Parts<'a> {
    pub(super) evidence: &'a mut [u32],
    pub(super) goals: &'a mut [u32],
    /// A bit for each wall on the fastest run that unknown walls allow.
    pub(super) marks: &'a mut [u32],
    pub(super) times: &'a mut [u32],
    /// The planner's table, or the labels of the search that guides the robot.
    pub(super) table: &'a mut [u32],
}

/// What the table holds.
#[derive(Clone, Debug)]
pub(super) enum Job {
    Idle,
    Planning(Purpose, Plan),
    /// Spreading from where the robot should go.
    Searching(Search),
    /// That search has reached the robot.
    Guiding,
    /// That search could not reach it.
    Stopped,
    /// The walls that stopped it are being doubted, from the first number on, up to the second's surety.
    Doubting(u32, u32),
}

#[derive(Clone, Debug)]
pub(super) struct State {
    pub(super) grid: Square,
    pub(super) robot: Robot,
    pub(super) start: Cell,
    pub(super) start_heading: Direction,
    pub(super) at: Cell,
    pub(super) heading: Direction,
    pub(super) phase: Phase,
    pub(super) job: Job,
    pub(super) margins: Margins,
    pub(super) has_marks: bool,
    pub(super) is_called_home: bool,
    /// Whether the last action was a move that can be taken back.
    pub(super) has_moved: bool,
    /// The lengths of straight and diagonal whose times have been worked out.
    pub(super) timed_lengths: u32,
    /// Looks since the last move, rounds of doubt, moves, and readings that went against the evidence.
    pub(super) looks: u8,
    pub(super) doubts: u8,
    pub(super) moves: u32,
    pub(super) contradictions: u8,
}

impl State {
    /// In a maze of one cell.
    const fn blank() -> Self {
        Self {
            grid: Square::of::<1, 1>(),
            robot: Robot::HALF_SIZE,
            start: Cell::new(0, 0),
            start_heading: Direction::North,
            at: Cell::new(0, 0),
            heading: Direction::North,
            phase: Phase::Seeking,
            job: Job::Idle,
            margins: Margins { closed: 2, open: 2 },
            has_marks: false,
            is_called_home: false,
            has_moved: false,
            timed_lengths: 0,
            looks: 0,
            doubts: 0,
            moves: 0,
            contradictions: 0,
        }
    }

    pub(super) fn passages<'a>(&self, evidence: &'a [u32], least: u32) -> Passages<'a> {
        Passages {
            grid: self.grid,
            evidence,
            least,
        }
    }

    pub(super) fn rules<'a>(
        &'a self,
        evidence: &'a [u32],
        times: &'a [u32],
        purpose: Purpose,
    ) -> Rules<'a> {
        let least = if purpose == Purpose::Proof {
            self.margins.least_possible()
        } else {
            self.margins.least_sure()
        };
        Rules {
            passages: self.passages(evidence, least),
            robot: &self.robot,
            times,
            is_cautious: purpose == Purpose::Race(Style::Cautious),
        }
    }

    /// Drops any proof, and the work in hand.
    pub(super) fn reopen_proof(&mut self) {
        (self.job, self.has_marks) = (Job::Idle, false);
        if self.phase == Phase::Returning {
            self.phase = Phase::Proving;
        }
    }
}

/// Explores a square maze until its fastest run is proven. See the [module](super) for its loop.
///
/// It believes a wall once two more readings say one thing than the other, and asks for them with
/// [`Action::Look`](crate::mouse::Action::Look). Once readings have disagreed, a passage needs
/// more. The storage `S` may be an array or a borrowed slice. Its methods may be called in any order.
#[derive(Clone)]
pub struct Racer<S> {
    pub(super) state: State,
    pub(super) buffer: S,
}

impl<const WORDS: usize> Racer<[u32; WORDS]> {
    /// A racer in a maze of one cell, to [`reset`](Racer::reset) once it is in its place. On a small
    /// stack, that spares the copies of the array that `new` makes, for as many bytes of flash.
    pub const BLANK: Self = Self {
        state: State::blank(),
        buffer: [0; _],
    };
}

impl<S> fmt::Debug for Racer<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Racer")
            .field("at", &self.state.at)
            .field("phase", &self.state.phase)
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

    /// How far the exploration has got. After [`go_home`](Self::go_home) it is [`Phase::Returning`].
    pub fn phase(&self) -> Phase {
        if self.state.is_called_home {
            Phase::Returning
        } else {
            self.state.phase
        }
    }

    /// Whether no unknown wall could hide a faster run.
    pub fn is_proven(&self) -> bool {
        self.state.phase == Phase::Returning
    }

    /// What it believes of a wall. The outer wall is closed, as is all beyond it.
    pub fn wall(&self, position: Position, direction: Direction) -> Wall {
        self.state
            .margins
            .belief(self.evidence(position.to_cell(self.state.grid), direction))
    }

    /// Whether `position` is one of the goals.
    pub fn is_goal(&self, position: Position) -> bool {
        let (grid, [evidence, ..]) = (self.state.grid, lengths(self.state.grid.sizes()));
        let (cell, goals) = (
            position.to_cell(grid),
            self.buffer.as_ref().get(evidence..).unwrap_or_default(),
        );
        grid.spans(cell) && goals.bit(grid.index(cell))
    }

    pub(super) fn evidence(&self, cell: Cell, direction: Direction) -> u32 {
        wall_number(self.state.grid, cell, direction).map_or(OUTER, |wall| {
            self.buffer.as_ref().field(evidence::BITS, wall)
        })
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// A racer that knows only the outer wall. `buffer` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::racer_words`], [`Error::Outside`],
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
            state: State::blank(),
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
        robot.check(grid.columns().max(grid.rows()).into())?;
        let start = start.checked_cell(grid)?;
        check_goals(grid, goals.clone())?;
        self.state = State {
            grid,
            robot,
            start,
            start_heading: heading,
            at: start,
            heading,
            ..State::blank()
        };
        self.set_goals(goals)?;
        let (_, parts) = self.parts();
        parts.marks.fill(0);
        parts.evidence.fill(UNSEEN * 0x1111_1111);
        let (columns, rows, slots) = (
            u32::from(grid.columns()),
            u32::from(grid.rows()),
            grid.slots(),
        );
        // The last cell's east wall counts as the west wall of a row below the maze.
        let west = (0..rows + 1).map(|row| row.wrapping_mul(columns) << 1 | 1);
        let south = (slots.wrapping_sub(columns)..slots).map(|cell| cell << 1);
        west.chain(south)
            .for_each(|wall| parts.evidence.set_field(evidence::BITS, wall, OUTER));
        Ok(())
    }

    /// Sets by how many readings one answer must lead before it is believed, from 1 to 5. With 1,
    /// a robot whose sensors are never wrong is never asked to read a wall twice.
    pub fn set_readings(&mut self, readings: u8) {
        let readings = readings.clamp(1, Margins::MOST);
        self.state.margins = Margins {
            closed: readings,
            open: readings,
        };
        self.state.reopen_proof();
    }

    /// Weighs one reading of the three walls where the robot stands. A robot that reads them twice
    /// as it crosses a cell need not stop there to look again.
    pub fn sense(&mut self, reading: Reading) {
        for (turn, is_wall) in reading.sides() {
            let (cell, direction) = (self.state.at, turn.apply(self.state.heading));
            let evidence = self.evidence(cell, direction);
            if evidence != UNSEEN && is_wall != (evidence < UNSEEN) {
                self.note_contradiction();
            }
            self.record(cell, direction, after_reading(evidence, is_wall));
        }
    }

    /// A passage is what a race depends on, so it needs another reading once the sensors have been
    /// wrong, and again once they have been wrong often.
    fn note_contradiction(&mut self) {
        let state = &mut self.state;
        state.contradictions = state.contradictions.saturating_add(1);
        let is_often = state.contradictions == 8 && state.moves < 40;
        if (state.contradictions == 1 || is_often) && state.margins.open < Margins::MOST {
            state.margins.open = state.margins.open.wrapping_add(1);
            state.reopen_proof();
        }
    }

    /// Gives a wall that no reading can change, or forgets one. The outer wall cannot be changed.
    pub fn set_wall(&mut self, position: Position, direction: Direction, wall: Wall) {
        let evidence = match wall {
            Wall::Unknown => UNSEEN,
            Wall::Open => DRIVEN,
            Wall::Closed => SOLID,
        };
        self.record(position.to_cell(self.state.grid), direction, evidence);
    }

    /// Takes back the last move, because the robot made its turn and then hit a wall.
    ///
    /// It does nothing if the last action was not a move, or has been taken back already.
    pub fn bump(&mut self) {
        let (behind, heading) = (
            self.state.at.toward(self.state.heading.opposite()),
            self.state.heading,
        );
        if let Some(behind) = behind.filter(|_| core::mem::take(&mut self.state.has_moved)) {
            self.state.at = behind;
            self.record(behind, heading, SOLID);
        }
    }

    /// Resumes from the start with the map, after a crash or being carried there.
    pub fn restart(&mut self) {
        self.set_pose(self.start(), self.state.start_heading).ok();
    }

    /// Says where the robot is, as after a race.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn set_pose(&mut self, position: Position, heading: Direction) -> Result<(), Error> {
        let state = &mut self.state;
        (state.at, state.heading) = (position.checked_cell(state.grid)?, heading);
        (state.job, state.has_moved, state.looks) = (Job::Idle, false, 0);
        Ok(())
    }

    /// Replaces the goals, and sets out to prove the run to them. The map is kept.
    ///
    /// # Errors
    /// [`Error::Outside`]; the goals are then unchanged.
    pub fn set_goals(
        &mut self,
        goals: impl IntoIterator<Item = Position> + Clone,
    ) -> Result<(), Error> {
        let (state, parts) = self.parts();
        let grid = state.grid;
        check_goals(grid, goals.clone())?;
        parts.goals.fill(0);
        for goal in goals
            .into_iter()
            .filter_map(|goal| goal.checked_cell(grid).ok())
        {
            parts.goals.raise_bit(grid.index(goal));
        }
        (state.phase, state.has_marks) = (Phase::Seeking, false);
        self.explore();
        Ok(())
    }

    /// Stops exploring, and heads for the start.
    pub fn go_home(&mut self) {
        (self.state.is_called_home, self.state.job) = (true, Job::Idle);
    }

    /// Explores again, after [`go_home`](Self::go_home) or after it has given up.
    pub fn explore(&mut self) {
        let state = &mut self.state;
        (state.is_called_home, state.job, state.doubts, state.moves) = (false, Job::Idle, 0, 0);
    }

    pub(super) fn record(&mut self, cell: Cell, direction: Direction, evidence: u32) {
        let (state, parts) = self.parts();
        let Some(wall) = wall_number(state.grid, cell, direction) else {
            return;
        };
        let [before, after] = [parts.evidence.field(evidence::BITS, wall), evidence]
            .map(|evidence| state.margins.belief(evidence));
        parts.evidence.set_field(evidence::BITS, wall, evidence);
        if before == after {
            return;
        }
        state.job = Job::Idle;
        if before == Wall::Closed || (after != Wall::Open && parts.marks.bit(wall)) {
            state.reopen_proof();
        }
    }

    pub(super) fn parts(&mut self) -> (&mut State, Parts<'_>) {
        let [evidence, goals, marks, times, table] = lengths(self.state.grid.sizes());
        let (evidence, rest) = self.buffer.as_mut().cut(evidence);
        let (goals, rest) = rest.cut(goals);
        let (marks, rest) = rest.cut(marks);
        let (times, rest) = rest.cut(times);
        (
            &mut self.state,
            Parts {
                evidence,
                goals,
                marks,
                times,
                table: rest.cut(table).0,
            },
        )
    }
}

fn check_goals(grid: Square, goals: impl IntoIterator<Item = Position>) -> Result<(), Error> {
    goals
        .into_iter()
        .try_for_each(|goal| goal.checked_cell(grid).map(drop))
}
