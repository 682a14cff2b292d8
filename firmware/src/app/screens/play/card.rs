//! A few lines of text in a box, over the middle of the screen's area.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use crate::app::context::Context;
use crate::area::{parts, rect};
use crate::paint::{Face, Font, Ink, Line, Tile};

/// No line is longer, and none is longer than 12 in its brief wording.
const LINE_LENGTH: i32 = 17;
const MOST_LINES: usize = 4;

/// The text that the screen's area has room for.
#[derive(Clone, Copy)]
pub struct Room {
    font: Font,
    /// Whether lines must have their brief wording.
    pub is_narrow: bool,
    /// Whether a fourth line must go elsewhere.
    pub is_short: bool,
}

impl Room {
    pub fn of(context: &Context) -> Self {
        let (_, _, across, down) = parts(context.area);
        let is_roomy =
            |font: Font| LINE_LENGTH * font.advance() + 8 <= across && 5 * font.height() <= down;
        let mut font = context.layout.large_font();
        for face in [&Face::MEDIUM, &Face::SMALL] {
            if !is_roomy(font) {
                font = Font { face, scale: 1 };
            }
        }
        Self {
            font,
            is_narrow: across < LINE_LENGTH * font.advance(),
            is_short: down < MOST_LINES as i32 * font.height(),
        }
    }
}

#[derive(Default)]
pub struct Card {
    pub lines: [Line; MOST_LINES],
    /// The chosen line of a menu. Without one, the first line is a title.
    pub choice: Option<usize>,
    /// Whether the lines begin one under another, as in a list.
    pub is_list: bool,
}

/// Where a card lies.
struct Placing {
    area: Rectangle,
    is_framed: bool,
    font: Font,
    count: i32,
    rows: i32,
    /// The first line's place, with a margin at each side.
    first: Rectangle,
    margin: i32,
}

impl Placing {
    fn line(&self, nth: i32) -> Rectangle {
        let (x, y, width, pitch) = parts(self.first);
        let (column, row) = (nth / self.rows, nth % self.rows);
        rect(x + column * width, y + row * pitch, width, pitch)
    }
}

impl Card {
    fn place(&self, context: &Context) -> Placing {
        let Room { font, is_short, .. } = Room::of(context);
        let (left, top, across, down) = parts(context.area);
        // Where it is short, a menu has two columns, and a prompt is in the status bar.
        let columns = 1 + i32::from(is_short && self.choice.is_some());
        let shown = MOST_LINES - usize::from(is_short && self.choice.is_none());
        let (mut text_width, mut count) = (0, 0);
        for line in &self.lines[..shown] {
            text_width = text_width.max(font.width(line.as_str()));
            count += i32::from(!line.as_str().is_empty());
        }
        let (rows, padding) = ((count / columns).max(1), context.layout.pick(2, 10));
        let margin = padding.min((across - columns * text_width) / (2 * columns + 2));
        let above = padding.min((down - rows * font.height()) / 2);
        let pitch = ((down - 2 * above) / rows).min(font.height() + padding);
        let line_width = text_width + 2 * margin;
        let (width, height) = (columns * line_width + 2 * margin, rows * pitch + 2 * above);
        let (x, y) = (left + (across - width) / 2, top + (down - height) / 2);
        Placing {
            area: rect(x, y, width, height),
            is_framed: margin.min(above) >= 2,
            font,
            count,
            rows,
            first: rect(x + margin, y + above, line_width, pitch),
            margin,
        }
    }

    pub fn area(&self, context: &Context) -> Rectangle {
        self.place(context).area
    }

    pub fn line_at(&self, place: Point, context: &Context) -> Option<usize> {
        let placing = self.place(context);
        (0..placing.count).position(|nth| placing.line(nth).contains(place))
    }

    pub fn paint(&self, tile: &mut Tile, context: &Context) {
        let placing = self.place(context);
        let (Placing { font, margin, .. }, (x, y, width, height)) = (&placing, parts(placing.area));
        tile.fill(rect(x - 2, y - 2, width + 4, height + 4), Ink::GROUND);
        tile.fill(placing.area, Ink::BAR);
        if placing.is_framed {
            tile.outline(placing.area, context.layout.pick(1, 2), Ink::PATH);
        }
        for (nth, line) in (0..placing.count).zip(&self.lines) {
            let (text, mut area) = (line.as_str(), placing.line(nth));
            let ink = match self.choice {
                Some(choice) if choice as i32 == nth => {
                    tile.fill(area, Ink::PATH);
                    Ink::GROUND
                }
                None if nth == 0 && !self.is_list => Ink::PATH,
                _ => Ink::TEXT,
            };
            if self.is_list {
                area.size.width = (font.width(text) + 2 * margin) as u32;
            }
            font.center(tile, text, area, ink);
        }
    }
}
