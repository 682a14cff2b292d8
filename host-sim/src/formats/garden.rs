//! Gardens: a size or none, then rows of `/`, `\` and spaces.

use std::borrow::Cow;
use std::io::Write;

use anyhow::{Result, ensure};
use hedgerow_core::garden::{Garden, GardenCounter, Hedge};
use hedgerow_core::{Cell, Graph, Sizes, Square};

use super::reading::{Doubt, Reading, Rival};
use super::sheet::{self, Sheet};
use super::table::{Form, Row, Table};
use super::{Lines, Options, Text};
use crate::feedback::Feedback;
use crate::fields;
use crate::limits::{self, buffer};
use crate::puzzle::{Map, Puzzle};

const MAX_COLUMNS: u64 = 32_767;
const WIDTH_FIRST: &str = "if the header gives the width first, add --width-first";

pub fn read(
    mut lines: Lines,
    options: &Options,
    feedback: &dyn Feedback,
) -> Result<Puzzle<'static>> {
    let grid = read_size(&mut lines, options)?;
    let mut garden = Garden::new(grid, buffer(grid.sizes().garden_bytes())?)?;
    read_rows(lines, grid, feedback, |y, row| set_row(&mut garden, y, row))?;
    Ok(Puzzle::bare(Map::Garden(garden)))
}

/// Counts the regions with only one row in memory.
pub fn count_regions(mut lines: Lines, options: &Options, feedback: &dyn Feedback) -> Result<u64> {
    let grid = read_size(&mut lines, options)?;
    let mut counter = GardenCounter::new(
        grid.columns(),
        buffer(Sizes::new(grid.columns(), 1).counter_words())?,
    )?;
    read_rows(lines, grid, feedback, |_, row| {
        counter.push_row(row.iter().copied().map(hedge));
        Ok(())
    })?;
    Ok(counter.finish())
}

/// Whether `text` is two numbers, and then hedges or nothing.
pub fn follows_header(text: Text<'_>) -> bool {
    let mut lines = text.lines().map(|line| line.text);
    let size = lines
        .next()
        .map(|line| fields::labelled(line).map_or(line, |(_, numbers)| numbers));
    let rows = lines.filter(|row| !fields::split(row).eq(["0", "0"]) || row.contains(['/', '\\']));
    let could_be_tiles = |size| {
        fields::split(size).all(|side| ["0", "1"].contains(&side)) && text.body.contains('0')
    };
    let least = |size| isize::from(could_be_tiles(size));
    size.is_some_and(|size| {
        fields::split_size(size).count() == 2 && hedges_over_others(rows) >= least(size)
    })
}

/// By how many the hedges outnumber all other symbols. A comment counts for nothing.
fn hedges_over_others<'a>(rows: impl Iterator<Item = &'a str>) -> isize {
    let symbols = rows
        .filter(|row| !fields::has_word(row))
        .flat_map(str::chars)
        .filter(|&symbol| !fields::is_separator(symbol) || symbol == '|');
    symbols
        .map(|symbol| if is_square(symbol) { 1 } else { -1 })
        .sum()
}

/// Where a garden with no header begins.
pub fn find_bare(text: Text<'_>) -> Option<Text<'_>> {
    let rows = text.starting_at(|line| hedges_over_others([line].into_iter()) > 0)?;
    (hedges_over_others(text.lines().map(|line| line.text)) > 0).then_some(rows)
}

fn is_square(symbol: char) -> bool {
    matches!(symbol, ' ' | '/' | '\\')
}

/// Whether the rows of an array are those of a garden.
pub fn is_bare(table: &Table<'_>) -> bool {
    table
        .rows
        .iter()
        .all(|row| row.cells.chars().all(is_square))
}

/// A garden with no header, from its first hedge to its last.
pub fn read_bare(text: Text<'_>) -> Result<Reading<'static>> {
    let (mut rows, mut sheet) = (Vec::new(), Sheet::default());
    for line in text.lines() {
        let cells = sheet.row(line.text).map_or(Cow::from(line.text), Cow::from);
        if let Some(at) = cells.trim_end().find(|symbol| !is_square(symbol)) {
            return Err(line.stray(&cells[at..], "/, \\ or a space"));
        }
        rows.push(Row {
            cells,
            line: line.number,
        });
    }
    // Editors add and strip spaces. Those past the last hedge count if they make the garden square.
    let padded = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let is_whole =
        |rows: &[Row<'_>]| rows.len() == padded && rows.iter().all(|row| row.cells.len() == padded);
    while !is_whole(&rows) && rows.pop_if(|row| row.is_blank()).is_some() {}
    let table = Table::new(text, rows, Form::Verbatim)?;
    let (rows, width) = (table.rows.len(), table.width);
    let width = if (width..=padded).contains(&rows) {
        rows
    } else {
        width
    };
    let is_unclear =
        width != rows && padded > width && table.rows.iter().all(|row| row.cells.len() == padded);
    let rival = is_unclear.then(|| from_table(&table, padded)).transpose()?.map(|puzzle| Rival {
        puzzle,
        doubt: Doubt::Margin,
        refusal: table.error(0, format_args!("every row ends in a space, so the garden's width is unclear: put its size on a first line, as in `{rows} {width}`")),
    });
    Ok(Reading {
        rival,
        ..from_table(&table, width)?.into()
    })
}

pub fn from_table(table: &Table<'_>, width: usize) -> Result<Puzzle<'static>> {
    let grid = checked_size(width as u64, table.rows.len() as u64)
        .map_err(|error| table.error(0, error))?;
    let mut garden = Garden::new(grid, buffer(grid.sizes().garden_bytes())?)?;
    for (row, y) in table.rows.iter().zip(0..=u16::MAX) {
        set_row(&mut garden, y, row.cells.trim_end().as_bytes())?;
    }
    Ok(Puzzle::bare(Map::Garden(garden)))
}

fn set_row(garden: &mut Garden<Vec<u8>>, y: u16, row: &[u8]) -> Result<()> {
    (0..)
        .zip(row)
        .try_for_each(|(x, &byte)| Ok(garden.set_hedge(Cell::new(x, y), hedge(byte))?))
}

pub fn write(out: &mut dyn Write, garden: &Garden<Vec<u8>>) -> Result<()> {
    let (columns, rows) = (garden.grid().columns(), garden.grid().rows());
    writeln!(out, "{rows} {columns}")?;
    for y in 0..rows {
        let symbol = |x| match garden.hedge(Cell::new(x, y)) {
            Hedge::Backslash => '\\',
            Hedge::Slash => '/',
            Hedge::None => ' ',
        };
        writeln!(out, "{}", (0..columns).map(symbol).collect::<String>())?;
    }
    Ok(())
}

fn hedge(byte: u8) -> Hedge {
    match byte {
        b'\\' => Hedge::Backslash,
        b'/' => Hedge::Slash,
        _ => Hedge::None,
    }
}

fn read_size(lines: &mut Lines, options: &Options) -> Result<Square> {
    const EXPECTED: &str = "a garden begins with two numbers: its rows, then its columns";
    let Some(line) = lines.next()? else {
        return Err(lines.error(EXPECTED));
    };
    let numbers = fields::labelled(line.text).map_or(line.text, |(_, numbers)| numbers);
    let numbers = fields::split_size(numbers)
        .take(3)
        .map(|field| line.whole(field));
    let [rows, columns] = numbers.collect::<Result<Vec<_>>>()?[..] else {
        return Err(line.error(EXPECTED));
    };
    let [columns, rows] = if options.width_first {
        [rows, columns]
    } else {
        [columns, rows]
    };
    checked_size(columns, rows).map_err(|error| line.error(error))
}

fn checked_size(columns: u64, rows: u64) -> Result<Square> {
    ensure!(
        columns <= MAX_COLUMNS,
        "{columns} columns is past a garden's limit of {MAX_COLUMNS}"
    );
    limits::square(columns, rows)
}

/// Calls `take` with every row of the garden, checked and without its trailing spaces.
fn read_rows(
    mut lines: Lines,
    grid: Square,
    feedback: &dyn Feedback,
    mut take: impl FnMut(u16, &[u8]) -> Result<()>,
) -> Result<()> {
    let (columns, rows) = (usize::from(grid.columns()), grid.rows());
    let (mut unread, mut sheet) = (0..rows, Sheet::default());
    while let Some(line) = lines.next()? {
        let stray_in = |row: &str| {
            row.bytes()
                .position(|byte| !matches!(byte, b' ' | b'/' | b'\\'))
        };
        let cells;
        let mut row = line.text.trim_end();
        if stray_in(row).is_some() {
            // Programming contests close their input so.
            if fields::split(row).eq(["0", "0"]) {
                break;
            }
            if unread.is_empty() && fields::pair(row).is_ok() {
                return Err(line.error("a second garden begins here; a file holds one"));
            }
            let is_clear =
                |cells: &String| cells.len() >= columns || !sheet::has_inner_tab(line.text);
            cells = sheet.row(line.text).filter(is_clear);
            row = cells.as_deref().map_or(row, str::trim_end);
            if let Some(at) = stray_in(row) {
                return Err(line.stray(&row[at..], "/, \\ or a space"));
            }
        }
        match unread.next() {
            Some(y) if row.len() <= columns => take(y, row.as_bytes())?,
            Some(_) => {
                let past =
                    format_args!("a hedge lies past the garden's {columns} columns; {WIDTH_FIRST}");
                return Err(line.error_at(row[columns..].trim_start(), past));
            }
            None if row.is_empty() => {}
            None => {
                return Err(line.error_at(
                    row.trim_start(),
                    format_args!("a hedge lies below the garden's {rows} rows; {WIDTH_FIRST}"),
                ));
            }
        }
    }
    match unread.len() {
        0 => {}
        1 => feedback
            .warning(&lines.error("1 row is missing after this line, and is taken as empty")),
        count => feedback.warning(&lines.error(format_args!(
            "{count} rows are missing after this line, and are taken as empty"
        ))),
    }
    unread.try_for_each(|y| take(y, &[]))
}

#[cfg(test)]
mod tests {
    use crate::formats::testing::{assert_alike, assert_refused};

    #[test]
    fn untidy_gardens_read_as_tidy_ones() {
        assert_alike(
            "3 3\n / \n   \n//\\\n",
            &[
                "3 3\n /\n\n//\\",
                "My garden\n\n3,3 // size\r\n /    \r\n\t\r\n//\\\r\n\r\n",
                "3 3\n /\n\n//\\\n0 0\n",
                "My garden\n /\n\n//\\\n\n",
                r#"[" / ", "   ", "\/\/\\"]"#,
                "grid = [\n  ' / ',\n  '   ',\n  '//\\\\',\n]\n",
                "3x3\n /\n\n//\\\n",
                "3,3,\n,/,\n,,\n/,/,\\\n,,\n",
                "3\t3\t\n\t/\t\n\t\t\n/\t/\t\\\n",
                "3;3\n\" /\";\n;\n//\\;\n",
            ],
        );
    }

    #[test]
    fn faults_name_their_line_and_column() {
        assert_refused(&[
            ("2 2\n/\\\n/x\n", "line 3, column 2: stray character 'x'"),
            ("2 9\n\t/\n", "line 2, column 1: stray character '\\t'"),
            (
                "2 2\n/\\ /\n",
                "line 2, column 4: a hedge lies past the garden's 2 columns",
            ),
            (
                "1 2\n/\\\n\n /\n",
                "line 4, column 2: a hedge lies below the garden's 1 rows",
            ),
            ("0 2\n", "line 1: the size must be at least 1 by 1"),
            ("2 -2\n", "line 1, column 3: expected a whole number"),
            (
                "2 40000\n",
                "line 1: 40000 columns is past a garden's limit of 32767",
            ),
            ("20000 20000\n", "past the limit of 100000000 cells"),
        ]);
    }
}
