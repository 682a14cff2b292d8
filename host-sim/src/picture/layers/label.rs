//! Short text within a picture, as filled shapes, so that every format shows it alike.

use std::io;

use anyhow::Result;
use ttf_parser::OutlineBuilder;

use crate::picture::Xy;
use crate::picture::book::Font;
use crate::picture::pen::{Canvas, Ink, Op};

/// The height of a capital or a digit, as a share of the type's size.
const CAPITAL: f64 = 0.73;

pub struct Labels(Font<'static>);

impl Labels {
    pub fn new() -> Result<Self> {
        Font::new(None).map(Self)
    }

    /// The width of `text` at size 1.
    pub fn width(&self, text: &str) -> f64 {
        self.0.width(text)
    }

    pub fn draw(
        &self,
        canvas: &mut dyn Canvas,
        ink: Ink,
        text: &str,
        middle: Xy,
        size: f64,
    ) -> io::Result<()> {
        let font = &self.0;
        let mut outline = Outline {
            ops: Vec::new(),
            origin: [
                middle[0] - size * font.width(text) / 2.0,
                middle[1] + size * CAPITAL / 2.0,
            ],
            scale: size * font.ems(1),
        };
        for glyph in text.chars().map(|character| font.glyph(character)) {
            font.face.outline_glyph(glyph, &mut outline);
            outline.origin[0] += size * font.advance(glyph);
        }
        canvas.draw(ink, &outline.ops)
    }
}

struct Outline {
    ops: Vec<Op>,
    origin: Xy,
    scale: f64,
}

impl Outline {
    /// A font's y runs up.
    fn place(&self, x: f32, y: f32) -> Xy {
        [
            self.origin[0] + f64::from(x) * self.scale,
            self.origin[1] - f64::from(y) * self.scale,
        ]
    }
}

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.ops.push(Op::Move(self.place(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.ops.push(Op::Line(self.place(x, y)));
    }

    /// Two lines are near enough to a curve of such small type.
    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        let from = self.ops.last().map_or(to, |op| op.end());
        let middle = [0, 1].map(|axis| (from[axis] + 2.0 * control[axis] + to[axis]) / 4.0);
        self.ops.extend([Op::Line(middle), Op::Line(to)]);
    }

    /// The built-in font has none of these.
    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, x: f32, y: f32) {
        self.line_to(x, y);
    }

    fn close(&mut self) {}
}
