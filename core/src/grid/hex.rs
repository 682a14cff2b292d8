//! The hexagonal grid.

use super::{
    Grid, GridKind, Layout, Narrow, Shape, Side, Sides, Square, or_fail_build, polygon_side,
};
use crate::geometry::{Segment, Spot};
use crate::{Cell, Error, Sizes};

const SOUTH_EAST: Side = Side(0);
const SOUTH_WEST: Side = Side(1);
const WEST: Side = Side(2);
const NORTH_WEST: Side = Side(3);
const NORTH_EAST: Side = Side(4);
const EAST: Side = Side(5);

const HALF_WIDTH: i32 = Spot::CELL / 2;
const HALF_SIDE: i32 = crate::geometry::HEX_HALF_SIDE;

/// A grid of hexagons that point up, with odd rows half a cell to the right. Its walls take
/// 3 bits a cell.
///
/// ```
/// # use hedgerow_core::*;
/// assert_eq!(Hex::of::<3, 3>().edges(Cell::new(1, 1)).count(), 6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Hex(pub(super) Square);

impl Hex {
    /// A grid whose size is known at run time.
    ///
    /// # Errors
    /// [`Error::Empty`] or [`Error::TooLarge`].
    pub const fn new(columns: u16, rows: u16) -> Result<Self, Error> {
        match Square::new(columns, rows) {
            Ok(frame) => Ok(Self(frame)),
            Err(error) => Err(error),
        }
    }

    /// A grid whose size is a constant. A bad size fails the build.
    pub const fn of<const COLUMNS: u16, const ROWS: u16>() -> Self {
        const { or_fail_build(Self::new(COLUMNS, ROWS)) }
    }

    /// The buffer lengths for this grid.
    #[inline(always)]
    pub const fn sizes(self) -> Sizes {
        Sizes::of_kind(GridKind::Hex, self.0.columns, self.0.rows)
    }
}

impl Grid for Hex {
    fn extent(&self) -> Spot {
        let Square { columns, rows } = self.0;
        let halves = 2 * i32::from(columns) + i32::from(rows > 1);
        Spot::new(halves * HALF_WIDTH, (3 * i32::from(rows) + 1) * HALF_SIDE)
    }

    #[inline]
    fn center(&self, cell: Cell) -> Spot {
        let (x, y) = (i32::from(cell.x()), i32::from(cell.y()));
        Spot::new((2 * x + y % 2 + 1) * HALF_WIDTH, (3 * y + 2) * HALF_SIDE)
    }
}

impl Layout for Hex {
    type Width = Narrow;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.sizes().shape
    }

    #[inline]
    fn sides(&self, cell: Cell) -> Sides {
        let inner = |side| self.0.is_inner(cell, side);
        let is_shifted = cell.y() % 2 == 1;
        let leftward = inner(Side::WEST) | is_shifted;
        let rightward = inner(Side::EAST) | !is_shifted;
        Sides::NONE
            .with(SOUTH_EAST, inner(Side::SOUTH) & rightward)
            .with(SOUTH_WEST, inner(Side::SOUTH) & leftward)
            .with(WEST, inner(Side::WEST))
            .with(NORTH_WEST, inner(Side::NORTH) & leftward)
            .with(NORTH_EAST, inner(Side::NORTH) & rightward)
            .with(EAST, inner(Side::EAST))
    }

    #[inline]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        const FROM_EVEN_ROW: [(i8, i8); 6] = [(0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, 0)];
        let (right, down) = FROM_EVEN_ROW
            .get(side.0 as usize)
            .copied()
            .unwrap_or_default();
        let shift = i32::from(down) & i32::from(cell.y()) & 1;
        cell.shifted(i32::from(right) + shift, down.into())
    }

    #[inline]
    fn back(&self, _: Cell, side: Side) -> Side {
        Side(if side.0 < 3 { side.0 + 3 } else { side.0 - 3 })
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        let halves = |cell: Cell| 2 * u32::from(cell.x()) + u32::from(cell.y() % 2);
        let rows = u32::from(a.y().abs_diff(b.y()));
        rows.max(rows.wrapping_add(halves(a).abs_diff(halves(b))) / 2)
    }

    #[inline(always)]
    fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)> {
        const CORNERS: [(Side, i32, i32); 6] = [
            (NORTH_EAST, 0, -2 * HALF_SIDE),
            (EAST, HALF_WIDTH, -HALF_SIDE),
            (SOUTH_EAST, HALF_WIDTH, HALF_SIDE),
            (SOUTH_WEST, 0, 2 * HALF_SIDE),
            (WEST, -HALF_WIDTH, HALF_SIDE),
            (NORTH_WEST, -HALF_WIDTH, -HALF_SIDE),
        ];
        polygon_side(self.center(cell), &CORNERS, nth)
    }
}
