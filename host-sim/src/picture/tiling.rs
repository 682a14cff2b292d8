//! The tile map that one of our PNGs shows, kept in a text chunk, since wide rooms and thick rock
//! do not show the size of a tile.

use std::io::Cursor;

use hedgerow_core::geometry::Spot;
use hedgerow_core::{Cell, Graph, Square, Tiles};
use serde::{Deserialize, Serialize};

use super::page::{Page, Xy};
use crate::pixels::Pixels;
use crate::puzzle::{Map, Puzzle};

/// The name of the chunk, which holds JSON.
pub const KEYWORD: &str = "Hedgerow tiles";

#[derive(Debug, Serialize, Deserialize)]
pub struct Tiling {
    /// The CRC-32 of the picture's red, green and blue bytes.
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
    pub fn new(
        puzzle: &Puzzle<'_>,
        page: &Page,
        rows: impl Iterator<Item = Vec<u8>>,
    ) -> Option<Self> {
        let Map::Tiles(tiles) = &puzzle.map else {
            return None;
        };
        let mut checksum = crc32fast::Hasher::new();
        rows.for_each(|row| checksum.update(&row));
        let place = |tile: &Cell| [tile.x(), tile.y()];
        Some(Self {
            checksum: checksum.finalize(),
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
        let is_true = fits(0, pixels.width)
            && fits(1, pixels.height)
            && tiling.checksum == crc32fast::hash(pixels.samples());
        is_true.then_some(tiling)
    }

    /// The map, the start and the goals, unless they are damaged.
    pub fn into_parts(self) -> Option<(Tiles<Vec<u8>>, Option<Cell>, Vec<Cell>)> {
        let grid = Square::new(self.size[0], self.size[1]).ok()?;
        let tiles = Tiles::from_bytes(grid, self.blocked).ok()?;
        let tile = |[x, y]: [u16; 2]| Cell::new(x, y);
        let (start, goals) = (
            self.start.map(tile),
            Vec::from_iter(self.goals.into_iter().map(tile)),
        );
        let is_sound = start.iter().chain(&goals).all(|&end| tiles.contains(end));
        is_sound.then_some((tiles, start, goals))
    }
}
