//! A square maze as lines of text.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use hedgerow_core::{Cell, Direction, Graph};

use crate::limits::buffer;
use crate::puzzle::{Opening, Puzzle, Walls, slot, slots};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// `+` posts, and a blank wherever a mask leaves no cell.
    Plain,
    /// `o` posts, and a walled-in cell wherever a mask leaves none, as contest tools need.
    Micromouse,
}

pub fn write(
    out: &mut dyn Write,
    maze: &Walls<'_>,
    puzzle: &Puzzle<'_>,
    path: &[Cell],
    style: Style,
) -> Result<()> {
    let mut on_path: Vec<bool> = buffer(if path.is_empty() { 0 } else { slots(maze) })?;
    path.iter()
        .for_each(|&cell| on_path[slot(maze, cell)] = true);

    let (columns, rows) = (i32::from(maze.columns()), i32::from(maze.rows()));
    let drawn = |x, y| {
        let cell = ((0..columns).contains(&x) && (0..rows).contains(&y))
            .then(|| Cell::new(x as u16, y as u16));
        cell.filter(|&cell| style == Style::Micromouse || maze.contains(cell))
    };
    let openings: HashSet<&Opening> = puzzle
        .openings
        .iter()
        .filter(|_| style == Style::Plain)
        .collect();
    let is_wall =
        |before: Option<Cell>, after: Option<Cell>, onward: Direction| match (before, after) {
            (Some(before), Some(after)) => !maze.is_open(before, after),
            (Some(cell), None) => !openings.contains(&Opening::facing(cell, onward)),
            (None, Some(cell)) => !openings.contains(&Opening::facing(cell, onward.opposite())),
            (None, None) => false,
        };
    let goals: HashSet<&Cell> = puzzle.goals.iter().collect();
    let is_goal =
        |cell| puzzle.goals.first() == Some(&cell) || (goals.len() > 1 && goals.contains(&cell));
    let inside = |cell| match (puzzle.start == Some(cell), is_goal(cell)) {
        (true, true) => b"S G",
        (true, false) => b" S ",
        (false, true) => b" G ",
        _ if on_path.get(slot(maze, cell)) == Some(&true) => b" * ",
        _ => b"   ",
    };
    let post = if style == Style::Plain { b'+' } else { b'o' };

    // Rows and columns that a mask leaves empty would not be counted, so the frame's corners show.
    let has_margin = [0, rows - 1]
        .iter()
        .any(|&y| (0..columns).all(|x| drawn(x, y).is_none()))
        || [0, columns - 1]
            .iter()
            .any(|&x| (0..rows).all(|y| drawn(x, y).is_none()));

    let (mut posts, mut cells) = (Vec::new(), Vec::new());
    for y in 0..=rows {
        let (mut above_left, mut left) = (None, None);
        for x in 0..=columns {
            let (above, here) = (drawn(x, y - 1), drawn(x, y));
            let is_corner = has_margin && x % columns == 0 && y % rows == 0;
            let has_post = is_corner || above_left.or(left).or(above).or(here).is_some();
            posts.push(if has_post { post } else { b' ' });
            posts.extend([b"   ", b"---"][usize::from(is_wall(above, here, Direction::South))]);
            cells.push(b" |"[usize::from(is_wall(left, here, Direction::East))]);
            cells.extend(here.map_or(b"   ", inside));
            (above_left, left) = (above, here);
        }
        for line in [&mut posts, &mut cells]
            .into_iter()
            .take(if y < rows { 2 } else { 1 })
        {
            out.write_all(line.trim_ascii_end())?;
            out.write_all(b"\n")?;
            line.clear();
        }
    }
    Ok(())
}
