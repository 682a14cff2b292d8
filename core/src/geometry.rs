//! Where cells and walls lie, in integers, for displays and pictures alike.

use crate::Cell;

/// Half a hexagon's side, which is also a third of a triangle's height: half a cell over √3.
pub(crate) const HEX_HALF_SIDE: i32 = 296;

/// The size and arrangement of one [kind](crate::GridKind) of cell, in the units of [`Spot`].
///
/// ```
/// use hedgerow_core::geometry::Spot;
/// use hedgerow_core::GridKind;
///
/// // Triangles interlock, so their columns are half a cell apart.
/// assert_eq!(GridKind::Triangle.geometry().step.x, Spot::CELL / 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct CellGeometry {
    /// The number of sides that most cells have.
    pub sides: u8,
    /// The distance from one column to the next, and from one row or ring to the next.
    pub step: Spot,
    /// The diameter of the largest circle in a typical cell.
    pub breadth: i32,
    /// The farthest that any part of a cell lies from its centre, across and down.
    pub reach: Spot,
    /// Every corner's `y` is a multiple of this.
    pub corner_spacing: i32,
    /// Whether corners lie on a lattice of equilateral triangles, with each row offset by half a cell.
    pub is_staggered: bool,
    /// Whether the rows are rings round a centre.
    pub is_round: bool,
}

/// A position on the page: `x` to the right and `y` down, from the top left of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Spot {
    /// Distance from the left.
    pub x: i32,
    /// Distance from the top.
    pub y: i32,
}

impl Spot {
    /// The width of one cell, or of one ring of a polar grid.
    pub const CELL: i32 = 1024;

    /// The point at `x`, `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) const fn moved(self, right: i32, down: i32) -> Self {
        Self::new(self.x.wrapping_add(right), self.y.wrapping_add(down))
    }

    /// Where it lies as seen from `origin`.
    #[inline]
    pub(crate) const fn from(self, origin: Self) -> Self {
        Self::new(self.x.wrapping_sub(origin.x), self.y.wrapping_sub(origin.y))
    }

    /// The point `radius` away, at `angle` clockwise from straight up. A full turn is 2^32.
    pub(crate) fn orbit(self, radius: i32, angle: u32) -> Self {
        let scaled = |angle| product(radius, sine(angle));
        self.moved(scaled(angle), scaled(angle.wrapping_sub(QUARTER_TURN)))
    }

    /// [`orbit`](Self::orbit) to within three units, which on a small grid is many times as fast.
    /// It is for walls and paths, on which no seed depends.
    pub(crate) fn rough_orbit(self, radius: i32, angle: u32) -> Self {
        if radius >= 1 << 14 {
            return self.orbit(radius, angle);
        }
        self.along(rough_heading(angle), radius)
    }

    /// The [`rough_orbit`](Self::rough_orbit)s of one angle at two radii, which share their sines.
    pub(crate) fn rough_spoke(self, from: i32, to: i32, angle: u32) -> Segment {
        if from.max(to) >= 1 << 14 {
            return Segment::line(self.rough_orbit(from, angle), self.rough_orbit(to, angle));
        }
        let heading = rough_heading(angle);
        Segment::line(self.along(heading, from), self.along(heading, to))
    }

    #[inline(always)]
    fn along(self, (right, down): (i32, i32), radius: i32) -> Self {
        let scaled = |share: i32| radius.wrapping_mul(share).wrapping_add(1 << 14) >> 15;
        self.moved(scaled(right), scaled(down))
    }

    #[inline]
    pub(crate) fn distance_squared(self, other: Self) -> u64 {
        let square = |length: u32| u64::from(length) * u64::from(length);
        square(self.x.abs_diff(other.x)).wrapping_add(square(self.y.abs_diff(other.y)))
    }
}

/// The square root, rounded down. On a Cortex-M0 it takes a twentieth of the flash of [`u32::isqrt`], and needs no division.
#[inline(never)]
pub fn square_root(number: u32) -> u32 {
    (0..16).rev().fold(0, |root, bit| {
        let larger: u32 = root | 1 << bit;
        if larger.wrapping_mul(larger) <= number {
            larger
        } else {
            root
        }
    })
}

const QUARTER_TURN: u32 = 1 << 30;

/// `a` times the fraction `b` / 2^30, rounded. It multiplies halves, as a Cortex-M0 has no 64-bit
/// product.
#[inline]
fn product(a: i32, b: i32) -> i32 {
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|value| (value >> 15, value & 0x7FFF));
    let cross = (a_high.wrapping_mul(b_low) >> 1).wrapping_add(b_high.wrapping_mul(a_low) >> 1);
    let rest = cross
        .wrapping_add((a_low * b_low) >> 16)
        .wrapping_add(1 << 13);
    a_high.wrapping_mul(b_high).wrapping_add(rest >> 14)
}

/// The sine, times 2^30.
fn sine(angle: u32) -> i32 {
    // The Taylor series of sin(x * pi / 2), highest power first.
    const SERIES: [i32; 6] = [
        -3_864,
        172_272,
        -5_026_995,
        85_569_306,
        -693_598_668,
        1_686_629_713,
    ];
    let x = folded(angle);
    let square = product(x, x);
    let sum = SERIES
        .iter()
        .fold(0, |sum, term| product(sum, square).wrapping_add(*term));
    product(sum, x)
}

/// The sine, times 2^15, in products that fit 32 bits.
#[inline(always)]
fn rough_sine(angle: u32) -> i32 {
    let product = |a: i32, b: i32| a.wrapping_mul(b) >> 15;
    let x = folded(angle) >> 15;
    let term = |sum, coefficient: i32| coefficient.wrapping_sub(product(sum, product(x, x)));
    product(term(term(term(142, 2_603), 21_165), 51_472), x)
}

/// How far right and down a unit step at `angle` goes, as [`rough_sine`] gives them.
#[inline(always)]
fn rough_heading(angle: u32) -> (i32, i32) {
    (
        rough_sine(angle),
        rough_sine(angle.wrapping_sub(QUARTER_TURN)),
    )
}

/// The angle within a quarter turn of 0 that has the same sine.
#[inline(always)]
fn folded(angle: u32) -> i32 {
    let in_far_half = angle.wrapping_add(QUARTER_TURN) >> 31 != 0;
    (if in_far_half {
        (2 * QUARTER_TURN).wrapping_sub(angle)
    } else {
        angle
    }) as i32
}

/// A straight line or, on a polar grid, an arc round the centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Segment {
    start: Spot,
    end: Spot,
    arc: Option<Arc>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Arc {
    center: Spot,
    radius: i32,
    angle: u32,
    sweep: i32,
}

impl Segment {
    pub(crate) const fn line(start: Spot, end: Spot) -> Self {
        Self {
            start,
            end,
            arc: None,
        }
    }

    pub(crate) fn arc(center: Spot, radius: i32, angle: u32, sweep: i32) -> Self {
        Self {
            start: center.rough_orbit(radius, angle),
            end: center.rough_orbit(radius, angle.wrapping_add_signed(sweep)),
            arc: Some(Arc {
                center,
                radius,
                angle,
                sweep,
            }),
        }
    }

    /// Where it begins.
    pub const fn start(&self) -> Spot {
        self.start
    }

    /// Where it ends.
    pub const fn end(&self) -> Spot {
        self.end
    }

    /// An arc's radius, or `None` for a straight line. No arc is over a quarter turn.
    pub fn radius(&self) -> Option<i32> {
        self.arc.map(|arc| arc.radius)
    }

    /// Whether it is an arc that runs clockwise on the page.
    pub fn is_clockwise(&self) -> bool {
        self.arc.is_some_and(|arc| arc.sweep > 0)
    }

    /// Points to join with straight lines, from start to end: two for a line, five for an arc.
    pub fn points(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        let Self { start, end, arc } = *self;
        let between = (1..4).filter_map(move |quarters| {
            let Arc {
                center,
                radius,
                angle,
                sweep,
            } = arc?;
            let turned = (sweep / 4).wrapping_mul(quarters);
            Some(center.rough_orbit(radius, angle.wrapping_add_signed(turned)))
        });
        core::iter::once(start)
            .chain(between)
            .chain(core::iter::once(end))
    }
}

/// One side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Edge {
    /// Where it lies. It runs clockwise round its cell.
    pub segment: Segment,
    /// The cell beyond it, or `None` at the outer wall.
    pub neighbour: Option<Cell>,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rough_orbits_are_within_three_units() {
        for angle in (0..=u32::MAX).step_by(1 << 20) {
            let [rough, fine] = [Spot::rough_orbit, Spot::orbit]
                .map(|orbit| orbit(Spot::default(), (1 << 14) - 1, angle));
            assert!(rough.distance_squared(fine) <= 9, "{angle}");
        }
    }

    #[test]
    fn orbits_are_within_a_unit_at_the_largest_radius() {
        let radius = 4096 * Spot::CELL;
        for angle in (0..=u32::MAX).step_by(1 << 20) {
            let point = Spot::default().orbit(radius, angle);
            let (sin, cos) = (f64::from(angle) / 2_f64.powi(32) * core::f64::consts::TAU).sin_cos();
            assert!((f64::from(point.x) - f64::from(radius) * sin).abs() < 1.0);
            assert!((f64::from(point.y) + f64::from(radius) * cos).abs() < 1.0);
        }
    }
}
