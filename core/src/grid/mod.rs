//! The shapes that a maze can take.

mod any;
mod hex;
mod kind;
mod layout;
mod polar;
mod shape;
mod sides;
mod square;
mod triangle;
mod window;

pub use any::AnyGrid;
pub use hex::Hex;
pub use kind::GridKind;
pub(crate) use layout::{Layout, graphs};
pub use polar::Polar;
pub(crate) use shape::Shape;
pub(crate) use sides::{Narrow, Side, Sides, Wide};
pub use square::Square;
pub use triangle::Triangle;

use crate::geometry::{Edge, Segment, Spot};
use crate::graph::Bounds;
use crate::layout::Passage;
use crate::{Cell, Error, Graph, Sizes};

/// The most cells in a grid, counted as columns times rows.
pub const MAX_CELLS: u32 = 100_000_000;

/// The cells of a maze, before any walls: which touch, and where they lie.
///
/// As a [`Graph`], a grid has a move wherever a carver may open a wall: on a flat one, between every
/// two cells that touch. The trait is sealed; to search a map of your own, implement `Graph`.
#[expect(
    private_bounds,
    reason = "it seals the trait, and hides the layout's methods"
)]
///
/// ```
/// # use hedgerow_core::*;
/// let grid = Hex::of::<3, 3>();
/// let outer = grid.edges(Cell::new(0, 0)).filter(|edge| edge.neighbour.is_none());
/// assert_eq!(outer.count(), 4);
/// # Ok::<(), Error>(())
/// ```
pub trait Grid: Graph + Copy + Layout {
    /// The buffer lengths for this grid. Each grid type also has this as a `const fn`.
    fn sizes(self) -> Sizes {
        Sizes::of(self.shape())
    }

    /// The shape of the cells.
    fn kind(&self) -> GridKind {
        self.shape().kind
    }

    /// The number of its cells.
    fn cell_count(&self) -> u32 {
        if self.shape().is_masked || self.kind() == GridKind::Polar {
            self.cells().fold(0, |count, _| count.wrapping_add(1))
        } else {
            self.slots()
        }
    }

    /// Whether its left and right edges [meet](crate::layout::Wrapped).
    #[inline(always)]
    fn is_wrapped(&self) -> bool {
        false
    }

    /// Whether its passages may [cross](crate::layout::Woven).
    #[inline(always)]
    fn is_woven(&self) -> bool {
        false
    }

    /// The number of its [floors](crate::layout::Floors).
    #[inline(always)]
    fn floors(&self) -> u8 {
        1
    }

    /// Whether it has one floor, no seam and no bridges.
    #[inline(always)]
    fn is_flat(&self) -> bool {
        !self.is_wrapped() && !self.is_woven() && self.floors() == 1
    }

    /// The floor that `cell` is on, from 0.
    #[inline(always)]
    fn floor_of(&self, _cell: Cell) -> u8 {
        0
    }

    /// The cell of `floor` that lies right above or below `cell`, or is it.
    #[inline(always)]
    fn on_floor(&self, cell: Cell, _floor: u8) -> Cell {
        cell
    }

    /// What kind of passage would join two neighbours.
    #[inline(always)]
    fn passage(&self, _from: Cell, _to: Cell) -> Passage {
        Passage::Plain
    }

    /// From the centre of one cell to that of another: across the seam, if that way is shorter.
    #[inline]
    fn offset(&self, from: Cell, to: Cell) -> Spot {
        self.center(to).from(self.center(from))
    }

    /// The bottom right corner of a picture of the grid. Its floors lie one on top of another.
    fn extent(&self) -> Spot;

    /// The middle of a cell.
    fn center(&self, cell: Cell) -> Spot;

    /// The sides of a cell, end to end and clockwise; none for a cell outside the grid.
    fn edges(&self, cell: Cell) -> impl Iterator<Item = Edge> + Clone + use<Self> {
        let grid = *self;
        let (count, inner) = if grid.has(cell) {
            (Side::COUNT, grid.all_sides(cell))
        } else {
            (0, Sides::NONE)
        };
        (0..count).filter_map(move |nth| {
            let (side, segment) = grid.outline(cell, nth)?;
            Some(Edge {
                segment,
                neighbour: inner.has(side).then(|| grid.across(cell, side)),
            })
        })
    }

    /// Where each of a cell's [edges](Self::edges) ends, found more quickly.
    fn corners(&self, cell: Cell) -> impl Iterator<Item = Spot> + Clone + use<Self> {
        let grid = *self;
        (0..if grid.has(cell) { Side::COUNT } else { 0 })
            .map_while(move |nth| grid.nth_corner(cell, nth))
    }

    /// Every cell that overlaps the rectangle between two corners, and a few that lie just outside
    /// it, on the ground floor. Use it to draw the part of a large maze that is in view.
    fn cells_near(
        &self,
        top_left: Spot,
        bottom_right: Spot,
    ) -> impl Iterator<Item = Cell> + Clone + use<Self> {
        window::Window::new(*self, top_left, bottom_right)
    }

    /// The line that a path draws from the centre of a cell to that of its neighbour. An arc's
    /// ends may be three units off. Unless the [passage](Self::passage) is plain, the line stops
    /// where it leaves sight, so draw the one back as well.
    fn link(&self, from: Cell, to: Cell) -> Segment {
        Segment::line(self.center(from), self.center(to))
    }
}

/// Checks the dimensions of any rectangular map.
pub(crate) const fn check_size(columns: u16, rows: u16) -> Result<(), Error> {
    match columns as u32 * rows as u32 {
        0 => Err(Error::Empty),
        1..=MAX_CELLS => Ok(()),
        _ => Err(Error::TooLarge),
    }
}

/// The grid from a constructor that ran at compile time.
const fn or_fail_build<G: Copy>(grid: Result<G, Error>) -> G {
    match grid {
        Ok(grid) => grid,
        Err(_) => panic!("this grid is empty, too large, or cannot be connected"),
    }
}

/// Side `nth` of a polygon whose corners are offsets from `origin`.
#[inline(always)]
fn polygon_side(origin: Spot, corners: &[(Side, i32, i32)], nth: u32) -> Option<(Side, Segment)> {
    let mut rest = corners.get(nth as usize..)?.iter();
    let &(side, x, y) = rest.next()?;
    let &(_, next_x, next_y) = rest.next().or(corners.first())?;
    Some((
        side,
        Segment::line(origin.moved(x, y), origin.moved(next_x, next_y)),
    ))
}
