//! From one jump point to the next ones.

use super::beam::{Beam, Lines, way};
use super::search::Jumper;
use super::table::Table;
use crate::Cell;

/// A sweep stops at a row that is a multiple of this, once it has gone as far. That keeps a step
/// short, and leaves the far side of open ground until it is needed.
const SWEEP_ROWS: u32 = 16;

pub(super) struct Expansion<'a, const HAS_DIAGONALS: bool> {
    pub(super) jumper: &'a mut Jumper<HAS_DIAGONALS>,
    pub(super) table: Table<'a>,
    pub(super) lines: Lines<'a>,
    /// The number of the point that is being expanded.
    pub(super) parent: u32,
}

impl<const HAS_DIAGONALS: bool> Expansion<'_, HAS_DIAGONALS> {
    /// Offers the jump points that lie in each of `ways` from `cell`, which was reached for `cost`.
    #[inline(always)]
    pub(super) fn expand(&mut self, cell: Cell, cost: u32, ways: u32) {
        self.scan::<1, 0>(cell, cost, ways);
        self.scan::<-1, 0>(cell, cost, ways);
        if HAS_DIAGONALS {
            self.scan::<0, 1>(cell, cost, ways);
            self.scan::<0, -1>(cell, cost, ways);
            self.sweep::<1, 1, 1, 0, 1>(cell, cost, ways);
            self.sweep::<-1, 1, -1, 0, 1>(cell, cost, ways);
            self.sweep::<1, -1, 1, 0, -1>(cell, cost, ways);
            self.sweep::<-1, -1, -1, 0, -1>(cell, cost, ways);
        } else {
            self.sweep::<0, 1, 1, -1, 0>(cell, cost, ways);
            self.sweep::<0, -1, 1, -1, 0>(cell, cost, ways);
        }
    }

    /// Goes straight on to a jump point or the target.
    #[inline(always)]
    fn scan<const RIGHT: i32, const DOWN: i32>(&mut self, cell: Cell, cost: u32, ways: u32) {
        if ways & way(RIGHT, DOWN) != 0 {
            let (right, down) = self.target_from(cell);
            let (along, across) = match DOWN {
                0 => (right.wrapping_mul(RIGHT), down),
                _ => (down.wrapping_mul(DOWN), right),
            };
            let goal = if across == 0 { along as u32 } else { u32::MAX };
            self.follow(
                Beam::<RIGHT, DOWN>::new(&self.lines, cell),
                cell,
                cost,
                goal,
            );
        }
    }

    /// Goes `RIGHT` and `DOWN` from row to row, and scans from each tile: `ALONG` its row, and also
    /// down its column or, with no diagonals, back along its row. The tiles themselves are not stored.
    #[inline(always)]
    fn sweep<
        const RIGHT: i32,
        const DOWN: i32,
        const ALONG: i32,
        const OTHER_RIGHT: i32,
        const OTHER_DOWN: i32,
    >(
        &mut self,
        mut cell: Cell,
        mut cost: u32,
        ways: u32,
    ) {
        if ways & way(RIGHT, DOWN) == 0 {
            return;
        }
        let mut one = Beam::<ALONG, 0>::new(&self.lines, cell);
        let mut other = Beam::<OTHER_RIGHT, OTHER_DOWN>::new(&self.lines, cell);
        for moves_left in (0..self.sweep_length(cell, RIGHT, DOWN)).rev() {
            if one.is_barred(RIGHT, DOWN) {
                return;
            }
            one.shift(RIGHT, DOWN);
            other.shift(RIGHT, DOWN);
            cell = cell.shifted(RIGHT, DOWN);
            cost = cost.wrapping_add(Jumper::<HAS_DIAGONALS>::SWEEP_COST);
            if moves_left == 0 {
                let ways = way(RIGHT, DOWN) | way(ALONG, 0) | way(OTHER_RIGHT, OTHER_DOWN);
                return self.offer(cell, cost, ways);
            }
            if !one.is_dead_end() {
                self.follow(one, cell, cost, u32::MAX);
            }
            if !other.is_dead_end() {
                self.follow(other, cell, cost, u32::MAX);
            }
        }
    }

    /// The most moves of a sweep. It stops in line with the target, so its own scans need not look for that.
    #[inline(always)]
    fn sweep_length(&self, cell: Cell, right: i32, down: i32) -> u32 {
        let (to_right, to_down) = self.target_from(cell);
        let to_line = to_down.wrapping_mul(down);
        let (to_line, room) = if HAS_DIAGONALS {
            (
                to_line.min(to_right.wrapping_mul(right)),
                self.lines.room(cell, right, 0),
            )
        } else {
            (to_line, u32::MAX)
        };
        let to_pause =
            SWEEP_ROWS + u32::from(cell.y()).wrapping_mul(down.wrapping_neg() as u32) % SWEEP_ROWS;
        let to_line = if to_line > 0 {
            to_line as u32
        } else {
            u32::MAX
        };
        room.min(self.lines.room(cell, 0, down))
            .min(to_line)
            .min(to_pause)
    }

    #[inline(always)]
    fn follow<const RIGHT: i32, const DOWN: i32>(
        &mut self,
        beam: Beam<'_, RIGHT, DOWN>,
        cell: Cell,
        cost: u32,
        goal: u32,
    ) {
        if let Some((moves, ways)) = beam.jump(self.lines.room(cell, RIGHT, DOWN), goal) {
            let far = |sign: i32| sign.wrapping_mul(moves as i32);
            let cost = cost.wrapping_add(moves.wrapping_mul(Jumper::<HAS_DIAGONALS>::SCAN_COST));
            self.offer(cell.shifted(far(RIGHT), far(DOWN)), cost, ways);
        }
    }

    /// A copy at each call is faster on a desktop, and too large for a board.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn offer(&mut self, cell: Cell, cost: u32, ways: u32) {
        self.jumper
            .offer(&mut self.table, cell, cost, self.parent, ways);
    }

    #[inline(always)]
    fn target_from(&self, cell: Cell) -> (i32, i32) {
        cell.offset_to(self.jumper.target)
    }
}
