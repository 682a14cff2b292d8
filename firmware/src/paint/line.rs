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
        for place in (0..=number.max(1).ilog10()).rev() {
            let digit = number / 10_u32.pow(place) % 10;
            self.0.push(char::from(b'0' + digit as u8)).ok();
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
