//! Mazes with thin walls, drawn in characters.

pub mod lines;
pub mod underscores;

use std::collections::BTreeMap;

use anyhow::Result;
use hedgerow_core::Cell;

use super::marks::Marks;
use super::table::{Form, Row, Table};
use super::{Text, labels};
use crate::fields;
use crate::puzzle::Puzzle;

/// The lines from the first of `text` to the last that `is_row`. Only a caption may follow.
fn gather<'a>(text: Text<'a>, is_row: fn(&str) -> bool) -> Result<Table<'a>> {
    let (mut rows, mut caption, mut count) = (Vec::new(), None, 0);
    for line in text.lines() {
        let cells = labels::as_marks(line.text);
        if is_row(&cells) {
            if let Some(caption) = caption {
                return Err(text.error_on(
                    caption,
                    "this line parts the drawing; a file holds one maze",
                ));
            }
            count = rows.len() + 1;
        } else if fields::has_word(&cells) {
            caption.get_or_insert(line.number);
        }
        rows.push(Row {
            cells,
            line: line.number,
        });
    }
    rows.truncate(count);
    if count < 2 {
        return Err(text.error("the drawing ends without its bottom border"));
    }
    Table::new(text, rows, Form::Verbatim)
}

/// Sets the ends from each symbol that was found in a cell, with its line.
fn place_marks(puzzle: &mut Puzzle<'_>, found: &[(char, Cell, usize)], text: Text<'_>) {
    let mut counts = BTreeMap::new();
    for &(symbol, ..) in found {
        *counts.entry(symbol).or_default() += 1;
    }
    Marks::choose(&Vec::from_iter(counts)).apply(puzzle, found, text);
}

/// Evenly spaced rows or columns of characters, on which the walls lie.
#[derive(Clone, Copy)]
pub struct Ruling {
    first: usize,
    pub pitch: usize,
    pub cells: usize,
}

impl Ruling {
    /// The widest spacing that has a wall at each of `places`, if there are two.
    pub fn through(places: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let (first, last) = (places.clone().min()?, places.clone().max()?);
        let mut pitch = 0;
        for mut other in places.map(|place| place - first) {
            while other > 0 {
                (pitch, other) = (other, pitch % other);
            }
        }
        Some(Self {
            first,
            pitch,
            cells: (last - first).checked_div(pitch)?,
        })
    }

    /// Where the wall before cell `nth` lies.
    pub fn wall(self, nth: usize) -> usize {
        self.first + nth * self.pitch
    }

    pub fn has_wall_at(self, place: usize) -> bool {
        (self.first..=self.wall(self.cells)).contains(&place)
            && (place - self.first).is_multiple_of(self.pitch)
    }

    fn has_inner_wall_at(self, place: usize) -> bool {
        self.has_wall_at(place) && place != self.first && place != self.wall(self.cells)
    }

    /// The cell at `place`, or the nearest one.
    fn cell(self, place: usize) -> u16 {
        (place.saturating_sub(self.first) / self.pitch).min(self.cells - 1) as u16
    }
}

#[cfg(test)]
mod tests;
