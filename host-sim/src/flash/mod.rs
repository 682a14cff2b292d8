//! From a ready-made image and a few settings to the file that a board takes on its drive.

pub mod boards;
mod check;
mod image;
pub mod settings;
pub mod table;
#[cfg(test)]
mod tests;
mod uf2;

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use hedgerow_firmware::wiring::{Block, Wiring};

use boards::Board;
pub use image::Image;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    Rp2040,
    Rp2350,
}

impl Chip {
    pub const ALL: [Self; 2] = [Self::Rp2040, Self::Rp2350];

    /// The name of its image.
    pub fn image_name(self) -> &'static str {
        match self {
            Self::Rp2040 => "pico",
            Self::Rp2350 => "pico2",
        }
    }

    fn usual_wiring(self) -> Wiring {
        match self {
            Self::Rp2040 => Wiring::RP2040,
            Self::Rp2350 => Wiring::RP2350,
        }
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rp2040 => "RP2040",
            Self::Rp2350 => "RP2350",
        })
    }
}

/// The wiring that is asked for.
#[derive(clap::Args, Debug, Default)]
pub struct Request {
    /// A board from --list [default: the wiring that the image has]
    #[arg(long, value_name = "NAME", value_parser = boards::find)]
    pub board: Option<&'static Board>,

    /// Change one setting, such as display=sh1106 or sda=6; it may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Request {
    pub fn is_empty(&self) -> bool {
        self.board.is_none() && self.set.is_empty()
    }

    /// The board's wiring or else the image's, with the changes. `None` if the image's is fixed.
    ///
    /// Whether the chip can do it is for [`write`](Self::write) to say.
    pub fn wiring(&self, image: &Image) -> Result<Option<Wiring>> {
        let Some(block) = image.block() else {
            ensure!(
                self.is_empty(),
                "this image takes no settings: use Hedgerow's {}.uf2",
                image.chip.image_name()
            );
            return Ok(None);
        };
        let start = match self.board {
            Some(board) if board.chips().contains(&image.chip) => board.wiring,
            Some(board) => bail!(
                "{} has an {}, and this image is for an {}: use {}.uf2",
                board.name,
                board.chips()[0],
                image.chip,
                board.chips()[0].image_name()
            ),
            None => (block.read().context("cannot use this image")?)
                .unwrap_or(image.chip.usual_wiring()),
        };
        settings::apply(start, &self.set).map(Some)
    }

    /// The UF2 file. With nothing asked for, the image is left as it is.
    pub fn write(&self, mut image: Image) -> Result<Vec<u8>> {
        if let Some(wiring) = self.wiring(&image)?.filter(|_| !self.is_empty()) {
            check::possible(&wiring)?;
            image.set_block(&Block::new(&wiring));
        }
        Ok(uf2::write(image.chip, &image.bytes))
    }
}
