//! The formats that give the four walls of each cell, as bits.

pub mod binary;
pub mod hex_digits;
pub mod list;
pub mod sides;
#[cfg(test)]
mod tests;

use anyhow::{Error, Result};
use hedgerow_core::{Cell, Direction, Graph, Square};

use crate::puzzle::openings::CLOCKWISE;
use crate::puzzle::{Coordinates, Opening, Puzzle, Walls, border, slot};

/// 1, 2, 4 and 8, clockwise from the north.
fn bit(side: Direction) -> u8 {
    1 << Opening::facing(Cell::default(), side).side
}

/// Each cell with the bits of its walls, column by column from the bottom left.
fn by_columns<'a>(maze: &'a Walls<'_>) -> impl Iterator<Item = ([u16; 2], u8)> + 'a {
    let places = (0..maze.columns()).flat_map(|x| (0..maze.rows()).map(move |y| [x, y]));
    places.map(|[x, y]| {
        let cell = Cell::new(x, maze.rows() - 1 - y);
        let is_open = |side| cell.toward(side).is_some_and(|to| maze.is_open(cell, to));
        let walls = CLOCKWISE.into_iter().filter(|&side| !is_open(side));
        ([x, y], walls.map(bit).sum())
    })
}

/// What is wrong with a gap in a contest's border.
pub fn open_border(puzzle: &Puzzle<'_>, gap: Opening) -> String {
    lacks(puzzle, gap.cell, gap.direction()) + ", which leaves the border open"
}

fn lacks(puzzle: &Puzzle<'_>, cell: Cell, side: Direction) -> String {
    format!("cell {} has no {side:?} wall", puzzle.name(cell)).to_lowercase()
}

/// The maze whose cells have `walls`, in reading order. One that counts from the bottom is a
/// contest's. `locate` says where in the file a faulty cell stands.
fn assemble(
    grid: Square,
    walls: &[u8],
    coordinates: Coordinates,
    locate: impl Fn(Cell, String) -> Error,
) -> Result<Puzzle<'static>> {
    let has_wall = |cell, side| walls[slot(&grid, cell)] & bit(side) != 0;
    let mut puzzle = border::of_walls(grid, has_wall)?;
    puzzle.coordinates = coordinates;
    for (cell, side) in grid.cells().flat_map(|at| CLOCKWISE.map(|side| (at, side))) {
        if let Some(next) = cell.toward(side).filter(|&next| grid.contains(next))
            && !has_wall(cell, side)
            && has_wall(next, side.opposite())
        {
            let (lack, next) = (lacks(&puzzle, cell, side), puzzle.name(next));
            let fault = format!("{lack}, but cell {next} on its other side has that wall");
            return Err(locate(cell, fault));
        }
    }
    match puzzle.openings.first() {
        _ if coordinates != Coordinates::BOTTOM_LEFT => Ok(puzzle),
        Some(&gap) => Err(locate(gap.cell, open_border(&puzzle, gap))),
        None => Ok(puzzle.into_contest()),
    }
}
