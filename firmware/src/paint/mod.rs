//! From a screen's state to a display's pixels.
//!
//! Screens never touch the display. They mark what changed as [`Damage`], and can paint any part
//! of themselves in [`Ink`]s on a small [`Tile`]. A [`Theme`] then turns each tile into the
//! display's colours, so a changed pixel is sent once and nothing flickers.

mod damage;
mod ink;
mod line;
mod text;
mod theme;
mod tile;

pub(crate) use damage::{Damage, union};
pub(crate) use ink::Ink;
pub(crate) use line::Line;
pub(crate) use text::Font;
pub use theme::Theme;
pub(crate) use tile::Tile;

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// A rectangle from signed sizes; a negative one leaves it empty.
pub(crate) fn rect(x: i32, y: i32, width: i32, height: i32) -> Rectangle {
    let size = Size::new(width.max(0) as u32, height.max(0) as u32);
    Rectangle::new(Point::new(x, y), size)
}

/// The left edge, top edge, width and height of `area`.
pub(crate) fn parts(area: Rectangle) -> (i32, i32, i32, i32) {
    let Rectangle { top_left, size } = area;
    (
        top_left.x,
        top_left.y,
        size.width as i32,
        size.height as i32,
    )
}
