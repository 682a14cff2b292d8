//! A path in the picture that its maze came from.

use std::io::Write;

use anyhow::{Context, Result, bail};
use hedgerow_core::Cell;
use tiny_skia::{IntSize, LineCap, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::bitmap::{Bitmap, Pixel, middle_of};
use super::lattice::Lattice;
use super::projection::turn;
use crate::picture::theme::{self, Colour};
use crate::picture::{Xy, route};
use crate::pixels::{self, Pixels};
use crate::puzzle::Puzzle;

/// Where a maze lies in its picture.
pub struct PixelLayout {
    pub(super) file: Vec<u8>,
    pub(super) lattice: Lattice,
    /// What no route may touch.
    pub(super) walls: Bitmap,
    pub(super) corridor: f64,
    /// Whether the cells are the picture's own pixels.
    pub(super) is_freehand: bool,
}

impl PixelLayout {
    /// The corners of the line that `path` takes, checked against the picture.
    pub fn line(&self, path: &[Cell]) -> Result<Vec<Pixel>> {
        let points = path
            .first()
            .map(|&cell| self.lattice.center(cell))
            .into_iter()
            .chain(self.lattice.trace(path));
        let mut line: Vec<Xy> = Vec::new();
        for point in points {
            if matches!(line[..], [.., a, b] if turn(a, b, point).abs() < 1e-3) {
                line.pop();
            }
            line.push(point);
        }
        let mut line: Vec<Pixel> = line
            .into_iter()
            .map(|point| point.map(|at| at as usize))
            .collect();
        if self.is_freehand {
            line = self.pulled_tight(&line);
        }
        if let Some(&[[x, y], _]) = line
            .windows(2)
            .find(|side| self.is_blocked(side[0], side[1]))
        {
            bail!(
                "the route crosses a wall after pixel {x},{y}, so the picture is not read rightly"
            );
        }
        Ok(line)
    }

    fn is_blocked(&self, from: Pixel, to: Pixel) -> bool {
        self.walls.meets(middle_of(from), middle_of(to))
    }

    /// `line` without the corners that a straight line can skip.
    fn pulled_tight(&self, line: &[Pixel]) -> Vec<Pixel> {
        let (mut tight, mut at) = (Vec::from_iter(line.first().copied()), 0);
        while at + 1 < line.len() {
            let (from, mut step) = (line[at], 1);
            at += 1;
            // Strides double while the way is clear and halve when it is not, which keeps this quick.
            while step > 0 {
                match line.get(at + step) {
                    Some(&to) if !self.is_blocked(from, to) => (at, step) = (at + step, 2 * step),
                    _ => step /= 2,
                }
            }
            tight.push(line[at]);
        }
        tight
    }

    /// Writes the picture with `path` on it, led out through any opening at its ends.
    pub fn write(&self, out: &mut dyn Write, puzzle: &Puzzle<'_>, path: &[Cell]) -> Result<()> {
        let line: Vec<Xy> = self.line(path)?.into_iter().map(middle_of).collect();
        let gate = |end: Option<&Cell>| {
            let opening = puzzle
                .openings
                .iter()
                .find(|opening| Some(&opening.cell) == end)?;
            Some(
                self.lattice
                    .place(route::gate(puzzle.grid(), opening.segment(puzzle.grid())?).0),
            )
        };
        let whole: Vec<Xy> = gate(path.first())
            .into_iter()
            .chain(line.iter().copied())
            .chain(gate(path.last()))
            .collect();

        let picture = Pixels::decode(&self.file)?;
        let [width, height] = [picture.width, picture.height].map(|side| side as u32);
        let pixmap = IntSize::from_wh(width, height).map(|size| {
            picture
                .into_rgba()
                .map(|bytes| Pixmap::from_vec(bytes, size))
        });
        let mut pixmap = pixmap
            .transpose()?
            .flatten()
            .context("the picture is too wide to draw on")?;
        // A freehand route keeps closer to the walls.
        self.draw(
            &mut pixmap,
            &whole,
            if self.is_freehand { 0.25 } else { 0.4 },
            theme::PATH,
        );
        for (end, colour) in [(line.first(), theme::START), (line.last(), theme::GOAL)] {
            self.draw(&mut pixmap, &Vec::from_iter(end.copied()), 0.7, colour);
        }
        pixels::encode(out, width, height, pixmap.data())
    }

    /// Draws a line that fills a `share` of the corridor. It has hard edges, since the picture's
    /// own pixels are not premultiplied for blending.
    fn draw(&self, pixmap: &mut Pixmap, points: &[Xy], share: f64, colour: Colour) {
        let mut paint = Paint {
            anti_alias: false,
            ..Paint::default()
        };
        let [_, red, green, blue] = colour.to_be_bytes();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        let stroke = Stroke {
            width: (share * self.corridor).round().max(1.0) as f32,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        for (&from, &to) in points
            .iter()
            .zip(points.iter().skip(1).chain(points.last()))
        {
            let mut side = PathBuilder::new();
            side.move_to(from[0] as f32, from[1] as f32);
            side.line_to(to[0] as f32, to[1] as f32);
            if let Some(side) = side.finish() {
                pixmap.stroke_path(&side, &paint, &stroke, Transform::identity(), None);
            }
        }
    }
}
