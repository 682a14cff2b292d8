//! What can be seen in the dark.

use hedgerow_core::sight::field_of_view;
use hedgerow_core::{Cell, Error, Graph};

use super::board::{Board, Flag};

const RANGE_CELLS: u8 = 6;

/// Lights the cells that are in sight of `eye`, and no others.
pub fn light(board: &mut Board, eye: Cell) -> Result<(), Error> {
    let maze = board.maze;
    for cell in maze.cells() {
        board.set_flag(cell, Flag::Unlit, true);
    }
    field_of_view(&maze, eye, RANGE_CELLS, |cell| {
        board.set_flag(cell, Flag::Unlit, false)
    })
}
