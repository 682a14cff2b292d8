//! Text in fixed-width fonts, enlarged by whole numbers.

use embedded_graphics::image::{GetPixel, ImageRaw};
use embedded_graphics::mono_font::{MonoFont, ascii};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};

use super::{Ink, Tile};
use crate::area::{parts, rect};

/// The ASCII fonts are pictures of sixteen glyphs to a row, from the space on.
const GLYPHS_IN_ROW: i32 = 16;

/// The glyphs of one of embedded-graphics' fonts, without the code that the font would link.
#[derive(Debug)]
pub(crate) struct Face {
    glyphs: ImageRaw<'static, BinaryColor>,
    size: Size,
}

impl Face {
    pub const SMALL: Self = Self::of(&ascii::FONT_5X8);
    pub const MEDIUM: Self = Self::of(&ascii::FONT_6X10);
    pub const LARGE: Self = Self::of(&ascii::FONT_9X15_BOLD);

    const fn of(font: &MonoFont<'static>) -> Self {
        Self {
            glyphs: font.image,
            size: font.character_size,
        }
    }
}

/// A face, and how many times to enlarge it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub face: &'static Face,
    pub scale: i32,
}

impl Font {
    /// The width of one character.
    pub fn advance(self) -> i32 {
        self.face.size.width as i32 * self.scale
    }

    pub fn height(self) -> i32 {
        self.face.size.height as i32 * self.scale
    }

    pub fn width(self, text: &str) -> i32 {
        text.len() as i32 * self.advance()
    }

    /// Writes `text` in the middle of `area`.
    pub fn center(self, tile: &mut Tile, text: &str, area: Rectangle, ink: Ink) {
        let (x, y, width, height) = parts(area);
        let corner = Point::new(
            x + (width - self.width(text) + self.scale) / 2,
            y + (height - self.height() + 1) / 2,
        );
        self.write(tile, text, corner, ink);
    }

    /// Writes `text` from its top left `corner`.
    ///
    /// Unlike embedded-graphics' `Text`, this spends no time on what lies outside the tile.
    pub fn write(self, tile: &mut Tile, text: &str, mut corner: Point, ink: Ink) {
        let (columns, rows, scale) = (
            self.face.size.width as i32,
            self.face.size.height as i32,
            self.scale,
        );
        for character in text.bytes() {
            let index = i32::from(character.saturating_sub(b' '));
            let glyph = Point::new(
                index % GLYPHS_IN_ROW * columns,
                index / GLYPHS_IN_ROW * rows,
            );
            tile.within(
                rect(corner.x, corner.y, self.advance(), self.height()),
                |tile| {
                    for y in 0..rows {
                        for x in 0..columns {
                            if self.face.glyphs.pixel(glyph + Point::new(x, y))
                                == Some(BinaryColor::On)
                            {
                                tile.fill(
                                    rect(corner.x + x * scale, corner.y + y * scale, scale, scale),
                                    ink,
                                );
                            }
                        }
                    }
                },
            );
            corner.x += self.advance();
        }
    }
}
