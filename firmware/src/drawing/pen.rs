//! Lines, polygons and markers, as filled rectangles that are clipped to the target.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use hedgerow_core::geometry::square_root;
use hedgerow_core::geometry::{Segment, Spot};

use super::stencil::{Dimming, Stencil};
use super::view::View;
use crate::area::{Edges, moved};

/// Shapes that tell the start, the goal and a player apart, even in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Square,
    Diamond,
    Disc,
}

/// A polygon is filled this many rows at a time, which bounds its stack.
const BAND: usize = 32;
const SLOPE_BITS: u32 = 14;

pub(crate) struct Pen<'a, D> {
    target: &'a mut D,
    clip: Edges,
    pub view: &'a View,
}

impl<'a, D: DrawTarget> Pen<'a, D> {
    /// A pen that draws only on the target, since not every driver clips.
    pub fn new(target: &'a mut D, view: &'a View) -> Self {
        Self {
            clip: Edges::of(target.bounding_box()),
            target,
            view,
        }
    }

    /// The pen, kept inside `area` too.
    pub fn within(self, area: Rectangle) -> Self {
        Self {
            clip: self.clip.overlap(Edges::of(area)),
            ..self
        }
    }

    /// Its target, for drawing within `area` from `origin`.
    pub fn stencil(
        &mut self,
        area: Edges,
        origin: Point,
        dimming: Option<Dimming<D::Color>>,
    ) -> Stencil<'_, D> {
        Stencil {
            target: self.target,
            clip: self.clip.overlap(area),
            origin,
            dimming,
            anchor: self.view.origin,
        }
    }

    /// Its target, for a pen that draws dimly.
    pub fn dimmed(&mut self, dimming: Dimming<D::Color>) -> Stencil<'_, D> {
        self.stencil(self.clip, Point::zero(), Some(dimming))
    }

    pub fn clip(&self) -> Rectangle {
        self.clip.rectangle()
    }

    #[inline(never)]
    pub fn fill(&mut self, area: &Edges, color: D::Color) -> Result<(), D::Error> {
        let area = area.overlap(self.clip);
        if area.is_empty() {
            Ok(())
        } else {
            self.target.fill_solid(&area.rectangle(), color)
        }
    }

    /// Draws `segment` with a square brush of `width` pixels.
    pub fn stroke(
        &mut self,
        segment: &Segment,
        width: u16,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let points = self.view.points(segment);
        points
            .iter()
            .zip(points.iter().skip(1))
            .try_for_each(|(&from, &to)| self.line(from, to, width, color))
    }

    /// Draws a line of `width` pixels along the middle of a wall whose ends are `from` and `to`.
    pub fn line(
        &mut self,
        from: Point,
        to: Point,
        width: u16,
        color: D::Color,
    ) -> Result<(), D::Error> {
        // Always downward, so that a wall has the same pixels from either side.
        let (top, bottom) = if from.y < to.y {
            (from, to)
        } else {
            (to, from)
        };
        let (width, offset) = (
            i32::from(width),
            (i32::from(self.view.wall_width) - i32::from(width)) >> 1,
        );
        let (top, bottom) = (moved(top, offset, offset), moved(bottom, offset, offset));
        let swept = |from: Point, to: Point| Edges {
            left: from.x.min(to.x),
            top: from.y,
            right: from.x.max(to.x).wrapping_add(width),
            bottom: to.y.wrapping_add(width),
        };
        let bounds = swept(top, bottom);
        if top.x == bottom.x || top.y == bottom.y || bounds.overlap(self.clip).is_empty() {
            return self.fill(&bounds, color);
        }

        // Bresenham's method, with one fill for each straight run of pixels.
        let (across, down) = (
            top.x.abs_diff(bottom.x) as i32,
            bottom.y.wrapping_sub(top.y),
        );
        let sideways = if top.x < bottom.x { 1 } else { -1 };
        let (long, short, along) = if down >= across {
            (down, across, (0, 1))
        } else {
            (across, down, (sideways, 0))
        };
        let (mut first, mut last, mut error) = (top, top, 0_i32);
        let is_inside = bounds.overlap(self.clip) == bounds;
        for _ in 0..long {
            error = error.wrapping_add(short << 1);
            if error > long {
                error = error.wrapping_sub(long << 1);
                let run = swept(first, last);
                if is_inside {
                    self.target.fill_solid(&run.rectangle(), color)?;
                } else if run.top >= self.clip.bottom {
                    return Ok(());
                } else if run.bottom > self.clip.top {
                    self.fill(&run, color)?;
                }
                first = moved(last, sideways, 1);
                last = first;
            } else {
                last = moved(last, along.0, along.1);
            }
        }
        self.fill(&swept(first, last), color)
    }

    /// Fills a polygon that no row crosses more than four times.
    ///
    /// Its right and bottom edges are left out, so polygons that share an edge share no pixel.
    pub fn polygon(&mut self, corners: &[Point], color: D::Color) -> Result<(), D::Error> {
        let visible = Edges::around(corners).overlap(self.clip);
        let mut top = visible.top;
        while top < visible.bottom && !visible.is_empty() {
            let bottom = top.saturating_add(BAND as i32).min(visible.bottom);
            self.band(corners, top, bottom, color)?;
            top = bottom;
        }
        Ok(())
    }

    fn band(
        &mut self,
        corners: &[Point],
        top: i32,
        bottom: i32,
        color: D::Color,
    ) -> Result<(), D::Error> {
        // The columns at which each row crosses an edge.
        let (mut crossings, mut counts) = ([[0; 4]; BAND], [0_u8; BAND]);
        let mut previous = corners.last().copied().unwrap_or_default();
        for &corner in corners {
            let (upper, lower) = if previous.y < corner.y {
                (previous, corner)
            } else {
                (corner, previous)
            };
            previous = corner;
            let (first, end) = (upper.y.max(top), lower.y.min(bottom));
            if first >= end {
                continue;
            }
            let slope = slope(upper, lower);
            let mut offset = slope
                .wrapping_mul(first.wrapping_sub(upper.y))
                .wrapping_add(1 << (SLOPE_BITS - 1));
            for row in first.wrapping_sub(top)..end.wrapping_sub(top) {
                let row = row as usize % BAND;
                crossings[row][usize::from(counts[row]) % 4] =
                    upper.x.wrapping_add(offset >> SLOPE_BITS);
                counts[row] = counts[row].wrapping_add(1);
                offset = offset.wrapping_add(slope);
            }
        }
        for y in top..bottom {
            let row = y.wrapping_sub(top) as usize % BAND;
            let [a, b, c, d] = crossings[row];
            if counts[row] >= 4 {
                let (second, third) = (a.min(b).max(c.min(d)), a.max(b).min(c.max(d)));
                for (left, right) in [
                    (a.min(b).min(c.min(d)), second.min(third)),
                    (second.max(third), a.max(b).max(c.max(d))),
                ] {
                    self.fill(
                        &Edges {
                            left,
                            top: y,
                            right,
                            bottom: y.wrapping_add(1),
                        },
                        color,
                    )?;
                }
                continue;
            }
            // Nearly every row is one span, and rows are clipped already.
            let (left, right) = (a.min(b).max(self.clip.left), a.max(b).min(self.clip.right));
            if left < right {
                let span = Rectangle::new(
                    Point::new(left, y),
                    Size::new(right.wrapping_sub(left) as u32, 1),
                );
                self.target.fill_solid(&span, color)?;
            }
        }
        Ok(())
    }

    /// Draws a marker of `width` pixels round `center`.
    pub fn mark(
        &mut self,
        center: Spot,
        marker: Marker,
        width: u16,
        color: D::Color,
    ) -> Result<(), D::Error> {
        self.marker_in(self.view.square(center, width), marker, color)
    }

    /// Draws a marker that fills the square `area`.
    pub fn marker_in(
        &mut self,
        area: Rectangle,
        marker: Marker,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let (width, area) = (u32::from(area.size.width as u16), Edges::of(area));
        let visible = area.overlap(self.clip);
        if visible.is_empty() {
            return Ok(());
        }
        for y in visible.top..visible.bottom {
            // Distances from the middle, in half pixels.
            let down = (y.wrapping_sub(area.top) << 1 | 1).abs_diff(width as i32);
            let reach = match marker {
                Marker::Square if down > width * 3 / 4 => continue,
                Marker::Square => width * 3 / 4,
                Marker::Diamond => width.saturating_sub(down),
                Marker::Disc => square_root((width * width).saturating_sub(down.saturating_pow(2))),
            };
            let inset = (width.saturating_sub(reach) / 2) as i32;
            let (left, right) = (
                area.left.wrapping_add(inset),
                area.right.wrapping_sub(inset),
            );
            self.fill(
                &Edges {
                    left,
                    top: y,
                    right,
                    bottom: y.wrapping_add(1),
                },
                color,
            )?;
        }
        Ok(())
    }
}

/// The pixels across for each row down, with [`SLOPE_BITS`] of fraction.
#[inline(always)]
fn slope(upper: Point, lower: Point) -> i32 {
    // A Cortex-M0 cannot divide, and most edges are short.
    const RECIPROCALS: [u16; 32] = {
        let (mut table, mut rows) = ([0; 32], 1);
        while rows < table.len() {
            table[rows] = ((1 << SLOPE_BITS) / rows) as u16;
            rows += 1;
        }
        table
    };
    let (across, down) = (lower.x.wrapping_sub(upper.x), lower.y.wrapping_sub(upper.y));
    match RECIPROCALS.get(down as usize) {
        Some(&reciprocal) => across.wrapping_mul(reciprocal.into()),
        None => (across << SLOPE_BITS).checked_div(down).unwrap_or(0),
    }
}
