//! A grid chosen at run time, with an optional mask.

use super::{Grid, GridKind, Hex, Layout, Narrow, Polar, Shape, Side, Sides, Square, Triangle};
use crate::bits::{Bits, Word};
use crate::error::require;
use crate::geometry::{Segment, Spot};
use crate::graph::Bounds;
use crate::ways::Visitor;
use crate::{Cell, Error, Sizes};

/// A grid of any kind, optionally cut to a shape by a mask.
///
/// A seed gives the same maze here as on the grid's own type. That type is faster and links
/// less code; this one lets a single copy of each algorithm serve every kind.
///
/// ```
/// # use hedgerow_core::*;
/// let cross = AnyGrid::new(GridKind::Square, 3, 3)?.with_mask(&[0b10_111_010, 0b0])?;
/// assert_eq!(cross.cells().count(), 5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct AnyGrid<'mask> {
    kind: GridKind,
    frame: Square,
    mask: Option<&'mask [u8]>,
}

/// Evaluates `$body` with `$grid` bound to the unmasked grid, as its own type.
macro_rules! by_kind {
    ($any:expr, |$grid:ident| $body:expr) => {
        match $any.kind {
            GridKind::Square => {
                let $grid = $any.frame;
                $body
            }
            GridKind::Hex => {
                let $grid = Hex($any.frame);
                $body
            }
            GridKind::Triangle => {
                let $grid = Triangle($any.frame);
                $body
            }
            GridKind::Polar => {
                let $grid = Polar($any.frame);
                $body
            }
        }
    };
}

impl<'mask> AnyGrid<'mask> {
    /// A grid with no mask. A polar grid has `rows` rings and ignores `columns`.
    ///
    /// # Errors
    /// Those of the kind's own constructor.
    pub const fn new(kind: GridKind, columns: u16, rows: u16) -> Result<Self, Error> {
        let frame = match (kind, Triangle::new(columns, rows), Polar::new(rows)) {
            (GridKind::Square | GridKind::Hex, ..) => Square::new(columns, rows),
            (GridKind::Triangle, Ok(Triangle(frame)), _)
            | (GridKind::Polar, _, Ok(Polar(frame))) => Ok(frame),
            (GridKind::Triangle, Err(error), _) | (GridKind::Polar, _, Err(error)) => Err(error),
        };
        match frame {
            Ok(frame) => Ok(Self {
                kind,
                frame,
                mask: None,
            }),
            Err(error) => Err(error),
        }
    }

    /// The grid with only the cells whose bit is set in `mask`: bit `y * columns + x`, counted
    /// from the lowest bit of the first byte. Carving checks that they all connect, in
    /// scratch that the unmasked grid's [`Sizes::scratch_words`] covers.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`] under [`Sizes::mask_bytes`], or [`Error::Empty`] if no cell is left.
    pub fn with_mask(self, mask: &[u8]) -> Result<AnyGrid<'_>, Error> {
        let needed = self.sizes().mask_bytes();
        require(mask, needed)?;
        let masked = AnyGrid {
            kind: self.kind,
            frame: self.frame,
            mask: mask.get(..needed),
        };
        masked.first_cell().map(|_| masked).ok_or(Error::Empty)
    }

    /// The mask, if there is one.
    pub const fn mask(self) -> Option<&'mask [u8]> {
        self.mask
    }

    /// The same grid as the faster [`Square`], if it is square and has no mask.
    pub const fn as_square(self) -> Option<Square> {
        match (self.kind, self.mask) {
            (GridKind::Square, None) => Some(self.frame),
            _ => None,
        }
    }

    /// The buffer lengths for this grid.
    #[inline(always)]
    pub const fn sizes(self) -> Sizes {
        let Square { columns, rows } = self.frame;
        Sizes::of(Shape {
            is_masked: self.mask.is_some(),
            ..Shape::flat(self.kind, columns, rows)
        })
    }

    fn keeps(&self, cell: Cell) -> bool {
        self.mask.is_none_or(|mask| mask.bit(self.index(cell)))
    }
}

impl Grid for AnyGrid<'_> {
    fn extent(&self) -> Spot {
        by_kind!(self, |grid| grid.extent())
    }

    fn center(&self, cell: Cell) -> Spot {
        by_kind!(self, |grid| grid.center(cell))
    }

    fn link(&self, from: Cell, to: Cell) -> Segment {
        by_kind!(self, |grid| grid.link(from, to))
    }
}

impl Layout for AnyGrid<'_> {
    type Width = Narrow;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.sizes().shape
    }

    fn holds(&self, cell: Cell) -> bool {
        by_kind!(self, |grid| grid.holds(cell)) && self.keeps(cell)
    }

    fn mask_bits(&self) -> Option<&[u8]> {
        self.mask
    }

    fn sides(&self, cell: Cell) -> Sides {
        let sides = by_kind!(self, |grid| grid.sides(cell));
        if self.mask.is_none() {
            return sides;
        }
        sides.retain(|side| self.keeps(self.across(cell, side)))
    }

    #[inline]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        by_kind!(self, |grid| grid.across(cell, side))
    }

    #[inline]
    fn back(&self, cell: Cell, side: Side) -> Side {
        by_kind!(self, |grid| grid.back(cell, side))
    }

    fn wall(&self, cell: Cell, side: Side) -> u32 {
        by_kind!(self, |grid| grid.wall(cell, side))
    }

    #[inline]
    fn offer_through<W: Word>(&self, walls: &[W], cell: Cell, visitor: &mut impl Visitor) {
        // A mask needs no test here, since no passage leads to a cell that it leaves out.
        if self.kind == GridKind::Square {
            self.frame.offer_through(walls, cell, visitor);
        } else {
            self.offer_side_by_side(walls, cell, visitor);
        }
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        by_kind!(self, |grid| grid.moves_apart(a, b))
    }

    fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)> {
        by_kind!(self, |grid| grid.outline(cell, nth))
    }

    fn nth_side(&self, cell: Cell, nth: u32) -> Option<Side> {
        by_kind!(self, |grid| grid.nth_side(cell, nth))
    }

    fn nth_corner(&self, cell: Cell, nth: u32) -> Option<Spot> {
        by_kind!(self, |grid| grid.nth_corner(cell, nth))
    }
}

macro_rules! from_kinds {
    ($($kind:ident),*) => {$(
        impl From<$kind> for AnyGrid<'_> {
            fn from(grid: $kind) -> Self {
                let Shape { kind, columns, rows, .. } = grid.shape();
                Self { kind, frame: Square { columns, rows }, mask: None }
            }
        }
    )*};
}

from_kinds!(Square, Hex, Triangle, Polar);
