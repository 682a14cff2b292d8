//! A short line of text, put together without `core::fmt`, which is large.

use heapless::String;

use super::Sprite;

/// A sprite in text takes two control characters: its number, and that plus this.
pub(super) const RIGHT_HALF: u8 = 16;

/// Whatever does not fit is left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line(String<20, u8>);

impl Line {
    #[inline(never)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text).ok();
        self
    }

    #[inline(never)]
    pub fn number(&mut self, number: u32) -> &mut Self {
        let mut place = 1;
        while number / place >= 10 {
            place *= 10;
        }
        while place > 0 {
            self.push(b'0' + (number / place % 10) as u8);
            place /= 10;
        }
        self
    }

    /// A time in tenths of a second.
    pub fn seconds(&mut self, tenths: u32) -> &mut Self {
        self.number(tenths / 10)
            .text(".")
            .number(tenths % 10)
            .text("s")
    }

    #[inline(never)]
    pub fn sprite(&mut self, sprite: Sprite) -> &mut Self {
        self.push(sprite as u8);
        self.push(sprite as u8 + RIGHT_HALF);
        self
    }

    fn push(&mut self, ascii: u8) {
        self.0.push(char::from(ascii & 0x7f)).ok();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Leaves out the last word, unless it is the only one, and says whether it did.
    pub fn drop_word(&mut self) -> bool {
        let text = self.0.as_bytes().trim_ascii_end();
        let gap = text.iter().rposition(|byte| matches!(byte, b' ' | b'-'));
        gap.map(|gap| self.0.truncate(gap)).is_some()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}
