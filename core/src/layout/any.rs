//! A layout chosen at run time.

use super::{Floors, Woven, Wrapped};
use crate::grid::Layout;
use crate::{AnyGrid, Error, Fraction, Grid, Maze};

/// A grid of any kind that may be wrapped, woven, have floors, or be flat.
///
/// A seed gives the same maze here as on the layout's own type, which is faster and links less code.
///
/// ```
/// # use hedgerow_core::{layout::*, *};
/// let flat = AnyGrid::new(GridKind::Hex, 10, 6)?;
/// let grid = AnyLayout::of(flat, true, None, 2)?;
/// assert!(grid.is_wrapped() && grid.cell_count() == 120 && grid.flat() == flat);
/// # Ok::<(), Error>(())
/// ```
pub type AnyLayout<'mask> = Floors<Woven<Wrapped<AnyGrid<'mask>>>>;

impl<'mask> AnyLayout<'mask> {
    /// So many `floors` of `grid`, each of which may be wrapped, and woven by a share.
    ///
    /// # Errors
    /// Those of [`Wrapped::new`], [`Woven::new`] and [`Floors::new`].
    pub fn of(
        grid: AnyGrid<'mask>,
        is_wrapped: bool,
        weave: Option<Fraction>,
        floors: u8,
    ) -> Result<Self, Error> {
        let mut floor = Self::from(grid).grid;
        if is_wrapped {
            floor.grid = Wrapped::new(grid)?;
        }
        if let Some(share) = weave {
            floor = Woven::new(floor.grid, share)?;
        }
        Floors::new(floor, floors)
    }

    /// One floor, with no seam and no bridges.
    pub const fn flat(self) -> AnyGrid<'mask> {
        self.grid.grid.grid
    }
}

impl<'mask> From<AnyGrid<'mask>> for AnyLayout<'mask> {
    #[inline(always)]
    fn from(grid: AnyGrid<'mask>) -> Self {
        let grid = Woven {
            grid: Wrapped {
                grid,
                is_wrapped: false,
            },
            is_woven: false,
            band: 0,
        };
        Self {
            grid,
            count: 1,
            per_row: 0,
            stairs: 0,
        }
    }
}

impl<G: Grid, S> Maze<G, S> {
    /// The same maze on `grid`, which must have the same cells and layout. Carve on a layout's own
    /// type and then move here, and the rest of a program need know only one type.
    ///
    /// # Errors
    /// [`Error::BadLayout`].
    pub fn on_layout(self, grid: AnyLayout<'_>) -> Result<Maze<AnyLayout<'_>, S>, Error> {
        let (own, walls) = (self.grid, self.walls);
        let is_same = own.shape() == grid.shape()
            && own.is_wrapped() == grid.is_wrapped()
            && own.mask_bits() == grid.mask_bits();
        is_same
            .then_some(Maze { grid, walls })
            .ok_or(Error::BadLayout)
    }
}

impl<'mask, S> Maze<AnyLayout<'mask>, S> {
    /// The same maze on its flat grid.
    ///
    /// # Errors
    /// Gives the maze back if it is not flat.
    pub fn into_flat(self) -> Result<Maze<AnyGrid<'mask>, S>, Self> {
        if !self.grid.is_flat() {
            return Err(self);
        }
        Ok(Maze {
            grid: self.grid.flat(),
            walls: self.walls,
        })
    }
}
