//! Arrays as JSON, NumPy, Python, C and MATLAB write them: of rows of values, or of strings.

use std::ops::Range;

use anyhow::{Error, Result};

use super::drawing::lines;
use super::lines::offset_in;
use super::sheet::{self, BAD_CELL};
use super::table::{Form, Row, Table};
use super::{Line, Text};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// No maze lies deeper, and this bounds the memory that brackets can take.
const MOST_DEPTH: usize = 64;
const LONGEST_TYPE: usize = 80;

/// A pair of brackets, and what they hold.
#[derive(Default)]
pub struct Array<'a> {
    rows: Vec<Row<'a>>,
    /// The values that are in no row yet.
    values: String,
    /// Each line that gives some of those, and how many there are by its end.
    breaks: Vec<(usize, usize)>,
    /// Whether a member has a name, as in an object.
    has_names: bool,
    /// Whether semicolons part its rows, as in MATLAB, which counts from 1.
    pub is_matlab: bool,
    bytes: Range<usize>,
    fault: Option<Error>,
}

impl<'a> Array<'a> {
    fn size(&self) -> usize {
        self.rows
            .iter()
            .map(|row| row.cells.chars().filter(|&cell| cell != BAD_CELL).count())
            .sum()
    }

    /// Whether it is more than a list of places, directions or words.
    pub fn is_wide(&self) -> bool {
        let is_row =
            |row: &&Row<'_>| row.cells.len() > 2 && !row.cells.trim_matches(BAD_CELL).is_empty();
        let first = self.rows.first().map_or(0, Row::length);
        let alike = self
            .rows
            .iter()
            .filter(is_row)
            .filter(|row| row.length() == first || !row.cells.contains(char::is_alphabetic));
        alike.count() > 1
    }

    /// The file's lines without the array.
    pub fn surroundings(&self, text: Text<'a>) -> impl Iterator<Item = Line<'a>> + use<'a> {
        let Range { start, end } = self.bytes;
        text.lines().flat_map(move |line| {
            let within = |place: usize| {
                place
                    .saturating_sub(offset_in(text.body, line.text))
                    .min(line.text.len())
            };
            [&line.text[..within(start)], &line.text[within(end)..]]
                .map(|text| Line { text, ..line })
        })
    }

    /// Its strings on the lines that they had, if they are those of a drawing.
    pub fn as_drawing(&self) -> Option<String> {
        let has_sides = self.rows.get(1)?.cells.contains(['|', '│']);
        (has_sides && lines::is_top(&self.rows[0].cells)).then(|| {
            let rows: Vec<&str> = self.rows.iter().map(|row| &*row.cells).collect();
            "\n".repeat(self.rows[0].line - 1) + &rows.join("\n")
        })
    }

    pub fn into_table(self, text: Text<'a>) -> Result<Table<'a>> {
        self.fault.map_or(Ok(()), Err)?;
        Table::new(text, self.rows, Form::Array)
    }

    /// Takes each line of a flat array for a row, if most are of one length.
    fn break_into_rows(&mut self) {
        let ends = self.breaks.iter().map(|&(_, end)| end);
        let spans = std::iter::once(0).chain(ends.clone()).zip(ends);
        let alike = spans
            .clone()
            .filter(|(from, to)| to - from == self.breaks[0].1);
        if self.rows.is_empty() && self.breaks.len() > 2 && 2 * alike.count() > self.breaks.len() {
            let rows = spans.zip(&self.breaks).map(|((from, to), &(line, _))| Row {
                cells: self.values[from..to].to_owned().into(),
                line,
            });
            self.rows = rows.collect();
            self.values.clear();
        }
    }

    fn end_row(&mut self, line: &Line<'_>) {
        if !self.values.is_empty() {
            self.rows.push(Row {
                cells: std::mem::take(&mut self.values).into(),
                line: line.number,
            });
        }
    }
}

/// The largest array of rows in `text`.
pub fn find(text: Text<'_>) -> Option<Array<'_>> {
    // The file itself is an array of any rows that begin their lines.
    let mut reader = Reader {
        text,
        open: vec![Array::default()],
        found: Vec::new(),
        is_comment: false,
    };
    for line in text.lines() {
        let mut rest = line.text.trim_start();
        while !rest.is_empty() && reader.open.len() < MOST_DEPTH {
            rest = reader.take(&line, rest).trim_start();
        }
    }
    let Reader {
        open, mut found, ..
    } = reader;
    for (depth, mut array) in open
        .into_iter()
        .enumerate()
        .filter(|(_, array)| !array.rows.is_empty())
    {
        if depth > 0 {
            array
                .fault
                .get_or_insert_with(|| text.error("the file ends before the array does"));
        }
        found.push(array);
    }
    found.sort_by_cached_key(|array| (array.size(), usize::MAX - array.bytes.start));
    let mut largest = found.pop()?;
    let is_a_maze = |other: &&Array<'_>| {
        other.is_wide() && other.rows.len() > 2 && 4 * other.size() > largest.size()
    };
    if let Some(other) = found.last().filter(is_a_maze) {
        let second = other.rows[0].line.max(largest.rows[0].line);
        largest.fault = Some(text.error_on(
            second,
            "a second array of rows begins here; a file holds one maze",
        ));
    }
    Some(largest)
}

struct Reader<'a> {
    text: Text<'a>,
    open: Vec<Array<'a>>,
    found: Vec<Array<'a>>,
    /// Whether a `/*` is open.
    is_comment: bool,
}

impl<'a> Reader<'a> {
    /// Takes the bracket, comment, string or word that `text` begins with, and gives the rest.
    fn take(&mut self, line: &Line<'a>, text: &'a str) -> &'a str {
        let depth = self.open.len() - 1;
        let array = &mut self.open[depth];
        if self.is_comment || (text.starts_with("/*") && !text.starts_with("/**/")) {
            let end = text.split_once("*/");
            self.is_comment = end.is_none();
            return end.map_or("", |(_, rest)| rest);
        }
        if text.starts_with('#') || text.starts_with("//") || text.starts_with("-- ") {
            return "";
        }
        let text = after_type(text).unwrap_or(text);
        let at = offset_in(self.text.body, text);
        if let Some(rest) = text.strip_prefix(OPENERS) {
            self.open.push(Array {
                bytes: at..at,
                ..Array::default()
            });
            return rest;
        }
        if let Some(rest) = text.strip_prefix(CLOSERS) {
            self.close(line, at + 1);
            return rest;
        }
        if let Some(rest) = text.strip_prefix([',', ';', ':', '=']) {
            array.has_names |= text.starts_with([':', '=']);
            if text.starts_with(';')
                && depth > 0
                && self.text.body[array.bytes.start..].starts_with('[')
            {
                array.is_matlab = true;
                array.end_row(line);
            }
            return rest;
        }
        let is_string = text.starts_with(QUOTES) && depth > 0;
        let (value, rest) = if is_string { string(text) } else { word(text) };
        match value.chars().nth(1) {
            _ if depth == 0 => {}
            // A name such as `vec!` makes the row that follows it.
            Some(_) if !is_string && rest.starts_with(OPENERS) => {}
            // MATLAB's line goes on.
            _ if value == "..." && rest.trim().is_empty() && line.text.trim() != "..." => {}
            Some(_) if is_string => array.rows.push(Row {
                cells: value.into(),
                line: line.number,
            }),
            _ if value == "..." => {
                array.fault.get_or_insert_with(|| {
                    line.error_at(
                        text,
                        "NumPy has left rows out here: save the array with savetxt",
                    )
                });
            }
            _ => {
                array.values.push(sheet::symbol(&value));
                array.breaks.pop_if(|last| last.0 == line.number);
                array.breaks.push((line.number, array.values.len()));
            }
        }
        rest
    }

    fn close(&mut self, line: &Line<'a>, end: usize) {
        let is_nested = self.open.len() > 1;
        let Some(mut array) = self.open.pop_if(|_| is_nested) else {
            return;
        };
        array.bytes.end = end;
        let is_top = self.open.len() == 1;
        let Some(parent) = self.open.last_mut() else {
            return;
        };
        if is_top && !array.is_matlab {
            array.break_into_rows();
        }
        // A call such as `list("#.#")` or `maze.append([0, 1, 0])` stands for its one row.
        let is_call = self.text.body[array.bytes.start..].starts_with('(')
            && (!is_top || self.text.body[..array.bytes.start].ends_with("append"))
            && array.values.is_empty();
        if let ([row], true) = (&array.rows[..], is_call) {
            array.values = row.cells.to_string();
            array.rows.clear();
        }
        let is_row = array.rows.is_empty() && !array.is_matlab;
        if array.is_matlab {
            array.end_row(line);
        }
        // A row of values may hold a word among them, such as "NaN".
        if !array.values.is_empty() && !is_row {
            let line = array.rows[0].line;
            array.fault.get_or_insert_with(|| {
                self.text
                    .error_on(line, "expected 0, 1 or one character for each tile")
            });
        }
        if array.has_names {
            return;
        }
        if !is_row {
            return self.found.push(array);
        }
        // Outside any array, `maze[9]` is no row.
        let item = line.text.trim_start_matches([' ', '\t', '-']);
        let begins_its_line = array.bytes.start <= offset_in(self.text.body, item);
        if !array.values.is_empty() && (begins_its_line || is_call || !is_top) {
            if is_top {
                parent.bytes = if parent.rows.is_empty() {
                    array.bytes.start
                } else {
                    parent.bytes.start
                }..end;
            }
            parent.fault = parent.fault.take().or(array.fault);
            parent.rows.push(Row {
                cells: array.values.into(),
                line: line.number,
            });
        }
    }
}

/// What follows a C++ type that `text` begins with, as in `std::array<int, 4>{0, 1}`.
fn after_type(text: &str) -> Option<&str> {
    let is_in_a_type = |c: char| c.is_ascii_alphanumeric() || "_:<>, ".contains(c);
    let end = (text.starts_with("std::") || text.starts_with("vector<")).then(|| {
        text.chars()
            .take(LONGEST_TYPE)
            .position(|c| !is_in_a_type(c))
    })??;
    (text[..end].ends_with('>') && text[end..].starts_with('{')).then(|| &text[end..])
}

fn word(text: &str) -> (String, &str) {
    let ends_word = |c: char| {
        c.is_whitespace() || OPENERS.contains(&c) || CLOSERS.contains(&c) || ",;:=".contains(c)
    };
    let (word, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
    (word.into(), rest)
}

/// The value of the quoted string that `text` begins with, and what follows it. A bad escape
/// spoils the value.
fn string(text: &str) -> (String, &str) {
    let (quote, mut is_escaped) = (text.as_bytes()[0], false);
    let length = text.bytes().skip(1).position(|byte| {
        let ends = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    let (inside, rest) = length.map_or((&text[1..], ""), |length| {
        (&text[1..=length], &text[length + 2..])
    });
    let value = serde_json::from_str(&format!("\"{inside}\""))
        .ok()
        .filter(|_| length.is_some());
    (value.unwrap_or_else(|| format!("{inside}{BAD_CELL}")), rest)
}
