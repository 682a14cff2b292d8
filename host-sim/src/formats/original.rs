//! Marking a path in the file that the maze came from.

use std::collections::{HashMap, HashSet};
use std::io::Write;

use anyhow::Result;
use hedgerow_core::Cell;

use crate::scan::PixelLayout;

/// Where the cells of a maze lie in its file.
pub enum Layout {
    Text(TextLayout),
    Pixels(PixelLayout),
}

pub struct TextLayout {
    /// The file's text.
    pub body: String,
    /// The line of each row.
    pub lines: Vec<usize>,
    /// The character of a row's first cell, and the characters from one cell to the next.
    pub first: usize,
    pub step: usize,
    /// What marks the path.
    pub trail: char,
    /// The cells that the file itself marks as ends.
    pub lettered: HashSet<Cell>,
}

impl TextLayout {
    /// Writes the file's lines, with `path` marked. Its own letters stay.
    pub fn write(&self, out: &mut dyn Write, path: &[Cell]) -> Result<()> {
        let mut rows: HashMap<usize, Vec<Cell>> = HashMap::new();
        for &cell in path {
            rows.entry(self.lines[usize::from(cell.y())])
                .or_default()
                .push(cell);
        }
        for (line, number) in self.body.lines().zip(1..) {
            let mut text: Vec<char> = line.chars().collect();
            for cell in rows.remove(&number).unwrap_or_default() {
                let at = self.first + usize::from(cell.x()) * self.step;
                text.resize(text.len().max(at + 1), ' ');
                if !self.lettered.contains(&cell) {
                    text[at] = self.trail;
                }
            }
            writeln!(out, "{}", String::from_iter(text))?;
        }
        Ok(())
    }
}
