//! The tile map that one of our PNGs shows, kept in a text chunk, since the pixels of a lone
//! room or of tiny tiles can fit more than one size of tile.

use std::io::Cursor;

use anyhow::Result;
use crc::{CRC_32_ISO_HDLC, Crc, Table};
use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Graph, Square, Tiles};
use serde::{Deserialize, Serialize};

use super::page::{Page, Xy};
use crate::pixels::Pixels;
use crate::puzzle::{Map, Puzzle, border};

/// The name of the chunk, which holds JSON.
pub const KEYWORD: &str = "Hedgerow tiles";

#[derive(Debug, Serialize, Deserialize)]
pub struct Tiling {
    /// The CRC-32 of the picture's red, green, blue and alpha bytes.
    checksum: u32,
    pub origin: Xy,
    pub pitch: f64,
    pub size: [u16; 2],
    start: Option<[u16; 2]>,
    goals: Vec<[u16; 2]>,
    blocked: Vec<u8>,
}

impl Tiling {
    /// `None` unless the puzzle is of tiles.
    pub fn new(puzzle: &Puzzle<'_>, page: &Page, rgba: &[u8]) -> Option<Self> {
        let Map::Tiles(tiles) = &puzzle.map else {
            return None;
        };
        let place = |tile: &Cell| [tile.x(), tile.y()];
        Some(Self {
            checksum: checksum([rgba]),
            origin: page.place(Spot::new(0, 0)),
            pitch: page.cell,
            size: [tiles.columns(), tiles.rows()],
            start: puzzle.start.as_ref().map(place),
            goals: puzzle.goals.iter().map(place).collect(),
            blocked: tiles.as_bytes().to_vec(),
        })
    }

    /// What a file states, unless its `pixels` have been edited since.
    pub fn of(file: &[u8], pixels: &Pixels) -> Option<Self> {
        let reader = png::Decoder::new(Cursor::new(file)).read_info().ok()?;
        let mut chunks = reader.info().uncompressed_latin1_text.iter();
        let chunk = chunks.find(|chunk| chunk.keyword == KEYWORD)?;
        let tiling: Self = serde_json::from_str(&chunk.text).ok()?;
        let fits = |axis: usize, side: usize| {
            let (first, tiles) = (tiling.origin[axis], f64::from(tiling.size[axis]));
            first >= 0.0 && tiling.pitch > 0.0 && first + tiles * tiling.pitch <= side as f64
        };
        let rows = (0..pixels.height).map(|y| pixels.rows(y..y + 1));
        let is_true =
            fits(0, pixels.width) && fits(1, pixels.height) && tiling.checksum == checksum(rows);
        is_true.then_some(tiling)
    }

    /// `None` if it is damaged.
    pub fn into_puzzle(self) -> Result<Option<Puzzle<'static>>> {
        let grid = Square::new(self.size[0], self.size[1]);
        let Ok(tiles) = grid.and_then(|grid| Tiles::from_bytes(grid, self.blocked)) else {
            return Ok(None);
        };
        let tile = |[x, y]: [u16; 2]| Cell::new(x, y);
        let puzzle = Puzzle {
            start: self.start.map(tile),
            goals: self.goals.into_iter().map(tile).collect(),
            ..border::of_tiles(tiles, &[], |_| false)?
        };
        let is_sound = puzzle.ends().all(|end| puzzle.map.contains(end));
        Ok(is_sound.then_some(puzzle))
    }
}

fn checksum(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> u32 {
    let crc = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);
    let mut digest = crc.digest();
    for piece in pieces {
        digest.update(piece.as_ref());
    }
    digest.finalize()
}
