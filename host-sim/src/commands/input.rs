//! The arguments that name a maze to read.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::formats::{Options, Question, Reading, Source};
use crate::puzzle::Ends;
use crate::system::files;
use crate::system::progress::{self, Console};

/// The arguments that name a maze to read.
#[derive(clap::Args, Debug)]
pub struct Input {
    /// The maze; none, or -, means standard input
    file: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

impl Input {
    pub fn open(&self) -> Result<Source> {
        let (name, file) = self.stream()?;
        Source::new(&name, file, &self.options)
    }

    fn stream(&self) -> Result<(String, Box<dyn Read>)> {
        let Some(path) = self.file.as_deref().filter(|path| *path != Path::new("-")) else {
            let name = "standard input".into();
            if io::stdin().is_terminal() {
                progress::note("reading a maze from the keyboard, up to the end of input");
                return Ok((name, Box::new(files::stdin())));
            }
            progress::start_bytes("reading", None);
            return Ok((name, Box::new(progress::count_read(files::stdin()))));
        };
        let file = files::open(path)?;
        let length = file.metadata().ok().map(|file| file.len());
        progress::start_bytes("reading", length.filter(|&bytes| bytes > 0));
        Ok((
            path.display().to_string(),
            Box::new(progress::count_read(file)),
        ))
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
    pub fn read<'mask>(
        &self,
        question: Question,
        mask: &'mask mut Vec<u8>,
    ) -> Result<Reading<'mask>> {
        self.input
            .open()?
            .read(&self.ends, question, mask, &Console)
    }
}
