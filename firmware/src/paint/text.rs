//! Text in fixed-width fonts, enlarged by whole numbers.

use embedded_graphics::{image::GetPixel, mono_font::MonoFont, prelude::*, primitives::Rectangle};

use super::{Ink, Tile, parts, rect};

/// One of embedded-graphics' ASCII fonts, and how many times to enlarge it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub face: &'static MonoFont<'static>,
    pub scale: i32,
}

impl Font {
    /// The width of one character.
    pub fn advance(self) -> i32 {
        self.face.character_size.width as i32 * self.scale
    }

    pub fn height(self) -> i32 {
        self.face.character_size.height as i32 * self.scale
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
    /// Unlike embedded-graphics' `Text`, this spends no time on characters outside the tile.
    pub fn write(self, tile: &mut Tile, text: &str, corner: Point, ink: Ink) {
        let glyph = Rectangle::new(Point::zero(), self.face.character_size);
        let glyphs_in_row = self.face.image.size().width / glyph.size.width;
        for (x, character) in (corner.x..)
            .step_by(self.advance() as usize)
            .zip(text.bytes())
        {
            let place = rect(x, corner.y, self.advance(), self.height());
            if character == b' ' || tile.visible(place).is_zero_sized() {
                continue;
            }
            let index = u32::from(character.saturating_sub(b' '));
            let source =
                Size::new(index % glyphs_in_row, index / glyphs_in_row).component_mul(glyph.size);
            for dot in glyph.points() {
                if self
                    .face
                    .image
                    .pixel(dot + source)
                    .is_some_and(|pixel| pixel.is_on())
                {
                    let at = place.top_left + dot * self.scale;
                    tile.fill(rect(at.x, at.y, self.scale, self.scale), ink);
                }
            }
        }
    }
}
