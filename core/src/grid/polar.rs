//! The polar grid.

use super::{Grid, GridKind, Layout, Narrow, Shape, Side, Sides, Square, or_fail_build};
use crate::geometry::{Segment, Spot};
use crate::{Cell, Error, Sizes};

const INWARD: Side = Side(0);
const ANTICLOCKWISE: Side = Side(1);
/// The first of a cell's outward sides: it has one or two, and the centre has four.
const OUTWARD: Side = Side(2);
const CLOCKWISE: Side = Side(5);

const MAX_RINGS: u16 = 4096;
const HALF_RING: i32 = Spot::CELL / 2;

/// Rings of cells round a central one, which is ring 0.
///
/// A cell's `y` is its ring and `x` counts clockwise from the top. Ring `y` has four times the
/// next power of two cells (4, 8, 16, 16, 32, …), which keeps them near to square. Walls take
/// 2 bits for each ring and each cell of the outermost.
///
/// ```
/// # use hedgerow_core::*;
/// assert_eq!(Polar::of::<3>().cells().count(), 1 + 4 + 8);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Polar(pub(super) Square);

impl Polar {
    /// A grid of up to 4096 rings, the centre included.
    ///
    /// # Errors
    /// [`Error::Empty`] or [`Error::TooLarge`].
    pub const fn new(rings: u16) -> Result<Self, Error> {
        match rings {
            0 => Err(Error::Empty),
            1..=MAX_RINGS => Ok(Self(Square {
                columns: ring_len(rings - 1),
                rows: rings,
            })),
            _ => Err(Error::TooLarge),
        }
    }

    /// A grid whose size is a constant. A bad size fails the build.
    pub const fn of<const RINGS: u16>() -> Self {
        const { or_fail_build(Self::new(RINGS)) }
    }

    /// The buffer lengths for this grid.
    #[inline(always)]
    pub const fn sizes(self) -> Sizes {
        Sizes::of_kind(GridKind::Polar, self.0.columns, self.0.rows)
    }

    /// The middle of a cell, to within a few units.
    pub(super) fn rough_middle(self, cell: Cell) -> Spot {
        self.hub().rough_orbit(radius(cell.y()), middle_angle(cell))
    }

    fn hub(self) -> Spot {
        let radius = radius(self.0.rows).wrapping_sub(HALF_RING);
        Spot::new(radius, radius)
    }
}

impl Grid for Polar {
    fn extent(&self) -> Spot {
        let hub = self.hub();
        hub.moved(hub.x, hub.y)
    }

    fn center(&self, cell: Cell) -> Spot {
        self.hub().orbit(radius(cell.y()), middle_angle(cell))
    }

    fn link(&self, from: Cell, to: Cell) -> Segment {
        if from.y() != to.y() {
            return Segment::line(self.center(from), self.center(to));
        }
        let angle = middle_angle(from);
        Segment::arc(
            self.hub(),
            radius(from.y()),
            angle,
            middle_angle(to).wrapping_sub(angle) as i32,
        )
    }
}

impl Layout for Polar {
    type Width = Narrow;

    #[inline(always)]
    fn shape(&self) -> Shape {
        self.sizes().shape
    }

    fn holds(&self, cell: Cell) -> bool {
        cell.x() < ring_len(cell.y())
    }

    fn sides(&self, cell: Cell) -> Sides {
        let outward = if self.0.is_inner(cell, Side::SOUTH) {
            1 << splits(cell.y())
        } else {
            0
        };
        let in_ring = cell.y() > 0;
        Sides::of(!u32::MAX.wrapping_shl(outward) << OUTWARD.0)
            .with(INWARD, in_ring)
            .with(ANTICLOCKWISE, in_ring)
            .with(CLOCKWISE, in_ring)
    }

    fn across(&self, cell: Cell, side: Side) -> Cell {
        let (x, y) = (cell.x(), cell.y());
        let last = ring_len(y).wrapping_sub(1);
        match side {
            INWARD => Cell::new(x >> splits(y.wrapping_sub(1)), y.wrapping_sub(1)),
            ANTICLOCKWISE => Cell::new(x.wrapping_sub(1) & last, y),
            CLOCKWISE if y > 0 => Cell::new(x.wrapping_add(1) & last, y),
            _ => Cell::new(
                x << splits(y) | side.0.wrapping_sub(OUTWARD.0) as u16,
                y.wrapping_add(1),
            ),
        }
    }

    fn back(&self, cell: Cell, side: Side) -> Side {
        match side {
            INWARD => {
                let nth = u32::from(cell.x()) & !(u32::MAX << splits(cell.y().wrapping_sub(1)));
                Side(OUTWARD.0 + nth)
            }
            ANTICLOCKWISE => CLOCKWISE,
            CLOCKWISE if cell.y() > 0 => ANTICLOCKWISE,
            _ => INWARD,
        }
    }

    #[inline]
    fn moves_apart(&self, a: Cell, b: Cell) -> u32 {
        // Round the inner of the two rings, or else through the centre.
        let inner = a.y().min(b.y());
        let angle = (middle_angle(a).wrapping_sub(middle_angle(b)) as i32).unsigned_abs();
        let round = (angle >> 1).wrapping_shr(31_u32.wrapping_sub(ring_log(inner)));
        u32::from(a.y().abs_diff(b.y())) + round.min(2 * u32::from(inner))
    }

    #[inline(always)]
    fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)> {
        let (hub, y) = (self.hub(), cell.y());
        let (inner, outer) = (radius(y) - HALF_RING, radius(y) + HALF_RING);
        let first = sweep(y).wrapping_mul(cell.x().into());
        let last = first.wrapping_add(sweep(y));
        let spoke = |angle, from, to| hub.rough_spoke(from, to, angle);
        let Some(after_outward) = nth.checked_sub(1 << splits(y)) else {
            let part = sweep(y.wrapping_add(1));
            let angle = first.wrapping_add(part.wrapping_mul(nth));
            return Some((
                Side(OUTWARD.0.wrapping_add(nth)),
                Segment::arc(hub, outer, angle, part as i32),
            ));
        };
        match after_outward {
            _ if y == 0 => None,
            0 => Some((CLOCKWISE, spoke(last, outer, inner))),
            1 => Some((
                INWARD,
                Segment::arc(hub, inner, last, sweep(y).wrapping_neg() as i32),
            )),
            2 => Some((ANTICLOCKWISE, spoke(first, inner, outer))),
            _ => None,
        }
    }
}

/// The base 2 logarithm of the number of cells in a ring.
pub(super) const fn ring_log(ring: u16) -> u32 {
    // A Cortex-M0 cannot count zeros, and its mazes are small.
    const INNER: [u8; 17] = [0, 2, 3, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 6];
    if (ring as usize) < INNER.len() {
        INNER[ring as usize] as u32
    } else {
        2 + u16::BITS - (ring - 1).leading_zeros()
    }
}

const fn ring_len(ring: u16) -> u16 {
    1_u16.wrapping_shl(ring_log(ring))
}

/// How many times the number of cells doubles between a ring and the next.
const fn splits(ring: u16) -> u32 {
    if ring == 0 {
        2
    } else {
        ring.is_power_of_two() as u32
    }
}

/// The angle that a cell of the ring spans.
fn sweep(ring: u16) -> u32 {
    (1_u32 << 31).wrapping_shr(ring_log(ring)) << 1
}

fn middle_angle(cell: Cell) -> u32 {
    (sweep(cell.y()) / 2).wrapping_mul(2 * u32::from(cell.x()) + 1)
}

/// The radius at the middle of a ring.
fn radius(ring: u16) -> i32 {
    i32::from(ring) * Spot::CELL
}
