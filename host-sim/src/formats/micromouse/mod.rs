//! What the micromouse formats share: four walls to a cell, and a contest's start and goal.

pub mod binary;
pub mod numbers;

use anyhow::{Error, Result};
use hedgerow_core::mouse::Position;
use hedgerow_core::{Cell, Direction, Graph, Square};

use crate::puzzle::{Puzzle, Walls, slot, walled};

pub const NORTH: u8 = 1;
pub const EAST: u8 = 2;
pub const SOUTH: u8 = 4;
pub const WEST: u8 = 8;

pub const OPEN_BORDER: &str = "which leaves the border open";

pub fn bit(side: Direction) -> u8 {
    match side {
        Direction::North => NORTH,
        Direction::East => EAST,
        Direction::South => SOUTH,
        Direction::West => WEST,
    }
}

pub fn missing_wall(grid: Square, cell: Cell, side: Direction, why: &str) -> String {
    let side = format!("{side:?}").to_lowercase();
    format!(
        "cell {} has no {side} wall, {why}",
        Position::from_cell(cell, grid)
    )
}

/// The bits of the walls round `place`.
fn walls_at(maze: &Walls<'_>, grid: Square, place: Position) -> u8 {
    let cell = place.to_cell(grid);
    let is_closed = |side: &Direction| {
        cell.toward(*side)
            .is_none_or(|next| !maze.is_open(cell, next))
    };
    Direction::ALL.into_iter().filter(is_closed).map(bit).sum()
}

/// Every position, column by column from the bottom left.
fn positions(grid: Square) -> impl Iterator<Item = Position> {
    (0..grid.columns()).flat_map(move |x| (0..grid.rows()).map(move |y| Position::new(x, y)))
}

/// The maze whose cells have `walls`, in reading order. `locate` says where in the file a faulty
/// cell stands.
fn assemble(
    grid: Square,
    walls: &[u8],
    locate: impl Fn(Cell, String) -> Error,
) -> Result<Puzzle<'static>> {
    let has_wall = |cell, side| walls[slot(&grid, cell)] & bit(side) != 0;
    let place = |cell| Position::from_cell(cell, grid);
    let mut maze = walled(grid.into())?;
    for cell in grid.cells() {
        for side in Direction::ALL
            .into_iter()
            .filter(|&side| !has_wall(cell, side))
        {
            let fault = |why: &str| locate(cell, missing_wall(grid, cell, side, why));
            match cell.toward(side).filter(|&next| grid.contains(next)) {
                None => return Err(fault(OPEN_BORDER)),
                Some(next) if has_wall(next, side.opposite()) => {
                    return Err(fault(&format!(
                        "but cell {} on its other side has that wall",
                        place(next)
                    )));
                }
                Some(next) if cell < next => maze.set_open(cell, next, true)?,
                Some(_) => {}
            }
        }
    }
    Ok(Puzzle::of_contest(maze))
}
