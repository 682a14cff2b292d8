//! Lines of characters, digits or spreadsheet cells, as rows with one character for each tile.

use std::borrow::Cow;

use anyhow::{Error, Result};

use super::{Line, Lines, fields, sheet};
use crate::feedback::Feedback;
use crate::limits;

pub struct Row {
    pub cells: String,
    pub line: usize,
}

pub struct Table {
    pub name: String,
    pub rows: Vec<Row>,
    /// The most cells in a row.
    pub width: usize,
    /// Whether each row is its line of the file, character for character.
    pub is_verbatim: bool,
}

impl Table {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            rows: Vec::new(),
            width: 0,
            is_verbatim: false,
        }
    }

    /// Adds a row, unless that takes the table past the limits.
    pub fn push(&mut self, cells: String, line: &Line<'_>) -> Result<()> {
        self.width = self.width.max(cells.chars().count());
        self.rows.push(Row {
            cells,
            line: line.number,
        });
        let size = limits::square(self.width.max(1) as u64, self.rows.len() as u64);
        size.map(drop).map_err(|error| line.error(error))
    }

    /// Row `y` as a line, for its errors.
    pub fn line(&self, y: usize) -> Line<'_> {
        let Row { cells, line } = &self.rows[y];
        Line {
            text: cells,
            number: *line,
            name: &self.name,
        }
    }

    /// `message`, with a pointer to character `x` of row `y`.
    pub fn error_at(&self, x: usize, y: usize, message: impl std::fmt::Display) -> Error {
        let line = self.line(y);
        let at = line
            .text
            .char_indices()
            .nth(x)
            .map_or(line.text.len(), |(at, _)| at);
        line.error_at(&line.text[at..], message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Characters,
    Digits,
}

/// The rows of a grid. Lines of other text may follow them, but not part them.
pub fn read(mut lines: Lines, feedback: &dyn Feedback) -> Result<Table> {
    let mut table = Table {
        is_verbatim: true,
        ..Table::new(lines.name())
    };
    let (mut first_kind, mut has_index, mut caption) = (None, false, None);
    while let Some(line) = lines.next()? {
        if table.rows.is_empty() && is_headings(line.text) {
            has_index = line
                .text
                .trim_start_matches('"')
                .starts_with(sheet::SEPARATORS);
            continue;
        }
        let cells = cells(line.text, has_index);
        let (kind, is_as_wide) = (kind_of(&cells), cells.chars().count() == table.width);
        // An empty line is a row only if it is as wide as the others, which are not separated.
        if cells.trim().is_empty() && !(is_as_wide && table.is_verbatim && table.width > 0) {
            continue;
        }
        first_kind = first_kind.or(kind);
        let is_row = kind == first_kind || (is_as_wide && !fields::has_word(&cells));
        if !is_row && !table.rows.is_empty() {
            if line.text.contains(|c: char| c.is_ascii_digit()) && caption.is_none() {
                feedback.warning(&line.error(
                    "this is no row of the grid, and is ignored; ends go in --start and --goal",
                ));
            }
            caption.get_or_insert_with(|| {
                line.error("this line parts the rows of the grid; a file holds one maze")
            });
        } else if let Some(fault) = caption {
            return Err(fault);
        } else {
            table.is_verbatim &= cells.trim_end() == line.text.trim_end();
            table.push(cells.trim_end().into(), &line)?;
        }
    }
    while table.rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    Ok(table)
}

/// The tiles of a line, without their separators. An index in its first field can be dropped.
pub fn cells(text: &str, has_index: bool) -> Cow<'_, str> {
    let after_index = text.split_once(sheet::SEPARATORS).filter(|_| has_index);
    let text = after_index.map_or(text, |(_, rest)| rest);
    let is_only_indented = !text.trim_start().contains(sheet::SEPARATORS) && text.starts_with('\t');
    if let Some(cells) = sheet::row(text).filter(|_| !is_only_indented) {
        return cells.into();
    }
    let spaced: Option<String> = fields::split(text).map(sheet::symbol).collect();
    match spaced.filter(|cells| kind_of(cells) == Some(Kind::Digits)) {
        Some(cells) => cells.into(),
        None if fields::uncommented(text)
            .trim_start()
            .starts_with(['0', '1']) =>
        {
            fields::uncommented(text).into()
        }
        None => text.into(),
    }
}

pub fn is_blank(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || sheet::SEPARATORS.contains(&c))
}

/// What a line is made of, if it could be a row of a grid.
pub fn kind(text: &str) -> Option<Kind> {
    // A row of a table may begin with its number.
    [false, true]
        .into_iter()
        .filter(|_| !is_headings(text))
        .find_map(|has_index| {
            kind_of(&cells(text, has_index)).filter(|_| {
                !has_index || text.starts_with(|c: char| c.is_ascii_digit() || c == '"')
            })
        })
}

fn kind_of(cells: &str) -> Option<Kind> {
    let (mut all, mut bits, mut digits, mut glyphs, mut letters, mut word) = (0, 0, 0, 0, 0, 0);
    for symbol in cells.chars() {
        // Some grids are made of these letters.
        let is_letter = symbol.is_alphabetic() && !"xXoOwWcC".contains(symbol);
        letters = if is_letter { letters + 1 } else { 0 };
        word = word.max(letters);
        all += usize::from(!symbol.is_whitespace());
        match symbol {
            '0' | '1' => bits += 1,
            '2'..='9' => digits += 1,
            '/' | '\\' => {}
            _ => glyphs += usize::from(!is_letter && !symbol.is_whitespace()),
        }
    }
    let is_rule = cells
        .trim()
        .chars()
        .all(|c| matches!(c, '=' | '`' | '"' | '\'' | '~'));
    if word > 2 || is_rule {
        None
    } else if bits > glyphs && all > 1 {
        (2 * bits >= all && digits <= 2).then_some(Kind::Digits)
    } else {
        (2 * glyphs >= all - word && glyphs > 0 && 2 * (bits + digits) < all)
            .then_some(Kind::Characters)
    }
}

/// Whether a line names a table's columns, as in `,0,1,2` or `V1,V2,V3`.
pub fn is_headings(text: &str) -> bool {
    let number = |field: &str| {
        field
            .trim_start_matches(|c: char| c.is_alphabetic() || c == '_')
            .parse::<usize>()
            .ok()
    };
    let mut numbers = fields::split(text).map(number);
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    let count = first.and_then(|first| {
        numbers.try_fold(first, |last, next| next.filter(|&next| next == last + 1))
    });
    count.is_some_and(|last| last >= 3) && text.contains(sheet::SEPARATORS)
}
