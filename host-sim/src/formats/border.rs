//! The outer wall of a maze that was drawn, and the gaps in it.

use anyhow::Result;
use hedgerow_core::{Cell, Direction, Graph, Square, Tiles};

use crate::puzzle::{Fallback, Map, Opening, Puzzle, open_where, walled};

/// Each side of the outer wall, clockwise from the top left.
pub fn sides(grid: Square) -> impl Iterator<Item = (Cell, Direction)> + Clone {
    let (right, bottom) = (grid.columns() - 1, grid.rows() - 1);
    let north = (0..=right).map(|x| (Cell::new(x, 0), Direction::North));
    let east = (0..=bottom).map(move |y| (Cell::new(right, y), Direction::East));
    let south = (0..=right)
        .rev()
        .map(move |x| (Cell::new(x, bottom), Direction::South));
    let west = (0..=bottom)
        .rev()
        .map(|y| (Cell::new(0, y), Direction::West));
    north.chain(east).chain(south).chain(west)
}

/// The middle of each run of open sides, from the top left; `None` if the border is mostly open.
pub fn gaps(grid: Square, is_open: impl Fn(Cell, Direction) -> bool) -> Option<Vec<Cell>> {
    let mut ring: Vec<(Cell, bool)> = sides(grid)
        .map(|(cell, side)| (cell, is_open(cell, side)))
        .collect();
    if 2 * ring.iter().filter(|(_, is_open)| *is_open).count() > ring.len() {
        return None;
    }
    // Beginning at a wall keeps a gap at the corner in one piece.
    let first_wall = ring.iter().position(|(_, is_open)| !is_open)?;
    ring.rotate_left(first_wall);
    let runs = ring.split(|(_, is_open)| !is_open);
    let mut gaps: Vec<Cell> = runs
        .filter_map(|run| Some(run.get(run.len() / 2)?.0))
        .collect();
    gaps.sort_by_key(|&gap| (u32::from(gap.x()) + u32::from(gap.y()), gap));
    Some(gaps)
}

/// A map of tiles, with its gaps to stand in for its ends.
pub fn of_tiles(tiles: Tiles<Vec<u8>>) -> Puzzle<'static> {
    let gaps = gaps(tiles.grid(), |tile, _| tiles.contains(tile));
    Puzzle {
        fallback: gaps.map_or(Fallback::None, Fallback::Gaps),
        ..Puzzle::bare(Map::Tiles(tiles))
    }
}

/// A maze with thin walls, with its gaps to stand in for its ends.
pub fn of_walls(
    grid: Square,
    has_wall: impl Fn(Cell, Direction) -> bool,
) -> Result<Puzzle<'static>> {
    let mut maze = walled(grid.into())?;
    open_where(&mut maze, |cell, next| {
        cell.direction_to(next)
            .is_some_and(|side| !has_wall(cell, side))
    })?;
    let open_sides = sides(grid).filter(|&(cell, side)| !has_wall(cell, side));
    Ok(Puzzle {
        openings: open_sides
            .map(|(cell, side)| Opening::facing(cell, side))
            .collect(),
        fallback: gaps(grid, |cell, side| !has_wall(cell, side))
            .map_or(Fallback::None, Fallback::Gaps),
        ..Puzzle::bare(Map::Walls(maze))
    })
}
