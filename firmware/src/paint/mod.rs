//! From a screen's state to a display's pixels.
//!
//! Screens never touch the display. They mark what changed as [`Damage`], and can paint any part
//! of themselves in [`Ink`]s on a small [`Tile`]. A [`Theme`] then turns each tile into the
//! display's colours, so a changed pixel is sent once and nothing flickers.

mod damage;
mod ink;
mod line;
mod sprite;
mod text;
mod theme;
mod tile;
#[cfg(test)]
pub(crate) mod written;

pub(crate) use damage::Damage;
pub(crate) use ink::Ink;
pub(crate) use line::Line;
pub(crate) use sprite::Sprite;
pub(crate) use text::{Face, Font};
pub use theme::Theme;
pub(crate) use tile::Tile;
