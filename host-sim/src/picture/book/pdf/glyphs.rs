//! The part of a font that a PDF carries.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{GlyphId, name_id};

use super::COMPRESSION;
use crate::picture::book::Font;

const IDENTITY: SystemInfo<'_> = SystemInfo {
    registry: Str(b"Adobe"),
    ordering: Str(b"Identity"),
    supplement: 0,
};

/// The glyphs in use, under the numbers that they have in the embedded font.
pub struct Glyphs<'a> {
    font: &'a Font<'a>,
    numbers: GlyphRemapper,
    characters: BTreeMap<u16, char>,
}

impl<'a> Glyphs<'a> {
    pub fn new(font: &'a Font<'a>) -> Self {
        Self {
            font,
            numbers: GlyphRemapper::new(),
            characters: BTreeMap::new(),
        }
    }

    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        let number = |character| {
            let number = self.numbers.remap(self.font.glyph(character).0);
            self.characters.insert(
                number,
                if number == 0 {
                    char::REPLACEMENT_CHARACTER
                } else {
                    character
                },
            );
            number.to_be_bytes()
        };
        text.chars().flat_map(number).collect()
    }

    pub fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) -> Result<()> {
        let [descendant, descriptor, file, unicode] = [(); 4].map(|()| next.bump());
        let mut names = self
            .font
            .face
            .names()
            .into_iter()
            .filter(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        // Six capitals and a plus sign mark a subset.
        let name = format!(
            "HEDGER+{}",
            names.find_map(|name| name.to_string()).unwrap_or_default()
        );
        let (name, is_true_type) = (Name(name.as_bytes()), self.font.face.tables().cff.is_none());
        pdf.type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let widths = self
            .numbers
            .remapped_gids()
            .map(|glyph| 1000.0 * self.font.advance(GlyphId(glyph)) as f32);
        let mut cid_font = pdf.cid_font(descendant);
        cid_font
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor);
        if is_true_type {
            cid_font
                .subtype(CidFontType::Type2)
                .cid_to_gid_map_predefined(Name(b"Identity"));
        } else {
            cid_font.subtype(CidFontType::Type0);
        }
        cid_font.widths().consecutive(0, widths);
        drop(cid_font);

        let (face, scaled) = (&self.font.face, |units: i16| {
            1000.0 * self.font.ems(units) as f32
        });
        let bounds = face.global_bounding_box();
        pdf.font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                scaled(bounds.x_min),
                scaled(bounds.y_min),
                scaled(bounds.x_max),
                scaled(bounds.y_max),
            ))
            .italic_angle(0.0)
            .ascent(scaled(face.ascender()))
            .descent(scaled(face.descender()))
            .cap_height(scaled(face.capital_height().unwrap_or(face.ascender())))
            .stem_v(80.0)
            .pair(
                Name(if is_true_type {
                    b"FontFile2"
                } else {
                    b"FontFile3"
                }),
                file,
            );
        let subset = subsetter::subset(self.font.file, 0, &self.numbers)
            .map_err(|error| anyhow!("cannot embed the font: {error}"))?;
        let compressed = compress_to_vec_zlib(&subset, COMPRESSION);
        let mut stream = pdf.stream(file, &compressed);
        stream.filter(Filter::FlateDecode);
        if is_true_type {
            stream.pair(Name(b"Length1"), i32::try_from(subset.len())?);
        } else {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
        }
        drop(stream);

        let mut map = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.characters
            .iter()
            .for_each(|(&number, &character)| map.pair(number, character));
        pdf.cmap(unicode, &map.finish());
        Ok(())
    }
}
