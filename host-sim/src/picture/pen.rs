//! Shapes on their way to SVG, PDF or PNG, a bounded batch at a time.

use std::io;

use hedgerow_core::geometry::{Segment, Spot};

use super::page::{Page, Xy};
use super::theme::Colour;

/// Bounds memory, and keeps each SVG attribute well under what XML parsers accept.
const BATCH: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Move(Xy),
    Line(Xy),
    /// At most half a circle.
    Arc {
        to: Xy,
        radius: f64,
        clockwise: bool,
    },
}

impl Op {
    pub fn end(self) -> Xy {
        let (Self::Move(to) | Self::Line(to) | Self::Arc { to, .. }) = self;
        to
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Ink {
    /// What the shapes are, for a style sheet.
    pub class: &'static str,
    pub colour: Colour,
    /// The width of the line; `None` fills the shapes instead.
    pub stroke: Option<f64>,
    /// Whether the line is a row of dots, twice its width apart.
    pub is_dotted: bool,
}

impl Ink {
    pub fn fill(class: &'static str, colour: Colour) -> Self {
        Self {
            class,
            colour,
            stroke: None,
            is_dotted: false,
        }
    }

    pub fn line(class: &'static str, colour: Colour, width: f64) -> Self {
        Self {
            stroke: Some(width),
            ..Self::fill(class, colour)
        }
    }
}

pub trait Canvas {
    fn draw(&mut self, ink: Ink, ops: &[Op]) -> io::Result<()>;

    /// Whether it must have all the shapes of an ink at once.
    fn takes_whole(&self, _ink: Ink) -> bool {
        false
    }
}

pub struct Pen<'a> {
    canvas: &'a mut dyn Canvas,
    page: &'a Page,
    ink: Ink,
    ops: Vec<Op>,
    batch: usize,
    at: Option<Spot>,
}

impl<'a> Pen<'a> {
    /// Draws in `ink` whatever `draw` traces.
    pub fn trace(
        canvas: &'a mut dyn Canvas,
        page: &'a Page,
        ink: Ink,
        draw: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut pen = Self {
            batch: if canvas.takes_whole(ink) {
                usize::MAX
            } else {
                BATCH
            },
            canvas,
            page,
            ink,
            ops: Vec::new(),
            at: None,
        };
        draw(&mut pen)?;
        pen.flush()
    }

    /// Traces `stroke`, lifting the pen first unless it is there already.
    pub fn stroke(&mut self, stroke: Stroke) -> io::Result<()> {
        if self.at != Some(stroke.from) || self.ops.len() >= self.batch {
            self.move_to(stroke.from)?;
        }
        self.continue_along(stroke);
        Ok(())
    }

    /// Begins a shape.
    pub fn move_to(&mut self, point: Spot) -> io::Result<()> {
        if self.ops.len() >= self.batch {
            self.flush()?;
        }
        self.ops.push(Op::Move(self.page.place(point)));
        Ok(())
    }

    pub fn continue_along(
        &mut self,
        Stroke {
            to,
            radius,
            clockwise,
            ..
        }: Stroke,
    ) {
        self.at = Some(to);
        let to = self.page.place(to);
        self.ops.push(radius.map_or(Op::Line(to), |radius| Op::Arc {
            to,
            radius: self.page.length(radius),
            clockwise,
        }));
    }

    pub fn polygon(&mut self, [first, rest @ ..]: [Spot; 4]) -> io::Result<()> {
        self.move_to(first)?;
        self.ops
            .extend(rest.map(|corner| Op::Line(self.page.place(corner))));
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.ops.is_empty() {
            self.canvas.draw(self.ink, &self.ops)?;
        }
        self.ops.clear();
        Ok(())
    }
}

/// A line or an arc on the grid. Unlike the core's `Segment`, it can be turned round and extended.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub from: Spot,
    pub to: Spot,
    pub radius: Option<i32>,
    pub clockwise: bool,
}

impl Stroke {
    pub fn line(from: Spot, to: Spot) -> Self {
        Self {
            from,
            to,
            radius: None,
            clockwise: false,
        }
    }

    pub fn reversed(self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            clockwise: !self.clockwise,
            ..self
        }
    }

    /// The step from its start to its end.
    pub fn span(&self) -> [i64; 2] {
        [
            i64::from(self.to.x - self.from.x),
            i64::from(self.to.y - self.from.y),
        ]
    }
}

impl From<Segment> for Stroke {
    fn from(segment: Segment) -> Self {
        Self {
            from: segment.start(),
            to: segment.end(),
            radius: segment.radius(),
            clockwise: segment.is_clockwise(),
        }
    }
}

/// An arc of up to half a turn as two cubic curves, each with two controls and an end.
pub fn cubics(from: Xy, to: Xy, radius: f64, clockwise: bool) -> [[[f32; 2]; 3]; 2] {
    let (right, down) = (to[0] - from[0], to[1] - from[1]);
    let half_angle = (right.hypot(down) / (2.0 * radius)).min(1.0).asin();
    let turn = if clockwise { half_angle } else { -half_angle };
    let (chord, handle) = (
        2.0 * radius * (half_angle / 2.0).sin(),
        4.0 / 3.0 * radius * (half_angle / 4.0).tan(),
    );
    let toward =
        |[x, y]: Xy, angle: f64, length: f64| [x + length * angle.cos(), y + length * angle.sin()];
    let bearing = down.atan2(right);
    let middle = toward(from, bearing - turn / 2.0, chord);
    [(from, middle, bearing - turn), (middle, to, bearing)].map(|(start, end, heading)| {
        let points = [
            toward(start, heading, handle),
            toward(end, heading + turn, -handle),
            end,
        ];
        points.map(|point| point.map(|length| length as f32))
    })
}
