//! The tiles of a map for the Tiled editor.

use anyhow::Result;

use super::theme::{self, Colour};
use crate::pixels;

/// In pixels.
pub const SIDE: usize = 16;
/// Tiled numbers these from 1.
pub const TILES: [(&str, Colour); 3] = [
    ("wall", theme::HEDGE),
    ("floor", theme::FLOOR),
    ("path", theme::PATH),
];

/// A PNG of `tiles`, side by side.
pub fn picture(tiles: &[(&str, Colour)]) -> Result<Vec<u8>> {
    let row: Vec<u8> = tiles
        .iter()
        .flat_map(|(_, colour)| (colour << 8 | 0xff).to_be_bytes().repeat(SIDE))
        .collect();
    let (mut file, width) = (Vec::new(), tiles.len() * SIDE);
    pixels::encode(&mut file, [width as u32, SIDE as u32], [&row; SIDE])?;
    Ok(file)
}
