//! A quick way into an OLED driver's buffer.
//!
//! The drivers take a patch through `DrawTarget`'s general path, at 100 instructions a pixel.
//! That alone would keep scrolling under 25 frames a second.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};

/// A driver, and its call that sets one pixel and ignores any outside the display.
pub struct Oled<D, F>(pub D, pub F);

impl<D: Dimensions, F> Dimensions for Oled<D, F> {
    fn bounding_box(&self) -> Rectangle {
        self.0.bounding_box()
    }
}

impl<D: Dimensions, F: Fn(&mut D, u32, u32, bool)> DrawTarget for Oled<D, F> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            self.1(&mut self.0, point.x as u32, point.y as u32, color.is_on());
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = BinaryColor>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let mut colors = colors.into_iter();
        for y in area.rows() {
            for (x, color) in area.columns().zip(&mut colors) {
                self.1(&mut self.0, x as u32, y as u32, color.is_on());
            }
        }
        Ok(())
    }
}
