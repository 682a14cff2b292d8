//! DejaVu Sans, which covers the Latin, Greek and Cyrillic scripts.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

use crate::feedback::Feedback;

pub fn file() -> &'static [u8] {
    dejavu::sans::regular()
}

pub static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(file(), 0).expect("the built-in font is sound"));

/// A character that the font lacks is drawn as a box.
pub fn glyph(character: char) -> GlyphId {
    FACE.glyph_index(character).unwrap_or_default()
}

/// A length in the font's units, as a share of its size.
pub fn ems(units: impl Into<f64>) -> f64 {
    units.into() / f64::from(FACE.units_per_em())
}

pub fn advance(glyph: GlyphId) -> f64 {
    ems(FACE.glyph_hor_advance(glyph).unwrap_or(0))
}

/// The width of `text` at size 1.
pub fn width(text: &str) -> f64 {
    text.chars()
        .map(glyph)
        .fold(0.0, |width, glyph| width + advance(glyph))
}

/// Warns of characters that a PDF cannot show.
pub fn check_title(text: &str, feedback: &dyn Feedback) {
    let missing: String = text
        .chars()
        .filter(|&character| !character.is_control() && FACE.glyph_index(character).is_none())
        .collect();
    if text.contains(|character| ('\u{590}'..='\u{8ff}').contains(&character)) {
        feedback.warning(
            &"a PDF sets every title from left to right; for Hebrew or Arabic, write an HTML book",
        );
    }
    if !missing.is_empty() {
        feedback.warning(&format_args!("the PDF's font lacks {missing:?}, which will show as boxes; an HTML book uses the browser's fonts"));
    }
}
