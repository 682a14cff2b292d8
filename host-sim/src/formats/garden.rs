//! Gardens: a size, then rows of `/`, `\` and spaces.

use anyhow::Result;
use hedgerow_core::{Cell, Garden, GardenCounter, Graph, Hedge, Square, counter_words};

use super::{Lines, fields, sheet};
use crate::feedback::Feedback;
use crate::limits::{self, buffer};
use crate::puzzle::{Map, Puzzle};

const MAX_COLUMNS: u64 = 32_767;

pub fn read(mut lines: Lines, feedback: &dyn Feedback) -> Result<Puzzle<'static>> {
    let grid = read_size(&mut lines)?;
    let mut garden = Garden::new(grid, buffer(grid.sizes().garden_bytes())?)?;
    read_rows(lines, grid, feedback, |y, row| {
        (0..)
            .zip(row)
            .try_for_each(|(x, &byte)| Ok(garden.set_hedge(Cell::new(x, y), hedge(byte))?))
    })?;
    Ok(Puzzle::bare(Map::Garden(garden)))
}

/// Counts the regions with only one row in memory.
pub fn count_regions(mut lines: Lines, feedback: &dyn Feedback) -> Result<u64> {
    let grid = read_size(&mut lines)?;
    let mut counter = GardenCounter::new(grid.columns(), buffer(counter_words(grid.columns()))?)?;
    read_rows(lines, grid, feedback, |_, row| {
        counter.push_row(row.iter().copied().map(hedge));
        Ok(())
    })?;
    Ok(counter.finish())
}

fn hedge(byte: u8) -> Hedge {
    match byte {
        b'\\' => Hedge::Backslash,
        b'/' => Hedge::Slash,
        _ => Hedge::None,
    }
}

fn read_size(lines: &mut Lines) -> Result<Square> {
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
    if columns > MAX_COLUMNS {
        return Err(line.error(format_args!(
            "{columns} columns is past a garden's limit of {MAX_COLUMNS}"
        )));
    }
    limits::square(columns, rows).map_err(|error| line.error(error))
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
                let past = format_args!("a hedge lies past the garden's {columns} columns");
                return Err(line.error_at(row[columns..].trim_start(), past));
            }
            None if row.is_empty() => {}
            None => {
                return Err(line.error_at(
                    row.trim_start(),
                    format_args!("a hedge lies below the garden's {rows} rows"),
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
