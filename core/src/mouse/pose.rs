//! Where a robot is, and how it turns.

use core::fmt;

use crate::graph::Bounds;
use crate::{Cell, Direction, Error, Graph, Square};

/// A cell in contest coordinates: from 0,0 at the bottom left, with north at `y + 1`.
///
/// ```
/// # use hedgerow_core::*;
/// let corner = mouse::Position::new(0, 0);
/// assert_eq!(corner.to_cell(Square::of::<16, 16>()), Cell::new(0, 15));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Position {
    /// Cells from the west wall.
    pub x: u16,
    /// Cells from the south wall.
    pub y: u16,
}

impl Position {
    /// The position `x`, `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The same place as a [`Cell`], which counts from the top. Outside the grid stays outside.
    pub fn to_cell(self, grid: Square) -> Cell {
        Cell::new(self.x, flip(self.y, grid))
    }

    pub(super) fn checked_cell(self, grid: Square) -> Result<Cell, Error> {
        grid.check(Cell::new(self.x, self.y))
            .map(|_| self.to_cell(grid))
    }

    /// The position of a [`Cell`].
    pub fn from_cell(cell: Cell, grid: Square) -> Self {
        Self::new(cell.x(), flip(cell.y(), grid))
    }
}

fn flip(y: u16, grid: Square) -> u16 {
    grid.rows().wrapping_sub(1).checked_sub(y).unwrap_or(y)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

/// A contest's goal: the one, two or four cells at the centre.
pub fn center_goals(grid: Square) -> impl Iterator<Item = Position> + Clone {
    let middle = |length: u16| length.saturating_sub(1) / 2..length / 2 + 1;
    middle(grid.rows()).flat_map(move |y| middle(grid.columns()).map(move |x| Position::new(x, y)))
}

/// A turn on the spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Turn {
    /// No turn.
    Straight,
    /// A quarter turn clockwise.
    Right,
    /// A half turn.
    Around,
    /// A quarter turn anticlockwise.
    Left,
}

impl Turn {
    /// Every turn, the quickest first.
    pub(super) const BY_EFFORT: [Self; 4] = [Self::Straight, Self::Right, Self::Left, Self::Around];

    /// The turn from one heading to another.
    pub(super) fn between(from: Direction, to: Direction) -> Self {
        [Self::Straight, Self::Right, Self::Around, Self::Left]
            [(to as usize).wrapping_sub(from as usize) % 4]
    }

    /// The quarter turns that make it up.
    pub(super) fn quarters(self) -> impl Iterator<Item = Self> + Clone {
        let (quarter, count) = match self {
            Self::Straight => (self, 0),
            Self::Around => (Self::Right, 2),
            _ => (self, 1),
        };
        core::iter::repeat_n(quarter, count)
    }

    /// The heading after this turn.
    pub const fn apply(self, heading: Direction) -> Direction {
        heading.clockwise(self as u8)
    }
}

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["straight", "right", "around", "left"][*self as usize])
    }
}
