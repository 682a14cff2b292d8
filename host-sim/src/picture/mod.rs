//! Pictures of mazes and answers: one scene, drawn as SVG, HTML or PNG, or laid out in a book.

mod areas;
pub mod book;
mod html;
mod layers;
mod length;
mod markers;
mod page;
mod pen;
mod plot;
mod raster;
mod regions;
pub mod route;
mod runs;
mod scene;
mod svg;
pub mod theme;
pub mod tileset;
mod tiling;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

pub use length::{Length, Unit};
pub use markers::Markers;
pub use page::{Page, Size, Xy, span};
pub use pen::Stroke;
pub use raster::LAYERS_KEYWORD;
pub use regions::draw_regions;
pub use scene::{Look, Scene, Shading};
pub use svg::Escaped;
pub use tiling::Tiling;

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

    /// Writes `scene` at its usual size.
    pub fn write_plainly(self, out: &mut dyn Write, scene: &Scene<'_>, title: &str) -> Result<()> {
        let page = Page::fit(scene.puzzle.layout(), Size::default(), self)?;
        self.write(out, scene, &page, Caption::plain(title))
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

impl<'a> Caption<'a> {
    pub fn plain(title: &'a str) -> Self {
        Self {
            title,
            command: None,
            hides_path: false,
        }
    }
}
