//! Parting lines into cells, in the one way that suits most of the file.

use std::borrow::Cow;

use super::{Form, Row};
use crate::fields;
use crate::formats::sheet::{self, BAD_CELL, Sheet};
use crate::formats::{Text, labels};

/// The lines that decide how all are parted.
const SAMPLE: usize = 200;

/// A row for each line of `text`. A table's headings are left out.
pub fn rows(text: Text<'_>) -> (Vec<Row<'_>>, Form) {
    let lines = text.lines().map(|line| line.text);
    let sample: Vec<&str> = lines
        .clone()
        .filter(|line| !fields::is_blank(line))
        .take(SAMPLE)
        .collect();
    let mut sheet = Sheet::default();
    let is_sheet = is_sheet(&sample, &mut sheet);
    let is_spaced = !is_sheet && has_spaced_numbers(&sample);
    let mut cells = |line| match (is_sheet, is_spaced) {
        (true, _) => sheet
            .row(uncommented(line))
            .map_or(Cow::from(line), Cow::from),
        (_, true) => numbers(line).into(),
        _ if fields::is_blank(line) && !line.trim().is_empty() => "".into(),
        // Emoji may carry a mark that only picks their look.
        _ if line.contains('\u{fe0f}') => line.replace('\u{fe0f}', "").into(),
        _ => labels::as_marks(uncommented(line)),
    };
    let mut rows: Vec<Row<'_>> = text
        .lines()
        .map(|line| Row {
            cells: cells(line.text),
            line: line.number,
        })
        .collect();
    if !is_sheet && !is_spaced {
        return (rows, Form::Verbatim);
    }

    // A 2 with no 3 to go with it is no start.
    let is_short = |line| fields::split(line).eq(["0", "1", "2"]) && !text.body.contains('3');
    let is_first = sample.first().is_some_and(|line| is_short(line));
    if let Some(headings) = lines
        .take(SAMPLE)
        .position(|line| is_headings(line) || is_first && is_short(line))
    {
        rows[headings].cells = "".into();
    }
    (rows, Form::Separated)
}

/// A row of numbers without its comment. In other rows, `#` is a wall.
fn uncommented(line: &str) -> &str {
    let row = fields::uncommented(line);
    let is_comment = line[row.len()..].starts_with("//")
        || (row.ends_with([' ', '\t']) && fields::has_word(&line[row.len()..]));
    if is_comment && row.trim_start().starts_with(['0', '1']) {
        row
    } else {
        line
    }
}

fn numbers(line: &str) -> String {
    fields::split(line).map(sheet::symbol).collect()
}

fn is_mostly_symbols(cells: &str) -> bool {
    4 * cells.matches(BAD_CELL).count() <= cells.chars().count()
}

/// Whether the lines that pass `test` outweigh the others, titles apart.
fn prevail(sample: &[&str], mut test: impl FnMut(&str) -> bool) -> bool {
    let weight = |line: &&str| match test(line) {
        true => line.len() as isize,
        false if fields::has_word(line) => 0,
        false => -(line.len() as isize),
    };
    sample.iter().map(weight).sum::<isize>() > 0
}

fn is_sheet(sample: &[&str], sheet: &mut Sheet) -> bool {
    let mut is_row = |line: &str| {
        sheet.row(uncommented(line)).is_some_and(|cells| {
            is_mostly_symbols(&cells) && !(fields::has_word(&cells) && fields::has_word(line))
        })
    };
    prevail(sample, &mut is_row)
}

/// Whether spaces part numbers. If they were floor, the rows would hold unequal counts.
fn has_spaced_numbers(sample: &[&str]) -> bool {
    let count = |line: &str| {
        let cells = numbers(line);
        let count = cells.chars().count();
        let digits =
            cells.matches(|cell: char| cell.is_ascii_digit()).count() + line.matches("-1").count();
        if 2 * digits >= count && is_mostly_symbols(&cells) {
            count
        } else {
            0
        }
    };
    let counts: Vec<usize> = sample.iter().map(|line| count(line)).collect();
    let usual = super::block::commonest(counts.iter().map(|&count| (count, count))).unwrap_or(0);
    usual > 1
        && prevail(sample, |line| count(line) == usual)
        && counts.iter().filter(|&&count| count > usual + 1).count() < 2
}

/// Whether a line names a table's columns, as in `,0,1,2`, `V1,V2,V3` or `A,B,C`.
pub fn is_headings(line: &str) -> bool {
    let number = |field: &str| match field.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(usize::from(letter - b'A')),
        _ => field
            .trim_start_matches(|c: char| c.is_alphabetic() || c == '_')
            .parse()
            .ok(),
    };
    let (count, mut numbers) = (fields::split(line).count(), fields::split(line).map(number));
    let could_be_tiles = line.starts_with(|c: char| c.is_ascii_digit());
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    count >= if could_be_tiles { 4 } else { 3 }
        && first.is_some_and(|first| numbers.eq((first + 1..first + count).map(Some)))
}
