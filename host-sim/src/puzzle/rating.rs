//! How hard a puzzle of any kind is.

use anyhow::Result;
use hedgerow_core::Cell;
use hedgerow_core::level::Rating;

use super::{Map, Puzzle};
use crate::feedback::Silent;
use crate::limits::buffer;

impl Puzzle<'_> {
    /// The rating from the start to the nearest goal. Tiles are rated as the thin walls that they show.
    pub fn rate(&self) -> Result<Option<Rating>> {
        let mut mask = Vec::new();
        let puzzle = match &self.map {
            Map::Tiles(tiles) if self.has_ends() => &self.to_walls(tiles, &mut mask, &Silent)?,
            _ => self,
        };
        let (Map::Walls(maze), Some(start)) = (&puzzle.map, puzzle.start) else {
            return Ok(None);
        };
        let goal: Option<Cell> = puzzle.map.shortest_path(start, &puzzle.goals)?.pop();
        let mut scratch = buffer(maze.grid().sizes().level_words())?;
        Ok(goal
            .map(|goal| maze.rate(start, goal, &mut scratch))
            .transpose()?
            .flatten())
    }
}
