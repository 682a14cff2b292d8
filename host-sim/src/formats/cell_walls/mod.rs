//! Other programs' formats that give the four walls of each cell, counted from the top.

pub mod hex_digits;
pub mod pyamaze;
#[cfg(test)]
mod tests;

use anyhow::Result;
use hedgerow_core::{Cell, Direction, Graph, Square};

use super::micromouse::bit;
use super::{Text, border};
use crate::puzzle::{Coordinates, Puzzle, slot};

/// The maze whose cells have `walls`, in reading order. Neighbours must agree about their wall.
fn assemble(
    grid: Square,
    walls: &[u8],
    coordinates: Coordinates,
    text: Text<'_>,
    line_of: impl Fn(Cell) -> usize,
) -> Result<Puzzle<'static>> {
    let has_wall = |cell, side| walls[slot(&grid, cell)] & bit(side) != 0;
    for cell in grid.cells() {
        for side in [Direction::East, Direction::South] {
            if let Some(next) = cell.toward(side).filter(|&next| grid.contains(next))
                && has_wall(cell, side) != has_wall(next, side.opposite())
            {
                let [[a, b], [c, d]] = [cell, next].map(|cell| coordinates.of(cell, grid));
                let fault =
                    format_args!("cells {a},{b} and {c},{d} disagree about the wall between them");
                return Err(text.error_on(line_of(cell), fault));
            }
        }
    }
    Ok(Puzzle {
        coordinates,
        ..border::of_walls(grid, has_wall)?
    })
}
