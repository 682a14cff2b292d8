//! Scrolling over a maze that is larger than the screen's area.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::Spot;

use crate::area::parts;
use crate::drawing::View;

/// Moves `view` as little as keeps `spot` in the middle quarter of `area`, and says whether it moved.
///
/// It never scrolls past the edge of the maze, nor along an axis on which the maze fits. A
/// wrapped maze, which has a `girth`, has no edge at the sides.
pub fn follow(view: &mut View, spot: Spot, area: Rectangle, girth: Option<i32>) -> bool {
    let ((x, y, width, height), place, old) = (parts(area), view.pixel(spot), view.origin);
    let origin = |origin: i32, place: i32, start: i32, length: i32, size: u32| {
        let (spare, from_middle) = (length - size as i32, start + length / 2 - place);
        let slack = from_middle.max(-length / 8).min(length / 8);
        if spare < 0 {
            (origin + from_middle - slack).max(start + spare).min(start)
        } else {
            start + spare / 2
        }
    };
    view.origin = Point::new(
        origin(old.x, place.x, x, width, view.size.width),
        origin(old.y, place.y, y, height, view.size.height),
    );
    if let Some(girth) = girth {
        // The nearest copy of the maze becomes the one that the view is of.
        let mut from_middle = x + width / 2 - place.x;
        if 2 * from_middle.abs() > girth {
            from_middle -= girth * from_middle.signum();
        }
        view.origin.x = old.x + x + width / 2 - place.x - from_middle.clamp(-width / 8, width / 8);
    }
    view.origin != old
}
