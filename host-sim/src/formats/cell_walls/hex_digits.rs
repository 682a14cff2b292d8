//! A hexadecimal digit for each cell, and then the ends, as in the 42 school's maze exercise.

use anyhow::Result;

use crate::formats::micromouse::{EAST, NORTH, WEST};
use crate::formats::sheet::Sheet;
use crate::formats::{Text, fields};
use crate::limits;
use crate::puzzle::{Coordinates, Puzzle};

/// A row without its separators, if it has only hexadecimal digits.
fn row(text: &str, sheet: &mut Sheet) -> Option<String> {
    let mut cells = sheet.row(text).unwrap_or_else(|| text.into());
    let is_spaced = cells.split_whitespace().all(|cell| cell.len() == 1);
    cells = if is_spaced {
        cells.split_whitespace().collect()
    } else {
        cells.trim().into()
    };
    (!cells.is_empty() && cells.chars().all(|c| c.is_ascii_hexdigit())).then_some(cells)
}

fn walls(row: &str) -> impl Iterator<Item = u8> {
    row.chars().filter_map(|c| Some(c.to_digit(16)? as u8))
}

/// Where a maze begins: at two rows that are as long, of which the first has the outer wall.
pub fn find(text: Text<'_>) -> Option<Text<'_>> {
    let is_title = |line: &str| {
        fields::is_blank(line)
            || !line
                .chars()
                .all(|c| c.is_ascii_hexdigit() || fields::is_separator(c))
    };
    let (text, mut sheet) = (text.starting_at(|line| !is_title(line))?, Sheet::default());
    let mut rows = text
        .lines()
        .filter(|line| !fields::is_blank(line.text))
        .map(|line| row(line.text, &mut sheet));
    let (top, next) = (rows.next()??, rows.next()??);
    let has = |cell: Option<u8>, wall| cell.is_some_and(|cell| cell & wall != 0);
    // One symbol all along the top is the border of a grid.
    let is_varied = walls(&top).any(|cell| Some(cell) != walls(&top).next());
    (top.len() == next.len()
        && top.len() > 2
        && is_varied
        && walls(&top)
            .chain(walls(&next))
            .filter(|&cell| cell > 1)
            .count()
            > top.len() / 2 + 1
        && walls(&top).filter(|cell| cell & NORTH == 0).count() <= top.len() / 5
        && has(walls(&top).next(), WEST)
        && has(walls(&top).last(), EAST))
    .then_some(text)
}

pub fn read(text: Text<'_>) -> Result<Puzzle<'static>> {
    let (mut rows, mut ends, mut sheet) =
        (Vec::<(String, usize)>::new(), Vec::new(), Sheet::default());
    for line in text.lines() {
        let is_route = ends.len() == 2
            && fields::split(line.text).all(|moves| moves.chars().all(|c| "NESWnesw".contains(c)));
        let width = rows.first().map_or(0, |(row, _)| row.len());
        match (fields::pair(line.text), row(line.text, &mut sheet)) {
            _ if is_route || fields::split(line.text).next().is_none() => {}
            (Ok(end), _) if width > 2 && ends.len() < 2 => ends.push((end, line.number)),
            (_, Some(row)) if ends.is_empty() && [0, row.len()].contains(&width) => {
                rows.push((row, line.number))
            }
            (_, Some(row)) if ends.is_empty() => {
                let (cells, first) = (row.len(), width);
                return Err(line.error(format_args!(
                    "this row has {cells} cells, but the first has {first}"
                )));
            }
            _ => {
                return Err(line.error(
                    "expected rows of hexadecimal digits, and then the start and the goal as x,y",
                ));
            }
        }
    }
    let grid = limits::square(
        rows.first().map_or(0, |(row, _)| row.len()) as u64,
        rows.len() as u64,
    )
    .map_err(|error| text.error(error))?;
    let cells: Vec<u8> = rows.iter().flat_map(|(row, _)| walls(row)).collect();
    let coordinates = Coordinates::TOP_LEFT;
    let mut puzzle = super::assemble(grid, &cells, coordinates, text, |cell| {
        rows[usize::from(cell.y())].1
    })?;
    let mut ends = ends
        .into_iter()
        .zip(["start", "goal"])
        .map(|((end, line), role)| {
            coordinates
                .cell(role, end, grid)
                .map_err(|error| text.error_on(line, error))
        });
    puzzle.start = ends.next().transpose()?;
    puzzle.goals.extend(ends.next().transpose()?);
    Ok(puzzle)
}
