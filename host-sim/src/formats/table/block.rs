//! Telling a grid's rows from the titles, sizes and captions round them.
//!
//! A grid is written in a few symbols that fill many lines. A row is a line that is mostly those.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::Result;

use super::{Form, Row, Table, split};
use crate::fields;
use crate::formats::sheet::BAD_CELL;
use crate::formats::symbols::{FLOORS, RULES, SOLIDS};
use crate::formats::{Text, marks};
use crate::limits::MAX_SIDE;

/// The characters of a line that count towards the alphabet.
const SAMPLE: usize = 256;
/// Room for the tallest grid, with an empty line after each row.
pub const MOST_LINES: usize = 3 * MAX_SIDE as usize;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Blank,
    Row,
    /// A row if it lies between rows, or is as long as they are.
    Unsure,
    /// A size or the ends, unless it lies between rows.
    Numbers,
    Prose,
}

/// The table of the file's one grid, if it has any. Blank lines in it and next to it are rows.
pub fn find(text: Text<'_>) -> Result<Option<Table<'_>>> {
    if let Some(line) = text.lines().nth(MOST_LINES) {
        return Err(line.error(format_args!("this is past the limit of {MAX_SIDE} rows")));
    }
    let (mut rows, form) = split::rows(text);
    let (kinds, width) = classify(text, &rows);
    let mut blocks = Vec::new();
    let mut from = 0;
    for part in kinds.split(|&kind| kind == Kind::Prose) {
        let [first, last] = [part.iter().position(is_row), part.iter().rposition(is_row)];
        blocks.extend(
            first
                .zip(last)
                .map(|(first, last)| from + first..from + last + 1),
        );
        from += part.len() + 1;
    }
    let size = |block: &Range<usize>| rows[block.clone()].iter().map(Row::length).sum::<usize>();
    let Some(mut block) = blocks.iter().rev().max_by_key(|block| size(block)).cloned() else {
        return Ok(None);
    };

    // A lone line of one symbol is part of a banner, if the grid has a border of its own.
    let is_solid = |nth: usize| solid_symbol(&rows[nth], 2).is_some();
    for other in blocks.iter().filter(|&other| *other != block) {
        let (near, between) = if other.start < block.start {
            (block.start, other.end)
        } else {
            (block.end - 1, block.end)
        };
        let is_banner = other.len() == 1 && (rows[other.start].length() != width || is_solid(near));
        if !is_banner {
            let between = (between..)
                .find(|&nth| kinds[nth] == Kind::Prose)
                .unwrap_or(between);
            return Err(text.error_on(
                rows[between].line,
                "this line parts the rows of the grid; a file holds one maze",
            ));
        }
    }
    let filled: Vec<usize> = block
        .clone()
        .filter(|&nth| kinds[nth] != Kind::Blank)
        .collect();
    let is_double_spaced = filled.windows(2).all(|pair| pair[1] > pair[0] + 1);
    for (count, pair) in (1..).zip(filled.windows(2)).filter(|_| !is_double_spaced) {
        match count {
            _ if pair[1] == pair[0] + 1 || !is_solid(pair[0]) => {}
            1 if block.start > 0 && rows[pair[0]].length() != width => block.start = pair[1],
            _ if !is_solid(pair[1]) => {}
            1 if block.start > 0 && solid_symbol(&rows[pair[0]], 0).is_some() => {
                block.start = pair[1]
            }
            3.. if filled.len() - count >= 3 => {
                return Err(text.error_on(
                    rows[pair[1]].line,
                    "a second maze begins here; a file holds one",
                ));
            }
            _ => {}
        }
    }

    let belongs = |nth: usize, block: &Range<usize>| match kinds.get(nth) {
        Some(Kind::Blank) => form == Form::Verbatim && rows[nth].cells.chars().count() == width,
        Some(Kind::Unsure) => {
            rows[nth].length() == width || has_only_marks(&rows[nth], &rows[block.clone()])
        }
        _ => false,
    };
    // In a sheet, empty rows may lie between the last wall and an end.
    let is_filled = |nth: &usize| form == Form::Verbatim || kinds[*nth] != Kind::Blank;
    let above = (0..block.start).rev().find(is_filled);
    let below = (block.end..kinds.len()).find(is_filled);
    let [above, below] = [above, below].map(|nth| nth.filter(|&nth| belongs(nth, &block)));
    block = above.unwrap_or(block.start)..below.map_or(block.end, |nth| nth + 1);
    while belongs(block.start.wrapping_sub(1), &block) {
        block.start -= 1;
    }
    while belongs(block.end, &block) {
        block.end += 1;
    }
    rows.truncate(block.end);
    rows.drain(..block.start);
    Table::new(text, rows, form).map(Some)
}

fn is_row(kind: &Kind) -> bool {
    *kind == Kind::Row
}

/// The kind of each line, and the length of most rows.
fn classify(text: Text<'_>, rows: &[Row<'_>]) -> (Vec<Kind>, usize) {
    let alphabet = alphabet(rows);
    let is_known = |symbol: char| alphabet.contains(symbol.to_ascii_uppercase());
    let is_mostly_known = |row: &Row<'_>| {
        let known = symbols(row).filter(|&symbol| is_known(symbol)).count();
        let is_a_mark =
            |&symbol: &char| !is_known(symbol) && symbol.is_alphabetic() && marks::is_usual(symbol);
        let marks = if known == 0 || fields::has_word(&row.cells) {
            0
        } else {
            symbols(row).filter(is_a_mark).count().min(2)
        };
        2 * known + marks >= symbols(row).count()
    };
    let lengths = rows
        .iter()
        .filter(|row| is_mostly_known(row))
        .map(Row::length);
    let width = commonest(lengths.map(|length| (length, length))).unwrap_or(0);
    let kind = |(row, line): (&Row<'_>, &str)| {
        let (is_known_row, is_as_wide) = (is_mostly_known(row), row.length() == width);
        let is_foreign = |symbol: char| symbol.is_alphabetic() && !is_known(symbol);
        let has_word = row.cells.contains(BAD_CELL)
            || row.cells.split(|symbol| !is_foreign(symbol)).any(is_a_word);
        let is_rule = solid_symbol(row, 0).is_some_and(|symbol| RULES.contains(symbol));
        match () {
            _ if row.is_blank() => Kind::Blank,
            _ if is_known_row && is_as_wide => Kind::Row,
            _ if is_size_or_ends(line, width)
                || (fields::is_numeric(line)
                    && !alphabet.contains(char::is_numeric)
                    && !is_as_wide) =>
            {
                Kind::Numbers
            }
            _ if has_word || (is_rule && !is_known_row) => Kind::Prose,
            _ if is_known_row => Kind::Row,
            _ => Kind::Unsure,
        }
    };
    (
        rows.iter()
            .zip(text.lines().map(|line| line.text))
            .map(kind)
            .collect(),
        width,
    )
}

/// One letter over and over is a stretch of tiles.
fn is_a_word(letters: &str) -> bool {
    letters.len() > 2 && letters.chars().any(|letter| !letters.starts_with(letter))
}

fn symbols<'a>(row: &'a Row<'_>) -> impl Iterator<Item = char> + 'a {
    row.cells
        .chars()
        .filter(|symbol| !symbol.is_whitespace())
        .take(SAMPLE)
}

/// The symbols that rows are made of, in upper case.
fn alphabet(rows: &[Row<'_>]) -> String {
    let (mut uses, mut all, mut lines) = (BTreeMap::<char, [usize; 2]>::new(), 0, 0);
    // A word has many letters for its length, and a row has few.
    let has_few_letters = |row: &&Row<'_>| {
        let mut letters: Vec<char> = symbols(row)
            .filter(|symbol| symbol.is_alphabetic())
            .collect();
        letters.sort_unstable();
        letters.dedup();
        letters.len() <= 2
            || (letters.len() <= 4
                && !row.cells.contains(' ')
                && symbols(row).count() > letters.len() + 1)
    };
    let could_be_a_rule =
        |row: &Row<'_>| solid_symbol(row, 0).is_some_and(|symbol| RULES.contains(symbol));
    for row in rows
        .iter()
        .filter(|row| !row.is_blank() && !could_be_a_rule(row))
        .filter(has_few_letters)
        .take(SAMPLE)
    {
        lines += 1;
        for symbol in symbols(row).filter(|&symbol| symbol != BAD_CELL) {
            let [count, last_line] = uses.entry(symbol.to_ascii_uppercase()).or_default();
            // Only a symbol's uses after its first line count, so a title adds none.
            *count += usize::from(*last_line != 0 && *last_line != lines);
            *last_line = if *last_line == 0 { lines } else { *last_line };
            all += 1;
        }
    }
    let has_sides = uses.contains_key(&'|');
    let is_usual = |symbol| SOLIDS.contains(symbol) || FLOORS.contains(symbol);
    let bits: usize = rows
        .iter()
        .take(SAMPLE)
        .flat_map(symbols)
        .filter(|symbol| "01".contains(*symbol))
        .count();
    let has_bits = 4 * bits >= all;
    let used = uses.into_iter().filter(|&(symbol, [count, _])| {
        (count > 0 && 20 * count >= all)
            || all <= 2
            || is_usual(symbol)
            || (has_bits && "01".contains(symbol))
    });
    used.map(|(symbol, _)| symbol)
        .chain("+-".chars().filter(|_| has_sides))
        .collect()
}

/// The symbol that fills a row but for `gaps` cells, unless it is floor.
fn solid_symbol(row: &Row<'_>, gaps: usize) -> Option<char> {
    let cells = row.cells.trim();
    let first = cells
        .chars()
        .next()
        .filter(|&first| !".0".contains(first))?;
    let others = cells
        .chars()
        .filter(|&symbol| symbol != first)
        .take(gaps + 1)
        .count();
    (others <= gaps && cells.chars().count() > 2 * others + 1).then_some(first)
}

/// Whether a line is one, two or four numbers that are no row.
fn is_size_or_ends(line: &str, width: usize) -> bool {
    let numbers: Result<Vec<u64>> = fields::split_size(line)
        .take(7)
        .map(fields::whole)
        .collect();
    // A legend may follow `9x12`.
    let is_a_size = line.split_once(['x', '×']).is_some_and(|(before, after)| {
        fields::whole(before.trim()).is_ok_and(|side| side > 1)
            && after.trim_start().starts_with(|c: char| c.is_ascii_digit())
    });
    is_a_size
        || fields::is_numeric(line)
            && numbers.is_ok_and(|numbers| match numbers[..] {
                [side] => {
                    line.trim().len() <= 2
                        || side == width as u64
                        || line.contains(|digit| ('2'..='9').contains(&digit))
                            && line.len() < width / 2
                }
                [_, _] => !line.trim().contains("  "),
                [_, _, _, _] | [_, _, _, _, _, _] => {
                    numbers.iter().filter(|&&number| number > 1).count() > 1
                }
                _ => false,
            })
}

/// Whether a line has only an end or two, which the grid itself lacks.
fn has_only_marks(row: &Row<'_>, grid: &[Row<'_>]) -> bool {
    let is_new = |symbol: char| !grid.iter().any(|row| row.cells.contains(symbol));
    symbols(row).count() <= 2
        && symbols(row)
            .all(|symbol| !symbol.is_ascii_digit() && marks::is_usual(symbol) && is_new(symbol))
}

/// The value with the most weight.
pub fn commonest(weighted: impl Iterator<Item = (usize, usize)>) -> Option<usize> {
    let mut weights = BTreeMap::new();
    for (value, weight) in weighted {
        *weights.entry(value).or_insert(0) += weight;
    }
    weights
        .into_iter()
        .max_by_key(|&(_, weight)| weight)
        .map(|(value, _)| value)
}
