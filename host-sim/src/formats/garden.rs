//! Gardens: a size or none, then rows of `/`, `\` and spaces.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use hedgerow_core::{Cell, Garden, GardenCounter, Graph, Hedge, Square, counter_words};

use super::rows::Table;
use super::{Lines, Options, fields, sheet};
use crate::feedback::Feedback;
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
    let mut counter = GardenCounter::new(grid.columns(), buffer(counter_words(grid.columns()))?)?;
    read_rows(lines, grid, feedback, |_, row| {
        counter.push_row(row.iter().copied().map(hedge));
        Ok(())
    })?;
    Ok(counter.finish())
}

/// Whether a line could be a row of a garden, and has a hedge.
pub fn is_row(text: &str) -> bool {
    let cells = sheet::row(text);
    let row = cells.as_deref().unwrap_or(text).trim();
    !row.is_empty() && row.chars().all(is_square)
}

fn is_square(symbol: char) -> bool {
    matches!(symbol, ' ' | '/' | '\\')
}

/// Whether the rows of an array are those of a garden.
pub fn is_bare(table: &Table) -> bool {
    table
        .rows
        .iter()
        .all(|row| row.cells.chars().all(is_square))
}

/// A garden with no header, from its first hedge to its last.
pub fn read_bare(mut lines: Lines, feedback: &dyn Feedback) -> Result<Puzzle<'static>> {
    let (mut table, mut longest, mut rows_with_text) = (Table::new(lines.name()), 0, 0);
    while let Some(line) = lines.next()? {
        let cells = sheet::row(line.text);
        let row = cells.as_deref().unwrap_or(line.text);
        if let Some(at) = row.trim_end().find(|symbol| !is_square(symbol)) {
            return Err(line.stray(&row[at..], "/, \\ or a space"));
        }
        longest = longest.max(row.len());
        if !row.is_empty() {
            rows_with_text = table.rows.len() + 1;
        }
        table.push(row.trim_end().into(), &line)?;
    }
    // Spaces at the bottom count only if they make it square too.
    let is_whole = |rows: usize| rows == longest && rows_with_text >= rows;
    while !is_whole(table.rows.len()) && table.rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    // Trailing spaces count only if they make it square, since editors add and strip them.
    if (table.width..=longest).contains(&table.rows.len()) {
        table.width = table.rows.len();
    }
    feedback.note(&format_args!(
        "this garden is taken as {0} rows by {1} columns; for another size, put it on a first line, as in `{0} {1}`",
        table.rows.len(), table.width
    ));
    from_table(&table)
}

pub fn from_table(table: &Table) -> Result<Puzzle<'static>> {
    let grid =
        checked_size(table.width as u64, table.rows.len() as u64).context(table.name.clone())?;
    let mut garden = Garden::new(grid, buffer(grid.sizes().garden_bytes())?)?;
    for (row, y) in table.rows.iter().zip(0..=u16::MAX) {
        set_row(&mut garden, y, row.cells.as_bytes())?;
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
        .map(|field| fields::whole_on(&line, field));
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
    let mut unread = 0..rows;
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
            cells = sheet::row(line.text).filter(is_clear);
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
