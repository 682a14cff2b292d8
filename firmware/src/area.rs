//! Arithmetic on rectangles that cannot panic, and is quicker than embedded-graphics' own.

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// A rectangle from signed sizes; a negative one leaves it empty.
#[inline(always)]
pub fn rect(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    let length = |pixels: i32| if pixels < 0 { 0 } else { pixels as u32 };
    Rectangle::new(Point::new(x, y), Size::new(length(width), length(height)))
}

/// The left edge, top edge, width and height of `area`.
#[inline(always)]
pub fn parts(area: Rectangle) -> (i32, i32, i32, i32) {
    let Rectangle { top_left, size } = area;
    (
        top_left.x,
        top_left.y,
        size.width as i32,
        size.height as i32,
    )
}

#[inline(always)]
pub fn moved(point: Point, right: i32, down: i32) -> Point {
    Point::new(point.x.wrapping_add(right), point.y.wrapping_add(down))
}

/// The point just past the bottom right corner.
#[inline(always)]
fn end(area: Rectangle) -> Point {
    moved(
        area.top_left,
        area.size.width as i32,
        area.size.height as i32,
    )
}

#[inline(always)]
fn between(near: Point, far: Point) -> Rectangle {
    let length = |near: i32, far: i32| {
        if far > near {
            far.wrapping_sub(near) as u32
        } else {
            0
        }
    };
    Rectangle::new(
        near,
        Size::new(length(near.x, far.x), length(near.y, far.y)),
    )
}

/// What two rectangles share.
pub fn overlap(a: Rectangle, b: Rectangle) -> Rectangle {
    between(
        a.top_left.component_max(b.top_left),
        end(a).component_min(end(b)),
    )
}

/// The smallest rectangle that holds both.
pub fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    between(
        a.top_left.component_min(b.top_left),
        end(a).component_max(end(b)),
    )
}

/// The pixels between two rectangles, across or down, or `None` if they overlap.
pub fn gap(a: Rectangle, b: Rectangle) -> Option<u32> {
    let (near, far) = (
        a.top_left.component_max(b.top_left),
        end(a).component_min(end(b)),
    );
    near.x
        .wrapping_sub(far.x)
        .max(near.y.wrapping_sub(far.y))
        .try_into()
        .ok()
}
