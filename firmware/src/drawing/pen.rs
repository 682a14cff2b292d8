//! Lines and markers in a view.

use core::borrow::Borrow;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Line, Rectangle};
use hedgerow_core::Spot;

use super::view::View;
use crate::area::{gap, moved, overlap};

/// Shapes that tell the start, the goal and a player apart, even in one colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marker {
    Square,
    Diamond,
    Disc,
}

impl View {
    /// Joins `spots` with lines of `width` pixels.
    pub fn stroke<D: DrawTarget>(
        &self,
        target: &mut D,
        spots: impl IntoIterator<Item: Borrow<Spot>>,
        width: u16,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let mut previous = None;
        for spot in spots {
            let brush = self.square(*spot.borrow(), width);
            if let Some(from) = previous.replace(brush.top_left) {
                line(target, from, brush.top_left, brush.size, color)?;
            }
        }
        Ok(())
    }

    /// Draws a marker of `width` pixels round `center`.
    pub fn mark<D: DrawTarget>(
        &self,
        target: &mut D,
        center: Spot,
        marker: Marker,
        width: u16,
        color: D::Color,
    ) -> Result<(), D::Error> {
        let area = self.square(center, width);
        if gap(area, target.bounding_box()).is_some() {
            return Ok(());
        }
        let width = u32::from(width);
        for row in 0..width {
            // Distances from the middle, in half pixels.
            let down = (2 * row + 1).abs_diff(width);
            let covers = |across: u32| match marker {
                Marker::Square => across.max(down).saturating_mul(4) <= width * 3,
                Marker::Diamond => across.saturating_add(down) <= width,
                Marker::Disc => {
                    across
                        .saturating_pow(2)
                        .saturating_add(down.saturating_pow(2))
                        <= width * width
                }
            };
            if let Some(inset) = (0..width.div_ceil(2))
                .find(|inset| covers(inset.wrapping_mul(2).wrapping_add(1).abs_diff(width)))
            {
                let span = Size::new(width.wrapping_sub(inset.wrapping_mul(2)), 1);
                fill(
                    target,
                    moved(area.top_left, inset as i32, row as i32),
                    span,
                    color,
                )?;
            }
        }
        Ok(())
    }
}

/// Drags the top left corner of a `brush` from one pixel to another.
fn line<D: DrawTarget>(
    target: &mut D,
    from: Point,
    to: Point,
    brush: Size,
    color: D::Color,
) -> Result<(), D::Error> {
    let length = Size::new(from.x.abs_diff(to.x), from.y.abs_diff(to.y));
    let bounds = Rectangle::new(from.component_min(to), length.saturating_add(brush));
    if gap(bounds, target.bounding_box()).is_some() {
        return Ok(());
    }
    if from.x == to.x || from.y == to.y {
        return fill(target, bounds.top_left, bounds.size, color);
    }
    // Always downward, so that a wall has the same pixels from either side.
    let (top, bottom) = if from.y < to.y {
        (from, to)
    } else {
        (to, from)
    };
    let way = Point::new(bottom.x.wrapping_sub(top.x), bottom.y.wrapping_sub(top.y));
    Line::new(Point::zero(), way)
        .points()
        .try_for_each(|step| fill(target, moved(top, step.x, step.y), brush, color))
}

/// Fills only what lies on the target, since not every driver clips.
pub(super) fn fill<D: DrawTarget>(
    target: &mut D,
    corner: Point,
    size: Size,
    color: D::Color,
) -> Result<(), D::Error> {
    let area = overlap(Rectangle::new(corner, size), target.bounding_box());
    if area.is_zero_sized() {
        Ok(())
    } else {
        target.fill_solid(&area, color)
    }
}
