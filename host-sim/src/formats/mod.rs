//! Reading mazes, one format to a file.

mod detect;
pub mod fields;
pub mod garden;
mod json;
mod lines;
mod matrix;
mod micromouse;
mod moving_ai;
pub mod sheet;

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use hedgerow_core::{Graph, Grid, MAX_CELLS, Maze, Packed};

pub use lines::{Line, Lines};

use crate::progress;
use crate::puzzle::{Ends, Puzzle, keep_only};

/// How much of a file is looked at to tell its format.
const HEAD_BYTES: u64 = 1 << 16;
/// Past the largest packed maze, whose walls and mask take four bits a cell.
const MOST_PACKED_BYTES: u64 = MAX_CELLS as u64 / 2 + 64;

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

/// The arguments that name a maze to read.
#[derive(clap::Args, Debug)]
pub struct Input {
    /// The maze; none, or -, means standard input
    file: Option<PathBuf>,

    /// The file's format [default: told by its content]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    format: Option<Format>,
}

impl Input {
    pub fn open(&self) -> Result<Source> {
        let Some(path) = self.file.as_deref().filter(|path| *path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                progress::note("reading a maze from the keyboard, up to the end of input");
                return Source::new("standard input", io::stdin(), self.format);
            }
            progress::start_bytes("reading", None);
            return Source::new(
                "standard input",
                progress::count_read(io::stdin()),
                self.format,
            );
        };
        let file = open(path)?;
        progress::start_bytes(
            "reading",
            file.metadata()
                .ok()
                .map(|file| file.len())
                .filter(|&bytes| bytes > 0),
        );
        Source::new(
            &path.display().to_string(),
            progress::count_read(file),
            self.format,
        )
    }
}

/// The arguments that name a maze, and may move its start and goal.
#[derive(clap::Args, Debug)]
pub struct InputWithEnds {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    ends: Ends,
}

impl InputWithEnds {
    /// If the maze has a mask, that goes in `mask`.
    pub fn read<'mask>(&self, mask: &'mask mut Vec<u8>) -> Result<Puzzle<'mask>> {
        let mut puzzle = self.input.open()?.read(mask)?;
        puzzle.move_ends(&self.ends)?;
        Ok(puzzle)
    }
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| format!("cannot read {}", path.display()))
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
                MOST_PACKED_BYTES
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
    pub fn read(self, mask: &mut Vec<u8>) -> Result<Puzzle<'_>> {
        match self {
            Self::Garden(lines) => garden::read(lines),
            Self::Text(read, lines) => read(lines),
            Self::Json(lines) => json::read(lines, mask),
            Self::Binary { name, bytes } => micromouse::binary::read(&bytes).context(name),
            Self::Packed { name, bytes } => unpack(&bytes, mask).context(name),
        }
    }
}

fn unpack<'mask>(bytes: &[u8], mask: &'mask mut Vec<u8>) -> Result<Puzzle<'mask>> {
    ensure!(
        bytes.starts_with(&Packed::MAGIC),
        "this is not a packed maze"
    );
    let Packed {
        maze, start, goal, ..
    } = Packed::parse(bytes)?;
    let mut grid = hedgerow_core::AnyGrid::new(maze.grid().kind(), maze.columns(), maze.rows())?;
    if maze.grid().mask().is_some() {
        grid = keep_only(grid, maze.cells(), mask)?;
    }
    Ok(Puzzle::between(
        Maze::from_bytes(grid, maze.as_bytes().to_vec())?,
        start,
        goal,
    ))
}

#[cfg(test)]
pub mod testing;
