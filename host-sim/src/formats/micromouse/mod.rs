//! What the three micromouse formats share: four walls to a cell, and a contest's start and goal.

pub mod binary;
pub mod drawing;
pub mod numbers;

use anyhow::{Error, Result};
use hedgerow_core::mouse::{Position, center_goals};
use hedgerow_core::{Cell, Direction, Graph, Square};

use crate::puzzle::{Coordinates, Map, Puzzle, slot, walled};

const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;

fn bit_and_name(side: Direction) -> (u8, &'static str) {
    match side {
        Direction::North => (NORTH, "north"),
        Direction::East => (EAST, "east"),
        Direction::South => (SOUTH, "south"),
        Direction::West => (WEST, "west"),
    }
}

/// The maze whose cells have `walls`, in reading order. `locate` says where in the file a faulty
/// side of a cell stands.
fn assemble(
    grid: Square,
    walls: &[u8],
    locate: impl Fn(Cell, Direction, String) -> Error,
) -> Result<Puzzle<'static>> {
    let has_wall = |cell, side| walls[slot(&grid, cell)] & bit_and_name(side).0 != 0;
    let place = |cell| Position::from_cell(cell, grid);
    let mut maze = walled(grid.into())?;
    for cell in grid.cells() {
        for side in Direction::ALL
            .into_iter()
            .filter(|&side| !has_wall(cell, side))
        {
            let fault = |why| {
                locate(
                    cell,
                    side,
                    format!(
                        "cell {} has no {} wall, {why}",
                        place(cell),
                        bit_and_name(side).1
                    ),
                )
            };
            match cell.toward(side).filter(|&next| grid.contains(next)) {
                None => return Err(fault("which leaves the border open".into())),
                Some(next) if has_wall(next, side.opposite()) => {
                    return Err(fault(format!(
                        "but cell {} on its other side has that wall",
                        place(next)
                    )));
                }
                Some(next) if cell < next => maze.set_open(cell, next, true)?,
                Some(_) => {}
            }
        }
    }
    Ok(Puzzle {
        map: Map::Walls(maze),
        coordinates: Coordinates::BottomLeft,
        start: Some(Position::new(0, 0).to_cell(grid)),
        goals: center_goals(grid).map(|goal| goal.to_cell(grid)).collect(),
    })
}
