//! How the explorer decides where to go.
//!
//! It heads for a goal as if no unknown wall stood. After that it keeps finding the best route
//! that unknown walls allow, and goes to see that route's nearest unknown wall, until a route that it knows
//! is as short.

use super::map::Map;
use super::state::{Explorer, Flags, Plan};
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::Layout;
use crate::mouse::passages::Passages;
use crate::mouse::{Action, Phase, Position, Turn, Wall};
use crate::search::{Search, descend, nearer};
use crate::{Cell, Direction};

impl<S: AsRef<[u32]> + AsMut<[u32]>> Explorer<S> {
    /// Decides what to do, and assumes from then on that the robot does it.
    pub fn next_action(&mut self) -> Action {
        loop {
            if let Some(action) = self.think() {
                return action;
            }
        }
    }

    /// [`next_action`](Self::next_action), with at most one flood a call, for a control loop that
    /// cannot wait. It gives the action within five calls.
    pub fn think(&mut self) -> Option<Action> {
        let is_resuming = matches!(self.plan, Plan::SurveyAndInspect | Plan::NavigateAndFollow);
        let mut action = self.carry_out_plan();
        if is_resuming && matches!(self.plan, Plan::Inspect | Plan::Follow) {
            action = self.carry_out_plan();
        }
        match action? {
            Action::Move(_) => self.flags.begin_action(true),
            Action::Look(_) => self.flags.begin_action(false),
            Action::Done | Action::Unreachable => self.flags.set(Flags::HAS_MOVED, false),
        }
        action
    }

    fn carry_out_plan(&mut self) -> Option<Action> {
        if self.phase == Phase::Seeking && self.map().is_goal(self.at) {
            (self.phase, self.plan) = (Phase::Proving, Plan::Survey);
        }
        let Self {
            start,
            at,
            phase,
            plan,
            optimistic_moves,
            target,
            target_side,
            ..
        } = *self;
        let (map, labels) = self.parts();
        match plan {
            Plan::Survey | Plan::SurveyAndInspect => {
                match flood(&map.optimistic, map.goals(), start, labels) {
                    Some(moves) => {
                        if moves != optimistic_moves {
                            self.flags.set(Flags::MAY_BE_PROVEN, true);
                        }
                        (self.optimistic_moves, self.plan) = (moves, Plan::Inspect);
                    }
                    None => return Some(Action::Unreachable),
                }
            }
            Plan::Inspect => {
                match nearest_unknown_wall(&map, labels, start, optimistic_moves, at) {
                    Some(wall) => {
                        (self.target, self.target_side) = wall;
                        self.plan = if self.flags.has(Flags::MAY_BE_PROVEN) {
                            Plan::Compare
                        } else {
                            Plan::Navigate
                        };
                    }
                    None => (self.phase, self.plan) = (Phase::Returning, Plan::Navigate),
                }
            }
            Plan::Compare => {
                if flood(&map.known, map.goals(), start, labels) == Some(optimistic_moves) {
                    self.phase = Phase::Returning;
                }
                self.plan = Plan::Navigate;
                self.flags.set(Flags::MAY_BE_PROVEN, false);
            }
            Plan::Navigate | Plan::NavigateAndFollow => {
                let moves = match phase {
                    Phase::Seeking => flood(&map.optimistic, map.goals(), at, labels),
                    Phase::Proving => {
                        flood(&map.optimistic, ends_of(target, target_side), at, labels)
                    }
                    _ => flood(&map.optimistic, [start; 2], at, labels),
                };
                match moves {
                    Some(_) => self.plan = Plan::Follow,
                    None => return Some(Action::Unreachable),
                }
            }
            Plan::Follow => return Some(self.follow()),
        }
        None
    }

    /// The shortest route from the start to a goal through walls known to be open, both ends
    /// included, if there is one yet. From [`Phase::Returning`] on, no route is shorter.
    ///
    /// It floods over the explorer's own scratch, so the next [`think`](Self::think) may have to
    /// repeat a flood.
    pub fn route(&mut self) -> Option<impl Iterator<Item = Position> + Clone> {
        self.plan = match self.plan {
            Plan::Inspect => Plan::SurveyAndInspect,
            Plan::Follow => Plan::NavigateAndFollow,
            plan => plan,
        };
        let Self { grid, start, .. } = *self;
        let (map, labels) = self.parts();
        let moves = flood(&map.known, map.goals(), start, labels)?;
        let labels = &*labels;
        let cells =
            core::iter::successors(Some(start), move |&cell| descend(&map.known, labels, cell));
        Some(
            cells
                .take((moves as usize).saturating_add(1))
                .map(move |cell| Position::from_cell(cell, grid)),
        )
    }

    /// Drops only as much of the plan as a changed wall can have spoilt.
    pub(super) fn reconsider(
        &mut self,
        cell: Cell,
        direction: Direction,
        before: Wall,
        after: Wall,
    ) {
        let ends = ends_of(cell, direction);
        let map = self.map();
        let leads_nowhere =
            |&end: &Cell| map.known.degree(end) < 2 && end != self.start && !map.is_goal(end);
        if after == Wall::Open && !ends.iter().any(leads_nowhere) {
            self.flags.set(Flags::MAY_BE_PROVEN, true);
        }
        match (self.phase, before, after) {
            (Phase::Proving, Wall::Unknown, Wall::Open) => {
                let is_target_seen =
                    self.map().wall(self.target, self.target_side) != Wall::Unknown;
                if is_target_seen || self.flags.has(Flags::MAY_BE_PROVEN) {
                    self.replan();
                }
            }
            (_, Wall::Unknown, Wall::Open) => {}
            // A new wall cannot touch a proven route, nor make another one shorter.
            (Phase::Returning, Wall::Unknown, _) => self.replan(),
            (Phase::Returning, ..) => {
                (self.phase, self.plan) = (Phase::Proving, Plan::Survey);
                self.flags.set(Flags::MAY_BE_PROVEN, true);
            }
            _ => self.replan(),
        }
    }

    /// Starts the reasoning afresh.
    pub(super) fn replan(&mut self) {
        self.plan = if self.phase == Phase::Proving {
            Plan::Survey
        } else {
            Plan::Navigate
        };
    }

    /// Takes one step down the labels, by the quickest turn.
    fn follow(&mut self) -> Action {
        let Self {
            grid,
            at,
            heading,
            phase,
            ..
        } = *self;
        let beside_target = ends_of(self.target, self.target_side);
        let (map, labels) = self.parts();
        let label = |cell| labels.field(2, grid.index(cell));
        let leads_on = |next: &Cell| match phase {
            Phase::Proving if beside_target.contains(&at) => beside_target.contains(next),
            _ => label(*next) == nearer(label(at)),
        };
        let is_way = |turn: &Turn| {
            map.optimistic
                .through(at, turn.apply(heading))
                .filter(leads_on)
                .is_some()
        };
        let Some(turn) = Turn::BY_EFFORT.into_iter().find(is_way) else {
            return self.face_as_at_start();
        };
        let next = map.known.through(at, turn.apply(heading));
        (self.at, self.heading) = (next.unwrap_or(at), turn.apply(heading));
        if next.is_some() {
            Action::Move(turn)
        } else {
            Action::Look(turn)
        }
    }

    fn face_as_at_start(&mut self) -> Action {
        let heading = core::mem::replace(&mut self.heading, self.start_heading);
        match Turn::between(heading, self.start_heading) {
            Turn::Straight => Action::Done,
            turn => Action::Look(turn),
        }
    }
}

/// The cells on either side of a wall.
fn ends_of(cell: Cell, direction: Direction) -> [Cell; 2] {
    [cell, cell.toward(direction).unwrap_or(cell)]
}

/// Floods from `sources` as far as `target`, and gives its distance.
fn flood(
    maze: &Passages<'_>,
    sources: impl IntoIterator<Item = Cell>,
    target: Cell,
    labels: &mut [u32],
) -> Option<u32> {
    Search::new(maze, sources, labels)
        .ok()?
        .run_to(maze, labels, maze.index(target))
}

/// Of the unknown walls on the labelled route from `start`, the nearest to `robot`.
fn nearest_unknown_wall(
    map: &Map<'_>,
    labels: &[u32],
    start: Cell,
    moves: u32,
    robot: Cell,
) -> Option<(Cell, Direction)> {
    let (mut cell, mut nearest, mut least) = (start, None, u32::MAX);
    for _ in 0..moves {
        if let Some(next) = descend(&map.known, labels, cell) {
            cell = next;
            continue;
        }
        let next = descend(&map.optimistic, labels, cell)?;
        let distance = map.known.grid.moves_apart(cell, robot);
        if distance < least {
            (nearest, least) = (Some((cell, next)), distance);
        }
        cell = next;
    }
    let (cell, next) = nearest?;
    Some((cell, cell.direction_to(next)?))
}
