//! The one error type.

use core::fmt;

use crate::{Algorithm, Cell, MAX_CELLS};

/// Why a call was refused.
///
/// ```
/// # use hedgerow_core::*;
/// let refusal = Maze::new(Square::of::<16, 16>(), [0; 10]).err();
/// assert_eq!(refusal, Some(Error::BufferTooSmall { needed: 64, given: 10 }));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A buffer is too short. Both lengths count the buffer's own elements.
    BufferTooSmall {
        /// The shortest length that works.
        needed: usize,
        /// The length that was passed.
        given: usize,
    },
    /// A grid has no cells.
    Empty,
    /// A grid is past [`MAX_CELLS`], or past the longest side that its constructor allows.
    TooLarge,
    /// This cell cannot be joined to the rest of the grid.
    Disconnected(Cell),
    /// This cell is not part of the grid.
    Outside(Cell),
    /// This cell is within the map, but is no place to stand. From [`Maze::set_open`](crate::Maze::set_open):
    /// it would have a tunnel under it, and not be a straight corridor across that.
    Blocked(Cell),
    /// These cells share no wall.
    NotAdjacent(Cell, Cell),
    /// This algorithm carves only flat square grids with no mask.
    Unsupported(Algorithm),
    /// Stored bytes are cut short, inconsistent, or not in the format at all.
    Damaged,
    /// Stored bytes are in this later version of their format.
    UnknownVersion(u8),
    /// A job's map or scratch was changed between two of its steps. A
    /// [`Stepper`](crate::steps::Stepper) holds them, so that they cannot be.
    Disturbed,
    /// A breadth-first search met a move that works in only one direction.
    OneWay,
    /// The queue of [`cheapest_path`](crate::terrain::cheapest_path), or the table of a
    /// [`JumpMap`](crate::terrain::JumpMap)'s search, is full.
    QueueFull {
        /// A length to try next: the scratch's, with at least twice the queue.
        suggested: usize,
    },
    /// A total cost is too large for the number that holds it.
    CostOverflow,
    /// The move from one cell to the other costs nothing, or less than it lowers the map's
    /// [estimate](crate::Graph::estimate). If they are the same, it is a goal whose
    /// estimate is not 0.
    BadCost(Cell, Cell),
    /// The grid has no space for that many rooms.
    TooManyRooms {
        /// The most that fit.
        most: u16,
    },
    /// A passage of that width cannot be dug. It is 0, or does not fit inside the map's border.
    BadWidth {
        /// The widest that fits. It is 0 on a map that is under 3 tiles either way.
        most: u8,
    },
    /// No maze that follows contest rules was found. A side is under
    /// [`MIN_CONTEST_SIDE`](crate::mouse::MIN_CONTEST_SIDE), or the generator is not random.
    NoContestMaze,
    /// A [robot](crate::mouse::race::Robot)'s cell size, base speed or time for a turn is 0.
    BadRobot,
    /// The grid cannot have this [layout](crate::layout), or a maze that must be flat is not.
    BadLayout,
}

impl Error {
    /// Why stored bytes were refused, given what follows their magic number, if they have one.
    pub(crate) fn unreadable(after_magic: Option<&[u8]>, latest_version: u8) -> Self {
        match after_magic {
            // Flash that was never written reads as 255.
            Some(&[version, ..]) if version > latest_version && version != u8::MAX => {
                Self::UnknownVersion(version)
            }
            _ => Self::Damaged,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BufferTooSmall { needed, given } => {
                write!(f, "a buffer of length {given} needs length {needed}")
            }
            Self::Empty => f.write_str("a grid needs at least one cell"),
            Self::TooLarge => write!(
                f,
                "a side is too long, or the grid is past {MAX_CELLS} cells"
            ),
            Self::Disconnected(cell) => {
                write!(f, "cell {cell} is cut off from the rest of the grid")
            }
            Self::Outside(cell) => write!(f, "cell {cell} is outside the grid"),
            Self::Blocked(cell) => write!(f, "cell {cell} is blocked"),
            Self::NotAdjacent(a, b) => write!(f, "cells {a} and {b} share no wall"),
            Self::Unsupported(algorithm) => {
                write!(f, "{algorithm} carves only flat square grids with no mask")
            }
            Self::Disturbed => f.write_str("the maze or scratch was changed between two steps"),
            Self::OneWay => f.write_str("this search needs every move to work in both directions"),
            Self::QueueFull { suggested } => {
                write!(f, "the queue is full; try a buffer of length {suggested}")
            }
            Self::CostOverflow => f.write_str("a total cost is too large to hold"),
            Self::BadCost(from, to) => write!(
                f,
                "the move from {from} to {to} costs nothing, or less than the estimate says"
            ),
            Self::TooManyRooms { most } => {
                write!(f, "there is space for no more than {most} rooms")
            }
            Self::BadWidth { most: 0 } => f.write_str("the map needs at least 3 tiles each way"),
            Self::BadWidth { most } => write!(f, "a passage here must be 1 to {most} tiles wide"),
            Self::NoContestMaze => f.write_str("no maze that follows contest rules fits this grid"),
            Self::BadRobot => {
                f.write_str("a robot's cell size, base speed and turn times must be more than 0")
            }
            Self::BadLayout => f.write_str("this grid and layout do not go together"),
            Self::Damaged => f.write_str("the data is cut short, damaged or in another format"),
            Self::UnknownVersion(version) => {
                write!(
                    f,
                    "format version {version} needs a later release of Hedgerow"
                )
            }
        }
    }
}

impl core::error::Error for Error {}

/// Checks that `buffer` has at least `needed` elements.
pub(crate) const fn require<T>(buffer: &[T], needed: usize) -> Result<(), Error> {
    if buffer.len() < needed {
        return Err(Error::BufferTooSmall {
            needed,
            given: buffer.len(),
        });
    }
    Ok(())
}

/// Zeroes the first `needed` elements of `buffer`, which may hold anything.
pub(crate) fn claim<T: Default + Copy>(buffer: &mut [T], needed: usize) -> Result<(), Error> {
    require(buffer, needed)?;
    buffer
        .get_mut(..needed)
        .unwrap_or_default()
        .fill(T::default());
    Ok(())
}
