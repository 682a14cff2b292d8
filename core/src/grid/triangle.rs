//! The triangular grid: a square grid in which each cell lacks its north or its south side.

use super::{
    Grid, GridKind, Layout, Narrow, Shape, Side, Sides, Square, or_fail_build, polygon_side,
};
use crate::geometry::{Segment, Spot};
use crate::{Cell, Error, Sizes};

const HALF_WIDTH: i32 = Spot::CELL / 2;
const THIRD_HEIGHT: i32 = crate::geometry::HEX_HALF_SIDE;

/// A grid of triangles. A cell points up where `x + y` is even. Its walls take 2 bits a cell.
///
/// Columns are half a cell apart, so a picture is about square with 1.7 columns to a row.
///
/// ```
/// # use hedgerow_core::*;
/// assert_eq!(Triangle::of::<5, 3>().edges(Cell::new(1, 1)).count(), 3);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Triangle(pub(super) Square);

impl Triangle {
    /// A grid whose size is known at run time.
    ///
    /// # Errors
    /// [`Error::Empty`], [`Error::TooLarge`], or [`Error::Disconnected`] for one column of three
    /// or more rows, where triangles meet only at their tips.
    pub const fn new(columns: u16, rows: u16) -> Result<Self, Error> {
        match Square::new(columns, rows) {
            Ok(_) if columns == 1 && rows > 2 => Err(Error::Disconnected(Cell::new(0, 2))),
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
        Sizes::of_kind(GridKind::Triangle, self.0.columns, self.0.rows)
    }
}

impl Grid for Triangle {
    fn extent(&self) -> Spot {
        let Square { columns, rows } = self.0;
        Spot::new(
            (i32::from(columns) + 1) * HALF_WIDTH,
            3 * i32::from(rows) * THIRD_HEIGHT,
        )
    }

    #[inline]
    fn center(&self, cell: Cell) -> Spot {
        let thirds = 3 * i32::from(cell.y()) + 1 + i32::from(points_up(cell));
        Spot::new(
            (i32::from(cell.x()) + 1) * HALF_WIDTH,
            thirds * THIRD_HEIGHT,
        )
    }
}

impl Layout for Triangle {
    type Width = Narrow;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.sizes().shape
    }

    #[inline]
    fn sides(&self, cell: Cell) -> Sides {
        self.0.sides(cell).without(if points_up(cell) {
            Side::NORTH
        } else {
            Side::SOUTH
        })
    }

    #[inline]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        self.0.across(cell, side)
    }

    #[inline]
    fn back(&self, cell: Cell, side: Side) -> Side {
        self.0.back(cell, side)
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        // A steep route takes two moves a row, give or take one for the way each end points.
        let height = |cell: Cell| u32::from(cell.y()) << 1 | u32::from(points_up(cell));
        self.0.moves_apart(a, b).max(height(a).abs_diff(height(b)))
    }

    #[inline(always)]
    fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)> {
        const UP: [(Side, i32, i32); 3] = [
            (Side::EAST, 0, -2 * THIRD_HEIGHT),
            (Side::SOUTH, HALF_WIDTH, THIRD_HEIGHT),
            (Side::WEST, -HALF_WIDTH, THIRD_HEIGHT),
        ];
        const DOWN: [(Side, i32, i32); 3] = [
            (Side::NORTH, -HALF_WIDTH, -THIRD_HEIGHT),
            (Side::EAST, HALF_WIDTH, -THIRD_HEIGHT),
            (Side::WEST, 0, 2 * THIRD_HEIGHT),
        ];
        polygon_side(
            self.center(cell),
            if points_up(cell) { &UP } else { &DOWN },
            nth,
        )
    }
}

#[inline]
fn points_up(cell: Cell) -> bool {
    (cell.x() ^ cell.y()) & 1 == 0
}
