//! Hedgerow on the RP2040 and the RP2350, whose HALs differ so little that one source serves both.
#![no_std]

mod chip;
mod flash;
mod input;
mod lcd;
pub mod link;
pub mod oled;
pub mod wired;

#[cfg_attr(target_abi = "eabi", path = "family/rp2040.rs")]
#[cfg_attr(target_abi = "eabihf", path = "family/rp2350.rs")]
mod family;

use {defmt_rtt as _, panic_probe as _};

pub use chip::{Buses, Chip};
pub use input::Buttons;

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// `draw_iter`, for a display that is written an area at a time. The app never calls it.
fn draw_dots<D: DrawTarget>(
    display: &mut D,
    pixels: impl IntoIterator<Item = Pixel<D::Color>>,
) -> Result<(), D::Error> {
    pixels.into_iter().try_for_each(|Pixel(point, color)| {
        display.fill_contiguous(&Rectangle::new(point, Size::new_equal(1)), [color])
    })
}
