//! `.num` files: a line `X Y N E S W` for each cell.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use hedgerow_core::mouse::Position;
use hedgerow_core::{Graph, Square};

use super::{EAST, NORTH, SOUTH, WEST};
use crate::formats::columns::Columns;
use crate::formats::{Line, Text, fields};
use crate::limits::{self, buffer};
use crate::puzzle::{Puzzle, Walls, slot, slots};

/// Marks a cell that the file has given.
const GIVEN: u8 = 16;

/// The columns of a spreadsheet, if `text` is their headings.
pub fn headings(text: &str) -> Option<Columns> {
    Columns::named_in(text, ["x", "y", "north", "east", "south", "west"])
}

/// Whether lines of six numbers with no headings are cells: most name a place of their own, and
/// there are too many places for a grid of 0 and 1, or else all of their walls agree.
pub fn begins(text: Text<'_>) -> bool {
    let lines = text
        .lines()
        .filter(|line| fields::split(line.text).next().is_some())
        .take(64);
    let place = |line: Line<'_>| {
        let [x, y, sides @ ..] = Columns::STANDARD
            .pick(line.text)?
            .map(|field| fields::whole(field).ok());
        x.zip(y)
            .filter(|_| sides.iter().all(|side| side.is_some_and(|side| side <= 1)))
    };
    let places: HashSet<(u64, u64)> = lines.clone().filter_map(place).collect();
    let far = places.iter().filter(|&&(x, y)| x.max(y) > 1).count();
    let is_huge = places
        .iter()
        .any(|&(x, y)| x.max(y) > 9 && x != 255 && y != 255);
    let rows: HashSet<u64> = places
        .iter()
        .filter(|&&(_, y)| y <= 1)
        .map(|&(x, _)| x)
        .collect();
    let is_an_indexed_table = rows.len() == places.len();
    4 * places.len() >= 3 * lines.count()
        && (((far > 2 || is_huge) && !is_an_indexed_table) || read(text).is_ok())
}

struct Record {
    place: Position,
    walls: u8,
    line: usize,
}

pub fn read(text: Text<'_>) -> Result<Puzzle<'static>> {
    let mut records = Vec::new();
    let mut grid = Square::of::<1, 1>();
    let mut columns = Columns::STANDARD;
    for line in text.lines() {
        match records.is_empty().then(|| headings(line.text)).flatten() {
            Some(named) => columns = named,
            None => records.extend(record(&line, &columns, &mut grid)?),
        }
    }
    let mut walls: Vec<u8> = buffer(slots(&grid))?;
    for Record {
        place,
        walls: given,
        line,
    } in &records
    {
        let known = &mut walls[slot(&grid, place.to_cell(grid))];
        if *known != 0 && known != given {
            return Err(text.error_on(
                *line,
                format_args!("cell {place} is given again, with other walls"),
            ));
        }
        *known = *given;
    }
    if let Some(cell) = grid.cells().find(|&cell| walls[slot(&grid, cell)] == 0) {
        let (place, columns, rows) = (Position::from_cell(cell, grid), grid.columns(), grid.rows());
        return Err(text.error(format_args!(
            "the file ends without cell {place} of its {columns} by {rows} maze"
        )));
    }
    super::assemble(grid, &walls, |cell, fault| {
        let record = records
            .iter()
            .find(|record| record.place.to_cell(grid) == cell);
        text.error_on(record.map_or(1, |record| record.line), fault)
    })
}

/// The cell on `line`, if it has one. `grid` grows to hold it.
fn record(line: &Line<'_>, columns: &Columns, grid: &mut Square) -> Result<Option<Record>> {
    if fields::split(line.text).next().is_none() {
        return Ok(None);
    }
    let [x, y, north, east, south, west] = columns.pick(line.text).ok_or_else(|| {
        line.error("expected six numbers: X Y N E S W; for a grid of 0 and 1, give --format grid")
    })?;
    let flags = [(north, NORTH), (east, EAST), (south, SOUTH), (west, WEST)];
    let (x, y) = (fields::whole_on(line, x)?, fields::whole_on(line, y)?);
    let holding = |length: u16, place: u64| place.saturating_add(1).max(length.into());
    *grid = limits::square(holding(grid.columns(), x), holding(grid.rows(), y))
        .map_err(|error| line.error(error))?;
    let mut walls = GIVEN;
    for (flag, bit) in flags {
        match fields::whole(flag) {
            Ok(0) => {}
            Ok(1) => walls |= bit,
            _ => return Err(line.error_at(flag, "expected 1 for a wall or 0 for none")),
        }
    }
    Ok(Some(Record {
        place: Position::new(x as u16, y as u16),
        walls,
        line: line.number,
    }))
}

pub fn write(out: &mut dyn Write, maze: &Walls<'_>, grid: Square) -> Result<()> {
    for place in super::positions(grid) {
        let walls = super::walls_at(maze, grid, place);
        let [north, east, south, west] =
            [NORTH, EAST, SOUTH, WEST].map(|bit| u8::from(walls & bit != 0));
        writeln!(out, "{} {} {north} {east} {south} {west}", place.x, place.y)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::formats::Format;
    use crate::formats::testing::{assert_alike, assert_refused_as};

    #[test]
    fn untidy_files_read_as_the_drawing() {
        assert_alike(
            "o---o---o\n|       |\no---o---o\n",
            &[
                "0 0 1 0 1 1\n1 0 1 1 1 0\n",
                "West,South,East,North,Y,X,Notes\n1,1,0,1,0,0,the start\n0,1,1,1,0,1,\n",
                ",X,Y,N,E,S,W\n0,0,0,1,0,1,1\n1,1,0,1,1,1,0\n",
                "x;y;n;e;s;w\n1;0;1;1;1;0\n;;;;;\n0;0;1;0;1;1 # start",
            ],
        );
    }

    #[test]
    fn faults_name_their_line_and_cell() {
        assert_refused_as(
            Some(Format::Numbers),
            &[
                (
                    "0 0 1 0 1 1\n1 0 1 1 1 1\n",
                    "line 1: cell 0,0 has no east wall, but cell 1,0",
                ),
                (
                    "0 0 1 1 1 1\n0 1 0 1 1 1\n",
                    "line 2: cell 0,1 has no north wall, which leaves the border open",
                ),
                (
                    "0 0 1 1 1 1\n2 0 1 1 1 1\n",
                    "line 2: the file ends without cell 1,0",
                ),
                (
                    "0 0 1 1 1 1\n0 0 1 0 1 1\n",
                    "line 2: cell 0,0 is given again",
                ),
                ("0 0 1 1 2 1\n", "line 1, column 9: expected 1 for a wall"),
                ("0 0 1 1 1\n", "line 1: expected six numbers"),
                (
                    "0 0 1 1 1 1\n60000 60000 1 1 1 1\n",
                    "line 2: 60001 columns by 60001 rows is past the limit",
                ),
            ],
        );
    }
}
