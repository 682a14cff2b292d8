//! What a maze of a level takes from its recipe: a texture, and rooms.

use super::tree::Wall;
use crate::bits::Bits;
use crate::graph::Bounds;
use crate::level::Room;
use crate::{Cell, Grid};

/// The default has neither, and costs no code. Its branches wind as a backtracker's do.
pub(crate) trait Pattern {
    /// Whether the texture has a passage through this wall, if there is a texture.
    fn has_passage(&self, _grid: &impl Grid, _wall: Wall) -> Option<bool> {
        None
    }

    fn has_rooms(&self) -> bool {
        false
    }

    fn is_in_a_room(&self, _grid: &impl Grid, _cell: Cell) -> bool {
        false
    }

    /// Rooms are rectangles that do not touch, so a cell's own is found by looking round.
    fn room_of(&self, grid: &impl Grid, cell: Cell) -> Option<Room> {
        let reach = |from: Cell, x, y| {
            let is_inside = |&next: &Cell| grid.has(next) && self.is_in_a_room(grid, next);
            core::iter::successors(Some(from), |cell| cell.offset(x, y).filter(is_inside))
                .last()
                .unwrap_or(from)
        };
        let corner = |step| reach(reach(cell, step, 0), 0, step);
        self.is_in_a_room(grid, cell)
            .then(|| Room::between(corner(-1), corner(1)))
    }
}

impl Pattern for () {}

/// The walls of a maze that some algorithm carved, and a bit for each cell of a room.
pub(crate) struct Sample<'a> {
    pub(crate) walls: Option<&'a [u8]>,
    pub(crate) rooms: &'a [u32],
}

impl Pattern for Sample<'_> {
    fn has_passage(&self, grid: &impl Grid, (cell, side): Wall) -> Option<bool> {
        self.walls.map(|walls| walls.bit(grid.wall(cell, side)))
    }

    fn has_rooms(&self) -> bool {
        !self.rooms.is_empty()
    }

    fn is_in_a_room(&self, grid: &impl Grid, cell: Cell) -> bool {
        self.rooms.bit(grid.index(cell))
    }
}
