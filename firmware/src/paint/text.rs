//! Text in fixed-width fonts, enlarged by whole numbers.

use core::convert::Infallible;

use embedded_graphics::image::ImageRaw;
use embedded_graphics::mono_font::{MonoFont, ascii};
use embedded_graphics::{pixelcolor::BinaryColor, prelude::*, primitives::Rectangle};

use super::line::RIGHT_HALF;
use super::{Ink, Sprite, Tile};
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
        let (size, scale) = (self.face.size, self.scale);
        tile.within(
            rect(corner.x, corner.y, self.width(text), self.height()),
            |tile| {
                #[cfg(test)]
                super::written::note(text, corner, self, tile.bounding_box());
                for character in text.bytes() {
                    let index = i32::from(character.saturating_sub(b' '));
                    let glyph = Point::new(
                        index % GLYPHS_IN_ROW * size.width as i32,
                        index / GLYPHS_IN_ROW * size.height as i32,
                    );
                    let area = rect(corner.x, corner.y, self.advance(), self.height());
                    tile.within(area, |tile| match character {
                        b' ' => {}
                        ..b' ' => self.write_half_sprite(tile, character, corner),
                        _ => self.write_glyph(tile, glyph, corner, ink),
                    });
                    corner.x += size.width as i32 * scale;
                }
            },
        );
    }

    fn write_half_sprite(self, tile: &mut Tile, character: u8, corner: Point) {
        let scale = self.height() / Sprite::SIDE;
        let (side, advance) = (scale * Sprite::SIDE, self.advance());
        let middle = corner.x + if character < RIGHT_HALF { advance } else { 0 };
        // The small font's top row is blank, and lies off the display in the status bar.
        let top = corner.y + (self.height() - side + i32::from(self.height() == 8)) / 2;
        Sprite::paint_nth(
            (character % RIGHT_HALF).into(),
            tile,
            Point::new(middle - side / 2 - 1, top),
            scale,
        );
    }

    /// Copies the rows of the glyph at `glyph` in the font's picture that lie on the tile.
    fn write_glyph(self, tile: &mut Tile, glyph: Point, corner: Point, ink: Ink) {
        let (scale, (_, top, _, height)) = (self.scale, parts(tile.bounding_box()));
        let (first, end) = (
            (top - corner.y) / scale,
            (top + height - corner.y + scale - 1) / scale,
        );
        let rows = rect(
            glyph.x,
            glyph.y + first,
            self.face.size.width as i32,
            end - first,
        );
        let corner = corner + Point::new(0, first * scale);
        let Ok(()) = self.face.glyphs.draw_sub_image(
            &mut Stamp {
                tile,
                corner,
                scale,
                ink,
            },
            &rows,
        );
    }
}

/// Puts the lit pixels of a glyph on a tile. Reading them in order is twice as fast as one by one.
struct Stamp<'a> {
    tile: &'a mut Tile,
    corner: Point,
    scale: i32,
    ink: Ink,
}

impl Stamp<'_> {
    fn run(&mut self, x: i32, y: i32, length: i32) {
        let Self { corner, scale, .. } = *self;
        self.tile.fill(
            rect(
                corner.x + x * scale,
                corner.y + y * scale,
                length * scale,
                scale,
            ),
            self.ink,
        );
    }
}

impl Dimensions for Stamp<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.tile.bounding_box()
    }
}

impl DrawTarget for Stamp<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let lit = pixels.into_iter().filter(|pixel| pixel.1.is_on());
        lit.for_each(|Pixel(point, _)| self.run(point.x, point.y, 1));
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = BinaryColor>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), Infallible> {
        let ((_, _, width, height), mut colors) = (parts(*area), colors.into_iter());
        for y in 0..height {
            let mut lit = 0;
            // One past the end, to close the last run of lit pixels.
            for x in 0..=width {
                if x < width && colors.next() == Some(BinaryColor::On) {
                    lit += 1;
                } else if lit > 0 {
                    self.run(x - lit, y, lit);
                    lit = 0;
                }
            }
        }
        Ok(())
    }
}
