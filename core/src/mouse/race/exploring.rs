//! Choosing where the racer goes next.
//!
//! It first makes for a goal. Then it plans the fastest run that unknown walls allow, goes to the
//! nearest wall on it that is not yet believed open, and plans again only when one proves closed.

use super::evidence::{self, DRIVEN, SOLID, UNSEEN};
use super::planner::{Budget, Purpose};
use super::racer::{Job, Parts, Racer, State};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::mouse::{Action, Phase, Turn, Wall};
use crate::search::{Search, nearer};
use crate::{Cell, Direction, Graph};

/// Past this many looks in one place, the readings will not agree, and the likelier answer is taken.
const MOST_LOOKS: u8 = 24;
/// Past this many moves for each cell, the sensors are hopeless, and the robot goes home.
const MOST_MOVES_PER_CELL: u32 = 32;
/// For each round of doubt, how much surer than it need be a wall may be, and still be doubted.
const DOUBTS: [u32; 2] = [0, UNSEEN];
const LONGEST_BATCH: usize = 24;

const WORK_PER_DECISION: u32 = 2500;
const WORK_PER_SEARCH_STEP: u32 = 330;
const WORK_PER_DOUBT: u32 = 160;

impl<S: AsRef<[u32]> + AsMut<[u32]>> Racer<S> {
    /// What the robot should do next. The racer assumes that it is done.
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
        let mut budget = Budget::of_one_call();
        self.state.has_moved = false;
        // A look would end a round of doubt half done.
        if !matches!(self.state.job, Job::Doubting(..))
            && let Some(turn) = self.look()
        {
            self.state.heading = turn.apply(self.state.heading);
            return Some(Action::Look(turn));
        }
        while !budget.is_spent() {
            budget.spend(WORK_PER_DECISION);
            if let Some(action) = self.decide(&mut budget) {
                return Some(action);
            }
        }
        None
    }

    /// Takes the moves that follow through cells with nothing left to sense, so that the robot can
    /// drive them at speed. Call it after an [`Action::Move`]. Each is a turn and then one cell
    /// ahead; it fills the front of `turns` with up to 24, and gives that part.
    pub fn next_batch<'a>(&mut self, turns: &'a mut [Turn]) -> &'a [Turn] {
        let mut count = 0_usize;
        for slot in turns.iter_mut().take(LONGEST_BATCH) {
            let is_clear = matches!(self.state.job, Job::Guiding)
                && self.unknown_side().is_none()
                && !self.has_arrived();
            let Some(turn) = is_clear.then(|| self.follow_labels()).flatten() else {
                break;
            };
            (*slot, count) = (turn, count.wrapping_add(1));
        }
        turns.get(..count).unwrap_or_default()
    }

    fn unknown_side(&self) -> Option<Turn> {
        let State {
            at,
            heading,
            margins,
            ..
        } = self.state;
        let mut sides = [Turn::Straight, Turn::Left, Turn::Right, Turn::Around].into_iter();
        sides.find(|turn| margins.belief(self.evidence(at, turn.apply(heading))) == Wall::Unknown)
    }

    /// The turn that shows a wall here which is not yet believed, if there is one.
    fn look(&mut self) -> Option<Turn> {
        let side = self.unknown_side()?;
        if self.state.looks < MOST_LOOKS {
            self.state.looks = self.state.looks.wrapping_add(1);
            return Some(if side == Turn::Around {
                Turn::Right
            } else {
                Turn::Straight
            });
        }
        let State { at, margins, .. } = self.state;
        for direction in Direction::ALL {
            let evidence = self.evidence(at, direction);
            if margins.belief(evidence) == Wall::Unknown {
                self.record(
                    at,
                    direction,
                    if evidence > UNSEEN {
                        margins.least_sure()
                    } else {
                        margins.least_possible().wrapping_sub(1)
                    },
                );
            }
        }
        None
    }

    fn has_arrived(&self) -> bool {
        match self.phase() {
            Phase::Seeking => self.is_goal(self.position()),
            Phase::Proving => false,
            Phase::Returning => self.state.at == self.state.start,
        }
    }

    fn decide(&mut self, budget: &mut Budget) -> Option<Action> {
        let (phase, has_arrived) = (self.phase(), self.has_arrived());
        let (state, mut parts) = self.parts();
        let limit = state.grid.slots().saturating_mul(MOST_MOVES_PER_CELL);
        match &mut state.job {
            _ if has_arrived && phase == Phase::Seeking => {
                (state.phase, state.job) = (Phase::Proving, Job::Idle)
            }
            _ if has_arrived => {
                let heading = core::mem::replace(&mut state.heading, state.start_heading);
                return Some(match Turn::between(heading, state.heading) {
                    Turn::Straight => Action::Done,
                    turn => Action::Look(turn),
                });
            }
            _ if state.moves / 2 > limit || (state.moves > limit && phase == Phase::Seeking) => {
                return Some(Action::Unreachable);
            }
            _ if state.moves > limit && phase != Phase::Returning => self.go_home(),
            &mut Job::Doubting(first, surety) => {
                state.doubt(first, surety, &mut parts, budget);
                // The next call begins with a look at any wall that was forgotten here.
                budget.spend(budget.0);
            }
            _ if phase == Phase::Proving && !state.has_marks => {
                self.state.has_marks = self.plan(Purpose::Proof, budget)
            }
            Job::Idle | Job::Planning(..) => state.begin_search(phase, &mut parts, budget),
            Job::Searching(search) => {
                let passages = evidence::Passages {
                    grid: state.grid,
                    evidence: parts.evidence,
                    least: state.margins.least_possible(),
                };
                while !budget.is_spent() {
                    budget.spend(WORK_PER_SEARCH_STEP);
                    if search.has_reached(&passages, parts.table, state.at) {
                        state.job = Job::Guiding;
                        break;
                    } else if !search.spread(&passages, parts.table, |_, _| {}) {
                        state.job = Job::Stopped;
                        break;
                    }
                }
            }
            Job::Guiding => match self.follow_labels() {
                Some(turn) => return Some(Action::Move(turn)),
                None => self.state.job = Job::Idle,
            },
            Job::Stopped => {
                let Some(&surety) = DOUBTS.get(usize::from(state.doubts)) else {
                    return Some(Action::Unreachable);
                };
                (state.doubts, state.job) =
                    (state.doubts.wrapping_add(1), Job::Doubting(0, surety));
            }
        }
        None
    }

    /// Moves one cell nearer to where the search began.
    fn follow_labels(&mut self) -> Option<Turn> {
        let (state, parts) = self.parts();
        let (here, passages) = (
            state.grid.index(state.at),
            state.passages(parts.evidence, state.margins.least_sure()),
        );
        let wanted = nearer(parts.table.field(2, here));
        let leads_on = |turn: &Turn| {
            passages
                .through(here, turn.apply(state.heading))
                .is_some_and(|next| parts.table.field(2, next) == wanted)
        };
        let turn = Turn::BY_EFFORT.into_iter().find(leads_on)?;
        let heading = turn.apply(state.heading);
        let wall = passages.wall(here, heading);
        parts.evidence.set_field(evidence::BITS, wall, DRIVEN);
        (state.at, state.heading) = (state.at.toward(heading)?, heading);
        (state.has_moved, state.looks, state.moves) = (true, 0, state.moves.saturating_add(1));
        Some(turn)
    }
}

impl State {
    fn begin_search(&mut self, phase: Phase, parts: &mut Parts<'_>, budget: &mut Budget) {
        let (grid, passages) = (
            self.grid,
            self.passages(parts.evidence, self.margins.least_possible()),
        );
        let columns = u32::from(grid.columns());
        let cell = |index: u32| {
            Some(Cell::new(
                index.checked_rem(columns)? as u16,
                index.checked_div(columns)? as u16,
            ))
        };
        let unsure = set_bits(parts.marks).filter(|&wall| {
            self.margins
                .belief(parts.evidence.field(evidence::BITS, wall))
                == Wall::Unknown
        });
        let beside = unsure.flat_map(|wall| {
            [
                wall / 2,
                passages.step(wall / 2, Direction::South.clockwise(wall as u8 & 1)),
            ]
        });
        let mut count = 0_u32;
        let targets = beside
            .take(if phase == Phase::Proving {
                usize::MAX
            } else {
                0
            })
            .chain(set_bits(parts.goals).filter(|_| phase == Phase::Seeking))
            .chain(Some(grid.index(self.start)).filter(|_| phase == Phase::Returning))
            .inspect(|_| count = count.wrapping_add(1));
        let search = Search::new(&passages, targets.filter_map(cell), parts.table);
        budget.spend(budget.0);
        match search {
            Ok(_) if count == 0 && phase == Phase::Proving => {
                (self.phase, self.job) = (Phase::Returning, Job::Idle)
            }
            Ok(search) => self.job = Job::Searching(search),
            Err(_) => self.job = Job::Stopped,
        }
    }

    /// Forgets the weak walls between the cells that the search reached and the rest.
    fn doubt(&mut self, first: u32, surety: u32, parts: &mut Parts<'_>, budget: &mut Budget) {
        let least = self.margins.least_possible();
        let doubted = least.saturating_sub(surety).saturating_sub(1).max(SOLID)..least;
        for wall in first..self.grid.slots().wrapping_mul(2) {
            if budget.is_spent() {
                self.job = Job::Doubting(wall, surety);
                return;
            }
            budget.spend(WORK_PER_DOUBT);
            let beyond = self
                .passages(&[], 0)
                .step(wall / 2, Direction::South.clockwise(wall as u8 & 1));
            let [here, there] = [wall / 2, beyond].map(|cell| parts.table.field(2, cell) == 0);
            if here != there && doubted.contains(&parts.evidence.field(evidence::BITS, wall)) {
                parts.evidence.set_field(evidence::BITS, wall, UNSEEN);
                self.has_marks = false;
            }
        }
        self.looks = 0;
        self.reopen_proof();
    }
}

/// The numbers of the bits that are set.
fn set_bits(words: &[u32]) -> impl Iterator<Item = u32> {
    words.iter().zip(0..u32::MAX / 32).flat_map(|(&word, nth)| {
        let rests = core::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests
            .take_while(|&rest| rest != 0)
            .map(move |rest| nth << 5 | rest.trailing_zeros())
    })
}
