//! Squares whose passages go over and under each other.
//!
//! A carver sees a fixed grid in which some cells are *sites*. A site has only the two sides that
//! a bridge would have, and its other two neighbours share a tunnel. So carvers need know nothing
//! of weaving. What they leave half built is [mended](super::bridges).

use core::hint::select_unpredictable;

use super::{Passage, SCATTER, same_cells, same_picture, scatter};
use crate::geometry::{Segment, Spot};
use crate::graph::Bounds;
use crate::grid::{Layout, Shape, Side, Sides, Wide, graphs};
use crate::{Cell, Error, Fraction, Graph, Grid, GridKind};

/// Sites lie on one colour of a chessboard, so no two touch. This many in 256 of those cells are
/// sites at most; with more, the maze would fall into two that meet only at the border.
const MOST_SITES: u32 = 205;

/// A grid of squares on which a tunnel may pass under a straight corridor, which is then a bridge.
///
/// A tunnel joins two cells that are two apart, and counts as one move. The walls take
/// [2 more bits a cell](crate::Sizes::woven).
///
/// ```
/// # use hedgerow_core::{layout::*, *};
/// const FLAT: Square = Square::of::<16, 12>();
/// let mut maze = Maze::new(Woven::new(FLAT, Fraction::ONE)?, [0; FLAT.sizes().woven().wall_bytes()])?;
/// let mut scratch = [0; FLAT.sizes().woven().carve_words(Algorithm::Backtracker)];
/// maze.carve(Algorithm::Backtracker, &mut scratch, &mut SeededRng::new(7))?;
/// assert!(maze.cells().any(|cell| maze.tunnel_under(cell).is_some()));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Woven<G> {
    pub(super) grid: G,
    pub(super) is_woven: bool,
    /// A site's [`rank`] is under twice this. Under once, its tunnel runs north and south.
    pub(super) band: u32,
}

impl<G: Grid> Woven<G> {
    /// `share` says how often carvers cross passages, from never to as often as they can.
    ///
    /// # Errors
    /// [`Error::BadLayout`] unless the cells are square, or for a wrapped grid of under 5 columns.
    pub fn new(grid: G, share: Fraction) -> Result<Self, Error> {
        const {
            assert!(
                G::RANK < Self::RANK,
                "weave a grid once, before it has floors"
            )
        };
        // On a thinner tube, a tunnel's two ends are as near round the back.
        if grid.kind() != GridKind::Square || (grid.is_wrapped() && grid.columns() < 5) {
            return Err(Error::BadLayout);
        }
        Ok(Self {
            grid,
            is_woven: true,
            band: u32::from(share.thousandths()).wrapping_mul((MOST_SITES << 22) / 1000),
        })
    }

    /// Whether `cell` lies at least `margin` cells in from the border.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn is_inside(&self, cell: Cell, margin: u16) -> bool {
        let is_inner = |place: u16, length: u16| {
            place.wrapping_sub(margin) < length.saturating_sub(margin << 1)
        };
        is_inner(cell.x(), self.columns()) & is_inner(cell.y(), self.rows())
    }

    /// With all eight cells round it, a site can cut nothing off.
    #[inline(never)]
    fn has_room(&self, site: Cell) -> bool {
        let holds_row = |down| (-1..=1).all(|right| self.holds(site.shifted(right, down)));
        self.is_inside(site, 1) && (!self.shape().is_masked || (-1..=1).all(holds_row))
    }

    /// The sides that lead to a tunnel's way under a site, if there were room for every site.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn ways_under(&self, cell: Cell) -> Sides<Wide> {
        let (number, [column, row]) = (scatter(cell), SCATTER);
        let runs_down = |number| rank(number) < self.band;
        let runs_across = |number| rank(number).wrapping_sub(self.band) < self.band;
        Sides::NONE
            .with(Side::SOUTH, runs_down(number.wrapping_add(row)))
            .with(Side::WEST, runs_across(number.wrapping_sub(column)))
            .with(Side::NORTH, runs_down(number.wrapping_sub(row)))
            .with(Side::EAST, runs_across(number.wrapping_add(column)))
    }

    /// Whether there is certain to be room for `cell` and each of its neighbours to be a site.
    #[inline(always)]
    fn is_clear(&self, cell: Cell) -> bool {
        self.is_inside(cell, 2) && !self.shape().is_masked
    }

    /// The sides of such a cell, found with no branch.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn clear_sides(&self, cell: Cell) -> Sides<Wide> {
        let (rank, under) = (rank(scatter(cell)), self.ways_under(cell).0);
        let deck = select_unpredictable(rank < self.band, 0b1010, 0b0101);
        let flat = select_unpredictable(rank < self.band << 1, deck, 0b1111);
        Sides::of(flat ^ under | under << Side::TUNNEL)
    }

    /// The sides of any cell.
    #[inline(never)]
    fn cramped_sides(&self, cell: Cell) -> Sides<Wide> {
        if self.is_site(cell) {
            return self.clear_sides(cell);
        }
        let under = (self.ways_under(cell)).retain(|side| self.has_room(self.across(cell, side)));
        Sides::of(self.grid.sides(cell).0 ^ under.0 | under.0 << Side::TUNNEL)
    }
}

/// The top bit is set for the wrong colour of the chessboard.
#[inline(always)]
const fn rank(number: u32) -> u32 {
    number.rotate_right(1)
}

impl<G: Grid> Grid for Woven<G> {
    same_picture!();

    #[inline(always)]
    fn is_wrapped(&self) -> bool {
        self.grid.is_wrapped()
    }

    #[inline(always)]
    fn is_woven(&self) -> bool {
        self.is_woven
    }

    #[inline]
    fn passage(&self, from: Cell, to: Cell) -> Passage {
        if self.is_woven && self.moves_apart(from, to) == 2 {
            Passage::Tunnel
        } else {
            self.grid.passage(from, to)
        }
    }

    #[inline]
    fn offset(&self, from: Cell, to: Cell) -> Spot {
        self.grid.offset(from, to)
    }

    fn link(&self, from: Cell, to: Cell) -> Segment {
        if self.passage(from, to) != Passage::Tunnel {
            return self.grid.link(from, to);
        }
        let (center, offset) = (self.center(from), self.offset(from, to));
        Segment::line(center, center.moved(offset.x / 4, offset.y / 4))
    }
}

impl<G: Grid> Layout for Woven<G> {
    type Width = Wide;
    const RANK: u8 = 2;

    same_cells!();

    #[inline(always)]
    fn shape(&self) -> Shape {
        Shape {
            is_woven: self.is_woven,
            ..self.grid.shape()
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn sides(&self, cell: Cell) -> Sides<Wide> {
        if self.band == 0 {
            return Sides::of(self.grid.sides(cell).0);
        }
        if self.is_clear(cell) {
            self.clear_sides(cell)
        } else {
            self.cramped_sides(cell)
        }
    }

    #[inline]
    fn all_sides(&self, cell: Cell) -> Sides<Wide> {
        let flat = self.grid.sides(cell).0;
        Sides::of(
            flat | if self.is_woven {
                flat << Side::TUNNEL
            } else {
                0
            },
        )
    }

    #[inline(always)]
    fn plain(self) -> Self {
        Self { band: 0, ..self }
    }

    #[inline]
    fn is_site(&self, cell: Cell) -> bool {
        rank(scatter(cell)) < self.band << 1 && self.has_room(cell)
    }

    #[inline(always)]
    fn nth_stored(&self, nth: u32) -> Side {
        if self.is_woven && nth >= 2 {
            Side(nth & 1).tunnel()
        } else {
            Side(nth)
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn nth_to_carve(&self, cell: Cell, nth: u32) -> Option<Side> {
        if !self.is_woven {
            return self.grid.nth_to_carve(cell, nth);
        }
        let sides = (nth < 2 && self.has(cell)).then(|| self.sides(cell))?;
        let side = select_unpredictable(sides.has(Side(nth)), Side(nth), Side(nth).tunnel());
        sides.has(side).then_some(side)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn around(&self, cell: Cell, mut visit: impl FnMut(Side, Cell, u32)) {
        if self.band == 0 {
            return self.grid.around(cell, visit);
        }
        for side in self.sides(cell) {
            let next = self.across(cell, side);
            visit(side, next, self.index(next));
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn sides_where(&self, cell: Cell, test: impl Fn(u32) -> bool) -> Sides<Wide> {
        if self.band == 0 {
            return Sides::of(self.grid.sides_where(cell, test).0);
        }
        if !self.is_clear(cell) {
            let sides = self.cramped_sides(cell);
            return sides.retain(|side| test(self.index(self.across(cell, side))));
        }
        // Every way is tested, since which of them a cell has cannot be predicted.
        let (index, row) = (self.index(cell), u32::from(self.columns()));
        let under = self.ways_under(cell);
        let with = |passed: Sides<Wide>, side, step: u32| {
            passed.with(
                side,
                test(index.wrapping_add(step << u32::from(under.has(side)))),
            )
        };
        let passed = with(Sides::NONE, Side::SOUTH, row);
        let passed = with(passed, Side::WEST, u32::MAX);
        let passed = with(passed, Side::NORTH, row.wrapping_neg());
        let passed = with(passed, Side::EAST, 1).0;
        Sides::of(self.clear_sides(cell).0 & (passed | passed << Side::TUNNEL))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn across(&self, cell: Cell, side: Side) -> Cell {
        // No tunnel crosses a seam, so its second step is like its first.
        let next = self.grid.across(cell, side.above());
        let step = next.0.wrapping_sub(cell.0);
        Cell((next.0).wrapping_add(select_unpredictable(side.is_tunnel(), step, 0)))
    }

    #[inline(always)]
    fn back(&self, cell: Cell, side: Side) -> Side {
        Side(self.grid.back(cell, side.above()).0 | side.0 & Side::TUNNEL)
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn owner(&self, cell: Cell, side: Side) -> (Cell, u32) {
        if !self.is_woven {
            return self.grid.owner(cell, side);
        }
        let next = self.grid.across(cell, side.above());
        (
            select_unpredictable(side.0 < 2, cell, next),
            side.0 & 1 | u32::from(side.is_tunnel()) << 1,
        )
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        self.grid.moves_apart(a, b)
    }

    #[inline]
    fn fewest_moves(&self, a: Cell, b: Cell) -> u32 {
        let moves = self.grid.fewest_moves(a, b);
        if self.is_woven {
            moves.div_ceil(2)
        } else {
            moves
        }
    }
}

graphs!(Woven<G> where G);
