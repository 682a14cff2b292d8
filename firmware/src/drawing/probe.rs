//! Asks whether a shape covers a pixel, by drawing it.

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};

/// A target of one pixel, on which any drawing fails.
pub(super) struct Probe(pub Point);

impl Dimensions for Probe {
    fn bounding_box(&self) -> Rectangle {
        Rectangle::new(self.0, Size::new_equal(1))
    }
}

impl DrawTarget for Probe {
    type Color = BinaryColor;
    type Error = ();

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(&mut self, _: I) -> Result<(), ()> {
        Err(())
    }

    fn fill_solid(&mut self, _: &Rectangle, _: BinaryColor) -> Result<(), ()> {
        Err(())
    }
}
