//! The status bar: a few words on the left, and a figure on the right. On a round display, they
//! are at the top and the bottom.

use embedded_graphics::{prelude::*, primitives::Rectangle};
use hedgerow_core::geometry::square_root;

use super::layout::Layout;
use crate::area::{parts, rect};
use crate::paint::{Damage, Ink, Line, Tile};

#[derive(Debug, Default)]
pub struct Status {
    pub left: Line,
    /// It begins with a space, which parts it from the left text.
    pub right: Line,
}

impl Status {
    pub fn new(left: &str) -> Self {
        let mut status = Self::default();
        status.left.text(left);
        status.right.text(" ");
        status
    }

    pub fn with_note(mut self, note: &str) -> Self {
        self.right.text(note);
        self
    }

    /// The singular is padded to the plural's length, so that only digits need redrawing.
    pub fn with_count(mut self, count: u32, noun: &str) -> Self {
        let ending = if count == 1 { " " } else { "s" };
        self.right.number(count).text(" ").text(noun).text(ending);
        self
    }

    pub fn fits(&self, layout: Layout) -> bool {
        let (left, right) = (self.left.len(), self.right.len());
        let (length, width) = if layout.is_round {
            // The chord along the outer edge of a line. Its first row of pixels is blank.
            let radius = layout.dial().size.width as i32 / 2;
            let away = layout.height / 2 - round_lines(layout)[0].top_left.y - 1;
            let half = square_root((radius * radius - away * away).max(0) as u32);
            (left.max(right), 2 * half as i32)
        } else {
            (left + right, layout.width - 2 * margin(layout))
        };
        length as i32 * layout.small_font().advance() <= width
    }

    /// Takes as many words of `new` as fit, and damages the characters that differ.
    pub fn update(&mut self, mut new: Self, layout: Layout, damage: &mut Damage) {
        while !new.fits(layout) && (new.right.drop_word() || new.left.drop_word()) {}
        if layout.is_round {
            for ((old, new), line) in [(&self.left, &new.left), (&self.right, &new.right)]
                .into_iter()
                .zip(round_lines(layout))
            {
                if old.as_str() != new.as_str() {
                    damage.add(line);
                }
            }
            *self = new;
            return;
        }
        let (advance, height) = (
            layout.small_font().advance(),
            layout.bars()[0].size.height as i32,
        );
        let margin = margin(layout);
        let (first, count) = difference(self.left.as_str().bytes(), new.left.as_str().bytes());
        damage.add(rect(margin + first * advance, 0, count * advance, height));
        let (first, count) = difference(
            self.right.as_str().bytes().rev(),
            new.right.as_str().bytes().rev(),
        );
        damage.add(rect(
            layout.width - margin - (first + count) * advance,
            0,
            count * advance,
            height,
        ));
        *self = new;
    }

    pub fn paint(&self, tile: &mut Tile, layout: Layout) {
        let (font, [bar, lower_bar]) = (layout.small_font(), layout.bars());
        let (left, right) = (self.left.as_str(), self.right.as_str());
        tile.fill(bar, Ink::BAR);
        if layout.is_round {
            let [upper, lower] = round_lines(layout);
            tile.fill(lower_bar, Ink::BAR);
            font.center(tile, left, upper, Ink::TEXT);
            return font.center(tile, right.get(1..).unwrap_or_default(), lower, Ink::PATH);
        }
        tile.within(bar, |tile| {
            // The small font's top row is blank.
            let (height, x) = (
                bar.size.height as i32,
                layout.width - margin(layout) - font.width(right),
            );
            let y = if height == font.height() {
                -1
            } else {
                (height - font.height() + 1) / 2
            };
            font.write(tile, left, Point::new(margin(layout), y), Ink::TEXT);
            tile.fill(rect(x, 0, layout.width - x, height), Ink::BAR);
            font.write(tile, right, Point::new(x, y), Ink::PATH);
        });
    }
}

/// The two lines of a round display. They lie next to the maze, where the circle is widest.
fn round_lines(layout: Layout) -> [Rectangle; 2] {
    let ((left, top, width, side), height) =
        (parts(layout.content()), layout.small_font().height());
    let gap = layout.pick(1, 4);
    [
        rect(left, top - gap - height, width, height),
        rect(left, top + side + gap, width, height),
    ]
}

fn margin(layout: Layout) -> i32 {
    layout.pick(0, 6)
}

/// The first place at which two texts differ, and the length from there to the last such place.
fn difference(mut old: impl Iterator<Item = u8>, mut new: impl Iterator<Item = u8>) -> (i32, i32) {
    let mut span = None;
    for place in 0.. {
        match (old.next(), new.next()) {
            (None, None) => break,
            (old, new) if old == new => {}
            _ => span.get_or_insert((place, place)).1 = place + 1,
        }
    }
    span.map_or((0, 0), |(first, end)| (first, end - first))
}
