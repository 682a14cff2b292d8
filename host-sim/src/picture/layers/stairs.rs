//! Stairs: a pointed tag at each end, with the same letter on both.

use std::collections::{HashMap, HashSet};
use std::{io, mem};

use hedgerow_core::layout::Passage;
use hedgerow_core::{Cell, Graph, Grid};

use super::{Floor, Labels};
use crate::picture::markers::stamp;
use crate::picture::pen::{Canvas, Ink, Op};
use crate::picture::theme::{self, Colour};
use crate::picture::{Markers, Xy};

/// None can be taken for the start's, the goal's or a digit. Those that come round again lie far apart.
const LETTERS: &str = "ABCDEFHJKLNPRTUVXYZ";

/// In a circle of about radius 1, and pointing up.
const TAG: &[Op] = &[
    Op::Move([0.0, -1.0]),
    Op::Line([0.72, -0.25]),
    Op::Line([0.72, 0.78]),
    Op::Line([-0.72, 0.78]),
    Op::Line([-0.72, -0.25]),
    Op::Line([0.0, -1.0]),
];

/// Letters the stairs of one floor after another.
#[derive(Default)]
pub(super) struct Letters {
    count: usize,
    /// Those that came up from the floor below, by their cell.
    from_below: HashMap<Cell, char>,
}

struct Tag {
    center: Xy,
    radius: f64,
    is_up: bool,
    letter: char,
}

impl Letters {
    pub fn draw(
        &mut self,
        canvas: &mut dyn Canvas,
        floor: Floor<'_>,
        path: &[Cell],
        labels: &Labels,
    ) -> io::Result<()> {
        let (
            Floor {
                maze, flat, page, ..
            },
            grid,
        ) = (floor, floor.maze.grid());
        if grid.floors() == 1 {
            return Ok(());
        }
        let taken: HashSet<[Cell; 2]> = (path.windows(2))
            .filter(|step| grid.passage(step[0], step[1]) == Passage::Stairs)
            .flat_map(|step| [[step[0], step[1]], [step[1], step[0]]])
            .collect();
        let from_below = mem::take(&mut self.from_below);
        for cell in grid.flat().cells() {
            let [below, here, above] =
                [-1, 0, 1].map(|rise| grid.on_floor(cell, floor.number.wrapping_add_signed(rise)));
            let down = from_below.get(&cell).map(|&letter| (below, letter));
            let is_below_the_top = floor.number + 1 < grid.floors();
            let up = (is_below_the_top && maze.is_open(here, above)).then(|| {
                let letter = char::from(LETTERS.as_bytes()[self.count % LETTERS.len()]);
                self.count += 1;
                self.from_below.insert(cell, letter);
                (above, letter)
            });
            let is_marked = flat.puzzle.ends().any(|end| end == cell)
                && match flat.look.markers {
                    Markers::Arrows => flat.gate(cell, true).is_none(),
                    markers => markers == Markers::Letters,
                };
            // Tags that share their cell shrink into its corners.
            let is_shared = is_marked || (up.is_some() && down.is_some());
            for (there, letter) in up.into_iter().chain(down) {
                let is_up = there == above;
                let aside = page.room * if is_shared { 0.5 } else { 0.0 };
                let [x, y] = page.place(grid.center(cell));
                let tag = Tag {
                    center: if is_up {
                        [x + aside, y - aside]
                    } else {
                        [x - aside, y + aside]
                    },
                    radius: (page.room - page.stroke / 2.0) * if is_shared { 0.62 } else { 0.95 },
                    is_up,
                    letter,
                };
                let is_taken = taken.contains(&[here, there]);
                tag.draw(canvas, "stairs", theme::for_marks(flat.look), false, labels)?;
                if is_taken {
                    tag.draw(
                        canvas,
                        "solution",
                        flat.look.path_ink(page).colour,
                        true,
                        labels,
                    )?;
                }
            }
        }
        Ok(())
    }
}

impl Tag {
    fn draw(
        &self,
        canvas: &mut dyn Canvas,
        class: &'static str,
        colour: Colour,
        is_solid: bool,
        labels: &Labels,
    ) -> io::Result<()> {
        let Self { center, radius, .. } = *self;
        let way = if self.is_up { 1.0 } else { -1.0 };
        let [ground, letter] = match is_solid {
            true => [colour, theme::readable_on(colour)],
            false => [theme::PAPER, colour],
        };
        for ink in [
            Ink::fill(class, ground),
            Ink::line(class, colour, radius / 7.0),
        ] {
            stamp(canvas, ink, TAG, center, [way * radius, 0.0])?;
        }
        let middle = [center[0], center[1] + way * 0.13 * radius];
        let text = self.letter.to_string();
        labels.draw(
            canvas,
            Ink::fill(class, letter),
            &text,
            middle,
            1.25 * radius,
        )
    }
}
