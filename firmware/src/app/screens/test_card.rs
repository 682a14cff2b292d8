//! The test card, which shows a wrong rotation, offset or colour order at a glance.

use embedded_graphics::prelude::*;
use hedgerow_core::Error;

use crate::Button;
use crate::app::context::{Context, Mode};
use crate::app::screen::{Outcome, ScreenState};
use crate::area::{parts, rect};
use crate::drawing::{Marker, Pen};
use crate::paint::{Ink, Tile};

const LABEL: &str = "TOP LEFT";

pub struct TestCard;

impl TestCard {
    pub fn new(_: u32, _: &mut Context) -> Result<Self, Error> {
        Ok(Self)
    }
}

impl ScreenState for TestCard {
    fn press(&mut self, _: Button, _: &mut Context) -> Result<Outcome, Error> {
        Ok(Outcome::Leave)
    }

    fn paint(&self, tile: &mut Tile, context: &Context) {
        let (layout, mut area) = (context.layout, context.area);
        // An offset hides a side of this frame.
        if layout.is_round && context.mode != Mode::Preview {
            let mut pen = Pen::new(tile, &context.canvas.view);
            for (inset, ink) in [(0, Ink::WHITE), (2, Ink::GROUND)] {
                let Ok(()) = pen.marker_in(layout.dial().offset(-inset), Marker::Disc, ink);
            }
            area = layout.content();
        } else {
            tile.outline(area, 1, Ink::WHITE);
        }
        let (left, top, width, height) = parts(area);
        let font = layout.small_font();

        // A rotation or a mirror moves this wedge out of the top left corner.
        let wedge = width.min(height) / 5;
        for row in 0..wedge {
            tile.fill(rect(left, top + row, wedge - row, 1), Ink::WHITE);
        }
        let label = Point::new(left + wedge + 2, top + wedge / 2 - font.height() / 2 + 1);
        // A small preview has no room for words.
        if wedge + 2 + font.width(LABEL) < width && height >= 4 * font.height() {
            font.write(tile, LABEL, label, Ink::WHITE);
        }

        let margin = layout.pick(3, 8);
        let (x, inner) = (left + margin, width - 2 * margin);
        let (bars_top, ramp_top) = (top + wedge + margin, top + height * 3 / 4);
        let column = |index: i32, of: i32, y: i32, bottom: i32| {
            let start = inner * index / of;
            rect(x + start, y, inner * (index + 1) / of - start, bottom - y)
        };

        // A wrong colour order puts a bar under another's letter.
        let font = layout.large_font();
        // On a very short display the letters take the place of the bars' margin.
        let letters_top = (ramp_top - font.height() - margin).max(bars_top + 5);
        for (index, (letter, ink)) in
            (0..).zip([("R", Ink::RED), ("G", Ink::GREEN), ("B", Ink::BLUE)])
        {
            tile.fill(column(index, 3, bars_top, letters_top), ink);
            if height >= 3 * font.height() {
                let below = column(index, 3, letters_top, ramp_top);
                font.center(tile, letter, below, Ink::WHITE);
            }
        }

        // Inverted colours make this ramp run from white to black.
        let steps = i32::from(Ink::GREYS);
        for step in 0..steps {
            tile.fill(
                column(step, steps, ramp_top, top + height - margin),
                Ink::grey(step as u8),
            );
        }
    }
}
