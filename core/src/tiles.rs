//! Maps of open and blocked squares.

use crate::bits::{Bits, bytes_for};
use crate::error::{claim, require};
use crate::graph::{Bounds, Internal, same_costs_as, same_size_as};
use crate::grid::Layout;
use crate::level::Room;
use crate::terrain::TileMap;
use crate::ways::{BRANCHES_ARE_DEAR, Visitor, Ways};
use crate::{Cell, Error, Graph, Square};

/// A map whose squares are open or blocked, a bit each. Moves go in four directions.
///
/// ```
/// use hedgerow_core::{Cell, Square, Tiles, count_regions};
///
/// const GRID: Square = Square::of::<3, 1>();
/// let mut tiles = Tiles::new(GRID, [0; GRID.sizes().tile_bytes()])?;
/// tiles.set_blocked(Cell::new(1, 0), true)?;
/// assert_eq!(count_regions(&tiles, &mut [0; GRID.sizes().search_words()])?, 2);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Tiles<S> {
    grid: Square,
    blocked: S,
}

impl crate::Sizes {
    /// Bytes for [`Tiles`].
    pub const fn tile_bytes(self) -> usize {
        bytes_for(1, self.shape.slots())
    }
}

impl<S: AsRef<[u8]>> Tiles<S> {
    /// A map in which bit `y * columns + x`, counted from the lowest bit of the first byte, is set
    /// for a blocked square.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::tile_bytes`](crate::Sizes::tile_bytes).
    pub fn from_bytes(grid: Square, blocked: S) -> Result<Self, Error> {
        require(blocked.as_ref(), grid.sizes().tile_bytes())?;
        Ok(Self { grid, blocked })
    }

    /// The grid.
    pub fn grid(&self) -> Square {
        self.grid
    }

    /// The bits that [`from_bytes`](Self::from_bytes) takes.
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        let bytes = self.blocked.as_ref().get(..self.grid.sizes().tile_bytes());
        bytes.unwrap_or_default()
    }

    /// Gives the storage back.
    pub fn into_storage(self) -> S {
        self.blocked
    }
}

impl<S: AsRef<[u8]> + AsMut<[u8]>> Tiles<S> {
    /// A map with every square open. `storage` may hold anything.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::tile_bytes`](crate::Sizes::tile_bytes).
    pub fn new(grid: Square, mut storage: S) -> Result<Self, Error> {
        claim(storage.as_mut(), grid.sizes().tile_bytes())?;
        Ok(Self {
            grid,
            blocked: storage,
        })
    }

    /// A copy of any tile map, such as a maze's [`as_tiles`](crate::Maze::as_tiles).
    ///
    /// # Errors
    /// Those of [`new`](Self::new) and [`Square::new`].
    pub fn copy_of(map: &impl TileMap, storage: S) -> Result<Self, Error> {
        let mut tiles = Self::new(Square::new(map.columns(), map.rows())?, storage)?;
        for cell in tiles.grid.cells().filter(|&cell| !map.contains(cell)) {
            tiles.blocked.as_mut().raise_bit(map.index(cell));
        }
        Ok(tiles)
    }

    /// Blocks or opens a square. [`Graph::contains`] is true of the open ones.
    ///
    /// # Errors
    /// [`Error::Outside`].
    #[inline]
    pub fn set_blocked(&mut self, cell: Cell, blocked: bool) -> Result<(), Error> {
        self.blocked
            .as_mut()
            .set_bit(self.grid.index(self.grid.check(cell)?), blocked);
        Ok(())
    }

    /// All but the border, if a passage of this `width` fits there.
    pub(crate) fn inside(&self, width: u8) -> Result<Room, Error> {
        let (columns, rows) = (self.columns(), self.rows());
        let most = columns.min(rows).saturating_sub(2).min(u8::MAX.into()) as u8;
        if !(1..=most).contains(&width) {
            return Err(Error::BadWidth { most });
        }
        Ok(Room::between(
            Cell::new(1, 1),
            Cell::new(columns, rows).shifted(-2, -2),
        ))
    }

    pub(crate) fn block_all(&mut self) {
        let bytes = self
            .blocked
            .as_mut()
            .get_mut(..self.grid.sizes().tile_bytes());
        bytes.unwrap_or_default().fill(u8::MAX);
    }

    pub(crate) fn open_all(&mut self, room: Room) {
        for cell in room.cells() {
            self.blocked.as_mut().set_bit(self.grid.index(cell), false);
        }
    }
}

impl<S: AsRef<[u8]>> Graph for Tiles<S> {
    same_costs_as!(|self| self.grid);
    same_size_as!(|self| self.grid);

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.spans(cell) && !self.blocked.as_ref().bit(self.index(cell))
    }

    #[inline]
    fn is_known_two_way(&self, _: Internal) -> bool {
        true
    }

    #[inline]
    fn blocked_bits(&self, _: Internal) -> Option<&[u8]> {
        Some(self.blocked.as_ref())
    }

    #[inline(always)]
    fn offer_neighbours(&self, cell: Cell, visitor: &mut impl Visitor) {
        let blocked = self.blocked.as_ref();
        if visitor.is_branchless() {
            let open = self.grid.sides_where(cell, |index| !blocked.bit(index));
            return visitor.offer_ways(Ways::<4> {
                columns: self.columns(),
                cell,
                open: open.0,
            });
        }
        self.grid.around(
            cell,
            #[inline(always)]
            |_, next, index| {
                let is_open = !blocked.bit(index);
                if (BRANCHES_ARE_DEAR || is_open) && visitor.wants(index) & is_open {
                    visitor.visit(next, index);
                }
            },
        );
    }
}
