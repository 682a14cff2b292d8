//! A path in the picture that its maze came from.

use std::io::Write;

use anyhow::{Result, bail};
use hedgerow_core::Cell;
use tiny_skia::{LineCap, Paint, PathBuilder, PixmapMut, Stroke, Transform};

use super::bitmap::{Bitmap, Pixel, middle_of};
use super::lattice::Lattice;
use super::projection::turn;
use crate::picture::theme::{self, Colour};
use crate::picture::{Xy, route};
use crate::pixels::{self, Pixels};
use crate::puzzle::Puzzle;

/// The rows that are drawn on at once, which spares a second copy of the picture.
const BAND: usize = 128;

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
    pub fn center(&self, cell: Cell) -> Xy {
        self.lattice.center(cell)
    }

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

        // A freehand route keeps closer to the walls.
        let share = if self.is_freehand { 0.25 } else { 0.4 };
        let route = whole.windows(2).map(|side| Side {
            ends: [side[0], side[1]],
            width: share * self.corridor,
            colour: theme::PATH,
        });
        // With no path, the ends are still shown.
        let start = (line.first().copied()).or(puzzle.start.map(|cell| self.center(cell)));
        let goal = (line.last().copied()).or(puzzle.goals.first().map(|&cell| self.center(cell)));
        let ends = [(start, theme::START), (goal, theme::GOAL)];
        let dots = ends.into_iter().filter_map(|(end, colour)| {
            Some(Side {
                ends: [end?; 2],
                width: 0.7 * self.corridor,
                colour,
            })
        });
        let sides: Vec<Side> = route.chain(dots).collect();

        let picture = Pixels::decode(&self.file)?;
        let size = [picture.width, picture.height].map(|side| side as u32);
        let bands = (0..picture.height).step_by(BAND).map(|top| {
            let rows = top..picture.height.min(top + BAND);
            let mut bytes = picture.rows(rows.clone());
            if let Some(mut band) = PixmapMut::from_bytes(&mut bytes, size[0], rows.len() as u32) {
                sides.iter().for_each(|side| side.draw(&mut band, top));
            }
            bytes
        });
        pixels::encode(out, size, bands)
    }
}

/// A straight line with round ends.
struct Side {
    ends: [Xy; 2],
    width: f64,
    colour: Colour,
}

impl Side {
    /// Draws on the band that begins at row `top`. The edges are hard, since the picture's own
    /// pixels are not premultiplied for blending.
    fn draw(&self, band: &mut PixmapMut<'_>, top: usize) {
        let [from, to] = self.ends.map(|[x, y]| [x as f32, (y - top as f64) as f32]);
        let width = self.width.round().max(1.0) as f32;
        if from[1].max(to[1]) < -width || from[1].min(to[1]) > band.height() as f32 + width {
            return;
        }
        let mut paint = Paint {
            anti_alias: false,
            ..Paint::default()
        };
        let [_, red, green, blue] = self.colour.to_be_bytes();
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            ..Stroke::default()
        };
        let mut line = PathBuilder::new();
        line.move_to(from[0], from[1]);
        line.line_to(to[0], to[1]);
        if let Some(line) = line.finish() {
            band.stroke_path(&line, &paint, &stroke, Transform::identity(), None);
        }
    }
}
