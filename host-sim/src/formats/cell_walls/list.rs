//! A line for each cell: a micromouse's `.num`, and the CSV that Python's pyamaze saves.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use hedgerow_core::{Cell, Graph, Square};

use crate::fields;
use crate::formats::{Line, Text};
use crate::limits::{self, buffer};
use crate::puzzle::{Axes, Coordinates, Puzzle, Walls, slot, slots};

const MOST_COLUMNS: usize = 64;

pub struct Dialect {
    /// The headings of a cell's place, and then of its sides clockwise from the north.
    names: [&'static str; 6],
    /// Where those stand in a file with no headings.
    places: [usize; 6],
    coordinates: Coordinates,
    /// The digit for a wall.
    wall: u64,
    expected: &'static str,
}

pub const NUMBERS: Dialect = Dialect {
    names: ["x", "y", "north", "east", "south", "west"],
    places: [0, 1, 2, 3, 4, 5],
    coordinates: Coordinates::BOTTOM_LEFT,
    wall: 1,
    expected: "expected six numbers: X Y N E S W; for a grid of 0 and 1, give --format grid",
};

pub const PYAMAZE: Dialect = Dialect {
    names: ["cell", "cell's column", "north", "east", "south", "west"],
    places: [0, 1, 4, 2, 5, 3],
    coordinates: Coordinates {
        axes: Axes::RowColumn,
        origin: 1,
    },
    wall: 0,
    expected: "expected a row and a column from 1, and then 0 or 1 for each of E, W, N and S",
};

/// Where a cell's place and its sides stand among a line's fields, and how many those are.
pub struct Columns {
    places: [usize; 6],
    count: usize,
    /// Whether a first column has no heading, as a table's index has.
    has_index: bool,
}

impl Columns {
    /// Other columns may hold anything if they come last, since they then shift nothing.
    fn pick<'a>(&self, text: &'a str) -> Option<[&'a str; 6]> {
        let fields: Vec<&str> = fields::split(text).take(MOST_COLUMNS).collect();
        let fields = &fields[usize::from(self.has_index && fields.len() > self.count)..];
        let has_remarks = self.count > 6 && self.places.iter().all(|&place| place < 6);
        (fields.len() == self.count || (has_remarks && fields.len() >= 6))
            .then(|| self.places.map(|place| fields[place]))
    }
}

impl Dialect {
    /// The columns, if `text` has a heading for each. A side's may be its initial.
    pub fn headings(&self, text: &str) -> Option<Columns> {
        let mut given = Vec::new();
        for heading in fields::split(text).take(MOST_COLUMNS) {
            given.push(heading.to_lowercase());
            // pyamaze has two numbers under this one.
            if heading.eq_ignore_ascii_case("cell") && self.names[0] == "cell" {
                given.push(self.names[1].into());
            }
        }
        let mut places = [0; 6];
        for (place, name) in places.iter_mut().zip(self.names) {
            let is_it = |heading: &String| heading == name || *heading == name[..1];
            *place = given.iter().position(is_it)?;
        }
        Some(Columns {
            places,
            count: given.len(),
            has_index: text.trim_start_matches('"').starts_with([',', ';', '\t']),
        })
    }

    /// The place on `line`, and the bits of its walls.
    fn record(&self, line: &Line<'_>, columns: Option<&Columns>) -> Result<([u64; 2], u8)> {
        let standard = Columns {
            places: self.places,
            count: 6,
            has_index: false,
        };
        let picked = columns.unwrap_or(&standard).pick(line.text);
        let [a, b, sides @ ..] = picked.ok_or_else(|| line.error(self.expected))?;
        let (place, mut walls) = ([line.whole(a)?, line.whole(b)?], 0);
        if place[0].min(place[1]) < self.coordinates.origin.into() {
            return Err(line.error(self.expected));
        }
        for (nth, side) in sides.into_iter().enumerate() {
            let digit = fields::whole(side).ok().filter(|&digit| digit <= 1);
            let fault = || line.error_at(side, "expected 0 or 1");
            walls |= u8::from(digit.ok_or_else(fault)? == self.wall) << nth;
        }
        Ok((place, walls))
    }

    pub fn read(&self, text: Text<'_>) -> Result<Puzzle<'static>> {
        let (mut records, mut grid, mut columns) = (Vec::new(), Square::of::<1, 1>(), None);
        for line in filled(text) {
            if let Some(named) = records
                .is_empty()
                .then(|| self.headings(line.text))
                .flatten()
            {
                columns = Some(named);
                continue;
            }
            let (place @ [a, b], walls) = self.record(&line, columns.as_ref())?;
            let [x, y] = match self.coordinates.axes {
                Axes::RowColumn => [b, a],
                _ => [a, b].map(|at| at.saturating_add(1)),
            };
            let grown = limits::square(x.max(grid.columns().into()), y.max(grid.rows().into()));
            grid = grown.map_err(|error| line.error(error))?;
            records.push((
                place.map(|at| at as u16),
                walls,
                u32::try_from(line.number)?,
            ));
        }
        if records.len() < slots(&grid) {
            let (found, columns, rows) = (records.len(), grid.columns(), grid.rows());
            return Err(text.error(format_args!(
                "the file ends with only {found} cells of its {rows} rows and {columns} columns"
            )));
        }
        let mut walls: Vec<u8> = buffer(slots(&grid))?;
        let mut lines: Vec<u32> = buffer(slots(&grid))?;
        for (place @ [a, b], given, line) in records {
            let slot = slot(
                &grid,
                self.coordinates.cell("cell", place.map(u64::from), grid)?,
            );
            if lines[slot] > 0 && walls[slot] != given {
                let fault = format_args!("cell {a},{b} is given again, with other walls");
                return Err(text.error_on(line as usize, fault));
            }
            (walls[slot], lines[slot]) = (given, line);
        }
        if let Some(cell) = grid.cells().find(|&cell| lines[slot(&grid, cell)] == 0) {
            let [a, b] = self.coordinates.of(cell, grid);
            return Err(text.error(format_args!("the file ends without cell {a},{b}")));
        }
        let locate = |cell, fault| text.error_on(lines[slot(&grid, cell)] as usize, fault);
        let mut puzzle = super::assemble(grid, &walls, self.coordinates, locate)?;
        // pyamaze goes from the last cell to the first.
        if !puzzle.has_ends() {
            (puzzle.start, puzzle.goals) = (grid.cells().last(), vec![Cell::new(0, 0)]);
        }
        Ok(puzzle)
    }
}

fn filled(text: Text<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    (text.lines()).filter(|line| fields::split(line.text).next().is_some())
}

/// Whether lines of six numbers with no headings are cells: most name a place of their own, and
/// there are too many places for a grid of 0 and 1, or else all of their walls agree.
pub fn are_numbers(text: Text<'_>) -> bool {
    let lines = filled(text).take(64);
    let place = |line| Some(NUMBERS.record(&line, None).ok()?.0);
    let places: HashSet<[u64; 2]> = lines.clone().filter_map(place).collect();
    let far = places.iter().filter(|&&[x, y]| x.max(y) > 1).count();
    let is_huge = |&[x, y]: &[u64; 2]| x.max(y) > 9 && x != 255 && y != 255;
    let rows: HashSet<u64> = places
        .iter()
        .filter(|at| at[1] <= 1)
        .map(|at| at[0])
        .collect();
    let is_an_indexed_table = rows.len() == places.len();
    let is_no_grid = (far > 2 || places.iter().any(is_huge)) && !is_an_indexed_table;
    4 * places.len() >= 3 * lines.count() && (is_no_grid || NUMBERS.read(text).is_ok())
}

pub fn write_numbers(out: &mut dyn Write, maze: &Walls<'_>) -> Result<()> {
    for ([x, y], walls) in super::by_columns(maze) {
        let [north, east, south, west] = [0, 1, 2, 3].map(|nth| walls >> nth & 1);
        writeln!(out, "{x} {y} {north} {east} {south} {west}")?;
    }
    Ok(())
}
