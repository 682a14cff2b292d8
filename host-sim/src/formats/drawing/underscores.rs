//! Drawings with one line for each row: `_` under a cell, and `|` beside it.

use anyhow::Result;
use hedgerow_core::{Cell, Direction};

use super::{Ruling, gather, place_marks};
use crate::fields;
use crate::formats::Text;
use crate::formats::table::{Table, commonest};
use crate::limits;
use crate::puzzle::{Puzzle, border};

/// What may stand where walls meet.
const POSTS: [char; 5] = [' ', '_', '.', '+', ','];

fn is_row(text: &str) -> bool {
    text.contains(['_', '|']) && !text.contains(['-', '#']) && !fields::has_word(text)
}

/// The drawing that begins with a line of underscores, and goes on with bars.
pub fn find(text: Text<'_>) -> Result<Option<Table<'_>>> {
    let is_top =
        |line: &str| line.contains('_') && line.trim().chars().all(|glyph| POSTS.contains(&glyph));
    let has_bars = |text: &Text<'_>| {
        text.lines()
            .take(4)
            .any(|line| is_row(line.text) && line.text.contains('|'))
    };
    let Some(top) = text.starting_at(is_top).filter(has_bars) else {
        return Ok(None);
    };
    let mut table = gather(top, is_row)?;
    table.rows.retain(|row| !fields::is_blank(&row.cells));
    Ok(Some(table))
}

pub fn read(table: &Table<'_>) -> Result<Puzzle<'static>> {
    let rows = || table.rows.iter().map(|row| row.cells.as_bytes());
    let bars = rows().flat_map(|row| {
        row.iter()
            .enumerate()
            .filter(|&(_, &glyph)| glyph == b'|')
            .map(|(x, _)| x)
    });
    let Some(mut across) = Ruling::through(bars).filter(|across| across.pitch > 1) else {
        return Err(table.error(
            odd_row(table),
            "the walls of this row do not line up with the others",
        ));
    };
    if across.pitch % 2 == 0 && (across.pitch > 4 || across.cells == 1) {
        // Too few upright walls show the cells' width, so it is the usual one.
        (across.cells, across.pitch) = (across.cells * across.pitch / 2, 2);
    }
    let (grid, last) = (
        limits::square(across.cells as u64, table.rows.len() as u64 - 1)?,
        table.rows.len() - 1,
    );

    let mut marks = Vec::new();
    for (y, row) in table.rows.iter().enumerate() {
        for (x, glyph) in row.cells.chars().enumerate() {
            if POSTS.contains(&glyph) || glyph == '|' || glyph.is_ascii_whitespace() {
                continue;
            } else if !glyph.is_ascii_alphabetic() {
                return Err(table.error_at(
                    x,
                    y,
                    format_args!("stray character {glyph:?}; expected _, | or a space"),
                ));
            } else if across.pitch == 2
                && (1..last).contains(&y)
                && (across.first..across.wall(across.cells)).contains(&x)
                && x.abs_diff(across.first) % 2 == 1
            {
                return Err(table.error_at(x, y, "a letter here hides whether the cell has a wall below it; use --start and --goal in its place"));
            }
            let cell = Cell::new(across.cell(x), y.saturating_sub(1) as u16);
            marks.push((glyph.to_ascii_uppercase(), cell, row.line));
        }
    }
    let has = |glyph, y: usize, from: usize, to: usize| {
        let row = table.rows[y].cells.as_bytes();
        row[from.min(row.len())..to.min(row.len())].contains(&glyph)
    };
    let mut puzzle = border::of_walls(grid, |cell, side| {
        let ([left, right], y) = (
            [0, 1].map(|nth| across.wall(usize::from(cell.x()) + nth)),
            usize::from(cell.y()),
        );
        match side {
            Direction::North => has(b'_', y, left + 1, right),
            Direction::South => has(b'_', y + 1, left + 1, right),
            Direction::West => has(b'|', y + 1, left, left + 1),
            Direction::East => has(b'|', y + 1, right, right + 1),
        }
    })?;
    place_marks(&mut puzzle, &marks, table.text);
    if !table.rows[last].cells.contains('_') {
        return Err(table.error(last, "the drawing ends without its bottom border"));
    }
    Ok(puzzle)
}

/// The first row whose length is not that of most.
fn odd_row(table: &Table<'_>) -> usize {
    let usual = commonest(table.rows.iter().map(|row| (row.length(), 1)));
    (1..table.rows.len())
        .find(|&y| Some(table.rows[y].length()) != usual)
        .unwrap_or(1)
}
