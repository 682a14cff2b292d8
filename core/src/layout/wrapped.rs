//! A grid that is rolled into a cylinder.

use super::{Passage, same_cells, same_picture};
use crate::geometry::{Segment, Spot};
use crate::graph::Bounds;
use crate::grid::{Layout, Shape, Side, Sides, graphs};
use crate::{Cell, Error, Graph, Grid, GridKind};

/// A grid whose left and right edges meet in a seam. It takes no more memory than the flat one.
///
/// ```
/// # use hedgerow_core::{layout::*, *};
/// let tube = Wrapped::new(Hex::of::<10, 4>())?;
/// assert_eq!(tube.estimate(Cell::new(0, 0), Cell::new(9, 0)), 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wrapped<G> {
    pub(super) grid: G,
    pub(super) is_wrapped: bool,
}

impl<G: Grid> Wrapped<G> {
    /// Joins the edges of a flat grid.
    ///
    /// # Errors
    /// [`Error::BadLayout`] for rings, a mask, under 3 columns, or an odd number of columns of triangles.
    pub fn new(grid: G) -> Result<Self, Error> {
        const { assert!(G::RANK < Self::RANK, "only a flat grid can be wrapped") };
        let fits = match grid.kind() {
            GridKind::Polar => false,
            GridKind::Triangle => grid.columns().is_multiple_of(2),
            _ => true,
        };
        if !fits || grid.columns() < 3 || grid.shape().is_masked {
            return Err(Error::BadLayout);
        }
        Ok(Self {
            grid,
            is_wrapped: true,
        })
    }

    /// A cell of the same row and shape that is clear of both edges.
    #[inline(always)]
    fn stand_in(&self, cell: Cell) -> Cell {
        let points_other_way = self.grid.kind() == GridKind::Triangle && cell.x() & 1 == 0;
        Cell::new(1 + u16::from(points_other_way), cell.y())
    }
}

impl<G: Grid> Grid for Wrapped<G> {
    same_picture!();

    #[inline(always)]
    fn is_wrapped(&self) -> bool {
        self.is_wrapped
    }

    #[inline]
    fn passage(&self, from: Cell, to: Cell) -> Passage {
        if self.is_wrapped && from.x().abs_diff(to.x()) == self.columns().wrapping_sub(1) {
            Passage::Seam
        } else {
            Passage::Plain
        }
    }

    fn offset(&self, from: Cell, to: Cell) -> Spot {
        let offset = self.grid.offset(from, to);
        let girth = i32::from(self.columns()).wrapping_mul(self.kind().geometry().step.x);
        if self.is_wrapped && offset.x.wrapping_abs() > girth / 2 {
            return offset.moved(girth.wrapping_mul(-offset.x.signum()), 0);
        }
        offset
    }

    fn link(&self, from: Cell, to: Cell) -> Segment {
        if self.passage(from, to) == Passage::Plain {
            return self.grid.link(from, to);
        }
        let (center, offset) = (self.center(from), self.offset(from, to));
        Segment::line(center, center.moved(offset.x / 2, offset.y / 2))
    }
}

impl<G: Grid> Layout for Wrapped<G> {
    type Width = G::Width;
    const RANK: u8 = 1;

    same_cells!();

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.grid.shape()
    }

    #[inline]
    fn sides(&self, cell: Cell) -> Sides<G::Width> {
        self.grid.sides(if self.is_wrapped {
            self.stand_in(cell)
        } else {
            cell
        })
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn around(&self, cell: Cell, mut visit: impl FnMut(Side, Cell, u32)) {
        if !self.is_wrapped || cell.x().wrapping_sub(1) < self.columns().wrapping_sub(2) {
            return self.grid.around(cell, visit);
        }
        for side in self.sides(cell) {
            let next = self.across(cell, side);
            visit(side, next, self.index(next));
        }
    }

    #[inline]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        let (next, columns) = (self.grid.across(cell, side), self.columns());
        match next.x() {
            x if x < columns || !self.is_wrapped => next,
            // A step to the left of column 0 has borrowed from the row.
            _ if cell.x() == 0 => next.shifted(columns.into(), 0),
            _ => Cell::new(0, next.y()),
        }
    }

    #[inline]
    fn back(&self, cell: Cell, side: Side) -> Side {
        self.grid.back(cell, side)
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        let direct = self.grid.moves_apart(a, b);
        if !self.is_wrapped {
            return direct;
        }
        // Unrolled from the seam's other side. Only whether its column is odd matters to a cell's shape.
        let (left, right) = if a.x() < b.x() { (a, b) } else { (b, a) };
        let (first, gap) = (right.x() & 1, right.x().wrapping_sub(left.x()));
        let last = first.saturating_add(self.columns().wrapping_sub(gap));
        let round = (self.grid).moves_apart(Cell::new(first, right.y()), Cell::new(last, left.y()));
        direct.min(round)
    }
}

graphs!(Wrapped<G> where G);
