//! A word as a mask, in letters that are bold enough to hold a maze.

use anyhow::{Context, Result};
use tiny_skia::{FillRule, LineJoin, PathBuilder, Stroke, Transform};
use ttf_parser::OutlineBuilder;

use crate::formats::mask::Mask;
use crate::picture::book::Font;

/// In pixels: the size of the type, what is added to the width of its strokes, and the extra space between letters.
const EM: f32 = 128.0;
const BOLDNESS: f32 = 11.0;
const SPACING: f32 = 18.0;
/// The most pixels that one row of cells may stand for, if the letters are to be read.
pub const PIXELS_PER_ROW: f64 = 6.5;

pub fn mask(text: &str, font: &Font<'_>) -> Result<Mask> {
    font.check(text)?;
    let mut outline = Outline {
        path: PathBuilder::new(),
        scale: EM * font.ems(1) as f32,
        left: 0.0,
    };
    for glyph in text.chars().map(|character| font.glyph(character)) {
        font.face.outline_glyph(glyph, &mut outline);
        let advance = EM * font.advance(glyph) as f32;
        // An accent that is a character of its own takes no room.
        outline.left += if advance > 0.0 {
            advance + SPACING
        } else {
            0.0
        };
    }
    let stroke = Stroke {
        width: BOLDNESS,
        line_join: LineJoin::Miter,
        miter_limit: 2.0,
        ..Stroke::default()
    };
    let outlines = outline.path.finish().and_then(|letters| {
        // Level strokes gain less, or the gap under the dot of an i would close.
        let tall = letters.clone().transform(Transform::from_scale(1.0, 2.5))?;
        Some((
            letters,
            tall.stroke(&stroke, 1.0)?
                .transform(Transform::from_scale(1.0, 0.4))?,
        ))
    });
    let (letters, edges) = outlines.context("there are no letters to draw")?;
    let bounds = edges
        .bounds()
        .round_out()
        .filter(|bounds| bounds.height() <= 8 * EM as u32 && bounds.width() <= u16::MAX.into());
    let pixels = bounds.and_then(|bounds| tiny_skia::Mask::new(bounds.width(), bounds.height()));
    let (bounds, mut pixels) = bounds
        .zip(pixels)
        .context("the font's letters are far too large")?;
    for path in [letters, edges] {
        pixels.fill_path(
            &path,
            FillRule::Winding,
            false,
            Transform::from_translate(-bounds.x() as f32, -bounds.y() as f32),
        );
    }
    Mask::of_pixels(
        bounds.width() as usize,
        pixels.data().iter().map(|&pixel| pixel > 0).collect(),
    )
}

struct Outline {
    path: PathBuilder,
    scale: f32,
    left: f32,
}

impl Outline {
    /// A font's y runs up.
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.left + x * self.scale, -y * self.scale)
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) =
            (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
