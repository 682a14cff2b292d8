//! Gardens of diagonal hedges.

mod counter;

pub use counter::GardenCounter;

use crate::bits::{Bits, bytes_for};
use crate::error::claim;
use crate::geometry::Spot;
use crate::graph::{Bounds, Internal};
use crate::{Cell, Direction, Error, Graph, Sizes, Square};

/// Two cells to a square must leave a column number within `u16`.
const MAX_COLUMNS: u16 = u16::MAX / 2;

/// What grows in one square of a garden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Hedge {
    /// Nothing.
    #[default]
    None,
    /// `\`, from the top left corner to the bottom right.
    Backslash,
    /// `/`, from the bottom left corner to the top right.
    Slash,
}

/// Squares that may each hold a diagonal hedge, in 2 bits, inside a surrounding hedge.
///
/// As a [`Graph`], each square `x,y` is two triangular cells: `2x,y` touches its left side and
/// `2x+1,y` its right. To count regions without labelling them, [`GardenCounter`] is faster.
///
/// ```
/// use hedgerow_core::garden::{Garden, Hedge};
/// use hedgerow_core::{Cell, Square, count_regions};
///
/// const GRID: Square = Square::of::<2, 1>();
/// let mut garden = Garden::new(GRID, [0; GRID.sizes().garden_bytes()])?;
/// garden.set_hedge(Cell::new(0, 0), Hedge::Slash)?;
/// garden.set_hedge(Cell::new(1, 0), Hedge::Backslash)?;
/// assert_eq!(count_regions(&garden, &mut [0; GRID.sizes().garden_words()])?, 3);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Garden<S> {
    grid: Square,
    hedges: S,
}

impl Sizes {
    /// Bytes for a [`Garden`].
    pub const fn garden_bytes(self) -> usize {
        bytes_for(2, self.shape.slots())
    }

    /// Scratch words to search or flood-fill a [`Garden`] at full speed.
    pub const fn garden_words(self) -> usize {
        Sizes::new(self.shape.columns.saturating_mul(2), self.shape.rows).search_words()
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> Garden<S> {
    /// A garden with no hedges. `storage` may hold anything.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past 32,767 columns, or [`Error::BufferTooSmall`] under
    /// [`Sizes::garden_bytes`].
    pub fn new(grid: Square, mut storage: S) -> Result<Self, Error> {
        if grid.columns() > MAX_COLUMNS {
            return Err(Error::TooLarge);
        }
        claim(storage.as_mut(), grid.sizes().garden_bytes())?;
        Ok(Self {
            grid,
            hedges: storage,
        })
    }

    /// Plants or clears one square.
    ///
    /// # Errors
    /// [`Error::Outside`].
    #[inline]
    pub fn set_hedge(&mut self, square: Cell, hedge: Hedge) -> Result<(), Error> {
        self.hedges
            .as_mut()
            .set_field(2, self.grid.index(self.grid.check(square)?), hedge as u32);
        Ok(())
    }
}

impl<S: AsRef<[u8]>> Garden<S> {
    /// The grid of squares.
    pub fn grid(&self) -> Square {
        self.grid
    }

    /// The hedge in a square; none outside the garden.
    #[inline]
    pub fn hedge(&self, square: Cell) -> Hedge {
        match self.hedges.as_ref().field(2, self.grid.index(square)) {
            _ if !self.grid.spans(square) => Hedge::None,
            1 => Hedge::Backslash,
            2 => Hedge::Slash,
            _ => Hedge::None,
        }
    }

    /// The cell that touches one side of a square.
    #[inline]
    pub fn half(&self, square: Cell, side: Direction) -> Cell {
        let is_right = match side {
            Direction::West => false,
            Direction::East => true,
            Direction::North => self.hedge(square) != Hedge::Slash,
            Direction::South => self.hedge(square) == Hedge::Slash,
        };
        Cell::new(square.x() << 1 | u16::from(is_right), square.y())
    }

    /// The corners of a triangular cell: the ends of its square's diagonal, then the right angle.
    pub fn corners(&self, cell: Cell) -> [Spot; 3] {
        let square = square_of(cell);
        let corner = |right: bool, down: bool| {
            let along = |place: u16, far| (i32::from(place) + i32::from(far)) * Spot::CELL;
            Spot::new(along(square.x(), right), along(square.y(), down))
        };
        let (rises, is_right) = (self.hedge(square) == Hedge::Slash, cell.x() % 2 == 1);
        [
            corner(false, rises),
            corner(true, !rises),
            corner(is_right, is_right == rises),
        ]
    }
}

impl<S: AsRef<[u8]>> Graph for Garden<S> {
    #[inline]
    fn columns(&self) -> u16 {
        self.grid.columns() << 1
    }

    #[inline]
    fn rows(&self) -> u16 {
        self.grid.rows()
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.spans(cell)
    }

    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        true
    }

    #[inline]
    fn is_known_two_way(&self, _: Internal) -> bool {
        true
    }

    #[inline]
    fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        if !self.spans(cell) {
            return;
        }
        let square = square_of(cell);
        for side in Direction::ALL
            .into_iter()
            .filter(|&side| self.half(square, side) == cell)
        {
            if let Some(next) = square.toward(side).filter(|&next| self.grid.spans(next)) {
                visit(self.half(next, side.opposite()));
            }
        }
        if self.hedge(square) == Hedge::None {
            visit(Cell::new(cell.x() ^ 1, cell.y()));
        }
    }
}

#[inline]
fn square_of(cell: Cell) -> Cell {
    Cell::new(cell.x() / 2, cell.y())
}
