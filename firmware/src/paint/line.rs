//! A short line of text, put together without `core::fmt`, which is large.

use heapless::String;

/// Whatever does not fit is left out.
#[derive(Debug, Default)]
pub(crate) struct Line(String<16>);

impl Line {
    pub fn text(mut self, text: &str) -> Self {
        self.0.push_str(text).ok();
        self
    }

    pub fn number(mut self, number: u32) -> Self {
        let mut place = 1_000_000_000;
        while place > 0 {
            if number >= place || place == 1 {
                self.0
                    .push(char::from(b'0' + (number / place % 10) as u8))
                    .ok();
            }
            place /= 10;
        }
        self
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::default().text(text)
    }
}
