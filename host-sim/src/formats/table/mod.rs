//! The one table that text with no header becomes: a row for each line, and a character for each cell.

mod block;
mod split;

use std::borrow::Cow;
use std::fmt::Display;

use anyhow::{Error, Result};

use super::{Line, Text};
use crate::fields;
use crate::limits;

pub use block::{MOST_LINES, commonest, find};
pub use split::is_headings;

/// Short rows are padded. Past this many cells, that may not multiply the file's own by more than
/// [`MOST_PADDING`], or a small file could take a long time.
const FREE_CELLS: usize = 1 << 20;
const MOST_PADDING: usize = 16;

#[derive(Clone)]
pub struct Row<'a> {
    pub cells: Cow<'a, str>,
    pub line: usize,
}

impl Row<'_> {
    /// The cells up to the last that is not empty.
    pub fn length(&self) -> usize {
        self.cells.trim_end().chars().count()
    }

    pub fn is_blank(&self) -> bool {
        self.cells.trim_end().is_empty()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Each row is its line of the file, character for character.
    Verbatim,
    /// Cells were parted by commas, spaces or the like.
    Separated,
    /// Brackets or quotes say where each row begins and ends.
    Array,
}

pub struct Table<'a> {
    pub text: Text<'a>,
    pub rows: Vec<Row<'a>>,
    pub form: Form,
    /// The length of the longest row.
    pub width: usize,
}

impl<'a> Table<'a> {
    /// Refuses rows that are past the limits.
    pub fn new(text: Text<'a>, rows: Vec<Row<'a>>, form: Form) -> Result<Self> {
        let (mut width, mut longest, mut given) = (0, 1, 0);
        for (row, count) in rows.iter().zip(1..) {
            let length = match form {
                Form::Array => row.cells.chars().count(),
                _ => row.length(),
            };
            if length > width {
                (width, longest) = (length, row.line);
            }
            given += row.cells.len() + 1;
            limits::square(width.max(1) as u64, count)
                .map_err(|error| text.error_on(row.line, error))?;
        }
        check_padding(width * rows.len(), given).map_err(|error| text.error_on(longest, error))?;
        Ok(Self {
            text,
            rows,
            form,
            width,
        })
    }

    /// The lines above the first row and below the last, but for the columns' headings.
    pub fn surroundings(&self) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let [first, last] =
            [self.rows.first(), self.rows.last()].map(|row| row.map_or(0, |row| row.line));
        self.text.lines().filter(move |line| {
            !(first..=last).contains(&line.number) && !split::is_headings(line.text)
        })
    }

    pub fn error(&self, y: usize, message: impl Display) -> Error {
        self.text.error_on(self.rows[y].line, message)
    }

    /// `message`, with a pointer to character `x` of row `y`.
    pub fn error_at(&self, x: usize, y: usize, message: impl Display) -> Error {
        let Row { cells, line } = &self.rows[y];
        // A row of cells is quoted as it was written.
        if self.form != Form::Verbatim
            && let Some(line) = self.text.lines().find(|own| own.number == *line)
            && let written = Vec::from_iter(fields::split(line.text))
            && written.len() == cells.chars().count()
            && let Some(cell) = written.get(x)
        {
            return line.error_at(cell, message);
        }
        let at = cells
            .char_indices()
            .nth(x)
            .map_or(cells.len(), |(at, _)| at);
        Line {
            text: cells,
            number: *line,
            name: self.text.name,
        }
        .error_at(&cells[at..], message)
    }
}

/// Refuses to make `cells` out of rows that have only `given` characters.
pub fn check_padding(cells: usize, given: usize) -> Result<()> {
    anyhow::ensure!(
        cells <= FREE_CELLS.max(MOST_PADDING * given),
        "the longest row is past the limit of {MOST_PADDING} times the average"
    );
    Ok(())
}
