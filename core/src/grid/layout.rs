//! What each grid defines, and what the algorithms build on it.

use super::sides::{Side, Sides, Width};
use super::{AnyGrid, GridKind, Hex, Polar, Shape, Square, Triangle};
use crate::bits::{Bits, Word};
use crate::geometry::{Segment, Spot};
use crate::graph::Bounds;
use crate::ways::Visitor;
use crate::{Cell, Graph};

/// A grid's adjacency and outlines. It is private, which seals [`Grid`](crate::Grid).
///
/// Each wall is stored with one of its two cells, and a cell's first sides are those that it
/// stores. Methods may assume that `cell` is in the grid, but must not panic if it is not.
pub(crate) trait Layout: Graph + Copy {
    type Width: Width;

    /// 0 for a flat grid. Each of the [layouts](crate::layout) holds only a grid of a lower rank.
    const RANK: u8 = 0;

    /// The kind and dimensions.
    fn shape(&self) -> Shape;

    /// The sides that a carver may open. On a flat grid, those are all that have a neighbour.
    fn sides(&self, cell: Cell) -> Sides<Self::Width>;

    /// The sides that a maze has a bit for, since a maze may have stairs and tunnels anywhere.
    #[inline(always)]
    fn all_sides(&self, cell: Cell) -> Sides<Self::Width> {
        self.sides(cell)
    }

    #[inline(always)]
    fn no_sides(&self) -> Sides<Self::Width> {
        Sides::NONE
    }

    /// The same grid with no tunnels, and stairs everywhere: what any maze on it is measured against.
    #[inline(always)]
    fn plain(self) -> Self {
        self
    }

    /// Whether a carver may make a bridge of `cell`.
    #[inline(always)]
    fn is_site(&self, _cell: Cell) -> bool {
        false
    }

    /// The `nth` of [`Shape::walls_per_cell`] sides which, taken from every cell, name each wall once.
    #[inline(always)]
    fn nth_stored(&self, nth: u32) -> Side {
        Side(nth)
    }

    /// The same for Kruskal's algorithm, which names a tunnel by the wall above it: one of
    /// [`sides`](Self::sides), if any cell and number at all name one.
    #[inline(always)]
    fn nth_to_carve(&self, cell: Cell, nth: u32) -> Option<Side> {
        let is_stored = nth < self.shape().walls_per_cell();
        (is_stored && self.has(cell) && self.sides(cell).has(Side(nth))).then_some(Side(nth))
    }

    /// The neighbour on one of those sides.
    fn across(&self, cell: Cell, side: Side) -> Cell;

    /// The number that this neighbour gives to the same wall.
    fn back(&self, cell: Cell, side: Side) -> Side;

    /// About how many moves lie between two cells when there are no walls and no mask.
    fn moves_apart(&self, a: Cell, b: Cell) -> u32;

    /// [`Graph::estimate`], which is never too high.
    #[inline]
    fn fewest_moves(&self, a: Cell, b: Cell) -> u32 {
        match self.shape().kind {
            // On rings, `moves_apart` can guess too high.
            GridKind::Polar => a.y().abs_diff(b.y()).into(),
            _ => self.moves_apart(a, b),
        }
    }

    /// The `nth` side, clockwise round the cell, and where it lies; `None` past the last.
    fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)>;

    /// The side of [`outline`](Self::outline) alone, for which the compiler drops the geometry.
    #[inline]
    fn nth_side(&self, cell: Cell, nth: u32) -> Option<Side> {
        self.outline(cell, nth).map(|(side, _)| side)
    }

    /// Where that side ends, alone.
    #[inline]
    fn nth_corner(&self, cell: Cell, nth: u32) -> Option<Spot> {
        self.outline(cell, nth).map(|(_, segment)| segment.end())
    }

    /// Whether a place within the columns and rows holds a cell.
    #[inline]
    fn holds(&self, _cell: Cell) -> bool {
        true
    }

    /// One bit a cell, set for the cells that are kept.
    #[inline]
    fn mask_bits(&self) -> Option<&[u8]> {
        None
    }

    /// The cell that stores the wall on `side`, and which of its bits that is.
    #[inline(always)]
    fn owner(&self, cell: Cell, side: Side) -> (Cell, u32) {
        if side.0 < self.shape().walls_per_cell() {
            (cell, side.0)
        } else {
            (self.across(cell, side), self.back(cell, side).0)
        }
    }

    /// Which bit of a maze holds the wall on `side`.
    #[inline]
    fn wall(&self, cell: Cell, side: Side) -> u32 {
        let ((owner, nth), stored) = (self.owner(cell, side), self.shape().walls_per_cell());
        self.index(owner).wrapping_mul(stored).wrapping_add(nth)
    }

    /// As [`wall`](Self::wall), for any cell and side at all: `None` unless two cells share it.
    #[inline]
    fn inner_wall(&self, cell: Cell, side: Side) -> Option<u32> {
        (self.has(cell) && self.all_sides(cell).has(side)).then(|| self.wall(cell, side))
    }

    /// The sides of `cell` that are open in a maze that has these `walls`.
    #[inline(always)]
    fn passages(&self, walls: &[u8], cell: Cell) -> Sides<Self::Width> {
        self.all_sides(cell)
            .retain(|side| walls.bit(self.wall(cell, side)))
    }

    /// Calls `visit` with each side, the neighbour there, and the neighbour's index.
    #[inline]
    fn around(&self, cell: Cell, mut visit: impl FnMut(Side, Cell, u32)) {
        for side in self.sides(cell) {
            let next = self.across(cell, side);
            visit(side, next, self.index(next));
        }
    }

    /// [`Graph::offer_neighbours`] for the maze that has these `walls`.
    #[inline]
    fn offer_through<W: Word>(&self, walls: &[W], cell: Cell, visitor: &mut impl Visitor) {
        self.offer_side_by_side(walls, cell, visitor);
    }

    /// The same, for a layout that is known to be flat.
    #[inline(always)]
    fn offer_flat<W: Word>(&self, walls: &[W], cell: Cell, visitor: &mut impl Visitor) {
        self.offer_through(walls, cell, visitor);
    }

    /// The plain way to do that, which suits any grid.
    #[inline]
    fn offer_side_by_side<W: Word>(&self, walls: &[W], cell: Cell, visitor: &mut impl Visitor) {
        for side in self.all_sides(cell) {
            let next = self.across(cell, side);
            let index = self.index(next);
            if visitor.wants(index) && walls.bit(self.wall(cell, side)) {
                visitor.visit(next, index);
            }
        }
    }

    /// The sides whose neighbour's index passes `test`.
    #[inline(always)]
    fn sides_where(&self, cell: Cell, test: impl Fn(u32) -> bool) -> Sides<Self::Width> {
        let mut sides = Sides::NONE;
        self.around(
            cell,
            #[inline(always)]
            |side, _, index| sides = sides.with(side, test(index)),
        );
        sides
    }

    fn side_toward(&self, from: Cell, to: Cell) -> Option<Side> {
        let mut sides = if self.has(from) {
            self.all_sides(from)
        } else {
            Sides::NONE
        };
        sides.find(|&side| self.across(from, side) == to)
    }
}

/// A grid is the graph of a maze that has no walls.
macro_rules! graphs {
    ($($grid:ty $(where $inner:ident)?),*) => {$(
        impl $(<$inner: crate::Grid>)? crate::Graph for $grid {
            #[inline]
            fn columns(&self) -> u16 {
                self.shape().columns
            }

            #[inline]
            fn rows(&self) -> u16 {
                self.shape().rows
            }

            #[inline]
            fn contains(&self, cell: Cell) -> bool {
                crate::graph::Bounds::spans(self, cell) && self.holds(cell)
            }

            #[inline]
            fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
                if self.contains(cell) {
                    self.around(cell, |_, next, _| visit(next));
                }
            }

            #[inline]
            fn estimate(&self, from: Cell, goal: Cell) -> u32 {
                self.fewest_moves(from, goal)
            }

            #[inline]
            fn is_known_two_way(&self, _: crate::graph::Internal) -> bool {
                true
            }

            #[inline]
            fn has_unit_costs(&self, _: crate::graph::Internal) -> bool {
                true
            }
        }
    )*};
}

pub(crate) use graphs;

graphs!(Square, Hex, Triangle, Polar, AnyGrid<'_>);
