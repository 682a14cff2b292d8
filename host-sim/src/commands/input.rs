//! The arguments that name a maze to read.

use std::cell::RefCell;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;

use crate::formats::original::Layout;
use crate::formats::{Format, Options, Source};
use crate::puzzle::{Ends, Puzzle};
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

/// The bytes of a maze's file, and where its cells lie in them.
pub type Original = (Vec<u8>, Layout);

impl InputWithEnds {
    /// If the maze has a mask, that goes in `mask`.
    pub fn read<'mask>(&self, mask: &'mask mut Vec<u8>) -> Result<Puzzle<'mask>> {
        Ok(self.read_keeping(mask, |_| false)?.0)
    }

    /// Also gives the file itself, if its format `is_wanted` and a path can be marked in it.
    pub fn read_keeping<'mask>(
        &self,
        mask: &'mask mut Vec<u8>,
        is_wanted: impl Fn(Format) -> bool,
    ) -> Result<(Puzzle<'mask>, Option<Original>)> {
        let ((name, file), copy) = (
            self.input.stream()?,
            Rc::new(RefCell::new(Some(Vec::new()))),
        );
        let source = Source::new(&name, Tee(file, copy.clone()), &self.input.options)?;
        copy.borrow_mut().take_if(|_| !is_wanted(source.format));
        let (mut puzzle, layout) = source.read_with_layout(mask, &Console)?;
        puzzle.settle_ends(&self.ends, &Console)?;
        Ok((puzzle, copy.take().zip(layout)))
    }
}

/// Keeps a copy of what is read, since a pipe cannot be read twice.
struct Tee(Box<dyn Read>, Rc<RefCell<Option<Vec<u8>>>>);

impl Read for Tee {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(bytes)?;
        if let Some(copy) = self.1.borrow_mut().as_mut() {
            copy.extend_from_slice(&bytes[..length]);
        }
        Ok(length)
    }
}
