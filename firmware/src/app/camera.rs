//! Scrolling over a maze that is larger than the screen's area.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::{Cell, Grid};

use super::context::Context;
use crate::area::parts;
use crate::drawing::View;

/// Every scrolled frame is a full redraw, so the camera moves seldom and settles quickly.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Where the view's origin is heading.
    target: Point,
}

impl Camera {
    pub fn at_top_left(view: &mut View, area: Rectangle) -> Self {
        view.origin = limited(area.top_left, view, area);
        Self {
            target: view.origin,
        }
    }

    /// Aims to centre `cell` along any axis on which it has come near to the edge.
    pub fn keep_in_sight(&mut self, cell: Cell, context: &Context) {
        let view = &context.canvas.view;
        let place = view.pixel(context.canvas.grid().center(cell)) - view.origin + self.target;
        let (x, y, width, height) = parts(context.area);
        let shift = |place: i32, start: i32, length: i32| {
            let from_middle = start + length / 2 - place;
            if from_middle.abs() > length / 2 - i32::from(view.pitch) * 3 / 2 {
                from_middle
            } else {
                0
            }
        };
        let wanted = self.target + Point::new(shift(place.x, x, width), shift(place.y, y, height));
        self.target = limited(wanted, view, context.area);
    }

    /// Goes half of the way that is left.
    pub fn glide(&self, context: &mut Context) {
        let left = self.target - context.canvas.view.origin;
        if left != Point::zero() {
            context.canvas.view.origin = self.target - left / 4 * 2;
            context.redraw(context.area);
        }
    }
}

/// `origin`, moved so that the view covers `area`, or lies in its middle if it is smaller.
fn limited(origin: Point, view: &View, area: Rectangle) -> Point {
    let (x, y, width, height) = parts(area);
    let limit = |wanted: i32, start: i32, spare: i32| {
        if spare < 0 {
            wanted.max(start + spare).min(start)
        } else {
            start + spare / 2
        }
    };
    Point::new(
        limit(origin.x, x, width - view.size.width as i32),
        limit(origin.y, y, height - view.size.height as i32),
    )
}
