//! Pictures of mazes and answers: one scene, drawn as SVG, HTML or PNG.

mod areas;
mod html;
mod markers;
mod page;
mod pen;
mod raster;
mod runs;
mod scene;
mod svg;
pub mod theme;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use hedgerow_core::Grid;

pub use page::{Page, Size};
pub use scene::{Scene, Shading};

use crate::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Html,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "svg" => Some(Self::Svg),
            "html" | "htm" => Some(Self::Html),
            "png" => Some(Self::Png),
            _ => None,
        }
    }

    pub fn write(
        self,
        out: &mut dyn Write,
        scene: &Scene<'_>,
        page: &Page,
        caption: Caption<'_>,
    ) -> Result<()> {
        match self {
            Self::Svg => Ok(svg::write(out, scene, page, caption)?),
            Self::Html => Ok(html::write(out, scene, page, caption)?),
            Self::Png => raster::write(out, scene, page, caption),
        }
    }
}

/// A file's extension, in lower case.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// What a picture says besides its scene.
#[derive(Clone, Copy, Debug)]
pub struct Caption<'a> {
    pub title: &'a str,
    /// The command that makes it again.
    pub command: Option<&'a str>,
    /// Whether a page opens with its path switched off.
    pub hides_path: bool,
}

/// The file that `-o` names for the picture of an answer.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    format: Format,
}

impl FromStr for Target {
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

impl Target {
    pub fn draw(&self, scene: &Scene<'_>, title: &str) -> Result<()> {
        let page = Page::fit(
            scene.grid().kind(),
            scene.grid().extent(),
            Size::default(),
            self.format,
        )?;
        let caption = Caption {
            title,
            command: None,
            hides_path: false,
        };
        output::to_file(&self.path, |out| {
            self.format.write(out, scene, &page, caption)
        })
    }
}
