//! Many mazes on sheets of paper, with their answers at the back: as PDF, or as HTML that prints alike.

mod font;
mod html;
mod layout;
mod paper;
mod pdf;

use std::io::Write;

use anyhow::Result;
use hedgerow_core::Cell;
use hedgerow_core::difficulty::Level;

pub use font::check_title;
pub use layout::Layout;
pub use paper::Paper;

use super::page::Xy;
use super::{Look, Page, Scene};
use crate::puzzle::Puzzle;

pub struct Entry<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub level: Option<Level>,
}

pub struct Book<'a> {
    pub name: Option<&'a str>,
    /// The command that makes it again.
    pub command: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
    pub layout: Layout,
    pub look: Look,
    /// Whether each maze has its path drawn, and whether the paths follow at the back.
    pub shows_paths: bool,
    pub has_answers: bool,
}

/// What is on one sheet, in millimetres from its top left.
#[derive(Default)]
struct Sheet<'a> {
    labels: Vec<Label>,
    figures: Vec<Figure<'a>>,
}

struct Label {
    text: String,
    /// The left end of its baseline.
    at: Xy,
    size: f64,
}

struct Figure<'a> {
    puzzle: &'a Puzzle<'a>,
    path: Vec<Cell>,
    page: Page,
}

impl Figure<'_> {
    fn scene(&self, look: Look) -> Scene<'_> {
        Scene {
            look,
            ..Scene::new(self.puzzle, &self.path)
        }
    }
}

impl Book<'_> {
    fn title(&self) -> &str {
        self.name.unwrap_or("Maze")
    }

    pub fn write_pdf(&self, out: &mut dyn Write) -> Result<()> {
        pdf::write(out, self)
    }

    pub fn write_html(&self, out: &mut dyn Write) -> Result<()> {
        html::write(out, self)
    }
}
