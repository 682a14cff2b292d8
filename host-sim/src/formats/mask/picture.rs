//! Masks drawn as a picture.

use anyhow::Result;

use super::Mask;
use crate::limits;
use crate::pixels::{self, Pixels};

/// Light pixels are cells. On a clear background, those of the commoner shade are.
pub fn read(file: &[u8]) -> Result<Mask> {
    let picture = Pixels::decode(file)?;
    let shade = |[red, green, blue, alpha]: [u8; 4]| {
        (alpha >= 128).then(|| pixels::lightness([red, green, blue]) >= 128)
    };
    let shades = picture.all().map(shade);
    let count = |wanted| shades.clone().filter(|&shade| shade == wanted).count();
    let keeps_light = count(None) == 0 || count(Some(true)) >= count(Some(false));
    Ok(Mask {
        frame: limits::square(picture.width as u64, picture.height as u64)?,
        kept: shades.map(|shade| shade == Some(keeps_light)).collect(),
        origin: [0; 2],
        first_line: None,
    })
}
