//! The picture of an answer, in the file that `-o` names.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::picture::{Format, Scene};
use crate::system::output;

#[derive(Clone, Debug)]
pub struct PictureFile {
    pub path: PathBuf,
    pub format: Format,
}

impl FromStr for PictureFile {
    type Err = Error;

    fn from_str(path: &str) -> Result<Self> {
        let format = Format::of(path.as_ref())
            .context("a picture's name must end in .svg, .png or .html")?;
        Ok(Self {
            path: path.into(),
            format,
        })
    }
}

impl PictureFile {
    pub fn draw(&self, scene: &Scene<'_>, title: &str) -> Result<()> {
        output::to_file(&self.path, |out| {
            self.format.write_plainly(out, scene, title)
        })
    }
}
