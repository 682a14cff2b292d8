//! A hexadecimal digit for each cell, and then the ends, as in the 42 school's maze exercise.

use anyhow::Result;
use hedgerow_core::Cell;
use hedgerow_core::Direction::{East, North, West};

use super::bit;
use crate::fields;
use crate::formats::Text;
use crate::formats::sheet::Sheet;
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
    let [top, next] = [top, next].map(|row| Vec::from_iter(walls(&row)));
    let not_bits = top.iter().chain(&next).filter(|&&cell| cell > 1).count();
    let gaps = top.iter().filter(|&cell| cell & bit(North) == 0).count();
    // One symbol all along the top is the border of a grid.
    let is_varied = top.iter().any(|&cell| cell != top[0]);
    let has_sides = top[0] & bit(West) != 0 && top[top.len() - 1] & bit(East) != 0;
    let is_walled = has_sides && gaps <= top.len() / 5;
    (top.len() == next.len()
        && top.len() > 2
        && is_varied
        && is_walled
        && not_bits > top.len() / 2 + 1)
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
    let columns = rows.first().map_or(0, |(row, _)| row.len()) as u64;
    let grid = limits::square(columns, rows.len() as u64).map_err(|error| text.error(error))?;
    let cells: Vec<u8> = rows.iter().flat_map(|(row, _)| walls(row)).collect();
    let coordinates = Coordinates::TOP_LEFT;
    let locate = |cell: Cell, fault| text.error_on(rows[usize::from(cell.y())].1, fault);
    let mut puzzle = super::assemble(grid, &cells, coordinates, locate)?;
    let mut ends = ["start", "goal"]
        .iter()
        .zip(ends)
        .map(|(role, (end, line))| {
            let end = coordinates.cell(role, end, grid);
            end.map_err(|error| text.error_on(line, error))
        });
    puzzle.start = ends.next().transpose()?;
    puzzle.goals.extend(ends.next().transpose()?);
    Ok(puzzle)
}
