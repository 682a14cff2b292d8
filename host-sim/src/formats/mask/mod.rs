//! Masks: a shape drawn as text or as a picture.

mod picture;
mod text;

use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use hedgerow_core::{Cell, Graph, Square};

use crate::formats::Lines;
use crate::pixels;
use crate::puzzle::slot;

#[derive(Debug, PartialEq, Eq)]
pub struct Mask {
    frame: Square,
    /// Row by row: whether there is a cell.
    kept: Vec<bool>,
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
        if !pixels::is_picture(&head) {
            return text::read(Lines::new(name, Cursor::new(head).chain(file)));
        }
        file.take(pixels::MOST_BYTES)
            .read_to_end(&mut head)
            .with_context(|| format!("cannot read {name}"))?;
        picture::read(&head).with_context(|| name.to_owned())
    }

    /// The mask that keeps what this one leaves out.
    pub fn inverted(mut self) -> Self {
        self.kept.iter_mut().for_each(|is_kept| *is_kept ^= true);
        self
    }

    /// Where `mark` is in the mask's file.
    pub fn locate(&self, mark: Cell) -> String {
        let Some(first) = self.first_line else {
            return format!("pixel {mark}");
        };
        let line = first + usize::from(mark.y());
        format!("line {line}, column {}", mark.x() + 1)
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
