//! The formats that can be written, and what each can hold.

use std::fmt;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{Graph, Grid, GridKind};

use crate::picture;

#[derive(ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Svg,
    Html,
    Png,
    Pdf,
    Stl,
    Dxf,
    #[value(alias = "txt")]
    Text,
    Json,
    Packed,
    #[value(aliases = ["map", "drawing"])]
    Micromouse,
    #[value(alias = "num")]
    Numbers,
    #[value(alias = "maz")]
    Binary,
    #[value(alias = "grid")]
    Tiles,
    Csv,
    #[value(alias = "tmx")]
    Tiled,
    C,
    Matrix,
    MovingAi,
    Garden,
}

impl Format {
    const EXTENSIONS: [(&str, Self); 21] = [
        ("svg", Self::Svg),
        ("html", Self::Html),
        ("htm", Self::Html),
        ("png", Self::Png),
        ("pdf", Self::Pdf),
        ("stl", Self::Stl),
        ("dxf", Self::Dxf),
        ("txt", Self::Text),
        ("text", Self::Text),
        ("json", Self::Json),
        ("packed", Self::Packed),
        ("bin", Self::Packed),
        ("hdg", Self::Packed),
        ("map", Self::Micromouse),
        ("num", Self::Numbers),
        ("maz", Self::Binary),
        ("tiles", Self::Tiles),
        ("csv", Self::Csv),
        ("tmx", Self::Tiled),
        ("c", Self::C),
        ("h", Self::C),
    ];

    pub fn of(path: &Path) -> Option<Self> {
        let given = picture::extension(path);
        Self::EXTENSIONS
            .into_iter()
            .find_map(|(extension, format)| (extension == given).then_some(format))
    }

    /// The format for a file, if it is not `named`.
    pub fn for_file(path: &Path, named: Option<Self>, flag: &str) -> Result<Self> {
        named.or(Self::of(path)).ok_or_else(|| anyhow::anyhow!(
            "the name {} tells no format: end it in .svg, .html, .png, .pdf, .stl, .dxf, .txt, .json, .packed, .map, .num, .maz, .csv, .tmx or .c, or give {flag}",
            path.display()
        ))
    }

    pub fn extension(self) -> &'static str {
        Self::EXTENSIONS
            .into_iter()
            .find(|&(_, format)| format == self)
            .map_or("txt", |(extension, _)| extension)
    }

    pub fn picture(self) -> Option<picture::Format> {
        match self {
            Self::Svg => Some(picture::Format::Svg),
            Self::Html => Some(picture::Format::Html),
            Self::Png => Some(picture::Format::Png),
            _ => None,
        }
    }

    /// Whether its bytes would garble a terminal.
    pub fn is_binary(self) -> bool {
        matches!(
            self,
            Self::Png | Self::Pdf | Self::Stl | Self::Packed | Self::Binary
        )
    }

    /// Whether each wall is a whole tile.
    pub fn has_tiles(self) -> bool {
        matches!(
            self,
            Self::Tiles | Self::Csv | Self::Tiled | Self::C | Self::Matrix | Self::MovingAi
        )
    }

    pub fn holds_openings(self) -> bool {
        !matches!(
            self,
            Self::Packed | Self::Micromouse | Self::Numbers | Self::Binary
        )
    }

    fn holds_any_maze(self) -> bool {
        self.picture().is_some() || matches!(self, Self::Pdf | Self::Json | Self::Packed)
    }

    /// The option that gave `grid` something that this format cannot hold, and what that is.
    pub fn unheld_layer(self, grid: AnyLayout<'_>) -> Option<(&'static str, &'static str)> {
        match () {
            _ if self.holds_any_maze() => None,
            _ if grid.is_woven() => Some(("weave", "bridges")),
            _ if grid.floors() > 1 => Some(("floors", "floors")),
            _ if grid.is_wrapped() && self != Self::Stl => Some(("wrap", "a seam")),
            _ => None,
        }
    }

    /// Refuses a maze with thin walls that this format cannot hold.
    pub fn check(self, grid: AnyLayout<'_>) -> Result<()> {
        let (kind, size) = (grid.kind(), [grid.columns(), grid.rows()]);
        ensure!(self != Self::Garden, "only a garden can be written as one");
        if self.holds_any_maze() {
            return Ok(());
        }
        if let Some((_, layer)) = self.unheld_layer(grid) {
            let tube = if layer == "a seam" { ".stl, " } else { "" };
            bail!(
                "the {self} format cannot hold {layer}: write an .svg, .png, .pdf, {tube}.json or .packed file, as with -o maze.svg"
            );
        }
        ensure!(
            kind == GridKind::Square || matches!(self, Self::Stl | Self::Dxf),
            "{self} can show only a square grid, not a {kind} one: use svg, png or html"
        );
        ensure!(
            self != Self::Binary || size == [16; 2] || size == [32; 2],
            "a .maz file holds 16 by 16 cells or 32 by 32, not {} by {}: use .num or .map",
            size[0],
            size[1]
        );
        if self.has_tiles() {
            crate::puzzle::tile_frame(&grid.flat())
                .map_err(|error| error.context("with a tile for each wall"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_possible_value()
            .map_or(Ok(()), |value| f.write_str(value.get_name()))
    }
}
