//! A planned run, and asking for one.

use core::fmt;
use core::iter::{from_fn, successors};

use super::command::Command;
use super::planner::{Cursor, Found};
use super::planning::Purpose;
use super::racer::Racer;
use super::rules::{Pose, Rules};
use crate::mouse::{Position, Turn};
use crate::{Cell, Direction, Error, Graph, Square};

/// Which commands a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Style {
    /// Smooth turns and diagonals. A race [spins](Command::Turn) only at the start, and never in a contest maze.
    Fastest,
    /// No diagonals. Where a smooth turn does not fit or is slower, the robot spins.
    Cautious,
}

/// The commands from the centre of one cell to the centre of another, through passages that were
/// driven or seen from both sides.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    grid: Square,
    rules: Rules<'a>,
    open: &'a [u32],
    table: &'a [u32],
    spin: Turn,
    found: Found,
    end: Pose,
}

impl<'a> Run<'a> {
    /// How long it takes, in milliseconds.
    pub fn time_ms(&self) -> u32 {
        self.found.time_ms
    }

    /// Where it ends, and which way the robot then faces: what to give [`Racer::set_pose`].
    pub fn end(&self) -> (Position, Direction) {
        let (index, columns) = (self.end.cell, u32::from(self.grid.columns()));
        let [x, y] = [index.checked_rem(columns), index.checked_div(columns)]
            .map(|nth| nth.unwrap_or(0) as u16);
        (
            Position::from_cell(Cell::new(x, y), self.grid),
            self.end.heading(),
        )
    }

    /// The cells that are known to lie open straight ahead of its end. The robot arrives at its base
    /// speed, so with none it has only the rest of the last cell to stop in.
    pub fn braking_cells(&self) -> u16 {
        let ahead = successors(Some(self.end.cell), |&cell| {
            self.rules.through(cell, self.end.heading())
        });
        ahead.skip(1).fold(0, |cells, _| cells.saturating_add(1))
    }

    /// Its commands, in order.
    pub fn commands(&self) -> impl Iterator<Item = Command> + Clone + use<'a> {
        let spins = self.spin.quarters().map(Command::Turn);
        spins.chain(self.legs().map(|(_, command)| command))
    }

    /// The side by which it leaves each cell on its way.
    pub fn ways(&self) -> impl Iterator<Item = Direction> + Clone + use<'a> {
        self.legs()
            .flat_map(|(from, command)| from.pose.ways(command))
    }

    fn legs(&self) -> impl Iterator<Item = (Cursor, Command)> + Clone + use<'a> {
        let (
            Self {
                rules, open, table, ..
            },
            mut cursor,
        ) = (*self, self.found.first);
        from_fn(move || Some((cursor, cursor.advance(&rules, open, table).ok()??)))
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.commands()).finish()
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// The best run from the start to a goal that is known so far, or `None` if there is none yet.
    /// Once [`is_proven`](Self::is_proven), no run in the maze is faster.
    ///
    /// # Errors
    /// [`Error::CostOverflow`], in the rare case that a run of over 65 seconds cannot be told
    /// from a slower one.
    pub fn run(&mut self, style: Style) -> Result<Option<Run<'_>>, Error> {
        self.run_for(Purpose::Race(style))
    }

    /// Does a bounded part of the work of [`run`](Self::run), and says whether it is all done.
    /// A new passage, or any other planning, starts it afresh, and it does the same to that planning.
    pub fn think_of_run(&mut self, style: Style) -> bool {
        self.mind().plan(Purpose::Race(style)).is_some()
    }

    /// The best known run from where the robot is to the start. It may begin with spins. Once it
    /// is driven, give its [`end`](Run::end) to [`set_pose`](Self::set_pose).
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_home(&mut self, style: Style) -> Result<Option<Run<'_>>, Error> {
        self.run_for(self.homeward(style))
    }

    /// Is to [`run_home`](Self::run_home) as [`think_of_run`](Self::think_of_run) is to [`run`](Self::run).
    pub fn think_of_run_home(&mut self, style: Style) -> bool {
        let purpose = self.homeward(style);
        self.mind().plan(purpose).is_some()
    }

    fn homeward(&self, style: Style) -> Purpose {
        Purpose::Home(style, self.state.at, self.state.heading)
    }

    fn run_for(&mut self, purpose: Purpose) -> Result<Option<Run<'_>>, Error> {
        let mut mind = self.mind();
        mind.finish_exploration_plan();
        let result = loop {
            if let Some(result) = mind.plan(purpose) {
                break result;
            }
        };
        let (grid, heading) = (mind.state.grid, mind.origin(purpose).heading());
        let rules = Rules::new(grid, mind.course, &mind.state.robot, mind.times, purpose);
        let (open, table) = (&*mind.open, &*mind.table);
        Ok(result?.map(|(found, end)| Run {
            grid,
            rules,
            open,
            table,
            spin: Turn::between(heading, found.first.pose.heading()),
            found,
            end,
        }))
    }
}
