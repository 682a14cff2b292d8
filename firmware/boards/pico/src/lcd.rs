//! Colour displays. `mipidsi` starts each controller, and they all take pixels in the same way.
//!
//! Its own `Display` is a type for each controller, which would compile the app's loop four times.

use embedded_graphics::pixelcolor::{Rgb565, raw::ToBytes};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use embedded_hal::delay::DelayNs;
use hedgerow_firmware::wiring::{Controller, Display};
use mipidsi::dcs::{InterfaceExt, SetColumnAddress, SetPageAddress, SoftReset, WriteMemoryStart};
use mipidsi::models::{GC9A01, ILI9341Rgb565, Model, ST7735s, ST7789};
use mipidsi::options::{ColorInversion, ColorOrder, ModelOptions, Orientation, Rotation};

use crate::link::{NoAnswer, PixelLink, Wire};

pub struct Lcd<'a> {
    link: &'a mut dyn PixelLink,
    size: Size,
    /// The address of the picture's top left pixel.
    origin: [u16; 2],
}

impl<'a> Lcd<'a> {
    /// Starts the display, whose memory then holds noise. One that `was_reset` needs no reset by command.
    pub fn start(
        link: &'a mut dyn PixelLink,
        display: Display,
        was_reset: bool,
        delay: &mut impl DelayNs,
    ) -> Self {
        use Rotation::{Deg0, Deg90, Deg180, Deg270};
        let mut options = ModelOptions::with_all(display.glass.into(), display.offset.into());
        options.orientation = Orientation {
            rotation: [Deg0, Deg90, Deg180, Deg270][usize::from(display.quarters())],
            mirrored: display.is_mirrored,
        };
        if display.is_inverted {
            options.invert_colors = ColorInversion::Inverted;
        }
        if display.is_bgr {
            options.color_order = ColorOrder::Bgr;
        }
        // Nothing answers on these buses, so nothing can fail.
        let wire = &mut Wire(link);
        if !was_reset {
            wire.write_command(SoftReset).ok();
        }
        match display.controller {
            Controller::St7735 => ST7735s.init(wire, delay, &options).ok(),
            Controller::Ili9341 => ILI9341Rgb565.init(wire, delay, &options).ok(),
            Controller::Gc9a01 => GC9A01.init(wire, delay, &options).ok(),
            _ => ST7789.init(wire, delay, &options).ok(),
        };
        let mut origin = display.first_place();
        if display.mapping().is_transposed {
            origin.reverse();
        }
        Self {
            link,
            size: display.size(),
            origin,
        }
    }

    /// Waits until the last pixel has left.
    pub fn flush(&mut self) {
        self.link.buffer();
    }
}

impl OriginDimensions for Lcd<'_> {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Lcd<'_> {
    type Color = Rgb565;
    type Error = NoAnswer;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), NoAnswer> {
        crate::draw_dots(self, pixels)
    }

    /// Takes a patch: an area that is on the display, and no larger than the buffer.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), NoAnswer> {
        let Some(far) = area.bottom_right() else {
            return Ok(());
        };
        let ([left, top], near, mut wire) = (self.origin, area.top_left, Wire(self.link));
        wire.write_command(SetColumnAddress::new(
            left + near.x as u16,
            left + far.x as u16,
        ))?;
        wire.write_command(SetPageAddress::new(top + near.y as u16, top + far.y as u16))?;
        wire.write_command(WriteMemoryStart)?;
        let bytes = colors.into_iter().map(Rgb565::to_be_bytes);
        let count = copy(bytes, self.link.buffer());
        self.link.send_buffer(count);
        Ok(())
    }
}

/// Fills as much of `buffer` as it can, and gives that length.
#[inline(never)] // Gives the loop the registers to itself.
fn copy<T>(items: impl Iterator<Item = T>, buffer: &mut [T]) -> usize {
    let pairs = buffer.iter_mut().zip(items);
    pairs.fold(0, |count, (slot, item)| {
        *slot = item;
        count + 1
    })
}
