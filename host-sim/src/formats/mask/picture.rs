//! Masks drawn as a picture.

use anyhow::Result;

use super::{LEAST_DRAWING, Mask};
use crate::limits;
use crate::pixels::{self, Pixels};

/// Less is noise.
const LEAST_CONTRAST: u32 = 24;

/// Light pixels are cells. On a clear background all are, or in a small picture those of the commoner shade.
pub fn read(file: &[u8]) -> Result<Mask> {
    let picture = Pixels::decode(file)?;
    let lightness = |[red, green, blue, alpha]: [u8; 4]| {
        (alpha >= 128).then(|| pixels::lightness([red, green, blue]))
    };
    let all: Option<_> = (picture.all().map(lightness))
        .try_fold([u32::MAX, 0], |[least, most], own| {
            own.map(|own| [own.min(least), own.max(most)])
        });
    // A pale shape on white, or a dim one on black, is parted from its ground halfway.
    let middle = match all {
        Some([least, most]) if most - least >= LEAST_CONTRAST && (least >= 128 || most < 128) => {
            least + (most - least) / 2
        }
        _ => 128,
    };
    let shade = |pixel| lightness(pixel).map(|lightness| lightness >= middle);
    let shades = picture.all().map(shade);
    let count = |wanted| shades.clone().filter(|&shade| shade == wanted).count();
    let keeps_light = count(None) == 0 || count(Some(true)) >= count(Some(false));
    let is_clip_art =
        shade(picture.at(0, 0)).is_none() && picture.width.max(picture.height) >= LEAST_DRAWING;
    let is_kept =
        |shade: Option<bool>| shade.is_some_and(|is_light| is_clip_art || is_light == keeps_light);
    Ok(Mask {
        frame: limits::square(picture.width as u64, picture.height as u64)?,
        kept: shades.map(is_kept).collect(),
        origin: [0; 2],
        first_line: None,
    })
}
