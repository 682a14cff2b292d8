//! The moves that a racer adds to straights and spins.

use core::fmt;

use crate::Direction;
use crate::mouse::{self, Turn};

/// The way that a smooth turn goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Anticlockwise.
    Left,
    /// Clockwise.
    Right,
}

impl From<Side> for Turn {
    fn from(side: Side) -> Self {
        if side == Side::Left {
            Self::Left
        } else {
            Self::Right
        }
    }
}

impl Side {
    pub(super) fn of(self, heading: Direction) -> Direction {
        Turn::from(self).apply(heading)
    }

    pub(super) fn other(self) -> Self {
        if self == Self::Left {
            Self::Right
        } else {
            Self::Left
        }
    }
}

/// One move of a [`Run`](super::Run). It begins and ends at the robot's base speed. Only a cautious run
/// turns on the spot, a quarter at a time.
pub type Command = mouse::Command<Smooth>;

/// The explorer's commands are the racer's too, so one function can drive both.
impl From<mouse::Command> for Command {
    fn from(command: mouse::Command) -> Self {
        match command {
            mouse::Command::Forward(cells) => Self::Forward(cells),
            mouse::Command::Turn(turn) => Self::Turn(turn),
        }
    }
}

/// A turn at speed, or a diagonal.
///
/// Between moves, the robot is in the centre of a cell and faces along a row or column, or it is
/// in a *gap*, the middle of an open side, and faces along a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Smooth {
    /// From a gap, ahead by this many gaps.
    Diagonal(u16),
    /// From a centre, through the next cell to the gap in its side.
    In45(Side),
    /// From a centre, through the next cell to the centre beside that.
    Turn90(Side),
    /// From a centre, round a post to the gap that leads back.
    In135(Side),
    /// From a centre, round a post to the centre beside this one.
    Turn180(Side),
    /// From a gap, through the next gap to the centre beyond it.
    Out45(Side),
    /// From a gap, round a post to the gap on its other side.
    V90(Side),
    /// From a gap, round a post to the centre that lies back beyond it.
    Out135(Side),
}

impl fmt::Display for Smooth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, side) = match *self {
            Self::Diagonal(steps) => return write!(f, "diagonal {steps}"),
            Self::In45(side) => ("in45", side),
            Self::Turn90(side) => ("turn90", side),
            Self::In135(side) => ("in135", side),
            Self::Turn180(side) => ("turn180", side),
            Self::Out45(side) => ("out45", side),
            Self::V90(side) => ("v90", side),
            Self::Out135(side) => ("out135", side),
        };
        write!(f, "{name} {}", Turn::from(side))
    }
}
