//! A quick buffer for the SSD1306.
//!
//! The driver's own takes 70 instructions or more to set a pixel, which would keep scrolling under
//! 25 frames a second.

use core::convert::Infallible;

use display_interface::DisplayError;
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use ssd1306::{Ssd1306, mode::BasicMode, prelude::*};

use crate::i2c::Ssd1306Bus;

const WIDTH: usize = 128;
/// A page is eight rows, with a byte for each column.
const PAGES: usize = 8;

pub struct Oled {
    driver: Ssd1306<Ssd1306Bus, DisplaySize128x64, BasicMode>,
    pages: [[u8; WIDTH]; PAGES],
    last_filled: Rectangle,
}

impl Oled {
    pub fn new(bus: Ssd1306Bus) -> Self {
        Self {
            driver: Ssd1306::new(bus, DisplaySize128x64, DisplayRotation::Rotate0),
            pages: [[0; _]; _],
            last_filled: Rectangle::zero(),
        }
    }

    pub fn init(&mut self) -> Result<(), DisplayError> {
        self.driver.init()
    }

    /// Sends the area that was filled last, so call it after each patch.
    pub fn flush(&mut self) -> Result<(), DisplayError> {
        let (columns, rows) = (self.last_filled.columns(), self.last_filled.rows());
        let (left, right) = (columns.start as usize, columns.end as usize);
        let (first, end) = (rows.start as usize / 8, (rows.end as usize).div_ceil(8));
        self.driver
            .set_draw_area((left as u8, 8 * first as u8), (right as u8, 8 * end as u8))?;
        self.pages[first..end]
            .iter()
            .try_for_each(|page| self.driver.draw(&page[left..right]))
    }
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, 8 * PAGES as u32)
    }
}

impl DrawTarget for Oled {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let dot = |point| Rectangle::new(point, Size::new_equal(1));
        pixels
            .into_iter()
            .try_for_each(|Pixel(point, color)| self.fill_contiguous(&dot(point), [color]))
    }

    /// Ignores an area that is not wholly on the display; every patch is on it.
    fn fill_contiguous<I: IntoIterator<Item = BinaryColor>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        if area.intersection(&self.bounding_box()) != *area {
            return Ok(());
        }
        let (columns, mut colors) = (area.columns(), colors.into_iter());
        for y in area.rows() {
            let (page, bit) = (&mut self.pages[y as usize / 8], 1 << (y % 8));
            for (byte, color) in page[columns.start as usize..columns.end as usize]
                .iter_mut()
                .zip(&mut colors)
            {
                *byte = if color.is_on() {
                    *byte | bit
                } else {
                    *byte & !bit
                };
            }
        }
        self.last_filled = *area;
        Ok(())
    }
}
