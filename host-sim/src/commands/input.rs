//! The arguments that name a maze to read.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::formats::{Format, Source};
use crate::puzzle::{Ends, Puzzle};
use crate::system::files;
use crate::system::progress::{self, Console};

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
                return Source::new("standard input", files::stdin(), self.format);
            }
            progress::start_bytes("reading", None);
            return Source::new(
                "standard input",
                progress::count_read(files::stdin()),
                self.format,
            );
        };
        let file = files::open(path)?;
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
        let mut puzzle = self.input.open()?.read(mask, &Console)?;
        puzzle.move_ends(&self.ends)?;
        Ok(puzzle)
    }
}
