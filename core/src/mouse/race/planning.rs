//! Which run to plan next, and planning it a little at a time.
//!
//! The racer plans the fastest run that unknown walls allow, and marks its passages. If they are all
//! confirmed, the run is proven. If one turns out closed, it plans again.

use super::mind::Mind;
use super::place::has_inherited;
use super::planner::{Budget, Cursor, Found, Planner};
use super::racer::Racer;
use super::reach::{MOVES_PER_DEPTH, Reach};
use super::rules::{Pose, Rules};
use super::run::Style;
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::{Cell, Direction, Error, Graph};

const WORK_PER_TIME: u32 = 9000;
const WORK_PER_TRACE: u32 = 6000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The fastest run that unknown walls allow.
    Proof,
    /// The fastest of those that the robot has the moves left to confirm.
    Gain,
    /// The time of the fastest run through known passages.
    Outlook,
    /// A run to be driven, from the start to a goal.
    Race(Style),
    /// A run to be driven, from this cell and heading to the start.
    Home(Style, Cell, Direction),
}

#[derive(Clone, Debug)]
pub(super) enum Plan {
    Beginning,
    Narrowing(Reach),
    /// With the cells of the table that are cleared.
    Clearing(u32),
    Searching(Planner),
    Tracing(Found, Cursor),
    /// With the end of the run, if there is one.
    Done(Result<Option<(Found, Pose)>, Error>),
}

#[derive(Clone, Debug)]
pub(super) struct Plans {
    /// What the table holds.
    pub(super) in_hand: Option<(Purpose, Plan)>,
    /// The plan that the marks are of, while it still holds.
    marked: Option<Purpose>,
    /// Whether the marks have been held against the clock.
    is_narrowed: bool,
    /// Which of [`MOVES_PER_DEPTH`] that was done with.
    boldness: u8,
    /// Whether every marked passage is confirmed.
    pub(super) is_confirmed: bool,
    /// No run takes less.
    least_ms: u32,
    /// Some known run takes no more, and whether passages have been confirmed since it was planned.
    known_ms: Option<u32>,
    is_known_stale: bool,
    /// The lengths of straight and diagonal whose times have been worked out.
    timed_lengths: u32,
}

impl Plans {
    pub(super) const NONE: Self = Self {
        in_hand: None,
        marked: None,
        is_narrowed: false,
        boldness: 0,
        is_confirmed: false,
        least_ms: 0,
        known_ms: None,
        is_known_stale: true,
        timed_lengths: 0,
    };

    pub(super) fn is_stale(&self) -> bool {
        self.marked.is_none()
    }

    /// For when something that was believed no longer is.
    pub(super) fn drop_all(&mut self) {
        *self = Self {
            timed_lengths: self.timed_lengths,
            ..Self::NONE
        };
    }

    /// The other plans are still bounds, so they go on.
    pub(super) fn note_new_passage(&mut self) {
        self.is_known_stale = true;
        if let Some((Purpose::Race(_) | Purpose::Home(..), _)) = self.in_hand {
            self.in_hand = None;
        }
    }

    pub(super) fn note_new_budget(&mut self) {
        self.boldness = 0;
        if self.marked == Some(Purpose::Gain) {
            (self.marked, self.is_confirmed) = (None, false);
        }
    }
}

impl<S: AsRef<[u32]>> Racer<S> {
    /// Whether no unknown wall could hide a faster run.
    pub fn is_proven(&self) -> bool {
        let plans = &self.state.plans;
        plans.is_confirmed
            && plans.marked == Some(Purpose::Proof)
            && !has_inherited(self.evidence())
    }

    /// The most by which more exploring could shorten the fastest run, in milliseconds, or `None`
    /// until a run has been planned. It costs nothing: it comes from the last plans of
    /// [`think_ahead`](Self::think_ahead), and is exact once that gives `false`.
    pub fn possible_gain_ms(&self) -> Option<u32> {
        let plans = &self.state.plans;
        let gain = plans.known_ms?.saturating_sub(plans.least_ms);
        Some(if self.is_proven() { 0 } else { gain })
    }
}

impl Mind<'_> {
    pub(super) fn unconfirmed_marks(&self) -> impl Iterator<Item = u32> {
        let words = self.marks.iter().zip(&*self.possible).zip(&*self.known);
        words.map(|((marks, possible), known)| marks & possible & !known)
    }

    fn are_marks_within(&self, maze: &[u32]) -> bool {
        self.marks
            .iter()
            .zip(maze)
            .all(|(marks, open)| marks & !open == 0)
    }

    pub(super) fn clear_marks(&mut self) {
        self.marks.fill(0);
        // The rest of a run that is half marked would pass for the whole.
        if let Some((Purpose::Proof | Purpose::Gain, Plan::Tracing(..))) = self.state.plans.in_hand
        {
            self.state.plans.in_hand = None;
        }
    }

    /// Finishes any plan in hand that bears on where to go, since another plan would undo its work.
    pub(super) fn finish_exploration_plan(&mut self) {
        while matches!(
            self.state.plans.in_hand,
            Some((Purpose::Proof | Purpose::Gain, _))
        ) && self.plan_exploration()
        {}
    }

    pub(super) fn review_marks(&mut self) {
        let (holds, is_confirmed) = (
            self.are_marks_within(self.possible),
            self.are_marks_within(self.known),
        );
        let plans = &mut self.state.plans;
        plans.marked = plans.marked.filter(|_| holds);
        let bolder = plans.boldness.wrapping_add(1);
        if is_confirmed
            && plans.marked == Some(Purpose::Gain)
            && usize::from(bolder) < MOVES_PER_DEPTH.len()
        {
            (plans.marked, plans.boldness) = (None, bolder);
        }
        plans.is_confirmed = is_confirmed && plans.marked.is_some();
    }

    /// Works on any plan that bears on where to go, and says whether there was one.
    pub(super) fn plan_exploration(&mut self) -> bool {
        self.review_marks();
        // An inherited wall may be false, and hide a faster run.
        if self.state.plans.is_confirmed
            && self.state.plans.marked == Some(Purpose::Proof)
            && self.drop_inherited()
        {
            return true;
        }
        let plans = &self.state.plans;
        let is_narrowing = matches!(plans.in_hand, Some((Purpose::Gain, _)));
        let must_narrow =
            self.state.clock.moves_left.is_some() && !plans.is_narrowed && !plans.is_confirmed;
        let purpose = match self.state.plans.marked.is_some() {
            _ if !self.state.has_arrived => return false,
            _ if is_narrowing => Purpose::Gain,
            false => Purpose::Proof,
            true if !must_narrow => return false,
            true if self.measure_way_home() => return true,
            true => Purpose::Gain,
        };
        if self.plan(purpose).is_some() {
            let plans = &mut self.state.plans;
            (plans.in_hand, plans.is_narrowed) = (None, purpose == Purpose::Gain);
            self.state.guide = None;
            self.review_marks();
        }
        true
    }

    /// Works on the time of the best known run, and says whether that was needed.
    pub(super) fn plan_known_run(&mut self) -> bool {
        let plans = &self.state.plans;
        let is_due = plans.is_known_stale || matches!(plans.in_hand, Some((Purpose::Outlook, _)));
        if is_due && self.state.has_arrived && self.plan(Purpose::Outlook).is_some() {
            self.state.plans.in_hand = None;
            return true;
        }
        is_due && self.state.has_arrived
    }

    pub(super) fn rules(&self, purpose: Purpose) -> Rules<'_> {
        Rules::new(
            self.state.grid,
            self.course,
            &self.state.robot,
            self.times,
            purpose,
        )
    }

    pub(super) fn origin(&self, purpose: Purpose) -> Pose {
        let (cell, heading) = match purpose {
            Purpose::Home(_, cell, heading) => (cell, heading),
            _ => (self.state.start, self.state.start_heading),
        };
        Pose::centre(self.state.grid.index(cell), heading)
    }

    fn is_end(&self, purpose: Purpose, cell: u32) -> bool {
        match purpose {
            Purpose::Home(..) => cell == self.state.grid.index(self.state.start),
            _ => self.goals.bit(cell),
        }
    }

    /// Works on a plan for one call's time, and gives its result once it is done.
    pub(super) fn plan(
        &mut self,
        purpose: Purpose,
    ) -> Option<Result<Option<(Found, Pose)>, Error>> {
        let budget = &mut Budget::of_one_call();
        let mut plan = match self.state.plans.in_hand.take() {
            Some((same, plan)) if same == purpose => plan,
            other => {
                self.state.plans.is_known_stale |= matches!(other, Some((Purpose::Outlook, _)));
                Plan::Beginning
            }
        };
        self.work_out_times(budget);
        while !budget.is_spent() && !matches!(plan, Plan::Done(_)) {
            plan = self.advance(purpose, plan, budget);
        }
        let result = match plan {
            Plan::Done(result) => Some(result),
            _ => None,
        };
        self.state.plans.in_hand = Some((purpose, plan));
        result
    }

    fn work_out_times(&mut self, budget: &mut Budget) {
        let (grid, robot) = (self.state.grid, &self.state.robot);
        let (side, length) = (
            u32::from(grid.columns().max(grid.rows())),
            &mut self.state.plans.timed_lengths,
        );
        while *length < 2 * side && !budget.is_spent() {
            *length = length.wrapping_add(1);
            let times = robot.straight_ms(side.min(*length)) | robot.diagonal_ms(*length) << 16;
            self.times.set_word(*length, times);
            budget.spend(WORK_PER_TIME);
        }
    }

    fn advance(&mut self, purpose: Purpose, plan: Plan, budget: &mut Budget) -> Plan {
        let is_exploring = matches!(purpose, Purpose::Proof | Purpose::Gain);
        match plan {
            Plan::Beginning => {
                let maze = if is_exploring {
                    &*self.possible
                } else {
                    &*self.known
                };
                self.course
                    .iter_mut()
                    .zip(maze)
                    .for_each(|(copy, word)| *copy = *word);
                self.state.plans.is_known_stale &= purpose != Purpose::Outlook;
                let caution = MOVES_PER_DEPTH.get(usize::from(self.state.plans.boldness));
                let reach = caution
                    .filter(|_| purpose == Purpose::Gain)
                    .and_then(|&moves| Reach::new(self, moves));
                reach.map_or(Plan::Clearing(0), Plan::Narrowing)
            }
            Plan::Narrowing(mut reach) => match reach.work(self, budget) {
                false => Plan::Narrowing(reach),
                true if self.state.plans.marked.is_some() && self.are_marks_within(self.course) => {
                    Plan::Done(Ok(None))
                }
                true => Plan::Clearing(0),
            },
            Plan::Clearing(cell) if cell < self.state.grid.slots() => {
                let is_end = self.is_end(purpose, cell);
                Planner::clear(self.open, self.table, cell, is_end, budget);
                Plan::Clearing(cell.wrapping_add(1))
            }
            Plan::Clearing(_) => Plan::Searching(Planner::new(&self.rules(purpose))),
            Plan::Searching(mut planner) => {
                let origin = self.origin(purpose);
                let rules = Rules::new(
                    self.state.grid,
                    self.course,
                    &self.state.robot,
                    self.times,
                    purpose,
                );
                let Some(found) = planner.work(&rules, self.open, self.table, origin, budget)
                else {
                    return Plan::Searching(planner);
                };
                if is_exploring {
                    self.marks.fill(0);
                    (self.state.plans.marked, self.state.guide) = (None, None);
                }
                match found {
                    Some(found) => Plan::Tracing(found, found.first),
                    None => self.conclude(purpose, Ok(None)),
                }
            }
            Plan::Tracing(found, from) => {
                budget.spend(WORK_PER_TRACE);
                let rules = Rules::new(
                    self.state.grid,
                    self.course,
                    &self.state.robot,
                    self.times,
                    purpose,
                );
                let mut cursor = from;
                match cursor.advance(&rules, self.open, self.table) {
                    Ok(Some(command)) => {
                        let ways = from.pose.ways(command).filter(|_| is_exploring);
                        ways.fold(from.pose.cell, |cell, way| {
                            self.marks.raise_bit(rules.wall(cell, way));
                            rules.step(cell, way)
                        });
                        self.state.guide = self.state.guide.filter(|_| !is_exploring);
                        Plan::Tracing(found, cursor)
                    }
                    Ok(None) if cursor.pose.kind < 4 && self.is_end(purpose, cursor.pose.cell) => {
                        self.conclude(purpose, Ok(Some((found, cursor.pose))))
                    }
                    _ => self.conclude(purpose, Err(Error::CostOverflow)),
                }
            }
            Plan::Done(_) => plan,
        }
    }

    fn conclude(&mut self, purpose: Purpose, result: Result<Option<(Found, Pose)>, Error>) -> Plan {
        let (plans, time) = (
            &mut self.state.plans,
            result.ok().flatten().map(|(found, _)| found.time_ms),
        );
        match purpose {
            Purpose::Proof => {
                let least = time.filter(|_| !has_inherited(self.evidence));
                (plans.marked, plans.least_ms) = (Some(purpose), least.unwrap_or(0));
            }
            Purpose::Gain => plans.marked = Some(purpose),
            Purpose::Outlook | Purpose::Race(Style::Fastest) => plans.known_ms = time,
            _ => {}
        }
        Plan::Done(result)
    }
}
