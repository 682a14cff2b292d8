//! Rows of tiles, as a spreadsheet saves them.

use std::io::{Cursor, SeekFrom};

use csv::{Position, Reader, ReaderBuilder, StringRecord};

use super::labels::LABELS;
use crate::fields;

/// Stands for a cell that holds no single symbol.
pub const BAD_CELL: char = char::REPLACEMENT_CHARACTER;
const WORDS: [(&str, char); 2] = [("wall", '#'), ("path", '.')];
/// The last one wins a tie.
const DELIMITERS: [char; 3] = ['\t', ';', ','];

/// Parses CSV a line at a time, so that a stray quote in a title cannot swallow the rows below.
#[derive(Default)]
pub struct Sheet {
    readers: [Option<Reader<Cursor<Vec<u8>>>>; 3],
    record: StringRecord,
}

impl Sheet {
    /// The characters of a row that has one in each cell, or all of them in its first. An empty
    /// cell is a space. `None` if `text` has neither cells nor quotes.
    pub fn row(&mut self, text: &str) -> Option<String> {
        if !text.contains(DELIMITERS) && !text.starts_with('"') {
            return None;
        }
        let count = |&nth: &usize| text.matches(DELIMITERS[nth]).count();
        let nth = (0..DELIMITERS.len()).max_by_key(count)?;
        let reader = self.readers[nth].get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder
                .delimiter(DELIMITERS[nth] as u8)
                .has_headers(false)
                .flexible(true);
            builder.from_reader(Cursor::default())
        });
        *reader.get_mut().get_mut() = text.into();
        reader.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        reader.read_record(&mut self.record).ok()?;

        let first = self.record.get(0)?;
        let is_alone = self
            .record
            .iter()
            .skip(1)
            .all(|cell| cell.trim().is_empty());
        if is_alone && (symbol(first) == BAD_CELL || first.contains(' ')) {
            return Some(first.into());
        }
        // A legend has words too, but few cells.
        let is_full = self.record.iter().filter(|cell| !cell.is_empty()).count() > 3;
        let tile = |cell: &str| {
            let mut words = WORDS.iter().chain(&LABELS);
            let word = words.find(|word| is_full && cell.trim().eq_ignore_ascii_case(word.0));
            word.map_or_else(|| symbol(cell), |word| word.1)
        };
        Some(self.record.iter().map(tile).collect())
    }
}

/// The one character that a cell stands for: `1` for `1.0`, `TRUE` or `255`, `~` for `-1`, and a
/// space if it is empty.
pub fn symbol(cell: &str) -> char {
    // Quotes are left on a cell that has a space before them.
    let cell = cell.trim().trim_matches(['"', '\u{fe0f}']);
    let mut symbols = cell.chars();
    match (symbols.next(), symbols.next()) {
        (symbol, None) => symbol.unwrap_or(' '),
        _ if cell.eq_ignore_ascii_case("true") => '1',
        _ if cell.eq_ignore_ascii_case("false") => '0',
        _ => match fields::without_decimals(cell).as_bytes() {
            b"255" => '1',
            b"-1" => '~',
            &[digit @ b'0'..=b'9'] => digit.into(),
            _ => BAD_CELL,
        },
    }
}

/// Such a tab may stand for a run of spaces, so it parts cells only in a row of the full width.
pub fn has_inner_tab(text: &str) -> bool {
    text.trim_end().contains('\t')
}
