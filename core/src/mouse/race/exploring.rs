//! Choosing where the racer goes next.
//!
//! It first makes for a goal. Then it goes to the nearest passage that is not yet confirmed on the
//! run that [planning](super::planning) has marked. With none left, it goes home.

use super::evidence::Evidence;
use super::mind::{Mind, State, Visit};
use super::racer::Racer;
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::mouse::wall::wall_number;
use crate::mouse::{Action, Phase, Turn, Wall};
use crate::search::{Search, nearer};
use crate::{Cell, Graph, Square};

/// Past this many moves for each cell, the sensors are hopeless, and the robot goes home.
const MOST_MOVES_PER_CELL: u32 = 32;
/// For each round of doubt, how much surer than it need be a wall may be, and still be doubted.
const DOUBTS: [i32; 2] = [0, 8];
const LONGEST_BATCH: usize = 24;
const SAMPLED_MARKS: u32 = 6;
/// In cells, across and along.
const NEAR_MARKS: u16 = 3;

/// Where the robot is making for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    Goals,
    Marks,
    /// By known passages.
    Home,
    /// By any that may be open.
    HomeAnyhow,
}

/// What the labels of the last flood show, while the map stays as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Guide {
    aim: Aim,
    reaches_robot: bool,
}

impl State {
    fn is_guided_home(&self) -> bool {
        self.guide.is_some_and(|guide| guide.aim == Aim::Home)
    }
}

impl<S: AsRef<[u32]>> Racer<S> {
    /// How far the exploration has got. After [`go_home`](Self::go_home), or with no moves to spare,
    /// it is [`Phase::Returning`].
    pub fn phase(&self) -> Phase {
        let state = &self.state;
        let is_late = state.clock.is_tight() && state.is_guided_home();
        match () {
            _ if state.place.is_lost => Phase::Lost,
            _ if state.is_called_home || is_late => Phase::Returning,
            _ if !state.has_arrived => Phase::Seeking,
            _ if state.plans.is_confirmed => Phase::Returning,
            _ => Phase::Proving,
        }
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// What the robot should do next, after all the planning that bears on it. The racer assumes
    /// that it is done.
    pub fn next_action(&mut self) -> Action {
        loop {
            if let Some(action) = self.think() {
                return action;
            }
        }
    }

    /// Does a bounded part of the work of [`next_action`](Self::next_action), and gives the action
    /// once it has one.
    pub fn think(&mut self) -> Option<Action> {
        let mut mind = self.mind();
        mind.reflex().or_else(|| {
            let is_busy = !mind.state.is_called_home && mind.plan_exploration();
            (!is_busy).then(|| mind.decide()).flatten()
        })
    }

    /// What the robot should do next, from the plans that are ready. It takes one flood of the maze
    /// at most. Call [`think_ahead`](Self::think_ahead) while the robot drives.
    ///
    /// If no move makes sense yet, as at the start with a proof unfinished, it gives
    /// `Action::Look(Turn::Straight)`.
    pub fn action_now(&mut self) -> Action {
        let mut mind = self.mind();
        let action = mind.reflex().or_else(|| mind.decide());
        action.unwrap_or(Action::Look(Turn::Straight))
    }

    /// Does a bounded part of the planning, while the robot drives. It gives `false`, and does
    /// nothing, once there is none left.
    pub fn think_ahead(&mut self) -> bool {
        let mut mind = self.mind();
        mind.note_arrival();
        (mind.state.clock.is_tight() && mind.measure_way_home())
            || mind.plan_exploration()
            || mind.plan_known_run()
    }

    /// Takes the moves that follow through cells with nothing left to sense, so that the robot can
    /// drive them at speed. Call it after an [`Action::Move`]. Each is a turn and then one cell
    /// ahead; it fills the front of `turns` with up to 24, and gives that part.
    pub fn next_batch<'a>(&mut self, turns: &'a mut [Turn]) -> &'a [Turn] {
        let (mut mind, mut count) = (self.mind(), 0_u8);
        for slot in turns.iter_mut().take(LONGEST_BATCH) {
            let Some(turn) = mind.turn_through_known_cell() else {
                break;
            };
            mind.drive(turn);
            (*slot, count) = (turn, count.wrapping_add(1));
        }
        if count > 0 {
            mind.state.trail.batched = count;
        }
        turns.get(..count.into()).unwrap_or_default()
    }

    /// Stops exploring, and heads for the start.
    pub fn go_home(&mut self) {
        self.state.is_called_home = true;
    }

    /// Explores again, after [`go_home`](Self::go_home) or after it has given up.
    pub fn explore(&mut self) {
        let state = &mut self.state;
        (state.is_called_home, state.guide, state.doubts, state.moves) = (false, None, 0, 0);
    }
}

impl Mind<'_> {
    /// An action that needs no plan.
    fn reflex(&mut self) -> Option<Action> {
        self.state.trail.close();
        if self.state.place.is_lost {
            return Some(Action::Unreachable);
        }
        self.note_arrival();
        let turn = self.look()?;
        self.state.heading = turn.apply(self.state.heading);
        Some(Action::Look(turn))
    }

    fn is_in_a_goal(&self) -> bool {
        self.goals.bit(self.state.grid.index(self.state.at))
    }

    /// A move into a goal counts once the robot has sensed there, since it may yet be taken back.
    fn note_arrival(&mut self) {
        self.state.has_arrived |= self.is_in_a_goal() && !self.state.trail.has_moved;
    }

    fn aim(&self) -> Aim {
        let state = &self.state;
        let is_free = !state.is_called_home && !state.clock.is_tight();
        match () {
            _ if state.is_stranded && !state.is_called_home && !state.has_arrived => Aim::Goals,
            _ if is_free && !state.has_arrived => Aim::Goals,
            _ if is_free && self.unconfirmed_marks().any(|word| word != 0) => Aim::Marks,
            _ if state.is_stranded => Aim::HomeAnyhow,
            _ => Aim::Home,
        }
    }

    /// Gives `None` if it has used up its time first.
    fn decide(&mut self) -> Option<Action> {
        let limit = self.state.grid.slots().saturating_mul(MOST_MOVES_PER_CELL);
        let state = &mut *self.state;
        if state.moves / 2 > limit || (state.moves > limit && !state.has_arrived) {
            return Some(Action::Unreachable);
        }
        state.is_called_home |= state.moves > limit;
        if state.at == state.start {
            (state.clock.moves_home, state.is_stranded) = (0, false);
        }
        self.review_marks();
        let mut aim = self.aim();
        if matches!(aim, Aim::Home | Aim::HomeAnyhow) && self.state.at == self.state.start {
            return self.finish();
        }
        if self.state.clock.moves_left == Some(0) {
            return Some(Action::Unreachable);
        }
        if core::mem::take(&mut self.state.is_cut_off) && aim != Aim::Home && !self.flood(aim) {
            return self.doubt(aim);
        }
        // Marks that have been walled off flood only cells that the next flood will not.
        if aim == Aim::Marks && self.state.plans.is_stale() && !self.flood(aim) {
            self.clear_marks();
            aim = self.aim();
        }
        if !self.flood(aim) {
            self.state.is_stranded |= aim == Aim::Home;
            self.state.is_cut_off = aim != Aim::Home;
            return None;
        }
        // The way home may have proved short enough to go on exploring.
        let turn = (self.aim() == aim).then(|| self.turn_toward(aim))??;
        self.drive(turn);
        Some(Action::Move(turn))
    }

    /// At the start, with nowhere to go unless a plan says so.
    fn finish(&mut self) -> Option<Action> {
        if !self.state.is_called_home && self.plan_exploration() {
            return None;
        }
        if self.blames_slip(self.has_stopped_short()) {
            self.lose_place();
            return Some(Action::Unreachable);
        }
        let heading = core::mem::replace(&mut self.state.heading, self.state.start_heading);
        Some(match Turn::between(heading, self.state.heading) {
            Turn::Straight => {
                self.trust_place();
                self.state.losses = 0;
                Action::Done
            }
            turn => Action::Look(turn),
        })
    }

    /// Makes the clock's way home exact, and says whether it had to.
    pub(super) fn measure_way_home(&mut self) -> bool {
        let is_due = !self.state.is_guided_home();
        self.flood(Aim::Home);
        is_due
    }

    /// Labels the cells from `aim` out to the robot, and says whether it got there.
    pub(super) fn flood(&mut self, aim: Aim) -> bool {
        if let Some(guide) = self.state.guide.filter(|guide| guide.aim == aim) {
            return guide.reaches_robot;
        }
        let (grid, labels) = (self.state.grid, core::mem::take(&mut self.flood));
        let maze = self.passages(if aim == Aim::Home {
            self.known
        } else {
            self.possible
        });
        let distance = Search::new(&maze, [], labels).ok().and_then(|mut search| {
            let mut add = |cell| {
                search.add_source(&maze, labels, cell);
            };
            match aim {
                Aim::Goals => {
                    each_set_bit(grid, self.goals.iter().copied(), 0, |cell, _| add(cell))
                }
                Aim::Marks => self.each_mark_to_seek(add),
                Aim::Home | Aim::HomeAnyhow => add(self.state.start),
            }
            search.run_to(&maze, labels, grid.index(self.state.at))
        });
        self.flood = labels;
        if aim == Aim::Home {
            self.state.clock.moves_home = distance.unwrap_or(u32::MAX);
        }
        let reaches_robot = distance.is_some();
        self.state.guide = Some(Guide { aim, reaches_robot });
        reaches_robot
    }

    /// Visits the cells beside the unconfirmed marks near the robot, and beside a sample of the
    /// rest. A flood from them all would overflow its queue, and take twice as long.
    fn each_mark_to_seek(&self, mut visit: impl FnMut(Cell)) {
        let (grid, at) = (self.state.grid, self.state.at);
        let count = self
            .unconfirmed_marks()
            .fold(0, |count, word| word.count_ones().wrapping_add(count));
        let (spacing, mut skipped) = (count / SAMPLED_MARKS, u32::MAX);
        each_set_bit(grid, self.unconfirmed_marks(), 1, |cell, wall| {
            let distance = cell
                .x()
                .abs_diff(at.x())
                .saturating_add(cell.y().abs_diff(at.y()));
            if skipped < spacing && distance > NEAR_MARKS {
                skipped = skipped.wrapping_add(1);
                return;
            }
            skipped = 0;
            visit(cell);
            visit(if wall & 1 == 0 {
                cell.shifted(0, 1)
            } else {
                cell.shifted(-1, 0)
            });
        });
    }

    /// The quickest turn to a marked passage of this cell, or else to a cell that is nearer the aim.
    fn turn_toward(&self, aim: Aim) -> Option<Turn> {
        let (grid, at, heading) = (self.state.grid, self.state.at, self.state.heading);
        let maze = self.passages(if aim == Aim::Home {
            self.known
        } else {
            self.possible
        });
        let wanted = nearer(self.flood.field(2, grid.index(at)));
        let mut nearer = None;
        for turn in Turn::BY_EFFORT {
            let way = turn.apply(heading);
            let (Some(wall), Some(next)) = (wall_number(grid, at, way), maze.through(at, way))
            else {
                continue;
            };
            if aim == Aim::Marks && self.marks.bit(wall) && !self.known.bit(wall) {
                return Some(turn);
            }
            if self.flood.field(2, grid.index(next)) == wanted {
                nearer = nearer.or(Some(turn));
            }
        }
        nearer
    }

    fn turn_through_known_cell(&self) -> Option<Turn> {
        let (state, aim) = (&self.state, self.aim());
        let has_arrived = match aim {
            Aim::Goals => self.is_in_a_goal(),
            Aim::Marks => false,
            Aim::Home | Aim::HomeAnyhow => state.at == state.start,
        };
        let is_guided = state.trail.has_moved
            && state.guide
                == Some(Guide {
                    aim,
                    reaches_robot: true,
                });
        if !is_guided
            || has_arrived
            || state.clock.moves_left == Some(0)
            || self.unknown_side().is_some()
        {
            return None;
        }
        self.turn_toward(aim).filter(|turn| {
            let known = self.passages(self.known);
            known.through(state.at, turn.apply(state.heading)).is_some()
        })
    }

    fn drive(&mut self, turn: Turn) {
        let (at, way) = (self.state.at, turn.apply(self.state.heading));
        let is_homeward = self.state.is_guided_home();
        let evidence = self.evidence(at, way);
        if !evidence.is_fixed() {
            self.learn(way, Evidence::DRIVEN);
        }
        let state = &mut *self.state;
        state.trail.push(way, evidence.is_confirmed(state.lead));
        state.place.note_move(way);
        state.clock.tick(is_homeward);
        (state.at, state.heading) = (at.toward(way).unwrap_or(at), way);
        (state.visit, state.moves) = (Visit::NEW, state.moves.saturating_add(1));
    }

    pub(super) fn take_back(&mut self) {
        let state = &mut *self.state;
        state.heading = state.trail.pop();
        state.at = state
            .at
            .toward(state.heading.opposite())
            .unwrap_or(state.at);
        state.guide = None;
        state.clock.take_back();
    }

    /// Whether a slip is to blame for what `is_suspect`. It is not, if one was blamed last time too.
    fn blames_slip(&mut self, is_suspect: bool) -> bool {
        !core::mem::replace(&mut self.state.has_blamed_slip, is_suspect) && is_suspect
    }

    /// Forgets the weak walls between the cells that the flood reached and the rest, or gives up.
    fn doubt(&mut self, aim: Aim) -> Option<Action> {
        self.state.guide = None;
        if self.drop_inherited() {
            return None;
        }
        let Some(&surety) = DOUBTS.get(usize::from(self.state.doubts)) else {
            if self.state.clock.moves_left.is_some() && aim != Aim::HomeAnyhow {
                self.state.is_called_home = true;
                return None;
            }
            // There is no run to spoil, so the forgetting can wait for the carry home.
            self.state.place.is_lost = self.blames_slip(self.state.place.may_have_slipped());
            return Some(Action::Unreachable);
        };
        (self.state.doubts, self.state.visit) = (self.state.doubts.wrapping_add(1), Visit::NEW);
        let (grid, lead) = (self.state.grid, self.state.lead);
        for cell in 0..grid.slots() {
            let is_dry = |cell| self.flood.field(2, cell) == 0;
            let beyond = [
                cell.wrapping_add(grid.columns().into()),
                cell.wrapping_sub(1),
            ];
            let divides = beyond.map(|next| is_dry(next) != is_dry(cell));
            for wall in (0..2)
                .filter(|&side| divides[side])
                .map(|side| cell << 1 | side as u32)
            {
                let evidence = Evidence(self.evidence.field(Evidence::BITS, wall));
                let is_weak =
                    !evidence.is_fixed() && -evidence.lean() <= surety.wrapping_add(lead.into());
                if is_weak && evidence.belief(lead) == Wall::Closed {
                    self.record_wall(wall, Evidence::UNSEEN);
                }
            }
        }
        None
    }
}

/// Calls `visit` with the cell and the number of each bit that is set, where a cell has `1 << shift` bits.
#[inline(always)]
fn each_set_bit(
    grid: Square,
    words: impl Iterator<Item = u32>,
    shift: u32,
    mut visit: impl FnMut(Cell, u32),
) {
    // Counting the rows spares a Cortex-M0 a division.
    let (columns, mut row_start, mut y) = (u32::from(grid.columns().max(1)), 0, 0_u16);
    for (mut word, nth) in words.zip(0..u32::MAX / 32) {
        let mut bit = nth << 5;
        while word != 0 {
            if word & 1 == 1 {
                while (bit >> shift).wrapping_sub(row_start) >= columns {
                    (row_start, y) = (row_start.wrapping_add(columns), y.wrapping_add(1));
                }
                visit(
                    Cell::new((bit >> shift).wrapping_sub(row_start) as u16, y),
                    bit,
                );
            }
            (word, bit) = (word >> 1, bit.wrapping_add(1));
        }
    }
}
