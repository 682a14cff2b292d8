//! Drawings in Unicode's box characters, or in `+`, `-` and `|` with some posts left out.

use anyhow::Result;
use hedgerow_core::{Cell, Direction};

use super::{Ruling, TRAILS, gather};
use crate::feedback::Feedback;
use crate::formats::marks::{Marks, is_mark};
use crate::formats::original::{Layout, TextLayout};
use crate::formats::{Lines, border, fields};
use crate::limits;
use crate::puzzle::Puzzle;

const UP: u8 = 1;
const RIGHT: u8 = 2;
const DOWN: u8 = 4;
const LEFT: u8 = 8;

/// The characters with each set of arms, from 1, and then a bare post.
const GLYPHS: [&str; 16] = [
    "╵╹",
    "╶╺",
    "└┕┖┗╘╙╚╰",
    "╷╻",
    "|│┃║┆┇┊┋╎╏╽╿",
    "┌┍┎┏╒╓╔╭",
    "├┝┞┟┠┡┢┣╞╟╠",
    "╴╸",
    "┘┙┚┛╛╜╝╯",
    "-─━═┄┅┈┉╌╍╼╾",
    "┴┵┶┷┸┹┺┻╧╨╩",
    "┐┑┒┓╕╖╗╮",
    "┤┥┦┧┨┩┪┫╡╢╣",
    "┬┭┮┯┰┱┲┳╤╥╦",
    "+┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬",
    ":",
];

fn arms(glyph: char) -> u8 {
    if !matches!(glyph, '|' | '-' | '+' | ':' | '─'..='╿') {
        return 0;
    }
    let arms = GLYPHS
        .iter()
        .zip(1..)
        .find(|(glyphs, _)| glyphs.contains(glyph));
    arms.map_or(0, |(_, arms)| arms)
}

pub fn is_row(text: &str) -> bool {
    text.chars().any(|glyph| arms(glyph) > 0) && !fields::has_word(text)
}

/// Whether a row could be the first: it has a corner, and a wall that runs across.
pub fn is_top(text: &str) -> bool {
    let has = |test: fn(u8) -> bool| text.chars().map(arms).any(test);
    has(|arms| arms & DOWN > 0 && arms != UP | DOWN)
        && has(|arms| arms & UP == 0 && arms & (LEFT | RIGHT) > 0)
}

pub fn read(lines: Lines, feedback: &dyn Feedback) -> Result<(Puzzle<'static>, Option<Layout>)> {
    let table = gather(lines, is_row)?;
    let glyphs: Vec<Vec<u8>> = table
        .rows
        .iter()
        .map(|row| row.cells.chars().map(arms).collect())
        .collect();
    let without = |straight: u8| {
        glyphs.iter().enumerate().flat_map(move |(y, row)| {
            row.iter()
                .enumerate()
                .filter(move |&(_, arms)| ![0, straight].contains(arms))
                .map(move |(x, _)| (x, y))
        })
    };
    let across = Ruling::through(without(LEFT | RIGHT).map(|(x, _)| x));
    let down = Ruling::through(without(UP | DOWN).map(|(_, y)| y));
    let is_ascii = table.rows[0].cells.is_ascii();
    // A plus has all four arms, so it shows a wall only with a line beside it.
    let is_clear =
        |(across, down): &(Ruling, Ruling)| !is_ascii || across.pitch.min(down.pitch) > 1;
    let Some((across, down)) = across.zip(down).filter(is_clear) else {
        return Err(table
            .line(0)
            .error("the walls of this drawing do not line up"));
    };
    if down.wall(down.cells) + 1 < glyphs.len() {
        return Err(table
            .line(glyphs.len() - 1)
            .error("the drawing ends without its bottom border"));
    }

    let has = |x: usize, y: usize, arm| glyphs[y].get(x).is_some_and(|arms| arms & arm > 0);
    let grid = limits::square(across.cells as u64, down.cells as u64)?;
    let mut puzzle = border::of_walls(grid, |cell, side| {
        let x = across.wall(usize::from(cell.x()) + usize::from(side == Direction::East));
        let y = down.wall(usize::from(cell.y()) + usize::from(side == Direction::South));
        match side {
            // With a character between the posts, that one decides.
            Direction::North | Direction::South if across.pitch > 1 => {
                has(x + across.pitch / 2, y, LEFT | RIGHT)
            }
            Direction::North | Direction::South => has(x, y, RIGHT) && has(x + 1, y, LEFT),
            _ if down.pitch > 1 => has(x, y + down.pitch / 2, UP | DOWN),
            _ => has(x, y, DOWN) && has(x, y + 1, UP),
        }
    })?;

    let mut marks = Marks::default();
    for (y, row) in table.rows.iter().enumerate() {
        for (x, glyph) in row
            .cells
            .chars()
            .enumerate()
            .filter(|&(x, glyph)| glyphs[y][x] == 0 && glyph != ' ')
        {
            if is_mark(glyph.to_ascii_uppercase()) && !TRAILS.contains(glyph) {
                marks.add(glyph, Cell::new(across.cell(x), down.cell(y)), row.line);
            } else if !TRAILS.contains(glyph) {
                return Err(table.error_at(x, y, format_args!("stray character {glyph:?}; expected a wall, a letter such as S or G, or a space")));
            }
        }
    }
    marks.apply(&mut puzzle, &table.name, feedback);
    let layout = (across.pitch.min(down.pitch) > 1).then(|| TextLayout {
        lines: (0..down.cells)
            .map(|y| table.rows[down.wall(y) + down.pitch / 2].line)
            .collect(),
        first: across.first + across.pitch / 2,
        step: across.pitch,
        trail: '*',
        lettered: puzzle.ends().collect(),
    });
    Ok((puzzle, layout.map(Layout::Text)))
}
