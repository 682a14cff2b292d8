//! Finding the cells near a rectangle without looking at the others.

use core::ops::Range;

use super::polar::ring_log;
use crate::geometry::Spot;
use crate::geometry::square_root;
use crate::{Cell, Grid, Square};

/// A full turn, in the units of [`bearing`].
const TURN: u32 = 1 << 16;
/// More than the error of [`bearing`].
const BEARING_MARGIN: u32 = TURN / 512;

#[derive(Clone, Debug)]
pub(super) struct Window<G> {
    grid: G,
    rows: Range<u32>,
    /// The columns or, on a round grid, the bearings. Those may run on past a full turn.
    across: Range<u32>,
    row: u16,
    columns: Range<u32>,
    /// Brings a column past the end of a ring back to its start.
    wrap: u32,
    corners: [Spot; 2],
}

impl<G: Grid> Window<G> {
    pub(super) fn new(grid: G, near: Spot, far: Spot) -> Self {
        let (geometry, extent) = (grid.kind().geometry(), grid.extent());
        let [across, rows] = if geometry.is_round {
            let from_hub = |spot: Spot| {
                Spot::new(
                    spot.x.saturating_sub(extent.x / 2),
                    spot.y.saturating_sub(extent.y / 2),
                )
            };
            let (near, far) = (from_hub(near), from_hub(far));
            [bearings(near, far), rings(near, far, grid.rows())]
        } else {
            [
                lines(near.x..far.x, geometry.step.x, extent.x, grid.columns()),
                lines(near.y..far.y, geometry.step.y, extent.y, grid.rows()),
            ]
        };
        Self {
            grid,
            rows,
            across,
            row: 0,
            columns: 0..0,
            wrap: u32::MAX,
            corners: [near, far],
        }
    }

    /// Rings and bearings alone let in as many cells again as touch the rectangle. This keeps
    /// those that have it within a circle round their corners.
    #[inline]
    fn is_near(&self, cell: Cell) -> bool {
        if !self.grid.kind().geometry().is_round {
            return true;
        }
        let (center, [near, far]) = (super::Polar(self.frame()).rough_middle(cell), self.corners);
        let gap = |place: i32, near: i32, far: i32| {
            (place.abs_diff(place.max(near).min(far))).min(1 << 14)
        };
        let (across, down, half_ring) = (
            gap(center.x, near.x, far.x),
            gap(center.y, near.y, far.y),
            Spot::CELL as u32 / 2 + 16,
        );
        // Half of the outer arc, with 3217 for π times the width of a ring.
        let half_arc = ((2 * u32::from(cell.y()) + 1) * 3217 / 2)
            .wrapping_shr(ring_log(cell.y()))
            .min(1 << 14);
        across * across + down * down <= half_arc * half_arc + half_ring * half_ring
    }

    fn frame(&self) -> Square {
        Square {
            columns: self.grid.columns(),
            rows: self.grid.rows(),
        }
    }

    fn start_row(&mut self, row: u16) {
        (self.row, self.columns) = (row, self.across.clone());
        if self.grid.kind().geometry().is_round {
            let column = |bearing: u32| bearing.wrapping_shl(ring_log(row)) / TURN;
            let (first, length) = (column(self.across.start), column(TURN));
            self.columns = first
                ..column(self.across.end)
                    .wrapping_add(1)
                    .min(first.wrapping_add(length));
            self.wrap = length.wrapping_sub(1);
        }
    }
}

impl<G: Grid> Iterator for Window<G> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        loop {
            match self
                .columns
                .next()
                .map(|x| Cell::new((x & self.wrap) as u16, self.row))
            {
                Some(cell) if self.is_near(cell) && self.grid.holds(cell) => return Some(cell),
                Some(_) => {}
                None => {
                    let row = self.rows.next()?;
                    self.start_row(row as u16);
                }
            }
        }
    }
}

/// Which of `count` rows or columns, `step` apart and `extent` long in all, overlap `span`.
fn lines(span: Range<i32>, step: i32, extent: i32, count: u16) -> Range<u32> {
    let overhang = extent.wrapping_sub(step.wrapping_mul(count.into()));
    let line = |place: i32| (place.max(0) as u32).checked_div(step as u32).unwrap_or(0);
    line(span.start.saturating_sub(overhang))..line(span.end).wrapping_add(1).min(count.into())
}

/// The rings that overlap a rectangle whose corners are measured from the hub.
fn rings(near: Spot, far: Spot, count: u16) -> Range<u32> {
    let least = |near: i32, far: i32| near.max(far.saturating_neg()).max(0) as u32;
    let most = |near: i32, far: i32| near.unsigned_abs().max(far.unsigned_abs());
    // In eighths of a ring, rounded inward or outward, so that the squares fit.
    let ring = |x: u32, y: u32, rounding: u32| {
        let [x, y] = [x, y].map(|length| (length / (Spot::CELL as u32 / 8)).min(40_000) + rounding);
        square_root(x.wrapping_mul(x).wrapping_add(y.wrapping_mul(y))).wrapping_add(rounding + 4)
            / 8
    };
    let (first, last) = (
        ring(least(near.x, far.x), least(near.y, far.y), 0),
        ring(most(near.x, far.x), most(near.y, far.y), 1),
    );
    first..last.wrapping_add(1).min(count.into())
}

/// The bearings that such a rectangle covers.
fn bearings(near: Spot, far: Spot) -> Range<u32> {
    if (near.x..=far.x).contains(&0) && (near.y..=far.y).contains(&0) {
        return 0..TURN;
    }
    // It spans under half a turn, so the way round from any one corner is never in doubt.
    let (base, mut least, mut most) = (bearing(near), 0, 0);
    for corner in [Spot::new(far.x, near.y), far, Spot::new(near.x, far.y)] {
        let offset = i32::from(bearing(corner).wrapping_sub(base) as i16);
        (least, most) = (least.min(offset), most.max(offset));
    }
    let sweep = least.abs_diff(most).wrapping_add(2 * BEARING_MARGIN);
    if sweep >= TURN / 2 {
        return 0..TURN;
    }
    let first = base.wrapping_add_signed(least).wrapping_sub(BEARING_MARGIN) % TURN;
    first..first.wrapping_add(sweep)
}

/// The angle of `spot` clockwise from straight up, to about a third of a degree.
fn bearing(spot: Spot) -> u32 {
    let (across, up) = (spot.x.unsigned_abs(), spot.y.unsigned_abs());
    let (short, long) = (across.min(up), across.max(up));
    let ratio = if long < 1 << 20 {
        (short << 11).checked_div(long)
    } else {
        short.checked_div(long >> 11)
    };
    let ratio = ratio.unwrap_or(0).min(1 << 11);
    // arctan t is about t × 45° + t × (1 - t) × 15.6°.
    let acute = ratio * 4 + ((ratio * ((1 << 11) - ratio)) >> 11).wrapping_mul(2848) / (1 << 11);
    let from_axis = if across <= up {
        acute
    } else {
        (TURN / 4).wrapping_sub(acute)
    };
    let right_half = if spot.y <= 0 {
        from_axis
    } else {
        (TURN / 2).wrapping_sub(from_axis)
    };
    (if spot.x >= 0 {
        right_half
    } else {
        TURN.wrapping_sub(right_half)
    }) % TURN
}
