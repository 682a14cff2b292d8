//! Many mazes on sheets of paper, with their answers at the back: as PDF, or as HTML that prints alike.

mod font;
mod front;
mod html;
mod layout;
mod paper;
mod pdf;
mod sheet;
mod spread;

use std::io::Write;

use anyhow::Result;
use hedgerow_core::difficulty::Level;

pub use font::Font;
pub use layout::Layout;
pub use paper::Paper;

use super::{Look, Size};
use crate::puzzle::Puzzle;

pub struct Entry<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub level: Option<Level>,
}

/// Mazes that have the same settings.
pub struct Part<'a> {
    pub name: Option<&'a str>,
    /// Parts in a row that have the same one are one chapter.
    pub chapter: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
    pub layout: Layout,
    pub look: Look,
    /// Whether each maze has its path drawn, and whether the paths follow at the back.
    pub shows_paths: bool,
    pub has_answers: bool,
}

pub struct Book<'a> {
    /// The command that makes it again.
    pub command: Option<&'a str>,
    pub font: Font<'a>,
    /// At least one. The first gives the book its name and its paper.
    pub parts: Vec<Part<'a>>,
}

impl<'a> Book<'a> {
    /// One maze on a sheet of A4.
    pub fn of_one(puzzle: &'a Puzzle<'a>, name: Option<&'a str>, font: Font<'a>) -> Self {
        let size = Size {
            has_markers: true,
            ..Size::default()
        };
        let part = Part {
            name,
            chapter: None,
            entries: vec![Entry {
                puzzle,
                level: None,
            }],
            layout: Layout {
                paper: Paper::A4,
                per_page: 1,
                size,
                gutter: 0.0,
                has_heading: false,
            },
            look: Look::default(),
            shows_paths: false,
            has_answers: false,
        };
        Self {
            command: None,
            font,
            parts: vec![part],
        }
    }

    fn title(&self) -> &str {
        self.parts[0]
            .name
            .unwrap_or(if self.has_front() { "Mazes" } else { "Maze" })
    }

    fn layout(&self) -> Layout {
        self.parts[0].layout
    }

    /// Whether it has a title page and contents.
    fn has_front(&self) -> bool {
        self.parts.len() > 1 || self.parts[0].chapter.is_some()
    }

    pub fn write_pdf(&self, out: &mut dyn Write) -> Result<()> {
        pdf::write(out, self)
    }

    pub fn write_html(&self, out: &mut dyn Write) -> Result<()> {
        html::write(out, self)
    }
}
