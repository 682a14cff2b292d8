//! The CSV that Python's pyamaze saves: a line for each cell, with 1 for an open side.

use anyhow::Result;
use hedgerow_core::{Cell, Graph, Square};

use crate::formats::columns::Columns;
use crate::formats::micromouse::{EAST, NORTH, SOUTH, WEST};
use crate::formats::{Text, fields};
use crate::limits::{self, buffer};
use crate::puzzle::{Axes, Coordinates, Puzzle, slot, slots};

const COORDINATES: Coordinates = Coordinates {
    axes: Axes::RowColumn,
    origin: 1,
};

/// The columns, if `text` is their headings. The one named `cell` holds two numbers.
pub fn headings(text: &str) -> Option<Columns> {
    let text = text.to_lowercase();
    let names = ["row", "column", "east", "west", "north", "south"];
    Columns::named_in(&text.replace("cell", "row column"), names).filter(|_| text.contains("cell"))
}

pub fn read(text: Text<'_>) -> Result<Puzzle<'static>> {
    const EXPECTED: &str =
        "expected a row and a column from 1, and then 0 or 1 for each of E, W, N and S";
    let (mut records, mut grid, mut columns) =
        (Vec::new(), Square::of::<1, 1>(), Columns::STANDARD);
    for line in text.lines() {
        if let Some(named) = records.is_empty().then(|| headings(line.text)).flatten() {
            columns = named;
        } else if fields::split(line.text).next().is_some() {
            let given = columns
                .pick(line.text)
                .ok_or_else(|| line.error(EXPECTED))?;
            let [row, column, sides @ ..] = given.map(|field| fields::whole_on(&line, field));
            let (row, column, mut walls) = (row?, column?, 0);
            for (open, wall) in sides.into_iter().zip([EAST, WEST, NORTH, SOUTH]) {
                match open? {
                    0 => walls |= wall,
                    1 => {}
                    _ => return Err(line.error(EXPECTED)),
                }
            }
            grid = limits::square(
                column.max(grid.columns().into()),
                row.max(grid.rows().into()),
            )
            .map_err(|error| line.error(error))?;
            let cell = COORDINATES
                .cell("cell", [row, column], grid)
                .map_err(|_| line.error(EXPECTED))?;
            records.push((cell, walls, line.number));
        }
    }
    if records.len() < slots(&grid) {
        let (found, rows, columns) = (records.len(), grid.rows(), grid.columns());
        return Err(text.error(format_args!(
            "the file ends with only {found} cells of its {rows} rows and {columns} columns"
        )));
    }
    let (mut walls, mut line_numbers): (Vec<u8>, Vec<usize>) =
        (buffer(slots(&grid))?, buffer(slots(&grid))?);
    for (cell, given, line) in records {
        let slot = slot(&grid, cell);
        if line_numbers[slot] > 0 {
            return Err(text.error_on(
                line,
                format_args!("line {} gave this cell already", line_numbers[slot]),
            ));
        }
        (walls[slot], line_numbers[slot]) = (given, line);
    }
    let puzzle = super::assemble(grid, &walls, COORDINATES, text, |cell| {
        line_numbers[slot(&grid, cell)]
    })?;
    Ok(Puzzle {
        start: Some(Cell::new(grid.columns() - 1, grid.rows() - 1)),
        goals: vec![Cell::new(0, 0)],
        ..puzzle
    })
}
