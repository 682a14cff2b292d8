//! The formats of mazes and masks, one to a file or folder. They read and write any stream.

mod detect;
pub mod fields;
pub mod garden;
pub mod json;
mod lines;
pub mod mask;
mod matrix;
mod micromouse;
mod moving_ai;
mod packed;
mod sheet;
pub mod text;

use std::io::{Cursor, Read};

use anyhow::{Context, Result};
use hedgerow_core::Fraction;

pub use lines::{Line, Lines};

use crate::feedback::Feedback;
use crate::puzzle::Puzzle;

/// How much of a file is looked at to tell its format.
const HEAD_BYTES: u64 = 1 << 16;

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Garden,
    Matrix,
    Drawing,
    Numbers,
    Binary,
    MovingAi,
    Json,
    Packed,
}

/// A file whose format is known. Text has been read up to its header.
pub enum Source {
    Garden(Lines),
    Text(fn(Lines) -> Result<Puzzle<'static>>, Lines),
    Json(Lines),
    Binary { name: String, bytes: Vec<u8> },
    Packed { name: String, bytes: Vec<u8> },
}

impl Source {
    pub fn new(name: &str, mut file: impl Read + 'static, format: Option<Format>) -> Result<Self> {
        let cannot_read = || format!("cannot read {name}");
        let mut head = Vec::new();
        file.by_ref()
            .take(HEAD_BYTES)
            .read_to_end(&mut head)
            .with_context(cannot_read)?;
        let (format, title_lines) = detect::sniff(name, &head, format)?;
        let file = Cursor::new(head).chain(file);
        if let Format::Binary | Format::Packed = format {
            let (name, mut bytes) = (name.to_owned(), Vec::new());
            let most = if format == Format::Binary {
                HEAD_BYTES
            } else {
                packed::MOST_BYTES
            };
            file.take(most)
                .read_to_end(&mut bytes)
                .with_context(cannot_read)?;
            return Ok(if format == Format::Binary {
                Self::Binary { name, bytes }
            } else {
                Self::Packed { name, bytes }
            });
        }
        let mut lines = Lines::new(name, file);
        for _ in 0..title_lines {
            lines.next()?;
        }
        Ok(match format {
            Format::Garden => Self::Garden(lines),
            Format::Matrix => Self::Text(matrix::read, lines),
            Format::Drawing => Self::Text(micromouse::drawing::read, lines),
            Format::Numbers => Self::Text(micromouse::numbers::read, lines),
            Format::MovingAi => Self::Text(moving_ai::read, lines),
            _ => Self::Json(lines),
        })
    }

    /// Reads the rest. If the maze has a mask, that goes in `mask`.
    pub fn read<'mask>(
        self,
        mask: &'mask mut Vec<u8>,
        feedback: &dyn Feedback,
    ) -> Result<Puzzle<'mask>> {
        match self {
            Self::Garden(lines) => garden::read(lines, feedback),
            Self::Text(read, lines) => read(lines),
            Self::Json(lines) => json::read(lines, mask),
            Self::Binary { name, bytes } => micromouse::binary::read(&bytes).context(name),
            Self::Packed { name, bytes } => packed::read(&bytes, mask).context(name),
        }
    }
}

/// A fraction as the number that users type.
pub fn decimal(fraction: Fraction) -> f64 {
    f64::from(fraction.thousandths()) / 1000.0
}

#[cfg(test)]
pub mod testing;
