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
use crate::Error;
use crate::bits::{Bits, Words};
use crate::mouse::Turn;

/// For each cell, the table has 16 bits of time for each pose. `open` has 16 bits, one for each pose
/// that has been reached but not settled.
pub(super) const TABLE_WORDS: usize = Pose::KINDS as usize / 2;
/// The time of a pose that has not been reached. A settled one with that time keeps the one below.
const UNREACHED: u16 = u16::MAX;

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

const WORK_PER_CLEARING: u32 = 160;
const WORK_PER_WORD: u32 = 10;
const WORK_PER_OPEN_CELL: u32 = 250;
const WORK_PER_POSE: u32 = 250;
const WORK_PER_COMMAND: u32 = 110;

impl Pose {
    #[inline(always)]
    fn time_field(self) -> u32 {
        self.cell.wrapping_mul(Self::KINDS).wrapping_add(self.kind)
    }

    #[inline(always)]
    fn open_bit(self) -> u32 {
        self.cell << 4 | self.kind
    }
}

/// A run, whose commands are in the table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    /// Where it is after any spins at its origin.
    pub(super) first: Cursor,
    /// With those spins.
    pub(super) time_ms: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Planner {
    /// The time of the cheapest open pose, and the least by which any other exceeds it after this sweep.
    floor: u32,
    next_rise: u32,
    /// How far above the floor a pose is final.
    width: u16,
    cell: u32,
    /// The best run so far. It begins with spins, unless the search is over.
    best: Option<Found>,
}

impl Planner {
    /// Readies a cell for the search. At an end, that opens its four headings at no time.
    pub(super) fn clear(
        open: &mut [u32],
        table: &mut [u32],
        cell: u32,
        is_end: bool,
        budget: &mut Budget,
    ) {
        let centres = if is_end { 0 } else { u32::MAX };
        if let Some(times) = table
            .as_chunks_mut::<TABLE_WORDS>()
            .0
            .get_mut(cell as usize)
        {
            *times = [centres, centres, u32::MAX, u32::MAX, u32::MAX, u32::MAX];
        }
        // A word's first cell clears it all, in case it is the last cell too.
        open.set_word(
            cell / 2,
            if cell & 1 == 0 {
                0
            } else {
                open.word(cell / 2)
            },
        );
        open.flip_field(16, cell, !centres & 0b1111);
        budget.spend(WORK_PER_CLEARING);
    }

    pub(super) fn new(rules: &Rules<'_>) -> Self {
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
            best: None,
        }
    }

    /// Works until the budget is spent. At the end, it gives the run from `origin`, if there is one.
    pub(super) fn work(
        &mut self,
        rules: &Rules<'_>,
        open: &mut [u32],
        table: &mut [u32],
        origin: Pose,
        budget: &mut Budget,
    ) -> Option<Option<Found>> {
        while !budget.is_spent() {
            if self.cell & 1 == 0 {
                let rest = open.get(self.cell as usize / 2..).unwrap_or_default();
                let skipped = rest.iter().take(256).take_while(|&&word| word == 0).count() as u32;
                self.cell = self.cell.wrapping_add(skipped << 1);
                budget.spend(skipped.wrapping_mul(WORK_PER_WORD));
            }
            budget.spend(WORK_PER_OPEN_CELL);
            let Some(kinds) = open.get_field(16, self.cell) else {
                let Some(floor) = self
                    .floor
                    .checked_add(self.next_rise)
                    .filter(|_| self.next_rise < u32::MAX)
                else {
                    return Some(self.best);
                };
                (self.floor, self.next_rise, self.cell) = (floor, u32::MAX, 0);
                continue;
            };
            let Some((pose, rise)) = self.first_final(table, kinds) else {
                self.cell = self.cell.wrapping_add(1);
                continue;
            };
            let time = self.floor.saturating_add(rise.into());
            open.flip_bit(pose.open_bit());
            if time as u16 == UNREACHED {
                table.flip_field(16, pose.time_field(), 1);
            }
            if pose.cell == origin.cell && pose.kind < 4 {
                let first = Cursor {
                    pose: pose.reversed(rules),
                    time_left: time,
                };
                if let Some(found) = self.arrive(rules, origin, first) {
                    return Some(Some(found));
                }
            }
            budget.spend(WORK_PER_POSE);
            rules.each_command(pose, &mut |_, end, time| {
                budget.spend(WORK_PER_COMMAND);
                self.offer(open, table, end, rise.wrapping_add(time));
            });
        }
        None
    }

    /// Takes a run from the origin's cell. One that sets off straight ahead ends the search.
    fn arrive(&mut self, rules: &Rules<'_>, origin: Pose, first: Cursor) -> Option<Found> {
        let spins = Turn::between(origin.heading(), first.pose.heading()).quarters();
        let spins_ms = spins.fold(0_u32, |time, _| {
            time.wrapping_add(rules.robot.spin_ms.into())
        });
        let found = Found {
            first,
            time_ms: first.time_left.saturating_add(spins_ms),
        };
        let better = self.best.filter(|other| other.time_ms < found.time_ms);
        self.best = better.or(Some(found));
        self.best.filter(|_| first.pose == origin)
    }

    /// One of this cell's open `kinds` of pose that is final, with its time above the floor.
    fn first_final(&mut self, table: &[u32], mut kinds: u32) -> Option<(Pose, u16)> {
        let mut pose = Pose {
            cell: self.cell,
            kind: 0,
        };
        while kinds != 0 {
            if kinds & 1 == 1 {
                let rise =
                    (table.field(16, pose.time_field()) as u16).wrapping_sub(self.floor as u16);
                if rise < self.width {
                    return Some((pose, rise));
                }
                self.next_rise = self.next_rise.min(rise.into());
            }
            (kinds, pose.kind) = (kinds >> 1, pose.kind.wrapping_add(1));
        }
        None
    }

    #[inline]
    fn offer(&mut self, open: &mut [u32], table: &mut [u32], pose: Pose, rise: u16) {
        let (time, floor) = (table.field(16, pose.time_field()) as u16, self.floor as u16);
        let is_better = match open.bit(pose.open_bit()) {
            true => rise < time.wrapping_sub(floor),
            false => time == UNREACHED,
        };
        if is_better {
            open.raise_bit(pose.open_bit());
            table.flip_field(
                16,
                pose.time_field(),
                (time ^ floor.wrapping_add(rise)).into(),
            );
            self.next_rise = self.next_rise.min(rise.into());
        }
    }
}

/// A place on a planned run, and the time from there to its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub(super) pose: Pose,
    pub(super) time_left: u32,
}

impl Cursor {
    /// Takes the next command of the run, or gives `None` at its end.
    ///
    /// Two times that differ by a multiple of 65,536 look alike. Following the wrong one could not
    /// end in a goal at the right time, so it ends in an error.
    pub(super) fn advance(
        &mut self,
        rules: &Rules<'_>,
        open: &[u32],
        table: &[u32],
    ) -> Result<Option<Command>, Error> {
        if self.time_left == 0 {
            return Ok(None);
        }
        let mut chosen = None;
        rules.each_command(self.pose, &mut |command, pose, time| {
            let back = pose.reversed(rules);
            if let Some(time_left) = self.time_left.checked_sub(time.into())
                && table.field(16, back.time_field()) as u16
                    == (time_left as u16).min(UNREACHED - 1)
                && !open.bit(back.open_bit())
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
