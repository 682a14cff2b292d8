//! Maps of open and blocked squares.

use crate::bits::{Bits, bytes_for};
use crate::error::{claim, require};
use crate::graph::{Bounds, Internal, same_costs_as, same_size_as};
use crate::grid::Layout;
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
