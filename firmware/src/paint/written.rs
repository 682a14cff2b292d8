//! For tests: the text that painting writes, and how much of each piece shows.

use std::cell::RefCell;

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::Font;
use crate::area::{overlap, rect};

#[derive(Debug)]
pub struct Text {
    pub words: String,
    /// Without the top row, which is blank in every font, and without spaces at the ends.
    pub area: Rectangle,
    pub pixels_shown: u32,
}

thread_local! {
    static TEXTS: RefCell<Option<Vec<Text>>> = const { RefCell::new(None) };
}

/// The text that `paint` writes.
pub fn during(paint: impl FnOnce()) -> Vec<Text> {
    TEXTS.set(Some(Vec::new()));
    paint();
    TEXTS.take().unwrap()
}

pub(super) fn note(text: &str, corner: Point, font: Font, clip: Rectangle) {
    TEXTS.with_borrow_mut(|texts| {
        let (Some(texts), words @ [_, ..]) = (texts, text.trim_matches(' ').as_bytes()) else {
            return;
        };
        let words = String::from_utf8_lossy(words).into_owned();
        let indent = font.width(text) - font.width(text.trim_start_matches(' '));
        let (width, height) = (font.width(&words), font.height() - 1);
        let area = rect(corner.x + indent, corner.y + 1, width, height);
        let Size { width, height } = overlap(area, clip).size;
        match texts.iter_mut().find(|text| text.area == area) {
            Some(text) => text.pixels_shown += width * height,
            None => texts.push(Text {
                words,
                area,
                pixels_shown: width * height,
            }),
        }
    });
}
