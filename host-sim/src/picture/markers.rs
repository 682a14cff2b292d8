//! The start and the goal: discs lettered S and G, or arrows. The letters are strokes, so no font is needed.

use std::io;

use super::page::{Page, Xy};
use super::pen::{Canvas, Ink, Op};
use super::theme::{self, Colour};

#[derive(clap::ValueEnum, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Markers {
    #[default]
    Letters,
    Arrows,
    None,
}

pub struct Marker {
    class: &'static str,
    colour: Colour,
    halo: Colour,
    /// In a disc of radius 1.
    letter: &'static [Op],
}

pub const START: Marker = Marker {
    class: "start",
    colour: theme::START,
    halo: theme::START_HALO,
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
    halo: theme::GOAL_HALO,
    letter: &[
        Op::Move([0.29, -0.43]),
        arc([0.03, -0.5], 0.5, false),
        arc([0.03, 0.5], 0.5, false),
        arc([0.38, 0.36], 0.5, false),
        Op::Line([0.38, 0.04]),
        Op::Line([0.1, 0.04]),
    ],
};

pub(super) const CIRCLE: &[Op] = &[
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

/// One long, pointing along x.
const ARROW: &[Op] = &[
    Op::Move([-0.5, 0.0]),
    Op::Line([0.5, 0.0]),
    Op::Move([0.15, -0.3]),
    Op::Line([0.5, 0.0]),
    Op::Line([0.15, 0.3]),
];

/// Draws `shape` round `center`, with its x axis along `axis`, whose length is the scale.
pub(super) fn stamp(
    canvas: &mut dyn Canvas,
    ink: Ink,
    shape: &[Op],
    center: Xy,
    axis: Xy,
) -> io::Result<()> {
    let place = |[x, y]: Xy| {
        [
            center[0] + x * axis[0] - y * axis[1],
            center[1] + x * axis[1] + y * axis[0],
        ]
    };
    let ops = shape.iter().map(|op| match *op {
        Op::Move(to) => Op::Move(place(to)),
        Op::Line(to) => Op::Line(place(to)),
        Op::Arc {
            to,
            radius,
            clockwise,
        } => arc(place(to), radius * axis[0].hypot(axis[1]), clockwise),
    });
    canvas.draw(ink, &ops.collect::<Vec<_>>())
}

impl Marker {
    fn ink(&self, is_black: bool, width: f64) -> Ink {
        Ink::line(
            self.class,
            if is_black { theme::BLACK } else { self.colour },
            width,
        )
    }

    /// In a large maze, one cell is too small to find without a halo. It is pale and goes under
    /// the walls, so that it hides none.
    pub fn draw_halo(
        &self,
        canvas: &mut dyn Canvas,
        page: &Page,
        center: Xy,
        is_black: bool,
    ) -> io::Result<()> {
        let radius = (page.width.max(page.height) * 0.012)
            .max(8.0 * page.pixel())
            .min(page.width.min(page.height) * 0.08);
        if radius <= 2.5 * page.room && page.badge.is_none() {
            return Ok(());
        }
        let colour = if is_black {
            theme::GREY_HALO
        } else {
            self.halo
        };
        stamp(
            canvas,
            Ink::fill("halo", colour),
            CIRCLE,
            center,
            [1.25 * radius, 0.0],
        )
    }

    pub fn draw_dot(
        &self,
        canvas: &mut dyn Canvas,
        center: Xy,
        radius: f64,
        is_black: bool,
    ) -> io::Result<()> {
        stamp(
            canvas,
            Ink {
                stroke: None,
                ..self.ink(is_black, 0.0)
            },
            CIRCLE,
            center,
            [radius, 0.0],
        )
    }

    pub fn draw_letter(
        &self,
        canvas: &mut dyn Canvas,
        center: Xy,
        radius: f64,
        is_black: bool,
    ) -> io::Result<()> {
        if is_black {
            return stamp(
                canvas,
                self.ink(true, radius / 4.0),
                self.letter,
                center,
                [1.2 * radius, 0.0],
            );
        }
        self.draw_dot(canvas, center, radius, false)?;
        stamp(
            canvas,
            Ink::line(self.class, theme::PAPER, radius / 5.0),
            self.letter,
            center,
            [radius, 0.0],
        )
    }

    /// `shaft` runs from the arrow's tail to its tip.
    pub fn draw_arrow(
        &self,
        canvas: &mut dyn Canvas,
        center: Xy,
        shaft: Xy,
        is_black: bool,
    ) -> io::Result<()> {
        stamp(
            canvas,
            self.ink(is_black, shaft[0].hypot(shaft[1]) / 8.0),
            ARROW,
            center,
            shaft,
        )
    }
}
