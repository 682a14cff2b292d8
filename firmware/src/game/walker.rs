//! Gliding from one cell to the next.

use hedgerow_core::geometry::Spot;
use hedgerow_core::layout::AnyLayout;
use hedgerow_core::{Cell, Grid};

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
    pub fn spot(&self, grid: &AnyLayout<'_>) -> Spot {
        let to = grid.center(self.to);
        // On rings a centre is dear, and `offset` would find this one again.
        let back = if grid.is_wrapped() {
            grid.offset(self.to, self.from)
        } else {
            let from = grid.center(self.from);
            Spot::new(from.x - to.x, from.y - to.y)
        };
        let left = (self.frames_left * 256 / self.frames) as i32;
        Spot::new(to.x + ((back.x * left) >> 8), to.y + ((back.y * left) >> 8))
    }

    /// Whether it is near enough to `other` to catch it.
    pub fn touches(&self, other: &Self, grid: &AnyLayout<'_>) -> bool {
        let is_at =
            |walker: &Self, cell| walker.to == cell || (walker.is_moving() && walker.from == cell);
        // Without a cell in common, they may be in one place and yet on a bridge and under it.
        let is_level = (is_at(self, other.to) || (other.is_moving() && is_at(self, other.from)))
            && grid.floor_of(self.cell()) == grid.floor_of(other.cell());
        let (own, its) = (self.spot(grid), other.spot(grid));
        let round =
            grid.offset(self.to, other.to).x - grid.center(other.to).x + grid.center(self.to).x;
        let apart = (its.x + round - own.x).abs() + (its.y - own.y).abs();
        is_level && apart < grid.kind().geometry().breadth * 5 / 8
    }
}
