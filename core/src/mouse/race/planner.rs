//! The run of least time, by Dijkstra's algorithm with no queue.
//!
//! A run driven backwards is also a run, and takes as long. So the search goes out from the goals,
//! and the commands can then be read off from the start.
//!
//! Every open pose within one shortest command of the cheapest is already final. So each sweep
//! over the cells settles all of those, and a few dozen sweeps do for a whole maze.
//!
//! A pose keeps only the low 16 bits of its time. Open poses are never that far apart, so their
//! order is still exact, however long the run.

use super::command::Command;
use super::robot::LONGEST_COMMAND;
use super::rules::{Pose, Rules};
use crate::bits::Bits;
use crate::{Direction, Error};

/// A bit for each open pose and then one for each settled pose, and 16 bits of time for each.
pub(super) type Entry = [u32; ENTRY_WORDS];
pub(super) const ENTRY_WORDS: usize = 1 + Pose::KINDS as usize / 2;
const SETTLED: u32 = 16;
const ALL_OPEN: u32 = (1 << Pose::KINDS) - 1;

/// Which commands a run may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Style {
    /// Smooth turns and diagonals. The robot must start with a passage ahead.
    Fastest,
    /// No diagonals. Where a smooth turn does not fit or is slower, the robot [spins](Command::Turn).
    Cautious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The fastest run that unknown walls allow, whose walls are marked to be looked at.
    Proof,
    /// A run through known passages.
    Race(Style),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Plan {
    Beginning,
    Searching(Planner),
    /// With the whole time.
    Tracing(u32, Cursor),
    /// With the whole time and the end, if there is a run.
    Done(Result<Option<(u32, Cursor)>, Error>),
}

/// What is left of one call's work, in about the Cortex-M0 instructions that it takes.
pub(super) struct Budget(pub(super) u32);

impl Budget {
    pub(super) fn of_one_call() -> Self {
        Self(26_000)
    }

    pub(super) fn spend(&mut self, work: u32) {
        self.0 = self.0.saturating_sub(work);
    }

    pub(super) fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

const WORK_PER_CELL: u32 = 14;
const WORK_PER_OPEN_CELL: u32 = 250;
const WORK_PER_POSE: u32 = 250;
const WORK_PER_COMMAND: u32 = 110;

#[inline(always)]
fn time_of([_, times @ ..]: &Entry, kind: u32) -> u16 {
    times.field(16, kind) as u16
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Planner {
    /// The time of the cheapest open pose, and the least by which any other exceeds it after this sweep.
    floor: u32,
    next_rise: u32,
    /// How far above the floor a pose is final.
    width: u16,
    cell: u32,
}

impl Planner {
    pub(super) fn new(rules: &Rules<'_>, table: &mut [Entry], goals: &[u32]) -> Self {
        for (entry, cell) in table.iter_mut().zip(0..u32::MAX) {
            // The four headings in the centre, at no time.
            (entry[0], entry[1], entry[2]) = (if goals.bit(cell) { 0b1111 } else { 0 }, 0, 0);
        }
        let lines = [2, 3].map(|nth| rules.times.field(16, nth) as u16);
        let shortest = rules
            .robot
            .turns()
            .into_iter()
            .chain(lines)
            .fold(u16::MAX - LONGEST_COMMAND as u16, u16::min);
        Self {
            floor: 0,
            next_rise: u32::MAX,
            width: shortest.max(1),
            cell: 0,
        }
    }

    /// Works until the budget is spent. At the end, it gives the time of the run from `start`, if there is one.
    pub(super) fn work(
        &mut self,
        rules: &Rules<'_>,
        table: &mut [Entry],
        start: Pose,
        budget: &mut Budget,
    ) -> Option<Option<u32>> {
        let target = start.reversed(rules.passages);
        while !budget.is_spent() {
            let rest = table.get(self.cell as usize..).unwrap_or_default();
            let skipped = rest
                .iter()
                .take(256)
                .take_while(|entry| entry[0] & ALL_OPEN == 0)
                .count() as u32;
            self.cell = self.cell.wrapping_add(skipped);
            budget.spend(
                skipped
                    .wrapping_mul(WORK_PER_CELL)
                    .wrapping_add(WORK_PER_OPEN_CELL),
            );
            let Some(entry) = table.get_mut(self.cell as usize) else {
                let Some(floor) = self
                    .floor
                    .checked_add(self.next_rise)
                    .filter(|_| self.next_rise < u32::MAX)
                else {
                    return Some(None);
                };
                (self.floor, self.next_rise, self.cell) = (floor, u32::MAX, 0);
                continue;
            };
            let Some((kind, rise)) = self.settle_one(entry) else {
                self.cell = self.cell.wrapping_add(1);
                continue;
            };
            let pose = Pose {
                cell: self.cell,
                kind,
            };
            if pose == target {
                return Some(Some(self.floor.saturating_add(rise.into())));
            }
            budget.spend(WORK_PER_POSE);
            rules.each_command(pose, &mut |_, end, time| {
                budget.spend(WORK_PER_COMMAND);
                self.offer(table, end, rise.wrapping_add(time));
            });
        }
        None
    }

    /// Settles one of a cell's poses that is final, and gives it with its time above the floor.
    fn settle_one(&mut self, entry: &mut Entry) -> Option<(u32, u16)> {
        let (mut open, mut kind) = (entry[0] & ALL_OPEN, 0_u32);
        while open != 0 {
            if open & 1 == 1 {
                let rise = time_of(entry, kind).wrapping_sub(self.floor as u16);
                if rise < self.width {
                    entry[0] ^= (1_u32 | 1 << SETTLED).wrapping_shl(kind);
                    return Some((kind, rise));
                }
                self.next_rise = self.next_rise.min(rise.into());
            }
            (open, kind) = (open >> 1, kind.wrapping_add(1));
        }
        None
    }

    #[inline]
    fn offer(&mut self, table: &mut [Entry], pose: Pose, rise: u16) {
        let Some(entry) = table.get_mut(pose.cell as usize) else {
            return;
        };
        let (state, floor) = (entry[0].wrapping_shr(pose.kind), self.floor as u16);
        if state >> SETTLED & 1 == 0
            && (state & 1 == 0 || rise < time_of(entry, pose.kind).wrapping_sub(floor))
        {
            let [state, times @ ..] = entry;
            *state |= 1_u32.wrapping_shl(pose.kind);
            times.set_field(16, pose.kind, floor.wrapping_add(rise).into());
            self.next_rise = self.next_rise.min(rise.into());
        }
    }
}

/// A place on a planned run, and the time from there to the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub(super) pose: Pose,
    pub(super) time_left: u32,
}

impl Cursor {
    pub(super) fn new(cell: u32, heading: Direction, time_left: u32) -> Self {
        Self {
            pose: Pose::centre(cell, heading),
            time_left,
        }
    }

    /// Takes the next command of the run, or gives `None` at its end.
    ///
    /// Two times that differ by a multiple of 65,536 look alike. Following the wrong one could not
    /// end in a goal at the right time, so it ends in an error.
    pub(super) fn advance(
        &mut self,
        rules: &Rules<'_>,
        table: &[Entry],
    ) -> Result<Option<Command>, Error> {
        if self.time_left == 0 {
            return Ok(None);
        }
        let mut chosen = None;
        rules.each_command(self.pose, &mut |command, pose, time| {
            let Pose { cell, kind } = pose.reversed(rules.passages);
            if let (Some(entry), Some(time_left)) = (
                table.get(cell as usize),
                self.time_left.checked_sub(time.into()),
            ) && entry[0].wrapping_shr(kind) >> SETTLED & 1 == 1
                && time_of(entry, kind) == time_left as u16
            {
                // Longer lines come later, and win a tie.
                chosen = Some((command, Self { pose, time_left }));
            }
        });
        let (command, next) = chosen.ok_or(Error::CostOverflow)?;
        *self = next;
        Ok(Some(command))
    }
}
