//! Planning a run a little at a time, and reading it.

use core::fmt;
use core::iter::{from_fn, successors};

use super::command::Command;
use super::planner::{Budget, Cursor, Entry, Plan, Planner, Purpose, Style};
use super::racer::{Job, Racer};
use super::rules::Rules;
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::{Direction, Error, Graph};

const WORK_PER_TIME: u32 = 9000;
const WORK_PER_TRACE: u32 = 6000;

/// The commands from the start to the centre of a goal cell.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    rules: Rules<'a>,
    table: &'a [Entry],
    start: Cursor,
    end: Cursor,
}

impl<'a> Run<'a> {
    /// How long it takes, in milliseconds.
    pub fn time_ms(&self) -> u32 {
        self.start.time_left
    }

    /// The cells that are known to lie open straight ahead of its end. The robot arrives at its base
    /// speed, so with none it has only the rest of the goal cell to stop in.
    pub fn braking_cells(&self) -> u16 {
        let (passages, end) = (self.rules.passages, self.end.pose);
        let ahead = successors(Some(end.cell), |&cell| {
            passages.through(cell, end.heading())
        });
        ahead.skip(1).fold(0, |cells, _| cells.saturating_add(1))
    }

    /// Its commands, in order.
    pub fn commands(&self) -> impl Iterator<Item = Command> + Clone + use<'a> {
        self.legs().map(|(_, command)| command)
    }

    /// The side by which it leaves each cell on its way.
    pub fn ways(&self) -> impl Iterator<Item = Direction> + Clone + use<'a> {
        self.legs()
            .flat_map(|(from, command)| from.pose.ways(command))
    }

    fn legs(&self) -> impl Iterator<Item = (Cursor, Command)> + Clone + use<'a> {
        let Self {
            rules,
            table,
            start: mut cursor,
            ..
        } = *self;
        from_fn(move || Some((cursor, cursor.advance(&rules, table).ok()??)))
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.commands()).finish()
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// The best run through the passages that are known so far, or `None` if there is none yet.
    /// Once [`is_proven`](Self::is_proven), no run in the maze is faster.
    ///
    /// # Errors
    /// [`Error::CostOverflow`], in the rare case that a run of over 65 seconds cannot be told
    /// from a slower one.
    pub fn run(&mut self, style: Style) -> Result<Option<Run<'_>>, Error> {
        while !self.think_of_run(style) {}
        let Job::Planning(purpose, Plan::Done(result)) = self.state.job else {
            return Ok(None);
        };
        let start = self.state.grid.index(self.state.start);
        let (state, parts) = self.parts();
        let rules = state.rules(parts.evidence, parts.times, purpose);
        let table = parts.table.as_chunks().0;
        Ok(result?.map(|(time, end)| Run {
            rules,
            table,
            start: Cursor::new(start, state.start_heading, time),
            end,
        }))
    }

    /// Does a bounded part of the work of [`run`](Self::run), and says whether it is all done.
    /// A new belief about a wall, or a call of [`think`](Self::think), starts it afresh.
    pub fn think_of_run(&mut self, style: Style) -> bool {
        self.plan(Purpose::Race(style), &mut Budget::of_one_call())
    }

    /// Works on a plan until the budget is spent, and says whether it is done.
    pub(super) fn plan(&mut self, purpose: Purpose, budget: &mut Budget) -> bool {
        let (state, parts) = self.parts();
        let mut plan = match state.job {
            Job::Planning(same, plan) if same == purpose => plan,
            _ => Plan::Beginning,
        };
        let (grid, table) = (state.grid, parts.table.as_chunks_mut().0);
        let table = table.get_mut(..grid.slots() as usize).unwrap_or_default();
        let longest = 2 * u32::from(grid.columns().max(grid.rows()));
        while state.timed_lengths < longest && !budget.is_spent() {
            state.timed_lengths = state.timed_lengths.wrapping_add(1);
            let (length, robot) = (state.timed_lengths, &state.robot);
            parts.times.set_word(
                length,
                robot.straight_ms(length.min(longest / 2)) | robot.diagonal_ms(length) << 16,
            );
            budget.spend(WORK_PER_TIME);
        }
        let rules = state.rules(parts.evidence, parts.times, purpose);
        let start = Cursor::new(grid.index(state.start), state.start_heading, 0);
        while !budget.is_spent() {
            plan = match plan {
                Plan::Beginning => {
                    if purpose == Purpose::Proof {
                        parts.marks.fill(0);
                    }
                    budget.spend(grid.slots().saturating_mul(40));
                    Plan::Searching(Planner::new(&rules, table, parts.goals))
                }
                Plan::Searching(mut planner) => {
                    match planner.work(&rules, table, start.pose, budget) {
                        None => Plan::Searching(planner),
                        Some(None) => Plan::Done(Ok(None)),
                        Some(Some(time_left)) => {
                            Plan::Tracing(time_left, Cursor { time_left, ..start })
                        }
                    }
                }
                Plan::Tracing(time, from) => {
                    budget.spend(WORK_PER_TRACE);
                    let mut cursor = from;
                    match cursor.advance(&rules, table) {
                        Ok(Some(command)) => {
                            let ways = from
                                .pose
                                .ways(command)
                                .filter(|_| purpose == Purpose::Proof);
                            ways.fold(from.pose.cell, |cell, way| {
                                parts.marks.raise_bit(rules.passages.wall(cell, way));
                                rules.passages.step(cell, way)
                            });
                            Plan::Tracing(time, cursor)
                        }
                        Ok(None) if cursor.pose.kind < 4 && parts.goals.bit(cursor.pose.cell) => {
                            Plan::Done(Ok(Some((time, cursor))))
                        }
                        _ => Plan::Done(Err(Error::CostOverflow)),
                    }
                }
                Plan::Done(_) => break,
            };
        }
        state.job = Job::Planning(purpose, plan);
        matches!(plan, Plan::Done(_))
    }
}
