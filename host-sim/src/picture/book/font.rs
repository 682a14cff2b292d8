//! The font of titles and lettering. The built-in DejaVu Sans covers the Latin, Greek and Cyrillic scripts.

use anyhow::{Result, anyhow, ensure};
use ttf_parser::{Face, GlyphId};

/// What a book prints besides its titles.
const LABELS: &str = "0123456789 ACGLMNabcdeghilmnoprstuvwz.,–…";
/// Scripts that run from right to left, or whose letters change shape and order.
const SHAPED_SCRIPTS: [std::ops::RangeInclusive<char>; 2] =
    ['\u{590}'..='\u{dff}', '\u{fb1d}'..='\u{fdff}'];

pub struct Font<'a> {
    pub file: &'a [u8],
    pub face: Face<'a>,
    pub is_built_in: bool,
}

impl<'a> Font<'a> {
    /// The font in `file`, or else the built-in one.
    pub fn new(file: Option<&'a [u8]>) -> Result<Self> {
        let (is_built_in, file) = (file.is_none(), file.unwrap_or(dejavu::sans::regular()));
        let face = Face::parse(file, 0).map_err(|_| {
            anyhow!("this is not a TrueType or OpenType font, such as a .ttf or .otf file")
        })?;
        Ok(Self {
            file,
            face,
            is_built_in,
        })
    }

    /// A character that the font lacks is drawn as a box.
    pub fn glyph(&self, character: char) -> GlyphId {
        self.face.glyph_index(character).unwrap_or_default()
    }

    /// A length in the font's units, as a share of its size.
    pub fn ems(&self, units: impl Into<f64>) -> f64 {
        units.into() / f64::from(self.face.units_per_em())
    }

    pub fn advance(&self, glyph: GlyphId) -> f64 {
        self.ems(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    /// The width of `text` at size 1.
    pub fn width(&self, text: &str) -> f64 {
        text.chars()
            .map(|character| self.advance(self.glyph(character)))
            .fold(0.0, |width, advance| width + advance)
    }

    /// Refuses text that would come out as boxes, or backwards.
    pub fn check(&self, text: &str) -> Result<()> {
        ensure!(
            !text.contains(|character| SHAPED_SCRIPTS
                .iter()
                .any(|script| script.contains(&character))),
            "{text:?} cannot be set a letter at a time from left to right, with any --font; a title can be, in an HTML book"
        );
        let is_missing = |&character: &char| {
            !character.is_control() && self.face.glyph_index(character).is_none()
        };
        let missing: String = text.chars().filter(is_missing).collect();
        ensure!(
            missing.is_empty(),
            "the font cannot set {missing:?}: give one that can with --font FILE.ttf"
        );
        Ok(())
    }

    pub fn check_labels(&self) -> Result<()> {
        self.check(LABELS)
    }
}
