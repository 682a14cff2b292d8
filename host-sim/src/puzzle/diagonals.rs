//! The shortest path over tiles when moves may be diagonal.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use anyhow::{Context, Result, bail};
use hedgerow_core::terrain::{Corners, TileMoves, cheapest_path};
use hedgerow_core::{Cell, Error, Graph, Sizes};

use super::{Map, Puzzle};
use crate::feedback::Feedback;
use crate::limits::buffer;

/// Their ratio is nearer to the square root of 2 than that of any smaller pair.
const STRAIGHT_COST: u16 = 408;
const DIAGONAL_COST: u16 = 577;

/// The cells of the shortest path that cuts no corner; none if there is no way.
pub fn solve(puzzle: &mut Puzzle<'_>, feedback: &dyn Feedback) -> Result<Vec<Cell>> {
    let start = puzzle.enter(feedback)?;
    let Map::Tiles(tiles) = &puzzle.map else {
        bail!("--diagonals needs a map of whole tiles, and this maze has thin walls");
    };
    feedback.begin("solving", None);
    let map = TileMoves::diagonal(tiles, Corners::Avoid).with_costs(STRAIGHT_COST, DIAGONAL_COST);
    let goals: HashSet<Cell> = puzzle.goals.iter().copied().collect();
    let mut words = Sizes::new(map.columns(), map.rows()).route_words();
    loop {
        let mut scratch = buffer(words)?;
        let route = match puzzle.goals[..] {
            [goal] => cheapest_path(&map, start, goal, &mut scratch),
            _ => cheapest_path(&map, start, |cell| goals.contains(&cell), &mut scratch),
        };
        match route {
            Err(Error::QueueFull { suggested }) => words = suggested,
            Err(error @ Error::CostOverflow) => {
                return Err(error).context("--diagonals follows paths of up to 7 million moves");
            }
            route => return Ok(route?.into_iter().flatten().collect()),
        }
    }
}

/// The length of a path, with a diagonal move as the square root of 2.
pub fn length(path: &[Cell]) -> Option<f64> {
    let moves = super::moves(path)?;
    let is_diagonal = |pair: &&[Cell]| pair[0].direction_to(pair[1]).is_none();
    let diagonals = path.windows(2).filter(is_diagonal).count();
    Some((moves - diagonals) as f64 + diagonals as f64 * SQRT_2)
}
