//! OLEDs of one colour: a quick buffer, over the `ssd1306` or the `sh1106` crate.
//!
//! The drivers' own buffers take 70 instructions or more to set a pixel, which would keep scrolling
//! under 25 frames a second.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};
use hedgerow_firmware::{Panel, Theme, display::Calls, wiring::Display};
use sh1106::properties::DisplayProperties as Sh1106;
use ssd1306::{Ssd1306, command::AddrMode, mode::BasicMode, size::DisplaySize};

use crate::link::{NoAnswer, Wire};

/// A page is eight rows, with a byte for each column.
pub type Pages = [[u8; 128]; 8];

/// What the two crates have in common.
pub trait Driver {
    /// Starts it, with its columns and its rows each reversed or not.
    fn init(&mut self, is_reversed: [bool; 2]) -> Result<(), NoAnswer>;
    fn set_draw_area(&mut self, start: (u8, u8), end: (u8, u8)) -> Result<(), NoAnswer>;
    /// Sends one page's part of that area.
    fn draw(&mut self, bytes: &[u8]) -> Result<(), NoAnswer>;
    /// Sends a command that changes nothing.
    fn check(&mut self) -> Result<(), NoAnswer>;
}

/// A driver's "rotations" only reverse the columns and the rows, since its buffer does the rest.
macro_rules! rotation {
    ($rotation:ty, $is_reversed:expr) => {
        match $is_reversed {
            [false, false] => <$rotation>::Rotate0,
            [true, false] => <$rotation>::Rotate90,
            [true, true] => <$rotation>::Rotate180,
            [false, true] => <$rotation>::Rotate270,
        }
    };
}

impl<S: DisplaySize> Driver for Ssd1306<Wire<'_>, S, BasicMode> {
    fn init(&mut self, is_reversed: [bool; 2]) -> Result<(), NoAnswer> {
        self.set_rotation(rotation!(ssd1306::rotation::DisplayRotation, is_reversed))
            .and_then(|()| self.init_with_addr_mode(AddrMode::Horizontal))
            .map_err(|_| NoAnswer)
    }

    fn set_draw_area(&mut self, start: (u8, u8), end: (u8, u8)) -> Result<(), NoAnswer> {
        Ssd1306::set_draw_area(self, start, end).map_err(|_| NoAnswer)
    }

    fn draw(&mut self, bytes: &[u8]) -> Result<(), NoAnswer> {
        Ssd1306::draw(self, bytes).map_err(|_| NoAnswer)
    }

    fn check(&mut self) -> Result<(), NoAnswer> {
        self.set_display_on(true).map_err(|_| NoAnswer)
    }
}

impl Driver for Sh1106<Wire<'_>> {
    fn init(&mut self, is_reversed: [bool; 2]) -> Result<(), NoAnswer> {
        self.set_rotation(rotation!(
            sh1106::displayrotation::DisplayRotation,
            is_reversed
        ))?;
        self.init_column_mode()
    }

    fn set_draw_area(&mut self, start: (u8, u8), end: (u8, u8)) -> Result<(), NoAnswer> {
        Sh1106::set_draw_area(self, start, end)
    }

    fn draw(&mut self, bytes: &[u8]) -> Result<(), NoAnswer> {
        Sh1106::draw(self, bytes)
    }

    fn check(&mut self) -> Result<(), NoAnswer> {
        // What `init` has set.
        self.set_contrast(0x80)
    }
}

pub struct Oled<'a> {
    driver: &'a mut dyn Driver,
    size: Size,
    is_transposed: bool,
    first_column: u8,
    pages: &'a mut Pages,
    /// In the controller's columns and rows.
    last_filled: Rectangle,
}

/// A panel that sends each patch through `driver`.
#[inline(always)] // An image with one display then holds the code for no other.
pub fn panel<'a>(
    driver: &'a mut dyn Driver,
    pages: &'a mut Pages,
    display: Display,
) -> Panel<Oled<'a>, impl Calls<Oled<'a>>> {
    let (mapping, ground) = (display.mapping(), BinaryColor::from(display.is_inverted));
    let oled = Oled {
        driver,
        size: display.size(),
        is_transposed: mapping.is_transposed,
        first_column: display.first_place()[0] as u8,
        pages,
        last_filled: Rectangle::zero(),
    };
    Panel::new(oled, Theme::mono(ground, ground.invert()))
        .on_init(move |oled| oled.driver.init(mapping.is_reversed))
        .on_patch(Oled::flush)
        .on_check(|oled| oled.driver.check())
}

impl Oled<'_> {
    /// Sends the area that was filled last.
    fn flush(&mut self) -> Result<(), NoAnswer> {
        let (columns, rows) = (self.last_filled.columns(), self.last_filled.rows());
        let (left, right) = (columns.start as usize, columns.end as usize);
        let (first, end) = (rows.start as usize / 8, (rows.end as usize).div_ceil(8));
        let place = |column, page| (self.first_column + column as u8, 8 * page as u8);
        (self.driver).set_draw_area(place(left, first), place(right, end))?;
        self.pages[first..end]
            .iter()
            .try_for_each(|page| self.driver.draw(&page[left..right]))
    }
}

impl OriginDimensions for Oled<'_> {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Oled<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        crate::draw_dots(self, pixels)
    }

    /// Takes a patch: an area that is on the display.
    fn fill_contiguous<I: IntoIterator<Item = BinaryColor>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let set = |byte: &mut u8, bit: u8, color: BinaryColor| {
            *byte = if color.is_on() {
                *byte | bit
            } else {
                *byte & !bit
            };
        };
        let (across, mut colors) = (area.columns(), colors.into_iter());
        let across = across.start as usize..across.end as usize;
        for y in area.rows().map(|y| y as usize) {
            if self.is_transposed {
                for (x, color) in across.clone().zip(&mut colors) {
                    set(&mut self.pages[x / 8][y], 1 << (x % 8), color);
                }
            } else {
                for (byte, color) in self.pages[y / 8][across.clone()]
                    .iter_mut()
                    .zip(&mut colors)
                {
                    set(byte, 1 << (y % 8), color);
                }
            }
        }
        let Rectangle { top_left, size } = *area;
        self.last_filled = match self.is_transposed {
            true => Rectangle::new(
                Point::new(top_left.y, top_left.x),
                Size::new(size.height, size.width),
            ),
            false => *area,
        };
        Ok(())
    }
}
