//! Jump point search (Harabor and Grastien), on tiles that all cost the same.
//!
//! Of all the shortest paths to a tile, it follows only the one that turns as late as it can. Such a
//! path turns only beside the corner of an obstacle, so only those tiles are stored and queued.

mod beam;
mod expansion;
mod route;
mod search;
mod table;

pub use route::JumpRoute;
pub use search::Jumper;

use crate::bits::Bits;
use crate::error::claim;
use crate::graph::{Bounds, same_costs_as, same_moves_as};
use crate::terrain::TileMap;
use crate::{Cell, Error, Graph, Sizes, Tiles};

/// The cost of a straight move in a [diagonal path](JumpMap::diagonal_path).
pub const STRAIGHT_COST: u16 = 408;
/// The cost of a diagonal move there: √2 straight ones, to within two parts in a million.
pub const DIAGONAL_COST: u16 = 577;

impl Sizes {
    /// Words for the table of a [`JumpMap`]'s search, with room for a jump point on every second tile.
    ///
    /// Mazes and scattered obstacles can need that many. Rooms and caves need at most a third of it.
    /// No length is sure to be enough, but any is safe: a full table gives [`Error::QueueFull`].
    pub const fn jump_words(self) -> usize {
        (self.shape.slots() as usize / 2 + 8).saturating_mul(table::WORDS_PER_POINT)
    }
}

/// [`Tiles`] with a second copy of their bits, column by column, for the fastest shortest paths.
///
/// Nothing else is prepared, so a tile can change between two searches at no cost.
///
/// ```
/// use hedgerow_core::terrain::JumpMap;
/// use hedgerow_core::{Cell, Square, Tiles};
///
/// const GRID: Square = Square::of::<9, 5>();
/// const BYTES: usize = GRID.sizes().tile_bytes();
/// let mut map = JumpMap::new(Tiles::new(GRID, [0; BYTES])?, [0; BYTES])?;
/// let (start, goal, mut table) = (Cell::new(0, 0), Cell::new(8, 0), [0; GRID.sizes().jump_words()]);
///
/// map.set_blocked(Cell::new(4, 0), true)?;
/// assert_eq!(map.straight_path(start, goal, &mut table)?.unwrap().moves(), 10);
/// assert_eq!(map.diagonal_path(start, goal, &mut table)?.unwrap().moves(), 8);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct JumpMap<S> {
    tiles: Tiles<S>,
    by_column: S,
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> JumpMap<S> {
    /// Takes `tiles`, and keeps their second copy in `storage`, which may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::tile_bytes`].
    pub fn new(tiles: Tiles<S>, storage: S) -> Result<Self, Error> {
        let mut map = Self {
            tiles,
            by_column: storage,
        };
        map.transpose().map(|()| map)
    }

    /// Blocks or opens a tile.
    ///
    /// # Errors
    /// [`Error::Outside`].
    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> Result<(), Error> {
        self.tiles.set_blocked(cell, blocked)?;
        let index = transposed(cell).slot(self.rows());
        self.by_column.as_mut().set_bit(index, blocked);
        Ok(())
    }

    /// Lends the tiles to `change`, as to dig the next level, and then copies them all again.
    ///
    /// # Errors
    /// That of `change`, or [`Error::BufferTooSmall`] if it put a larger map in their place.
    pub fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Tiles<S>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let outcome = change(&mut self.tiles);
        self.transpose().and(outcome)
    }

    fn transpose(&mut self) -> Result<(), Error> {
        let (grid, by_column) = (self.tiles.grid(), self.by_column.as_mut());
        claim(by_column, grid.sizes().tile_bytes())?;
        for cell in grid.cells() {
            let is_blocked = self.tiles.as_bytes().field(1, grid.index(cell));
            by_column.flip_field(1, transposed(cell).slot(grid.rows()), is_blocked);
        }
        Ok(())
    }
}

impl<S: AsRef<[u8]>> JumpMap<S> {
    /// The tiles.
    pub fn tiles(&self) -> &Tiles<S> {
        &self.tiles
    }

    /// Gives the tiles and the other storage back.
    pub fn into_parts(self) -> (Tiles<S>, S) {
        (self.tiles, self.by_column)
    }

    /// A shortest path in four directions, or `None` if there is no way or an end is blocked.
    ///
    /// `table` may hold anything, and is never cleared, so a long one costs no time.
    ///
    /// # Errors
    /// [`Error::Outside`]; [`Error::QueueFull`] if `table` is too short (see [`Sizes::jump_words`]);
    /// or [`Error::TooLarge`] if the search needs over 16 million jump points.
    pub fn straight_path<'a>(
        &self,
        start: Cell,
        goal: Cell,
        table: &'a mut [u32],
    ) -> Result<Option<JumpRoute<'a>>, Error> {
        Jumper::straight(self, start, goal, table)?.finish(self, table)
    }

    /// A shortest path in eight directions, on which no diagonal passes a blocked tile's corner.
    /// Its moves cost [`STRAIGHT_COST`] and [`DIAGONAL_COST`].
    ///
    /// # Errors
    /// Those of [`straight_path`](Self::straight_path), or [`Error::CostOverflow`] past about 7 million moves.
    pub fn diagonal_path<'a>(
        &self,
        start: Cell,
        goal: Cell,
        table: &'a mut [u32],
    ) -> Result<Option<JumpRoute<'a>>, Error> {
        Jumper::diagonal(self, start, goal, table)?.finish(self, table)
    }
}

impl<S: AsRef<[u8]>> Graph for JumpMap<S> {
    same_moves_as!(|self| self.tiles);
    same_costs_as!(|self| self.tiles);
}

impl<S: AsRef<[u8]>> TileMap for JumpMap<S> {}

#[inline(always)]
const fn transposed(cell: Cell) -> Cell {
    Cell::new(cell.y(), cell.x())
}
