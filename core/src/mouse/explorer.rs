//! Exploring by flood fill until the best route is proven.

use super::map::{self, Map, MapMut, Passages, each_wall};
use super::{Position, Turn, Wall};
use crate::bits::{Bits, Words};
use crate::error::claim;
use crate::graph::Bounds;
use crate::grid::Layout;
use crate::search::{descend, nearer};
use crate::{Cell, Direction, Error, Search, Sizes, Square, min_search_words};

impl Sizes {
    /// Words for an [`Explorer`]'s map and scratch together.
    pub const fn explorer_words(self) -> usize {
        let queue = (self.columns as usize + self.rows as usize) * 3 / 4;
        map::words(self)
            .wrapping_add(min_search_words(self.columns, self.rows))
            .wrapping_add(queue)
    }
}

/// What the robot's sensors see from the middle of a cell: `true` for a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Reading {
    /// On its left.
    pub left: bool,
    /// Ahead.
    pub front: bool,
    /// On its right.
    pub right: bool,
}

/// What the robot should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Action {
    /// Turn, then drive one cell. The wall on the way has been sensed as open.
    Move(Turn),
    /// Turn without driving, to face a wall that has not been sensed.
    Look(Turn),
    /// The route is proven shortest, and the robot is back at the start.
    Done,
    /// The walls that were sensed leave no way from the start to a goal, or from the robot.
    Unreachable,
}

/// How far the exploration has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Phase {
    /// No goal has been reached yet.
    Seeking,
    /// Unknown walls might still hide a shorter route.
    Proving,
    /// The route is proven, and the robot is going back to the start.
    Returning,
}

/// The next thing to work out. Each takes at most one flood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
enum Plan {
    /// Flood from the goals to the start, with unknown walls open.
    Survey,
    /// Walk that route of so many moves, for the unknown wall nearest to the robot.
    Inspect(u32),
    /// Flood again with unknown walls closed, for a route that is as short.
    Compare(u32),
    /// Flood from the destination to the robot.
    Navigate,
    /// Follow the labels of that flood.
    Follow,
}

/// Explores a square maze from what a robot senses. See the [module](super) for its loop.
///
/// The storage `S` may be an array or a borrowed slice. The map takes a later reading over an
/// earlier one, so a wrong reading does no lasting harm once the wall is seen again.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Explorer<S> {
    pub(super) buffer: S,
    pub(super) grid: Square,
    pub(super) start: Cell,
    pub(super) start_heading: Direction,
    pub(super) phase: Phase,
    at: Cell,
    heading: Direction,
    /// While proving, a wall that must be sensed.
    doubt: (Cell, Direction),
    plan: Plan,
}

impl<S: AsRef<[u32]>> Explorer<S> {
    /// The grid.
    pub fn grid(&self) -> Square {
        self.grid
    }

    /// Where the robot is, once it has done the last action.
    pub fn position(&self) -> Position {
        Position::from_cell(self.at, self.grid)
    }

    /// Which way the robot faces, once it has done the last action.
    pub fn heading(&self) -> Direction {
        self.heading
    }

    /// How far the exploration has got. A correction can take it back to [`Phase::Proving`].
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// What the map says of a wall. The outer wall is closed, as is all beyond it.
    pub fn wall(&self, position: Position, direction: Direction) -> Wall {
        self.map().wall(position.to_cell(self.grid), direction)
    }

    /// Whether `position` is one of the goals.
    pub fn is_goal(&self, position: Position) -> bool {
        self.map().is_goal(position.to_cell(self.grid))
    }

    pub(super) fn map(&self) -> Map<'_> {
        Map::new(self.grid, self.buffer.as_ref())
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Explorer<S> {
    /// An explorer that knows only the outer wall. `buffer` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::explorer_words`], or [`Error::Outside`].
    pub fn new(
        grid: Square,
        start: Position,
        heading: Direction,
        goals: impl IntoIterator<Item = Position>,
        mut buffer: S,
    ) -> Result<Self, Error> {
        let inside = |place: Position| {
            grid.check(Cell::new(place.x, place.y))
                .map(|_| place.to_cell(grid))
        };
        let start = inside(start)?;
        claim(buffer.as_mut(), grid.sizes().explorer_words())?;
        let mut map = MapMut(grid, buffer.as_mut());
        for goal in goals {
            map.set_goal(inside(goal)?);
        }
        each_wall(grid).for_each(|(cell, direction)| map.set_wall(cell, direction, Wall::Unknown));
        Ok(Self {
            buffer,
            grid,
            start,
            start_heading: heading,
            phase: Phase::Seeking,
            at: start,
            heading,
            doubt: (start, heading),
            plan: Plan::Navigate,
        })
    }

    /// Records the three walls that the robot sees where it stands.
    pub fn sense(&mut self, reading: Reading) {
        let Reading { left, front, right } = reading;
        for (turn, is_wall) in [
            (Turn::Left, left),
            (Turn::Straight, front),
            (Turn::Right, right),
        ] {
            self.record(
                self.at,
                turn.apply(self.heading),
                if is_wall { Wall::Closed } else { Wall::Open },
            );
        }
    }

    /// Records any one wall, for a robot with other sensors. [`Wall::Unknown`] forgets it. The
    /// outer wall cannot be changed.
    pub fn set_wall(&mut self, position: Position, direction: Direction, wall: Wall) {
        self.record(position.to_cell(self.grid), direction, wall);
    }

    /// Forgets every closed inner wall. Call it after [`Action::Unreachable`] in a maze that is
    /// known to have a route: some reading was wrong, and the explorer will look again.
    pub fn doubt_walls(&mut self) {
        for (cell, direction) in each_wall(self.grid) {
            if self.map().wall(cell, direction) == Wall::Closed {
                self.record(cell, direction, Wall::Unknown);
            }
        }
    }

    /// Takes back the last [`Action::Move`], because the robot made its turn and then hit a wall.
    pub fn bump(&mut self) {
        if let Some(behind) = self.map().known.through(self.at, self.heading.opposite()) {
            self.at = behind;
            self.record(behind, self.heading, Wall::Closed);
        }
    }

    /// Resumes from the start with the map, after a crash or a reset.
    pub fn restart(&mut self) {
        (self.at, self.heading) = (self.start, self.start_heading);
        self.replan();
    }

    /// Decides what to do, and assumes from then on that the robot does it.
    pub fn next_action(&mut self) -> Action {
        loop {
            if let Some(action) = self.think() {
                return action;
            }
        }
    }

    /// [`next_action`](Self::next_action), with at most one flood a call, for a control loop that
    /// cannot wait. It gives the action within four calls; most take one.
    pub fn think(&mut self) -> Option<Action> {
        if self.phase == Phase::Seeking && self.map().is_goal(self.at) {
            self.phase = Phase::Proving;
            self.replan();
        }
        let (words, labels) = self.buffer.as_mut().cut(map::words(self.grid.sizes()));
        let map = Map::new(self.grid, words);
        match self.plan {
            Plan::Survey => {
                let Some(moves) = flood(&map.hoped, map.goals(), self.start, labels) else {
                    return Some(Action::Unreachable);
                };
                self.plan = Plan::Inspect(moves);
            }
            Plan::Inspect(moves) => {
                (self.phase, self.plan) =
                    match nearest_doubt(&map, labels, self.start, moves, self.at) {
                        Some(doubt) => {
                            self.doubt = doubt;
                            (Phase::Proving, Plan::Compare(moves))
                        }
                        None => (Phase::Returning, Plan::Navigate),
                    };
            }
            Plan::Compare(moves) => {
                if flood(&map.known, map.goals(), self.start, labels) == Some(moves) {
                    self.phase = Phase::Returning;
                }
                self.plan = Plan::Navigate;
            }
            Plan::Navigate => {
                let (cell, direction) = self.doubt;
                let moves = match self.phase {
                    Phase::Seeking => flood(&map.hoped, map.goals(), self.at, labels),
                    Phase::Proving => {
                        let both_sides = [cell, cell.toward(direction).unwrap_or(cell)];
                        flood(&map.hoped, both_sides, self.at, labels)
                    }
                    Phase::Returning => flood(&map.hoped, [self.start], self.at, labels),
                };
                if moves.is_none() {
                    return Some(Action::Unreachable);
                }
                self.plan = Plan::Follow;
                return self.follow();
            }
            Plan::Follow => return self.follow(),
        }
        None
    }

    /// The shortest route from the start to a goal through walls known to be open, both ends
    /// included, if there is one yet. From [`Phase::Returning`] on, no route is shorter.
    pub fn route(&mut self) -> Option<impl Iterator<Item = Position> + Clone> {
        if self.plan == Plan::Follow {
            self.plan = Plan::Navigate;
        } else if matches!(self.plan, Plan::Inspect(_)) {
            self.plan = Plan::Survey;
        }
        let grid = self.grid;
        let (words, labels) = self.buffer.as_mut().cut(map::words(grid.sizes()));
        let map = Map::new(grid, words);
        let moves = flood(&map.known, map.goals(), self.start, labels)?;
        let labels = &*labels;
        let cells = core::iter::successors(Some(self.start), move |&cell| {
            descend(&map.known, labels, cell)
        });
        Some(
            cells
                .take((moves as usize).saturating_add(1))
                .map(move |cell| Position::from_cell(cell, grid)),
        )
    }

    /// Takes one step down the labels, by the quickest turn.
    fn follow(&mut self) -> Option<Action> {
        let (map, at) = (self.map(), self.at);
        let labels = self
            .buffer
            .as_ref()
            .get(map::words(self.grid.sizes())..)
            .unwrap_or_default();
        let label = |cell| labels.field(2, self.grid.index(cell));
        let (cell, direction) = self.doubt;
        let doubted = [cell, cell.toward(direction).unwrap_or(cell)];
        let leads_on = |next| match self.phase {
            Phase::Proving if doubted.contains(&at) => doubted.contains(&next),
            _ => label(next) == nearer(label(at)),
        };
        let way = Turn::BY_EFFORT.into_iter().find_map(|turn| {
            let next = map.hoped.through(at, turn.apply(self.heading))?;
            leads_on(next).then_some((turn, next))
        });
        let Some((turn, next)) = way else {
            return Some(Action::Done);
        };
        let is_known = map.wall(at, turn.apply(self.heading)) == Wall::Open;
        self.heading = turn.apply(self.heading);
        if !is_known {
            return Some(Action::Look(turn));
        }
        self.at = next;
        Some(Action::Move(turn))
    }

    fn record(&mut self, cell: Cell, direction: Direction, wall: Wall) {
        let before = self.map().wall(cell, direction);
        MapMut(self.grid, self.buffer.as_mut()).set_wall(cell, direction, wall);
        let after = self.map().wall(cell, direction);
        let was_hoped_for = (before, after) == (Wall::Unknown, Wall::Open);
        if before == after || (was_hoped_for && self.phase != Phase::Proving) {
            return;
        }
        if self.phase == Phase::Returning {
            // A new wall cannot touch a proven route, nor make another one shorter.
            if before == Wall::Unknown {
                self.plan = if self.plan == Plan::Follow {
                    Plan::Navigate
                } else {
                    self.plan
                };
                return;
            }
            self.phase = Phase::Proving;
        }
        self.replan();
    }

    pub(super) fn replan(&mut self) {
        self.plan = if self.phase == Phase::Proving {
            Plan::Survey
        } else {
            Plan::Navigate
        };
    }
}

/// Floods from `sources` until `target` has its label, and gives its distance.
fn flood(
    maze: &Passages<'_>,
    sources: impl IntoIterator<Item = Cell>,
    target: Cell,
    labels: &mut [u32],
) -> Option<u32> {
    Search::new(maze, sources, labels)
        .ok()?
        .run_to(maze, labels, target)
}

/// Of the unknown walls on the labelled route from `start`, the nearest to `robot`.
fn nearest_doubt(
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
        let next = descend(&map.hoped, labels, cell)?;
        let distance = map.known.grid.moves_apart(cell, robot);
        if distance < least {
            let direction = Direction::ALL
                .into_iter()
                .find(|&way| cell.toward(way) == Some(next))?;
            (nearest, least) = (Some((cell, direction)), distance);
        }
        cell = next;
    }
    nearest
}
