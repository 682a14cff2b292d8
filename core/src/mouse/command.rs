//! The commands of a run, for either mouse.

use core::convert::Infallible;
use core::fmt;

use super::Turn;

/// One move of a run. `S` is what else the robot can do: the racer's [`Smooth`](super::race::Smooth)
/// moves. The explorer has none, so a `match` on its commands needs only two arms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Command<S = Infallible> {
    /// From the centre of a cell, straight ahead by this many cells.
    Forward(u16),
    /// A spin: a turn on the spot, in the centre of a cell. It is never [`Turn::Straight`].
    Turn(Turn),
    /// A turn at speed, or a diagonal.
    Smooth(S),
}

impl<S: fmt::Display> fmt::Display for Command<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Forward(cells) => write!(f, "straight {cells}"),
            Self::Turn(turn) => write!(f, "spin {turn}"),
            Self::Smooth(smooth) => smooth.fmt(f),
        }
    }
}
