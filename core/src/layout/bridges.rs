//! Keeping a weave sound: a tunnel passes only under a straight corridor that crosses it.

use crate::bits::Bits;
use crate::graph::Bounds;
use crate::grid::{Side, Sides};
use crate::{Cell, Direction, Grid, Maze, Step};

impl<G: Grid, S: AsRef<[u8]>> Maze<G, S> {
    /// If `cell` is a bridge, the way that the tunnel under it runs: south or west.
    #[inline]
    pub fn tunnel_under(&self, cell: Cell) -> Option<Direction> {
        if !self.grid.is_woven() || !self.grid.spans(cell) {
            return None;
        }
        match self.tunnel_bits(cell) {
            0 => None,
            2 => Some(Direction::West),
            _ => Some(Direction::South),
        }
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn tunnel_bits(&self, cell: Cell) -> u32 {
        let first = (self.grid.index(cell)).wrapping_mul(self.grid.shape().walls_per_cell());
        let bit = |nth| self.walls.as_ref().field(1, first.wrapping_add(nth));
        bit(2) | bit(3) << 1
    }

    /// Whether `cell` has no tunnel under it, or is a proper bridge over one.
    #[inline]
    pub(crate) fn is_sound_at(&self, cell: Cell) -> bool {
        let Some(way) = self.tunnel_under(cell) else {
            return true;
        };
        let (grid, walls) = (self.grid, self.as_bytes());
        let open = grid.passages(walls, cell);
        let deck = 0b1010 >> way as u32;
        open.without(Side::UP).without(Side::DOWN).0 == deck
            && grid.all_sides(cell).flat().0 == 0b1111
            && (1..grid.columns().wrapping_sub(1)).contains(&cell.x())
            && self.tunnel_bits(cell) != 3
    }

    /// The walls of a dead end that can be opened to make a loop, which adds no stairs or tunnel.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn ways_to_loop(&self, cell: Cell) -> Sides<G::Width> {
        let is_open = |side| self.as_bytes().bit(self.grid.wall(cell, side));
        (self.grid.all_sides(cell).flat())
            .retain(|side| !(is_open(side) || (self.grid.is_woven() && is_open(side.tunnel()))))
    }
}

impl<G: Grid> Maze<G, &mut [u8]> {
    /// Takes a step toward bringing up the tunnel under `cell`, unless that is a bridge.
    ///
    /// A dead end leaves its corridor and carries the tunnel instead, so a perfect maze stays so.
    #[inline(always)]
    pub(crate) fn mend(&mut self, cell: Cell) -> Option<Step> {
        let way = self.tunnel_under(cell)?;
        self.mend_over(cell, [way, way.opposite()].map(Side::facing))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn mend_over(&mut self, cell: Cell, [near, far]: [Side; 2]) -> Option<Step> {
        let grid = self.grid;
        let deck = [Side(near.0 ^ 1), Side(far.0 ^ 1)];
        let is_open = |side| self.walls.bit(grid.wall(cell, side));
        let (opened, closed) = match [near, far, deck[0], deck[1]].map(is_open) {
            [true, ..] => (far, Some((grid.across(cell, near), far.tunnel()))),
            [_, true, ..] => (near, None),
            [.., true, true] => return None,
            [.., is_second] => (near, Some((cell, deck[usize::from(is_second)]))),
        };
        self.walls.raise_bit(grid.wall(cell, opened));
        let opened = (cell, grid.across(cell, opened));
        let Some((from, side)) = closed else {
            return Some(Step::Opened(opened.0, opened.1));
        };
        self.walls.set_bit(grid.wall(from, side), false);
        let closed = (from, grid.across(from, side));
        Some(Step::Swapped { opened, closed })
    }

    /// Mends every cell of a maze that has just been carved.
    #[inline(always)]
    pub(crate) fn mend_all(&mut self) {
        if !self.grid.is_woven() {
            return;
        }
        // Sites lie on every other cell. A word of them at a time, since which have tunnels cannot be predicted.
        for y in 0..self.grid.rows() {
            let odd = self.grid.on_floor(Cell::new(0, y), 0).y() & 1;
            for first in (odd..self.grid.columns()).step_by(64) {
                let cell = |nth: u32| Cell::new(first, y).shifted((nth << 1) as i32, 0);
                let mut tunnels = (0..32).fold(0_u32, |bits, nth| {
                    bits | u32::from(self.tunnel_bits(cell(nth)) != 0) << nth
                });
                while tunnels != 0 {
                    if self.mend(cell(tunnels.trailing_zeros())).is_some() {
                        self.mend(cell(tunnels.trailing_zeros()));
                    }
                    tunnels &= tunnels.wrapping_sub(1);
                }
            }
        }
    }

    /// Looks at a few places from `cell` on, as far as one that needs a step of mending. It gives
    /// the place to go on from, and that step.
    pub(crate) fn mend_from(&mut self, mut cell: Cell) -> (Option<Cell>, Step) {
        for _ in 0..64 {
            if let Some(step) = self.mend(cell) {
                return (Some(cell), step);
            }
            match self.grid.slot_after(cell) {
                Some(next) => cell = next,
                None => return (None, Step::Busy),
            }
        }
        (Some(cell), Step::Busy)
    }
}
