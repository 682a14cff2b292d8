//! The `lcd-async` driver as an [`AsyncPanel`].

use embassy_rp::gpio::Output;
use embassy_time::Delay;
use embedded_graphics::pixelcolor::{Rgb565, raw::ToBytes};
use embedded_graphics::prelude::*;
use hedgerow_firmware::Theme;
use hedgerow_firmware::display::{AsyncPanel, Patch};
use lcd_async::options::{ColorInversion, Orientation, Rotation};
use lcd_async::{Builder, Display, interface::Interface, models::ST7789};

pub struct Lcd<I: Interface<Word = u8>> {
    display: Display<I, ST7789, Output<'static>>,
    backlight: Output<'static>,
    buffer: [[u8; 2]; Patch::MAX_PIXELS],
}

impl<I: Interface<Word = u8>> Lcd<I> {
    pub async fn new(interface: I, reset: Output<'static>, backlight: Output<'static>) -> Self {
        let builder = Builder::new(ST7789, interface)
            .display_size(240, 320)
            .orientation(Orientation::new().rotate(Rotation::Deg90))
            .invert_colors(ColorInversion::Inverted)
            .reset_pin(reset);
        // Nothing answers on this bus, so only a size that the controller lacks can fail.
        let display = defmt::unwrap!(
            builder.init(&mut Delay).await.ok(),
            "the size does not fit an ST7789"
        );
        Self {
            display,
            backlight,
            buffer: [[0; 2]; _],
        }
    }
}

impl<I: Interface<Word = u8>> AsyncPanel for Lcd<I> {
    type Color = Rgb565;
    type Error = I::Error;

    fn size(&self) -> Size {
        Size::new(320, 240)
    }

    fn theme(&self) -> Theme<Rgb565> {
        Theme::color()
    }

    async fn show(&mut self, patch: Patch<'_, Rgb565>) -> Result<(), I::Error> {
        let (area, pixels) = (patch.area(), &mut self.buffer[..patch.colors().len()]);
        for (bytes, color) in pixels.iter_mut().zip(patch.colors()) {
            *bytes = color.to_be_bytes();
        }
        let (x, y) = (area.top_left.x as u16, area.top_left.y as u16);
        let (width, height) = (area.size.width as u16, area.size.height as u16);
        self.display
            .show_raw_data(x, y, width, height, pixels.as_flattened())
            .await?;
        // The display's memory holds noise until the first frame has covered it.
        if patch.ends_frame() {
            self.backlight.set_high();
        }
        Ok(())
    }
}
