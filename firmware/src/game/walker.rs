//! Gliding from one cell to the next.

use hedgerow_core::geometry::Spot;
use hedgerow_core::{AnyGrid, Cell, Grid};

#[derive(Clone, Copy, Debug)]
pub struct Walker {
    /// Once it has arrived, this is still the cell that it came from.
    pub from: Cell,
    pub to: Cell,
    frames_left: u32,
    frames: u32,
}

impl Walker {
    pub fn at(cell: Cell) -> Self {
        Self {
            from: cell,
            to: cell,
            frames_left: 0,
            frames: 1,
        }
    }

    pub fn is_moving(&self) -> bool {
        self.frames_left > 0
    }

    pub fn set_out(&mut self, to: Cell, frames: u32) {
        *self = Self {
            from: self.to,
            to,
            frames_left: frames,
            frames,
        };
    }

    pub fn advance(&mut self, frames: u32) {
        self.frames_left = self.frames_left.saturating_sub(frames);
    }

    /// The cell that most of it is in.
    pub fn cell(&self) -> Cell {
        if 2 * self.frames_left > self.frames {
            self.from
        } else {
            self.to
        }
    }

    #[inline(never)]
    pub fn spot(&self, grid: &AnyGrid<'_>) -> Spot {
        let (from, to) = (grid.center(self.from), grid.center(self.to));
        let left = (self.frames_left * 256 / self.frames) as i32;
        Spot::new(
            to.x + (((from.x - to.x) * left) >> 8),
            to.y + (((from.y - to.y) * left) >> 8),
        )
    }
}
