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

/// A rectangle by its sides. The right and bottom ones lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Edges {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Edges {
    #[inline(always)]
    pub fn of(area: Rectangle) -> Self {
        let (left, top, width, height) = parts(area);
        Self {
            left,
            top,
            right: left.wrapping_add(width),
            bottom: top.wrapping_add(height),
        }
    }

    /// From the least to the greatest of `points`.
    pub fn around(points: &[Point]) -> Self {
        let nothing = Self {
            left: i32::MAX,
            top: i32::MAX,
            right: i32::MIN,
            bottom: i32::MIN,
        };
        points.iter().fold(nothing, |edges, &Point { x, y }| {
            edges.union(Self {
                left: x,
                top: y,
                right: x,
                bottom: y,
            })
        })
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    #[inline(always)]
    pub fn overlap(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline(always)]
    pub fn rectangle(self) -> Rectangle {
        let length = |near: i32, far: i32| {
            if far > near {
                far.wrapping_sub(near) as u32
            } else {
                0
            }
        };
        Rectangle::new(
            Point::new(self.left, self.top),
            Size::new(length(self.left, self.right), length(self.top, self.bottom)),
        )
    }
}

/// What two rectangles share.
pub fn overlap(a: Rectangle, b: Rectangle) -> Rectangle {
    Edges::of(a).overlap(Edges::of(b)).rectangle()
}

/// The smallest rectangle that holds both.
pub fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    Edges::of(a).union(Edges::of(b)).rectangle()
}
