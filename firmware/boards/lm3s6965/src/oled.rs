//! A driver for the board's SSD0323, which no published crate fits.

use core::{convert::Infallible, ops::RangeInclusive};

use embedded_graphics::{pixelcolor::Gray4, prelude::*};

use crate::registers::{Pin, Port, ssi};

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

const DATA_OR_COMMAND: Pin = Port::C.pin(7);
const SELECT_OLED: Pin = Port::D.pin(0);

const SET_COLUMNS: u8 = 0x15;
const SET_ROWS: u8 = 0x75;
const SET_REMAP: u8 = 0xa0;
const LEFT_PIXEL_IN_HIGH_NIBBLE: u8 = 0x52;
const DISPLAY_ON: u8 = 0xaf;

/// The controller takes two pixels a byte and cannot be read, so the driver keeps a copy.
pub struct Oled {
    rows: [[u8; WIDTH / 2]; HEIGHT],
    changed_rows: Option<RangeInclusive<u8>>,
}

impl Oled {
    pub fn new() -> Self {
        Self {
            rows: [[0; _]; _],
            changed_rows: None,
        }
    }

    pub fn init(&mut self) -> Result<(), Infallible> {
        ssi::enable();
        SELECT_OLED.drive(true);
        command(&[SET_REMAP, LEFT_PIXEL_IN_HIGH_NIBBLE, DISPLAY_ON]);
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), Infallible> {
        if let Some(rows) = self.changed_rows.take() {
            command(&[
                SET_COLUMNS,
                0,
                (WIDTH / 2 - 1) as u8,
                SET_ROWS,
                *rows.start(),
                *rows.end(),
            ]);
            DATA_OR_COMMAND.drive(true);
            rows.for_each(|row| ssi::send(&self.rows[usize::from(row)]));
        }
        Ok(())
    }
}

fn command(bytes: &[u8]) {
    DATA_OR_COMMAND.drive(false);
    ssi::send(bytes);
}

impl OriginDimensions for Oled {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Oled {
    type Color = Gray4;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Gray4>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, grey) in pixels {
            let (x, y) = (point.x as usize, point.y as usize);
            if let Some(pair) = self.rows.get_mut(y).and_then(|row| row.get_mut(x / 2)) {
                let shift = if x % 2 == 0 { 4 } else { 0 };
                *pair = *pair & !(0xf << shift) | grey.luma() << shift;
                let row = y as u8;
                let (first, last) = self
                    .changed_rows
                    .take()
                    .map_or((row, row), RangeInclusive::into_inner);
                self.changed_rows = Some(first.min(row)..=last.max(row));
            }
        }
        Ok(())
    }
}
