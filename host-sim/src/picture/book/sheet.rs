//! What is on one sheet, in millimetres from its top left.

use hedgerow_core::Cell;

use super::Font;
use super::layout::LEAST_TYPE;
use crate::picture::page::Xy;
use crate::picture::theme::Colour;
use crate::picture::{Look, Page, Scene};
use crate::puzzle::Puzzle;

pub struct Sheet<'a> {
    font: &'a Font<'a>,
    /// Of its text.
    pub colour: Colour,
    pub labels: Vec<Label>,
    pub figures: Vec<Figure<'a>>,
    pub links: Vec<Link>,
}

pub struct Label {
    pub text: String,
    /// The left end of its baseline.
    pub at: Xy,
    pub size: f64,
}

/// A box, by two corners, that leads to the sheet with this index.
pub struct Link(pub [Xy; 2], pub usize);

pub struct Figure<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub path: Vec<Cell>,
    pub page: Page,
    pub look: Look,
}

impl Figure<'_> {
    pub fn scene(&self) -> Scene<'_> {
        let look = Look {
            is_an_answer: !self.path.is_empty(),
            ..self.look
        };
        Scene {
            look,
            ..Scene::new(self.puzzle, &self.path)
        }
    }
}

/// Where text lies in its room: the share of the spare room that is to its left.
pub const LEFT: f64 = 0.0;
pub const CENTRE: f64 = 0.5;
pub const RIGHT: f64 = 1.0;

impl<'a> Sheet<'a> {
    pub fn new(font: &'a Font<'a>, look: Look) -> Self {
        Self {
            font,
            colour: look.wall_colour(),
            labels: Vec::new(),
            figures: Vec::new(),
            links: Vec::new(),
        }
    }

    /// Sets a line of text, which is made smaller and then cut if it is too long.
    pub fn write(&mut self, text: &str, [left, baseline]: Xy, room: f64, size: f64, align: f64) {
        let (font, mut text) = (self.font, text.replace(char::is_control, " "));
        let size = size.min(room / font.width(&text)).max(LEAST_TYPE.min(size));
        let mut used = font.width("…");
        let is_past = |character: char| {
            used += font.advance(font.glyph(character));
            used * size > room
        };
        if let Some(end) = text
            .find(is_past)
            .filter(|_| font.width(&text) * size > room * 1.001)
        {
            text.replace_range(end.., "…");
        }
        let width = font.width(&text) * size;
        if !text.is_empty() {
            self.labels.push(Label {
                text,
                at: [left + (room - width) * align, baseline],
                size,
            });
        }
    }

    /// A title at the left of a line, and a smaller note at its right.
    pub fn write_title(
        &mut self,
        [title, note]: [&str; 2],
        [left, baseline]: Xy,
        room: f64,
        size: f64,
    ) {
        let note_size = (0.8 * size).min(0.4 * room / self.font.width(note));
        let note_room = 1.2 * self.font.width(note) * note_size;
        self.write(title, [left, baseline], room - note_room, size, LEFT);
        self.write(note, [left, baseline], room, note_size, RIGHT);
    }
}
