//! The start and the goal: discs lettered S and G. The letters are strokes, so no font is needed.

use std::io;

use super::page::{Page, Xy};
use super::pen::{Canvas, Ink, Op};
use super::theme::{self, Colour};

pub struct Marker {
    class: &'static str,
    colour: Colour,
    /// In a disc of radius 1.
    letter: &'static [Op],
}

pub const START: Marker = Marker {
    class: "start",
    colour: theme::START,
    letter: &[
        Op::Move([0.27, -0.5]),
        Op::Line([-0.07, -0.5]),
        arc([-0.07, 0.0], 0.25, false),
        Op::Line([0.07, 0.0]),
        arc([0.07, 0.5], 0.25, true),
        Op::Line([-0.29, 0.5]),
    ],
};

pub const GOAL: Marker = Marker {
    class: "goal",
    colour: theme::GOAL,
    letter: &[
        Op::Move([0.29, -0.43]),
        arc([0.03, -0.5], 0.5, false),
        arc([0.03, 0.5], 0.5, false),
        arc([0.38, 0.36], 0.5, false),
        Op::Line([0.38, 0.04]),
        Op::Line([0.1, 0.04]),
    ],
};

const CIRCLE: &[Op] = &[
    Op::Move([-1.0, 0.0]),
    arc([1.0, 0.0], 1.0, true),
    arc([-1.0, 0.0], 1.0, true),
];

const fn arc(to: Xy, radius: f64, clockwise: bool) -> Op {
    Op::Arc {
        to,
        radius,
        clockwise,
    }
}

impl Marker {
    pub fn draw(&self, canvas: &mut dyn Canvas, page: &Page, center: Xy) -> io::Result<()> {
        let mut draw = |shape: &[Op], scale: f64, colour, stroke| {
            let place = |[x, y]: Xy| [center[0] + x * scale, center[1] + y * scale];
            let ops = shape.iter().map(|op| match *op {
                Op::Move(to) => Op::Move(place(to)),
                Op::Line(to) => Op::Line(place(to)),
                Op::Arc {
                    to,
                    radius,
                    clockwise,
                } => arc(place(to), radius * scale, clockwise),
            });
            canvas.draw(
                Ink {
                    class: self.class,
                    colour,
                    stroke,
                },
                &ops.collect::<Vec<_>>(),
            )
        };
        let radius = (page.room * 0.88 - page.stroke / 2.0).max(page.room / 2.0);
        // In a large maze, one cell is too small to find without a ring round it.
        let sides = [page.width, page.height].map(f64::from);
        let ring = (sides[0].max(sides[1]) * 0.012)
            .max(8.0)
            .min(sides[0].min(sides[1]) * 0.08);
        if ring > 2.5 * page.room {
            draw(CIRCLE, ring, self.colour, Some(ring / 4.0))?;
        }
        draw(CIRCLE, radius, self.colour, None)?;
        draw(self.letter, radius, theme::PAPER, Some(radius / 5.0))
    }
}
