//! Mazes with thin walls, drawn in characters.

pub mod boxes;
pub mod posts;
pub mod underscores;

use anyhow::Result;

use super::rows::Table;
use super::{Lines, common_divisor, fields};

/// Marks that show a path, or an empty cell.
const TRAILS: &str = "*.·•\u{a0}<>^vV←↑→↓⇦⇧⇨⇩⇒➡";

/// The lines of a drawing, up to the first caption.
fn gather(mut lines: Lines, is_row: fn(&str) -> bool) -> Result<Table> {
    let (mut table, mut caption) = (Table::new(lines.name()), None);
    while let Some(line) = lines.next()? {
        if is_row(line.text) {
            caption.map_or(Ok(()), Err)?;
            caption = None;
            table.push(line.text.trim_end().into(), &line)?;
        } else if fields::has_word(line.text) && !table.rows.is_empty() {
            caption.get_or_insert_with(|| {
                line.error("this line parts the drawing; a file holds one maze")
            });
        }
    }
    if table.rows.len() < 2 {
        return Err(lines.error("the drawing ends without its bottom border"));
    }
    Ok(table)
}

/// Evenly spaced rows or columns of characters, on which the walls lie.
#[derive(Clone, Copy)]
struct Ruling {
    first: usize,
    pitch: usize,
    cells: usize,
}

impl Ruling {
    /// The widest spacing that has a wall at each of `places`, if there are two.
    fn through(places: impl Iterator<Item = usize> + Clone) -> Option<Self> {
        let (first, last) = (places.clone().min()?, places.clone().max()?);
        let pitch = places.fold(0, |pitch, place| common_divisor(pitch, place - first));
        Some(Self {
            first,
            pitch,
            cells: (last - first).checked_div(pitch)?,
        })
    }

    /// Where the wall before cell `nth` lies.
    fn wall(self, nth: usize) -> usize {
        self.first + nth * self.pitch
    }

    /// The cell at `place`, or the nearest one.
    fn cell(self, place: usize) -> u16 {
        (place.saturating_sub(self.first) / self.pitch).min(self.cells - 1) as u16
    }
}

#[cfg(test)]
mod tests;
