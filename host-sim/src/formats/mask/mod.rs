//! Masks: a shape drawn as text or as a picture.

pub mod ground;
mod picture;
mod text;

use std::io::{Cursor, Read};

use anyhow::{Context, Result, bail};
use hedgerow_core::{Cell, Graph, Square};

use crate::formats::Lines;
use crate::puzzle::slot;
use crate::{limits, pixels};

/// In pixels. A smaller picture was drawn a cell at a time, and is taken as it stands.
const LEAST_DRAWING: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub struct Mask {
    frame: Square,
    /// Row by row: whether there is a cell.
    kept: Vec<bool>,
    /// Where its top left is in the file.
    origin: [i64; 2],
    /// For text, the line of the first row.
    first_line: Option<usize>,
}

impl Mask {
    pub fn read(name: &str, mut file: impl Read + 'static) -> Result<Self> {
        let mut head = Vec::new();
        file.by_ref()
            .take(32)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        if let Some(kind) = super::source::unreadable(&head) {
            bail!("{name} is {kind}, which cannot be a mask: save it as a PNG");
        }
        if !pixels::is_picture(&head) {
            return text::read(Lines::new(name, Cursor::new(head).chain(file)));
        }
        file.take(pixels::MOST_BYTES)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        picture::read(&head).with_context(|| name.to_owned())
    }

    /// One with `kept` in rows of so many `columns`.
    pub fn of_pixels(columns: usize, kept: Vec<bool>) -> Result<Self> {
        let frame = limits::square(columns as u64, (kept.len() / columns.max(1)) as u64)?;
        Ok(Self {
            frame,
            kept,
            origin: [0; 2],
            first_line: None,
        })
    }

    /// The same shape with no margin, or for a round grid in the least square whose circle holds it.
    pub fn framed(self, is_round: bool) -> Result<Self> {
        let marks = self.cells().map(|mark| [mark.x(), mark.y()].map(i64::from));
        let range = |axis: usize| {
            marks
                .clone()
                .map(|mark| mark[axis])
                .min()
                .zip(marks.clone().map(|mark| mark[axis] + 1).max())
        };
        let Some(((mut left, mut right), (mut top, mut bottom))) = range(0).zip(range(1)) else {
            drop(marks);
            return Ok(self);
        };
        if is_round {
            let [x, y] = [left + right, top + bottom].map(|sum| sum / 2);
            let radius = marks
                .map(|mark| ((mark[0] - x).pow(2) + (mark[1] - y).pow(2)).isqrt())
                .max()
                .unwrap_or(0)
                + 1;
            (left, right, top, bottom) = (x - radius, x + radius, y - radius, y + radius);
        }
        limits::square((right - left) as u64, (bottom - top) as u64)?;
        let is_kept = |x: i64, y: i64| {
            (0..self.columns().into()).contains(&x)
                && (0..self.rows().into()).contains(&y)
                && self.contains(Cell::new(x as u16, y as u16))
        };
        let kept = (top..bottom)
            .flat_map(|y| (left..right).map(move |x| is_kept(x, y)))
            .collect();
        let origin = [self.origin[0] + left, self.origin[1] + top];
        Ok(Self {
            origin,
            first_line: self.first_line,
            ..Self::of_pixels((right - left) as usize, kept)?
        })
    }

    /// The part that the maze fills: what this leaves out if it `is_inverted`, or the inside of a line drawing.
    pub fn into_shape(mut self, is_inverted: bool) -> Self {
        if is_inverted {
            self.kept.iter_mut().for_each(|is_kept| *is_kept ^= true);
        } else if let Some(inside) = ground::inside_lines(&self) {
            self.kept = inside;
        }
        self
    }

    /// Where `mark` is in the mask's file.
    pub fn locate(&self, mark: Cell) -> String {
        let [x, y] = [
            self.origin[0] + i64::from(mark.x()),
            self.origin[1] + i64::from(mark.y()),
        ];
        match self.first_line {
            Some(first) => format!("line {}, column {}", first as i64 + y, x + 1),
            None => format!("pixel {x},{y}"),
        }
    }
}

impl Graph for Mask {
    fn columns(&self) -> u16 {
        self.frame.columns()
    }

    fn rows(&self) -> u16 {
        self.frame.rows()
    }

    fn contains(&self, mark: Cell) -> bool {
        self.kept[slot(self, mark)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(file: impl Into<Vec<u8>>) -> Result<(u16, Vec<bool>)> {
        Mask::read("mask", Cursor::new(file.into())).map(|mask| (mask.columns(), mask.kept))
    }

    fn png(colour: ::png::ColorType, samples: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, 2, 2);
        encoder.set_color(colour);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(samples)
            .unwrap();
        file
    }

    #[test]
    fn every_way_to_draw_a_shape_gives_it() {
        let texts = [
            "X.\n.X\n",
            "Two dots\n\nx.\r\n.\r\n\r\n",
            " #\n#",
            "#.\n.#",
            "Sheet,\n,\nX,.\n.,X",
            ";#\n#;",
            "\tX\nX\t",
            "\"X.\",,\n\".X\",,",
        ]
        .map(Vec::from);
        let pictures = [
            png(::png::ColorType::Grayscale, &[0, 255, 200, 90]),
            png(::png::ColorType::Grayscale, &[205, 255, 250, 200]),
            png(
                ::png::ColorType::Rgb,
                &[0, 0, 255, 255, 255, 0, 255, 255, 255, 0, 0, 0],
            ),
            png(
                ::png::ColorType::GrayscaleAlpha,
                &[255, 0, 0, 255, 0, 255, 0, 0],
            ),
            png(
                ::png::ColorType::GrayscaleAlpha,
                &[255, 255, 0, 255, 0, 255, 0, 0],
            ),
        ];
        for file in texts.into_iter().chain(pictures) {
            assert_eq!(
                kept(file.clone()).unwrap(),
                (2, vec![false, true, true, false]),
                "{file:?}"
            );
        }
    }

    #[test]
    fn a_line_drawing_is_filled_and_a_bold_ring_is_not() {
        let away = |nth: i32| ((nth % 100 - 50).pow(2) + (nth / 100 - 50).pow(2)).isqrt();
        let ring = |inner| {
            let kept = (0..10_000).map(|nth| !(inner..40).contains(&away(nth)));
            Mask::of_pixels(100, kept.collect()).unwrap()
        };
        let disc = Vec::from_iter((0..10_000).map(|nth| away(nth) < 40));
        assert_eq!(ring(38).into_shape(false).kept, disc);
        assert_eq!(ring(25).into_shape(false), ring(25));
        let line = ring(38).into_shape(true);
        let mut broken = ring(38);
        broken.kept[1_048..1_051].fill(true);
        broken.kept[1_148..1_151].fill(true);
        broken.kept[1_248..1_251].fill(true);
        assert!(broken.into_shape(false).cells().count().abs_diff(5_000) < 100);
        // As on a transparent ground.
        assert_eq!(ring(38).into_shape(true).into_shape(false).kept, disc);
        assert!(
            line.kept
                .iter()
                .zip(ring(38).kept)
                .all(|(&own, ground)| own != ground)
        );
    }

    #[test]
    fn clip_art_keeps_all_its_colours() {
        let pixel = |nth: usize| match nth % 80 {
            0..10 => [0; 4],
            10..50 => [90, 40, 0, 255],
            _ => [255, 240, 90, 255],
        };
        let mut file = Vec::new();
        pixels::encode(&mut file, [80, 80], (0..6_400).map(pixel)).unwrap();
        assert_eq!(
            kept(file).unwrap().1,
            Vec::from_iter((0..6_400).map(|nth| nth % 80 >= 10))
        );
    }

    #[test]
    fn an_unclear_drawing_is_refused() {
        for (file, expected) in [
            ("OX\n", "line 1, column 2: which mark"),
            ("..\n.1", "line 2, column 2: stray"),
            ("\tX\nXXXXX", "line 1: a tab's width is unclear"),
            ("\n", "no drawing"),
        ] {
            assert!(
                kept(file).unwrap_err().to_string().contains(expected),
                "{file:?}"
            );
        }
    }
}
