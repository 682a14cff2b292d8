//! Drawings with one line for each row: `_` under a cell, and `|` beside it.

use anyhow::Result;
use hedgerow_core::{Cell, Direction};

use super::{Ruling, gather};
use crate::feedback::Feedback;
use crate::formats::marks::{Marks, is_mark};
use crate::formats::{Lines, border, fields};
use crate::limits;
use crate::puzzle::Puzzle;

/// What may stand where walls meet.
const POSTS: [char; 5] = [' ', '_', '.', '+', ','];

pub fn is_row(text: &str) -> bool {
    text.contains(['_', '|']) && !text.contains(['-', '#']) && !fields::has_word(text)
}

pub fn is_top(text: &str) -> bool {
    text.trim().chars().all(|glyph| POSTS.contains(&glyph))
}

pub fn read(lines: Lines, feedback: &dyn Feedback) -> Result<Puzzle<'static>> {
    let table = gather(lines, is_row)?;
    let rows = || table.rows.iter().map(|row| row.cells.as_bytes());
    let bars = rows().flat_map(|row| {
        row.iter()
            .enumerate()
            .filter(|&(_, &glyph)| glyph == b'|')
            .map(|(x, _)| x)
    });
    let Some(mut across) = Ruling::through(bars).filter(|across| across.pitch > 1) else {
        return Err(table
            .line(1)
            .error("the walls of this drawing do not line up"));
    };
    if across.pitch % 2 == 0 && (across.pitch > 4 || across.cells == 1) {
        // Too few upright walls show the cells' width, so it is the usual one.
        (across.cells, across.pitch) = (across.cells * across.pitch / 2, 2);
    }
    let (grid, last) = (
        limits::square(across.cells as u64, table.rows.len() as u64 - 1)?,
        table.rows.len() - 1,
    );

    let mut marks = Marks::default();
    for (y, row) in table.rows.iter().enumerate() {
        for (x, glyph) in row.cells.chars().enumerate() {
            if POSTS.contains(&glyph) || glyph == '|' || glyph.is_ascii_whitespace() {
                continue;
            } else if !glyph.is_ascii_alphabetic() || !is_mark(glyph.to_ascii_uppercase()) {
                return Err(table.error_at(
                    x,
                    y,
                    format_args!("stray character {glyph:?}; expected _, | or a space"),
                ));
            } else if across.pitch == 2
                && (1..last).contains(&y)
                && x.abs_diff(across.first) % 2 == 1
            {
                return Err(table.error_at(x, y, "a letter here hides whether the cell has a wall below it; use --start and --goal in its place"));
            }
            marks.add(
                glyph,
                Cell::new(across.cell(x), y.saturating_sub(1) as u16),
                row.line,
            );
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
    marks.apply(&mut puzzle, &table.name, feedback);
    Ok(puzzle)
}
