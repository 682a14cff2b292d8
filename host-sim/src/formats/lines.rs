//! Bytes as numbered lines of text, and errors that point into them.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use anyhow::{Context, Error, Result, anyhow, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Room for a 2000×2000 matrix on one line, and an end to a file that has no lines.
const LONGEST_LINE: usize = 16 << 20;
/// Room for a drawing of the largest maze.
const LONGEST_TEXT: usize = 1 << 30;
/// How much of a file is looked at for its magic bytes or its header.
pub const HEAD_BYTES: u64 = 1 << 16;
/// Characters quoted on each side of a fault.
const EXCERPT: usize = 36;

/// A text file, read a line at a time. Lines may end in LF, CRLF or CR.
pub struct Lines {
    name: String,
    text: Box<dyn BufRead>,
    /// What was read up to the latest LF, and where its next line starts.
    chunk: String,
    unread: Option<usize>,
    number: usize,
}

impl Lines {
    /// Decodes UTF-8, or UTF-16 with a BOM. Bytes in any other encoding become U+FFFD, which is
    /// harmless in a comment or a title.
    pub fn new(name: &str, bytes: impl Read + 'static) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder
            .encoding(Some(encoding_rs::UTF_8))
            .bom_override(true)
            .strip_bom(true)
            .build(bytes);
        Self {
            name: name.into(),
            text: Box::new(BufReader::new(text)),
            chunk: String::new(),
            unread: None,
            number: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if self.unread.is_none() && !self.refill()? {
            return Ok(None);
        }
        let start = self.unread.unwrap_or(0);
        let end = self.chunk[start..].find('\r').map(|length| start + length);
        self.unread = end.map(|end| end + 1);
        self.number += 1;
        let text = &self.chunk[start..end.unwrap_or(self.chunk.len())];
        Ok(Some(Line {
            text,
            number: self.number,
            name: &self.name,
        }))
    }

    fn refill(&mut self) -> Result<bool> {
        self.chunk.clear();
        let length = self
            .text
            .by_ref()
            .take(LONGEST_LINE as u64)
            .read_line(&mut self.chunk);
        let length = length.with_context(|| format!("cannot read {}", self.name))?;
        if length == LONGEST_LINE {
            return Err(self.error_on(self.number + 1, "the line is past the limit of 16 MiB"));
        }
        // Ctrl-Z ends files from DOS.
        self.chunk
            .truncate(self.chunk.trim_end_matches(['\n', '\r', '\x1a']).len());
        Ok(length > 0)
    }

    /// The start of the text, which [`next`](Self::next) will still give.
    pub fn peek(&mut self) -> Result<String> {
        let (mut head, mut rest) = (
            Vec::new(),
            mem::replace(&mut self.text, Box::new(io::empty())),
        );
        let read = rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head);
        read.with_context(|| format!("cannot read {}", self.name))?;
        self.text = Box::new(Cursor::new(head.clone()).chain(rest));
        Self::new(&self.name, Cursor::new(head)).into_string()
    }

    /// The whole text, with LF at the end of every line.
    pub fn into_string(mut self) -> Result<String> {
        let mut body = String::new();
        while let Some(line) = self.next()? {
            ensure!(
                body.len() < LONGEST_TEXT && body.try_reserve(line.text.len() + 1).is_ok(),
                line.error("the text is past the limit of 1 GiB, or of the memory")
            );
            body.extend([line.text, "\n"]);
        }
        Ok(body)
    }

    /// The file's name and its text, with the lines that have been read left empty.
    pub fn into_rest(self) -> (String, impl Read) {
        let pending = self
            .unread
            .map(|start| &self.chunk[start..])
            .unwrap_or_default();
        (
            self.name,
            Cursor::new("\n".repeat(self.number) + pending).chain(self.text),
        )
    }

    /// `message`, placed at the last line that was read.
    pub fn error(&self, message: impl Display) -> Error {
        self.error_on(self.number.max(1), message)
    }

    fn error_on(&self, number: usize, message: impl Display) -> Error {
        Text::new(&self.name, "").error_on(number, message)
    }
}

/// Lines that are held in memory, so that they can be read more than once.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub name: &'a str,
    pub body: &'a str,
    /// The lines of the file above `body`.
    above: usize,
}

impl<'a> Text<'a> {
    pub fn new(name: &'a str, body: &'a str) -> Self {
        Self {
            name,
            body,
            above: 0,
        }
    }

    pub fn lines(self) -> impl Iterator<Item = Line<'a>> + Clone {
        let numbered = self.body.lines().zip(self.above + 1..);
        numbered.map(move |(text, number)| Line {
            text,
            number,
            name: self.name,
        })
    }

    /// The text from its first line that passes `test`. Those above are a title.
    pub fn starting_at(self, test: impl Fn(&str) -> bool) -> Option<Self> {
        let first = self.lines().find(|line| test(line.text))?;
        Some(Self {
            body: &self.body[offset_in(self.body, first.text)..],
            above: first.number - 1,
            ..self
        })
    }

    /// `message`, placed at the last line.
    pub fn error(self, message: impl Display) -> Error {
        self.error_on(self.lines().last().map_or(1, |line| line.number), message)
    }

    pub fn error_on(self, number: usize, message: impl Display) -> Error {
        Line {
            text: "",
            number,
            name: self.name,
        }
        .error(message)
    }
}

/// Where `part`, a slice of `whole`, begins.
pub fn offset_in(whole: &str, part: &str) -> usize {
    (part.as_ptr() as usize).wrapping_sub(whole.as_ptr() as usize)
}

#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    pub name: &'a str,
}

impl Line<'_> {
    pub fn error(&self, message: impl Display) -> Error {
        anyhow!("{}, line {}: {message}", self.name, self.number)
    }

    /// `message`, with a pointer to where `part`, a slice of this line, begins.
    pub fn error_at(&self, part: &str, message: impl Display) -> Error {
        let offset = offset_in(self.text, part);
        let Some(before) = self.text.get(..offset).map(|before| before.chars().count()) else {
            return self.error(message);
        };
        let shown = before.min(EXCERPT);
        let excerpt = self.text.chars().skip(before - shown).take(shown + EXCERPT);
        let excerpt: String = excerpt
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let Self { name, number, .. } = self;
        anyhow!(
            "{name}, line {number}, column {}: {message}\n  | {excerpt}\n  | {:shown$}^",
            before + 1,
            ""
        )
    }

    /// The whole number in `field`, which is part of this line.
    pub fn whole(&self, field: &str) -> Result<u64> {
        crate::fields::whole(field).map_err(|error| self.error_at(field, error))
    }

    /// An error for the character that begins `part`, in a format that allows only `allowed`.
    pub fn stray(&self, part: &str, allowed: &str) -> Error {
        let stray = part.chars().next().unwrap_or_default();
        self.error_at(
            part,
            format_args!("stray character {stray:?}; expected {allowed}"),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::io::repeat;

    use super::*;

    fn split(bytes: &[u8]) -> Vec<String> {
        let mut lines = Lines::new("file", Cursor::new(bytes.to_vec()));
        std::iter::from_fn(|| lines.next().unwrap().map(|line| line.text.to_owned())).collect()
    }

    #[test]
    fn every_line_end_and_encoding_gives_the_same_lines() {
        let utf16 = |order: fn(u16) -> [u8; 2]| {
            "\u{feff}é\r\n\r\n b"
                .encode_utf16()
                .flat_map(order)
                .collect()
        };
        let texts = [
            "é\n\n b\n",
            "é\r\n\r\n b",
            "é\r\r b\r",
            "é\r\r\n\r\r\n b\x1a",
            "\u{feff}é\n\n b",
        ];
        for file in texts
            .map(Vec::from)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(split(&file), ["é", "", " b"], "{file:?}");
        }
        assert_eq!(split(b"1 //\xb4\xf3\n2"), ["1 //\u{fffd}\u{fffd}", "2"]);
    }

    #[test]
    fn an_endless_line_is_refused() {
        let error = Lines::new("file", repeat(b' ')).next().unwrap_err();
        assert_eq!(
            error.to_string(),
            "file, line 1: the line is past the limit of 16 MiB"
        );
    }

    #[test]
    fn an_error_points_at_its_column() {
        let line = Line {
            text: "é 0 x 1",
            number: 3,
            name: "file",
        };
        let expected =
            "file, line 3, column 5: stray character 'x'; expected 0 or 1\n  | é 0 x 1\n  |     ^";
        assert_eq!(line.stray(&line.text[5..], "0 or 1").to_string(), expected);
    }
}
