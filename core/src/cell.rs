//! Places and headings.

use core::fmt;

/// A place in a maze: column `x` of row `y`, from 0,0 at the top left.
///
/// Cells sort in reading order. On a [`Polar`](crate::Polar) grid, `y` is the ring and `x`
/// counts clockwise round it.
///
/// ```
/// # use hedgerow_core::*;
/// let cell = Cell::new(3, 1);
/// assert_eq!(cell.toward(Direction::North), Some(Cell::new(3, 0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(pub(crate) u32);

impl Cell {
    /// The cell in column `x` of row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self((y as u32) << 16 | x as u32)
    }

    /// The column.
    #[inline]
    pub const fn x(self) -> u16 {
        self.0 as u16
    }

    /// The row.
    #[inline]
    pub const fn y(self) -> u16 {
        (self.0 >> 16) as u16
    }

    /// The next cell on a square grid, or `None` where a coordinate would leave `u16`.
    #[inline]
    pub fn toward(self, direction: Direction) -> Option<Self> {
        let (x, y) = (self.x(), self.y());
        Some(match direction {
            Direction::South => Self::new(x, y.checked_add(1)?),
            Direction::West => Self::new(x.checked_sub(1)?, y),
            Direction::North => Self::new(x, y.checked_sub(1)?),
            Direction::East => Self::new(x.checked_add(1)?, y),
        })
    }

    /// The cell `right` columns and `down` rows away, or `None` where a coordinate would leave `u16`.
    ///
    /// ```
    /// # use hedgerow_core::Cell;
    /// assert_eq!(Cell::new(2, 1).offset(-2, 3), Some(Cell::new(0, 4)));
    /// assert_eq!(Cell::new(2, 1).offset(-3, 0), None);
    /// ```
    #[inline]
    pub fn offset(self, right: i32, down: i32) -> Option<Self> {
        let moved = |place: u16, by| u16::try_from(i32::from(place).checked_add(by)?).ok();
        Some(Self::new(moved(self.x(), right)?, moved(self.y(), down)?))
    }

    /// The way to `other`, if it is the next cell on a square grid.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL
            .into_iter()
            .find(|&direction| self.toward(direction) == Some(other))
    }

    /// The columns to the right and the rows down to `other`: what [`offset`](Self::offset) takes.
    #[inline]
    pub const fn offset_to(self, other: Self) -> (i32, i32) {
        (
            other.x() as i32 - self.x() as i32,
            other.y() as i32 - self.y() as i32,
        )
    }

    /// The cell at an offset, for callers who know that there is one.
    #[inline]
    pub(crate) const fn shifted(self, right: i32, down: i32) -> Self {
        Self(
            self.0
                .wrapping_add_signed(right)
                .wrapping_add_signed(down << 16),
        )
    }

    /// The cell's place in an array that holds rows of `columns` entries, from the top left.
    ///
    /// ```
    /// assert_eq!(hedgerow_core::Cell::new(2, 1).index(10), 12);
    /// ```
    #[inline]
    pub const fn index(self, columns: u16) -> usize {
        self.slot(columns) as usize
    }

    /// The same, in the type that numbers packed fields.
    #[inline]
    pub(crate) const fn slot(self, columns: u16) -> u32 {
        self.y() as u32 * columns as u32 + self.x() as u32
    }
}

impl From<(u16, u16)> for Cell {
    fn from((x, y): (u16, u16)) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cell({self})")
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x(), self.y())
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Cell {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "{=u16},{=u16}", self.x(), self.y());
    }
}

/// A way to face on a square grid. North is up the page.
///
/// ```
/// # use hedgerow_core::*;
/// assert_eq!(Cell::new(0, 0).direction_to(Cell::new(0, 1)), Some(Direction::South));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// Down.
    South,
    /// Left.
    West,
    /// Up.
    North,
    /// Right.
    East,
}

impl Direction {
    /// Every direction, in the order that breaks ties between equally short paths.
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::North, Self::East];

    /// The direction after a half turn.
    #[must_use]
    pub const fn opposite(self) -> Self {
        self.clockwise(2)
    }

    pub(crate) const fn clockwise(self, quarters: u8) -> Self {
        Self::ALL[((self as u8).wrapping_add(quarters) % 4) as usize]
    }
}
