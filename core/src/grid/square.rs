//! The square grid.

use super::{
    Grid, GridKind, Layout, Narrow, Shape, Side, Sides, check_size, or_fail_build, polygon_side,
};
use crate::bits::{Bits, Word};
use crate::geometry::{Segment, Spot};
use crate::graph::Bounds;
use crate::ways::{BRANCHES_ARE_DEAR, Visitor, Ways};
use crate::{Cell, Error, Sizes};

const CELL: i32 = Spot::CELL;

/// A grid of squares. Its walls take 2 bits a cell.
///
/// ```
/// # use hedgerow_core::*;
/// const FIXED: Square = Square::of::<16, 12>();
/// assert_eq!(Square::new(16, 12)?, FIXED);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Square {
    pub(super) columns: u16,
    pub(super) rows: u16,
}

impl Square {
    /// A grid whose size is known at run time.
    ///
    /// # Errors
    /// [`Error::Empty`] or [`Error::TooLarge`].
    pub const fn new(columns: u16, rows: u16) -> Result<Self, Error> {
        match check_size(columns, rows) {
            Ok(()) => Ok(Self { columns, rows }),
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
        Sizes::of_kind(GridKind::Square, self.columns, self.rows)
    }

    /// Calls `visit` with all four sides, those on the border too. Written out, so that every
    /// offset is a constant even where the compiler unrolls no loops.
    #[inline(always)]
    fn all_round(self, cell: Cell, mut visit: impl FnMut(Side, Cell, u32)) {
        let (index, row) = (cell.slot(self.columns), u32::from(self.columns));
        visit(Side::SOUTH, cell.shifted(0, 1), index.wrapping_add(row));
        visit(Side::WEST, cell.shifted(-1, 0), index.wrapping_sub(1));
        visit(Side::NORTH, cell.shifted(0, -1), index.wrapping_sub(row));
        visit(Side::EAST, cell.shifted(1, 0), index.wrapping_add(1));
    }

    #[inline]
    pub(crate) fn is_inner(self, cell: Cell, side: Side) -> bool {
        match side {
            Side::SOUTH => u32::from(cell.y()) + 1 < self.rows.into(),
            Side::WEST => cell.x() > 0,
            Side::NORTH => cell.y() > 0,
            _ => u32::from(cell.x()) + 1 < self.columns.into(),
        }
    }
}

impl Grid for Square {
    fn extent(&self) -> Spot {
        top_left(Cell::new(self.columns, self.rows))
    }

    #[inline]
    fn center(&self, cell: Cell) -> Spot {
        top_left(cell).moved(CELL / 2, CELL / 2)
    }
}

impl Layout for Square {
    type Width = Narrow;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.sizes().shape
    }

    #[inline]
    fn sides(&self, cell: Cell) -> Sides {
        self.sides_where(cell, |_| true)
    }

    #[inline]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        const MOVES: [i32; 4] = [1 << 16, -1, -1 << 16, 1];
        Cell(cell.0.wrapping_add_signed(MOVES[side.0 as usize % 4]))
    }

    #[inline]
    fn back(&self, _: Cell, side: Side) -> Side {
        Side(side.0 ^ 2)
    }

    #[inline]
    fn wall(&self, cell: Cell, side: Side) -> u32 {
        let owner = core::hint::select_unpredictable(side.0 < 2, cell, self.across(cell, side));
        owner.slot(self.columns) << 1 | side.0 & 1
    }

    #[inline]
    fn inner_wall(&self, cell: Cell, side: Side) -> Option<u32> {
        (self.spans(cell) && self.is_inner(cell, side)).then(|| self.wall(cell, side))
    }

    #[inline(always)]
    fn around(&self, cell: Cell, mut visit: impl FnMut(Side, Cell, u32)) {
        self.all_round(
            cell,
            #[inline(always)]
            |side, next, index| {
                if self.is_inner(cell, side) {
                    visit(side, next, index);
                }
            },
        );
    }

    #[inline]
    fn offer_through<W: Word>(&self, walls: &[W], cell: Cell, visitor: &mut impl Visitor) {
        // No test for the border: its bits are clear, and so is any bit outside the buffer.
        let own = walls.field(2, cell.slot(self.columns));
        if BRANCHES_ARE_DEAR {
            let index = cell.slot(self.columns);
            let [north, east] = [
                index.wrapping_sub(self.columns.into()),
                index.wrapping_add(1),
            ]
            .map(|index| walls.field(2, index));
            return visitor.offer_ways(Ways::<4> {
                columns: self.columns,
                cell,
                open: own | (north & 1 | east & 2) << 2,
            });
        }
        self.all_round(
            cell,
            #[inline(always)]
            |side, next, index| {
                let is_open = |stored: u32| stored >> (side.0 & 1) & 1 != 0;
                let is_taken = match side {
                    Side::SOUTH | Side::WEST => is_open(own) && visitor.wants(index),
                    _ => visitor.wants(index) && is_open(walls.field(2, index)),
                };
                if is_taken {
                    visitor.visit(next, index);
                }
            },
        );
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        u32::from(a.x().abs_diff(b.x())) + u32::from(a.y().abs_diff(b.y()))
    }

    #[inline(always)]
    fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)> {
        const CORNERS: [(Side, i32, i32); 4] = [
            (Side::NORTH, 0, 0),
            (Side::EAST, CELL, 0),
            (Side::SOUTH, CELL, CELL),
            (Side::WEST, 0, CELL),
        ];
        polygon_side(top_left(cell), &CORNERS, nth)
    }
}

#[inline]
fn top_left(cell: Cell) -> Spot {
    Spot::new(i32::from(cell.x()) * CELL, i32::from(cell.y()) * CELL)
}
