//! Caves, and rooms with corridors: maps of whole tiles.

use anyhow::{Result, anyhow};
use hedgerow_core::level::farthest;
use hedgerow_core::terrain::Body;
use hedgerow_core::{AnyGrid, Cell, Graph, SeededRng, Square, Tiles};

use super::Order;
use super::settings::End;
use crate::limits::buffer;
use crate::puzzle::{Map, Puzzle, search_words};

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dungeon {
    #[value(alias = "caves")]
    Cave,
    #[value(alias = "room")]
    Rooms,
}

/// The columns and rows, if none are given.
pub const SIZE: [u32; 2] = [60, 30];

impl Order {
    fn corridor_width(&self) -> u8 {
        self.settings.corridor_width.unwrap_or(1) as u8
    }

    /// Refuses what is only for mazes with thin walls, or only for a dungeon.
    pub(super) fn check_dungeon(&self, grid: AnyGrid<'_>) -> Result<()> {
        let settings = &self.settings;
        if settings.dungeon.is_none() {
            return match settings.corridor_width {
                Some(_) => Err(self.blame(
                    "corridor-width",
                    anyhow!("--corridor-width needs --dungeon"),
                )),
                None => Ok(()),
            };
        }
        let others = [
            ("algorithm", settings.algorithm.is_some()),
            ("contest", self.is_contest()),
        ];
        if let Some(option) = self.shaping_option(grid, others) {
            return Err(self.blame(option, anyhow!("--{option} does not go with --dungeon")));
        }
        for (role, end) in [("start", settings.start), ("goal", settings.goal)] {
            if let Some(End::At(_)) = end {
                let error = anyhow!(
                    "any tile of a dungeon may be rock, so its {role} is `random` or `farthest`"
                );
                return Err(self.blame(role, error));
            }
        }
        let least = u16::from(self.corridor_width()) + 2;
        if grid.columns().min(grid.rows()) < least {
            let error =
                anyhow!("these corridors and a border need at least {least} columns and rows");
            return Err(self.blame("rows", error));
        }
        Ok(())
    }

    /// The tiles that the core digs for `seed`. Both ends have space for a body as wide as the corridors.
    pub(super) fn dig(&self, kind: Dungeon, grid: Square, seed: u64) -> Result<Puzzle<'static>> {
        let (sizes, width, rng) = (
            grid.sizes(),
            self.corridor_width(),
            &mut SeededRng::new(seed),
        );
        let mut tiles = Tiles::new(grid, buffer(sizes.tile_bytes())?)?;
        let scratch =
            &mut buffer(sizes.chokepoint_words() + search_words(&grid) - sizes.search_words())?;
        match kind {
            Dungeon::Cave => tiles.dig_cave(width, scratch, rng)?,
            Dungeon::Rooms => tiles.dig_rooms(width, scratch, rng, |_| {})?,
        }
        // A body that only just fits has one place, and the ends must differ.
        let has_room = Body::new(&tiles, width).cells().nth(1).is_some();
        let body = Body::new(&tiles, if has_room { width } else { 1 });
        let mut any_but = |taken: Option<Cell>| {
            let mut free = body.cells().filter(|&place| Some(place) != taken);
            let nth = rng.below(free.clone().count() as u32);
            free.nth(nth as usize).or(taken).unwrap_or_default()
        };
        let mut far_from = |place| farthest(&body, place, scratch).map(|(far, _)| far);
        let anchor = any_but(None);
        let is_random = |end| matches!(end, Some(End::Random));
        let (start, goal) = match [self.settings.start, self.settings.goal].map(is_random) {
            [true, true] => (anchor, any_but(Some(anchor))),
            [true, false] => (anchor, far_from(anchor)?),
            [false, true] => (far_from(anchor)?, anchor),
            [false, false] => {
                let start = far_from(anchor)?;
                (start, far_from(start)?)
            }
        };
        Ok(Puzzle {
            start: Some(start),
            goals: vec![goal],
            ..Puzzle::bare(Map::Tiles(tiles))
        })
    }
}
