//! The explorer, and what a robot tells it.

use super::map::{self, Map, MapMut, each_wall};
use super::planning::Plan;
use super::{Position, Turn, Wall};
use crate::bits::Words;
use crate::error::{claim, require};
use crate::sizes::larger;
use crate::{Cell, Direction, Error, Sizes, Square};

impl Sizes {
    /// Words for an [`Explorer`]'s map and scratch together.
    ///
    /// Goals and the search's queue share `columns + rows + 9` of them, a word each. With more
    /// than four goals, add a word for each, or replanning may slow down.
    pub const fn explorer_words(self) -> usize {
        least_words(self, 0)
            .wrapping_add(self.shape.columns as usize + self.shape.rows as usize + 9)
    }
}

const fn least_words(sizes: Sizes, goals: u16) -> usize {
    map::words(sizes.shape, goals)
        .wrapping_add(Sizes::new(sizes.shape.columns, sizes.shape.rows).min_search_words())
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
    /// Turn without driving, to see a wall or to line up at the start.
    Look(Turn),
    /// The route is proven shortest, and the robot is back at the start, facing as it began.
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

/// Explores a square maze from what a robot senses. See the [module](super) for its loop.
///
/// The storage `S` may be an array or a borrowed slice. The map takes a later reading over an
/// earlier one, so a wrong reading does no lasting harm once the wall is seen again. Its methods
/// may be called in any order.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Explorer<S> {
    pub(super) buffer: S,
    pub(super) grid: Square,
    pub(super) start: Cell,
    pub(super) start_heading: Direction,
    pub(super) goal_count: u16,
    pub(super) phase: Phase,
    pub(super) at: Cell,
    pub(super) heading: Direction,
    pub(super) plan: Plan,
    /// While proving, the length of the best route that unknown walls allow.
    pub(super) optimistic_moves: u32,
    /// The unknown wall on that route which the robot is going to look at.
    pub(super) target: Cell,
    pub(super) target_side: Direction,
    pub(super) flags: Flags,
}

/// Three facts in one byte, which is all that the explorer's 384 have left.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Flags(u8);

impl Flags {
    /// A known route may have become as short as the optimistic one since they were compared.
    pub(super) const MAY_BE_PROVEN: Self = Self(1);
    /// The last action was a move, and it has not been taken back.
    pub(super) const HAS_MOVED: Self = Self(2);
    /// The robot still faces the wall that it hit.
    pub(super) const HAS_BUMPED: Self = Self(4);

    pub(super) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub(super) fn set(&mut self, flag: Self, is_set: bool) {
        self.0 = if is_set {
            self.0 | flag.0
        } else {
            self.0 & !flag.0
        };
    }

    /// Notes a new action or a restart, which puts any bump in the past.
    pub(super) fn begin_action(&mut self, is_move: bool) {
        self.set(Self::HAS_MOVED, is_move);
        self.set(Self::HAS_BUMPED, false);
    }
}

impl<S: AsRef<[u32]>> Explorer<S> {
    /// The grid.
    pub fn grid(&self) -> Square {
        self.grid
    }

    /// Where the robot starts.
    pub fn start(&self) -> Position {
        Position::from_cell(self.start, self.grid)
    }

    /// The goals.
    pub fn goals(&self) -> impl Iterator<Item = Position> + Clone {
        self.map()
            .goals()
            .map(|goal| Position::from_cell(goal, self.grid))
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
        Map::new(self.grid, self.goal_count, self.buffer.as_ref())
    }
}

impl<S: AsRef<[u32]> + AsMut<[u32]>> Explorer<S> {
    /// An explorer that knows only the outer wall. `buffer` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::explorer_words`] or if the goals do not fit,
    /// [`Error::Outside`], or [`Error::TooLarge`] past 65,535 goals.
    pub fn new(
        grid: Square,
        start: Position,
        heading: Direction,
        goals: impl IntoIterator<Item = Position>,
        mut buffer: S,
    ) -> Result<Self, Error> {
        let start = start.checked_cell(grid)?;
        let mut map = MapMut(grid, buffer.as_mut());
        let mut goal_count = 0_u16;
        for goal in goals {
            map.set_goal(goal_count, goal.checked_cell(grid)?);
            goal_count = goal_count.checked_add(1).ok_or(Error::TooLarge)?;
        }
        let sizes = grid.sizes();
        require(
            map.1,
            larger(sizes.explorer_words(), least_words(sizes, goal_count)),
        )?;
        claim(map.1, map::words(sizes.shape, 0))?;
        each_wall(grid).for_each(|(cell, direction)| map.set_wall(cell, direction, Wall::Unknown));
        Ok(Self {
            buffer,
            grid,
            start,
            start_heading: heading,
            phase: Phase::Seeking,
            at: start,
            heading,
            goal_count,
            optimistic_moves: 0,
            target: start,
            target_side: heading,
            flags: Flags::MAY_BE_PROVEN,
            plan: Plan::Navigate,
        })
    }

    /// Records the three walls that the robot sees where it stands.
    ///
    /// After a [`bump`](Self::bump), the wall ahead stays closed whatever the sensor says.
    pub fn sense(&mut self, reading: Reading) {
        let Reading { left, front, right } = reading;
        let front = front || self.flags.has(Flags::HAS_BUMPED);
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
    ///
    /// It does nothing if the last action was not a move, or has been taken back already.
    pub fn bump(&mut self) {
        let behind = self.at.toward(self.heading.opposite());
        if let Some(behind) = behind.filter(|_| self.flags.has(Flags::HAS_MOVED)) {
            self.flags.set(Flags::HAS_MOVED, false);
            self.flags.set(Flags::HAS_BUMPED, true);
            self.at = behind;
            self.record(behind, self.heading, Wall::Closed);
            self.replan();
        }
    }

    /// Resumes from the start with the map, after a crash or a reset.
    pub fn restart(&mut self) {
        (self.at, self.heading) = (self.start, self.start_heading);
        self.flags.begin_action(false);
        self.replan();
    }

    fn record(&mut self, cell: Cell, direction: Direction, wall: Wall) {
        let before = self.map().wall(cell, direction);
        MapMut(self.grid, self.buffer.as_mut()).set_wall(cell, direction, wall);
        let after = self.map().wall(cell, direction);
        if before != after {
            self.reconsider(cell, direction, before, after);
        }
    }

    /// The map, and the scratch after it.
    pub(super) fn parts(&mut self) -> (Map<'_>, &mut [u32]) {
        let (words, scratch) = self
            .buffer
            .as_mut()
            .cut(map::words(self.grid.sizes().shape, self.goal_count));
        (Map::new(self.grid, self.goal_count, words), scratch)
    }
}
