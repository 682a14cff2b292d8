//! What a robot tells its mouse, and what it is told.

use super::Turn;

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

impl Reading {
    /// Each side, and whether it has a wall.
    pub(super) fn sides(self) -> [(Turn, bool); 3] {
        [
            (Turn::Left, self.left),
            (Turn::Straight, self.front),
            (Turn::Right, self.right),
        ]
    }
}

/// What the robot should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Action {
    /// Turn, then drive one cell. The wall on the way has been sensed as open.
    Move(Turn),
    /// Turn without driving, to see a wall or to line up at the start.
    Look(Turn),
    /// The route is proven best, and the robot is back at the start, facing as it began.
    Done,
    /// The walls that were sensed leave no way from the start to a goal, or from the robot.
    /// A racer that is [lost](Phase::Lost) gives this too.
    Unreachable,
}

/// How far the exploration has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Phase {
    /// No goal has been reached yet.
    Seeking,
    /// Unknown walls might still hide a better route.
    Proving,
    /// The route is proven, and the robot is going back to the start.
    Returning,
    /// A racer's readings have stopped fitting its map. Carry the robot to the start.
    Lost,
}
