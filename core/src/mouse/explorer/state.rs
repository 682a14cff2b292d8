//! The explorer, and what it knows.

use super::map::{self, Map, MapMut};
use crate::bits::Words;
use crate::error::{claim, require};
use crate::mouse::wall::each_wall;
use crate::mouse::{Phase, Position, Wall};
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

/// Explores a square maze from what a robot senses. See the [module](crate::mouse) for its loop.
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

/// The next thing to work out. Each takes at most one flood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) enum Plan {
    /// Flood from the goals to the start, with unknown walls open.
    Survey,
    /// Walk that route, for the unknown wall nearest to the robot.
    Inspect,
    /// Flood again with unknown walls closed, for a route that is as short.
    Compare,
    /// Flood from the destination to the robot.
    Navigate,
    /// Follow the labels of that flood.
    Follow,
    /// `Survey` and `Inspect` in one call, because `route` overwrote the labels between them.
    SurveyAndInspect,
    /// `Navigate` and `Follow` in one call, for the same reason.
    NavigateAndFollow,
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

    /// The map, and the scratch after it.
    pub(super) fn parts(&mut self) -> (Map<'_>, &mut [u32]) {
        let (words, scratch) = self
            .buffer
            .as_mut()
            .cut(map::words(self.grid.sizes().shape, self.goal_count));
        (Map::new(self.grid, self.goal_count, words), scratch)
    }
}
