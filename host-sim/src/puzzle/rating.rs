//! How hard a puzzle of any kind is.

use anyhow::Result;
use hedgerow_core::difficulty::Rating;
use hedgerow_core::{Cell, Grid};

use super::{Map, Puzzle};
use crate::feedback::Silent;
use crate::limits::buffer;

impl Puzzle<'_> {
    /// The rating from the start to the nearest goal. Tiles are rated as the thin walls that they show.
    pub fn rate(&self, start: Cell, goal: Cell) -> Result<Option<Rating>> {
        let scratch = || buffer(self.layout().sizes().level_words());
        match &self.map {
            Map::Walls(maze) => Ok(maze.rate(start, goal, &mut scratch()?)?),
            Map::Layered(maze) => Ok(maze.rate(start, goal, &mut scratch()?)?),
            Map::Tiles(tiles) => {
                // The cells are numbered anew, and so are the ends.
                let mut mask = Vec::new();
                let walls = self.to_walls(tiles, &mut mask, &Silent)?;
                let start = walls.required_start()?;
                let nearest = match walls.goals[..] {
                    [only] => Some(only),
                    _ => walls.map.shortest_path(start, &walls.goals)?.pop(),
                };
                nearest.map_or(Ok(None), |goal| walls.rate(start, goal))
            }
            Map::Garden(_) => Ok(None),
        }
    }
}
