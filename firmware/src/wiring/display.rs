//! The displays that a ready-made image can drive, and how a picture lies in their memory.

use embedded_graphics::prelude::*;

use super::{Bus, numbered};
use crate::display::DisplayShape;

numbered! {
    /// The chip in a display.
    Controller {
        /// Most OLEDs of up to 0.96 inches.
        Ssd1306,
        /// Most OLEDs of 1.3 inches.
        Sh1106,
        /// Most small IPS displays.
        St7789,
        /// Colour displays of up to 160×128.
        St7735,
        /// Most TFTs of 2.2 to 3.2 inches.
        Ili9341,
        /// Round displays.
        Gc9a01,
    }
}

impl Controller {
    /// Whether it has one colour, and no backlight.
    pub const fn is_oled(self) -> bool {
        matches!(self, Self::Ssd1306 | Self::Sh1106)
    }

    /// The bus of most modules.
    pub const fn usual_bus(self) -> Bus {
        if self.is_oled() { Bus::I2c } else { Bus::Spi }
    }

    /// Its datasheet's limit, but for the ILI9341, whose 10 MHz is too slow to scroll, and the
    /// GC9A01, whose 100 MHz is past a Pico's.
    pub const fn spi_mhz(self) -> u8 {
        match self {
            Self::Ssd1306 => 10,
            Self::Sh1106 => 4,
            Self::St7735 => 15,
            Self::Ili9341 => 32,
            Self::St7789 | Self::Gc9a01 => 63,
        }
    }
}

/// A display. Its `glass` and `offset` are in the controller's own columns and rows, before any turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Display {
    /// Its chip.
    pub controller: Controller,
    /// How much of the controller's memory can be seen.
    pub glass: [u16; 2],
    /// Where that begins.
    pub offset: [u16; 2],
    /// The quarter turns clockwise that set the picture upright, as the display is usually held.
    pub upright: u8,
    /// The quarter turns that its owner wants beyond that.
    pub turns: u8,
    /// Whether the controller's columns run backward.
    pub is_mirrored: bool,
    /// Whether light and dark are swapped.
    pub is_inverted: bool,
    /// Whether red and blue are.
    pub is_bgr: bool,
}

/// The way from a picture's x and y to the glass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// Whether x picks a row, and y a column.
    pub is_transposed: bool,
    /// Whether the columns, and the rows, are then counted from their far end.
    pub is_reversed: [bool; 2],
}

impl Display {
    /// 128×64.
    pub const SSD1306: Self = Self::new(Controller::Ssd1306, [128, 64], [0, 0], 0);
    /// 240×240.
    pub const ST7789: Self = Self::new(Controller::St7789, [240, 240], [0, 0], 1).inverted();
    /// 320×240.
    pub const ST7789_320X240: Self = Self::ST7789.with_glass([240, 320], [0, 0]);
    /// 240×135.
    pub const ST7789_240X135: Self = Self::ST7789.with_glass([135, 240], [52, 40]);
    /// 128×128.
    pub const ST7735_128X128: Self = Self::new(Controller::St7735, [128, 128], [2, 1], 1).bgr();
    /// 160×80.
    pub const ST7735_160X80: Self = Self::new(Controller::St7735, [80, 160], [26, 1], 3)
        .inverted()
        .bgr();
    /// 240×240, and round.
    pub const GC9A01: Self = Self::new(Controller::Gc9a01, [240, 240], [0, 0], 0)
        .inverted()
        .bgr();

    /// The common modules. Each controller's commonest comes first.
    pub const KNOWN: [Self; 15] = [
        Self::SSD1306,
        Self::SSD1306.with_glass([128, 32], [0, 0]),
        Self::SSD1306.with_glass([72, 40], [28, 0]),
        Self::new(Controller::Sh1106, [128, 64], [2, 0], 0),
        Self::ST7789,
        Self::ST7789_320X240,
        Self::ST7789_240X135,
        Self::ST7789.with_glass([240, 280], [0, 20]),
        Self::ST7789.with_glass([172, 320], [34, 0]),
        Self::ST7789.with_glass([170, 320], [35, 0]),
        Self::new(Controller::St7735, [128, 160], [0, 0], 1),
        Self::ST7735_128X128,
        Self::ST7735_160X80,
        Self {
            is_mirrored: true,
            ..Self::new(Controller::Ili9341, [240, 320], [0, 0], 1).bgr()
        },
        Self::GC9A01,
    ];

    /// Any narrower, and the app's words would be cut.
    pub const LEAST_WIDTH: u32 = 64;

    const fn new(controller: Controller, glass: [u16; 2], offset: [u16; 2], upright: u8) -> Self {
        Self {
            controller,
            glass,
            offset,
            upright,
            turns: 0,
            is_mirrored: false,
            is_inverted: false,
            is_bgr: false,
        }
    }

    const fn with_glass(mut self, glass: [u16; 2], offset: [u16; 2]) -> Self {
        (self.glass, self.offset) = (glass, offset);
        self
    }

    const fn inverted(mut self) -> Self {
        self.is_inverted = true;
        self
    }

    const fn bgr(mut self) -> Self {
        self.is_bgr = true;
        self
    }

    /// All the quarter turns clockwise, from 0 to 3.
    pub const fn quarters(&self) -> u8 {
        self.upright.wrapping_add(self.turns) % 4
    }

    /// How the picture lies on the glass.
    pub const fn mapping(&self) -> Mapping {
        let quarters = self.quarters();
        Mapping {
            is_transposed: quarters % 2 == 1,
            is_reversed: [matches!(quarters, 1 | 2) != self.is_mirrored, quarters >= 2],
        }
    }

    /// The picture's width and height.
    pub const fn size(&self) -> Size {
        let [columns, rows] = self.glass;
        match self.mapping().is_transposed {
            true => Size::new(rows as u32, columns as u32),
            false => Size::new(columns as u32, rows as u32),
        }
    }

    /// Whether the corners can be seen.
    pub const fn shape(&self) -> DisplayShape {
        match self.controller {
            Controller::Gc9a01 => DisplayShape::Round,
            _ => DisplayShape::Rectangle,
        }
    }

    /// The columns and rows that the controller counts through.
    pub const fn memory(&self) -> [u16; 2] {
        match (self.controller, self.glass, self.offset) {
            // An OLED scans only as many rows as it has.
            (Controller::Ssd1306, [_, rows], _) => [128, rows],
            (Controller::Sh1106, [_, rows], _) => [132, rows],
            // A module's maker straps an ST7735 to one of three sizes.
            (Controller::St7735, [128, 160], [0, 0]) => [128, 160],
            (Controller::St7735, [128, 128], [..=4, ..=4]) => [132, 132],
            (Controller::St7735, ..) => [132, 162],
            (Controller::St7789 | Controller::Ili9341, ..) => [240, 320],
            (Controller::Gc9a01, ..) => [240, 240],
        }
    }

    /// The column and row that the glass begins at, once the controller has reversed them.
    pub fn first_place(&self) -> [u16; 2] {
        [0, 1].map(|axis| match self.mapping().is_reversed[axis] {
            true => (self.memory()[axis].saturating_sub(self.glass[axis]))
                .saturating_sub(self.offset[axis]),
            false => self.offset[axis],
        })
    }

    /// The pixel of the picture at a column and row of the glass, as a touch controller gives them.
    pub fn pixel_at(&self, place: [u16; 2]) -> Point {
        let mapping = self.mapping();
        let [column, row] = [0, 1].map(|axis| match mapping.is_reversed[axis] {
            true => i32::from(self.glass[axis]) - 1 - i32::from(place[axis]),
            false => place[axis].into(),
        });
        match mapping.is_transposed {
            true => Point::new(row, column),
            false => Point::new(column, row),
        }
    }
}
