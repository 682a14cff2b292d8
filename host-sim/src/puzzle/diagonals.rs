//! Shortest paths over tiles, when moves may be diagonal or there are many to find.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use anyhow::{Context, Result, bail};
use hedgerow_core::terrain::{
    Corners, DIAGONAL_COST, Goal, JumpMap, STRAIGHT_COST, TileMoves, cheapest_path,
};
use hedgerow_core::{Cell, Error, Tiles};

use super::{Map, Puzzle, slots};
use crate::feedback::Feedback;
use crate::limits::buffer;

/// A table may take this many words, or a byte a tile. A map that needs more is a huge maze, where
/// A* takes far less memory.
const TABLE_WORDS: usize = 1 << 22;

/// The cells of the shortest path that cuts no corner; none if there is no way.
pub fn solve(puzzle: &mut Puzzle<'_>, feedback: &dyn Feedback) -> Result<Vec<Cell>> {
    let start = puzzle.enter(feedback)?;
    let mut finder = Finder::new(&puzzle.map, "--diagonals", true)?;
    feedback.begin("solving", None);
    if let [goal] = puzzle.goals[..] {
        return finder.path(start, goal);
    }
    let goals: HashSet<Cell> = puzzle.goals.iter().copied().collect();
    finder.by_a_star(start, |cell| goals.contains(&cell))
}

/// Finds one path after another on a map.
pub struct Finder {
    map: JumpMap<Vec<u8>>,
    table: Vec<u32>,
    has_diagonals: bool,
}

impl Finder {
    /// `flag` is what asked for it.
    pub fn new(map: &Map<'_>, flag: &str, has_diagonals: bool) -> Result<Self> {
        let Map::Tiles(tiles) = map else {
            bail!("{flag} needs a map of whole tiles, and this maze has thin walls");
        };
        let copy = Tiles::from_bytes(tiles.grid(), tiles.as_bytes().to_vec())?;
        Ok(Self {
            map: JumpMap::new(copy, buffer(tiles.as_bytes().len())?)?,
            table: buffer(1 << 14)?,
            has_diagonals,
        })
    }

    /// The cells of a shortest path; none if there is no way.
    pub fn path(&mut self, start: Cell, goal: Cell) -> Result<Vec<Cell>> {
        loop {
            let route = match self.has_diagonals {
                true => self.map.diagonal_path(start, goal, &mut self.table),
                false => self.map.straight_path(start, goal, &mut self.table),
            };
            match route {
                Ok(route) => return Ok(route.into_iter().flatten().collect()),
                Err(Error::QueueFull { suggested })
                    if suggested <= TABLE_WORDS.max(slots(&self.map) / 4) =>
                {
                    self.table = buffer(suggested)?;
                }
                Err(_) => return self.by_a_star(start, goal),
            }
        }
    }

    fn by_a_star(&self, start: Cell, goal: impl Goal + Copy) -> Result<Vec<Cell>> {
        let moves = match self.has_diagonals {
            true => TileMoves::diagonal(&self.map, Corners::Avoid)
                .with_costs(STRAIGHT_COST, DIAGONAL_COST),
            false => TileMoves::straight(&self.map),
        };
        let mut words = self.map.tiles().grid().sizes().route_words();
        loop {
            match cheapest_path(&moves, start, goal, &mut buffer(words)?) {
                Err(Error::QueueFull { suggested }) => words = suggested,
                Err(error @ Error::CostOverflow) => {
                    return Err(error)
                        .context("--diagonals follows paths of up to 7 million moves");
                }
                route => return Ok(route?.into_iter().flatten().collect()),
            }
        }
    }
}

/// The length of a path, with a diagonal move as the square root of 2.
pub fn length(path: &[Cell]) -> Option<f64> {
    let moves = super::moves(path)?;
    let is_diagonal = |pair: &&[Cell]| pair[0].x() != pair[1].x() && pair[0].y() != pair[1].y();
    let diagonals = path.windows(2).filter(is_diagonal).count();
    Some((moves - diagonals) as f64 + diagonals as f64 * SQRT_2)
}
