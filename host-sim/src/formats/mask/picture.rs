//! Masks drawn as a PNG.

use std::io::Cursor;

use anyhow::{Context, Result};

use super::Mask;
use crate::limits::{self, buffer};

/// Light pixels are cells. On a clear background, those of the commoner shade are.
pub fn read(bytes: &[u8]) -> Result<Mask> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(
        png::Transformations::normalize_to_color8() | png::Transformations::ALPHA,
    );
    let (width, height) = decoder.read_header_info()?.size();
    let size = limits::square(width.into(), height.into())?;
    let mut reader = decoder.read_info()?;
    let mut samples = buffer(
        reader
            .output_buffer_size()
            .context("the picture is too large")?,
    )?;
    let frame = reader.next_frame(&mut samples)?;
    let pixels = samples[..frame.buffer_size()].chunks_exact(frame.color_type.samples());
    let shade = |pixel: &[u8]| match *pixel {
        [red, green, blue, alpha] => (
            (3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue)) / 10,
            alpha,
        ),
        [grey, alpha] => (grey.into(), alpha),
        _ => (pixel[0].into(), u8::MAX),
    };
    let shades = pixels
        .map(shade)
        .map(|(lightness, alpha)| (alpha >= 128).then_some(lightness >= 128));
    let count = |wanted| shades.clone().filter(|&shade| shade == wanted).count();
    let keeps_light = count(None) == 0 || count(Some(true)) >= count(Some(false));
    Ok(Mask {
        frame: size,
        kept: shades.map(|shade| shade == Some(keeps_light)).collect(),
        first_line: None,
    })
}
