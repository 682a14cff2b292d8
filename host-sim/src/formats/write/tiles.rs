//! Maps of whole tiles, as characters and numbers.

use std::io::Write;

use anyhow::Result;
use hedgerow_core::{Cell, Graph, Tiles};

use crate::limits::buffer;
use crate::puzzle::{Puzzle, slot, slots};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    #[default]
    Floor,
    Wall,
    Path,
    Start,
    Goal,
}

pub struct TileMap<'a> {
    pub puzzle: &'a Puzzle<'a>,
    pub columns: usize,
    pub rows: usize,
    tiles: Vec<Tile>,
}

impl<'a> TileMap<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, map: &Tiles<Vec<u8>>, path: &[Cell]) -> Result<Self> {
        let mut tiles = buffer(slots(map))?;
        tiles.fill(Tile::Wall);
        map.cells()
            .for_each(|cell| tiles[slot(map, cell)] = Tile::Floor);
        for (cells, tile) in [
            (path, Tile::Path),
            (&puzzle.goals, Tile::Goal),
            (puzzle.start.as_slice(), Tile::Start),
        ] {
            // An end that is blocked stays a wall, or the maze would change.
            cells
                .iter()
                .filter(|&&cell| map.contains(cell))
                .for_each(|&cell| tiles[slot(map, cell)] = tile);
        }
        Ok(Self {
            puzzle,
            columns: map.columns().into(),
            rows: map.rows().into(),
            tiles,
        })
    }

    /// Writes each row between `open` and `close`, with a byte for each tile. The last row ends in `last_close`.
    pub fn write_rows(
        &self,
        out: &mut dyn Write,
        symbol: fn(Tile) -> u8,
        [open, between, close, last_close]: [&str; 4],
    ) -> Result<()> {
        let mut line = Vec::new();
        for (y, row) in self.tiles.chunks(self.columns).enumerate() {
            line.clear();
            line.extend(open.as_bytes());
            for &tile in row {
                line.push(symbol(tile));
                line.extend(between.as_bytes());
            }
            line.truncate(line.len() - between.len());
            line.extend(if y + 1 < self.rows { close } else { last_close }.as_bytes());
            out.write_all(&line)?;
        }
        Ok(())
    }

    pub fn write_characters(&self, out: &mut dyn Write) -> Result<()> {
        // Spaces at the edge would pass for a margin, so only a walled map has them as floor.
        let (right, last) = (self.columns - 1, self.columns * (self.rows - 1));
        let across = (0..=right).flat_map(|x| [x, last + x]);
        let rim = across.chain(
            (0..=last)
                .step_by(self.columns)
                .flat_map(|left| [left, left + right]),
        );
        let is_open = |&at: &usize| self.tiles[at] != Tile::Wall;
        let is_walled =
            rim.filter(is_open).count() <= 2 && ![0, right, last, last + right].iter().any(is_open);
        let symbol: fn(Tile) -> u8 = match is_walled {
            true => |tile| b" #*SG"[tile as usize],
            false => |tile| b".#*SG"[tile as usize],
        };
        self.write_rows(out, symbol, ["", "", "\n", "\n"])
    }

    pub fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        self.write_rows(out, bit, ["", ",", "\n", "\n"])
    }

    pub fn write_matrix(&self, out: &mut dyn Write, ends: [Cell; 2]) -> Result<()> {
        let [start, goal] = ends.map(|end| format!("{} {}", end.y() + 1, end.x() + 1));
        writeln!(out, "{} {}\n{start} {goal}", self.rows, self.columns)?;
        self.write_rows(out, bit, ["", " ", "\n", "\n"])
    }

    pub fn write_moving_ai(&self, out: &mut dyn Write) -> Result<()> {
        writeln!(
            out,
            "type octile\nheight {}\nwidth {}\nmap",
            self.rows, self.columns
        )?;
        self.write_rows(
            out,
            |tile| if tile == Tile::Wall { b'@' } else { b'.' },
            ["", "", "\n", "\n"],
        )
    }
}

pub fn bit(tile: Tile) -> u8 {
    if tile == Tile::Wall { b'1' } else { b'0' }
}
