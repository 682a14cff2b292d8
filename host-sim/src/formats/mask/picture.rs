//! Masks drawn as a PNG.

use anyhow::Result;

use super::Mask;
use crate::formats::png;

/// Light pixels are cells. On a clear background, those of the commoner shade are.
pub fn read(file: &[u8]) -> Result<Mask> {
    let (frame, bytes) = png::decode(file)?;
    let shade = |&[red, green, blue, alpha]: &[u8; 4]| {
        (alpha >= 128).then(|| png::lightness([red, green, blue]) >= 128)
    };
    let shades = bytes.as_chunks().0.iter().map(shade);
    let count = |wanted| shades.clone().filter(|&shade| shade == wanted).count();
    let keeps_light = count(None) == 0 || count(Some(true)) >= count(Some(false));
    Ok(Mask {
        frame,
        kept: shades.map(|shade| shade == Some(keeps_light)).collect(),
        first_line: None,
    })
}
