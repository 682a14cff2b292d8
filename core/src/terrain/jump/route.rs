//! Filling in the tiles between one jump point and the next.

use core::fmt;
use core::iter::{FusedIterator, successors};

use super::table::{Entry, Point};
use crate::Cell;

/// The tiles of a path that a [`JumpMap`](super::JumpMap) found, both ends included.
#[derive(Clone)]
pub struct JumpRoute<'a> {
    /// The table, up to the jump point that lies ahead.
    points: &'a [Point],
    has_diagonals: bool,
    cost: u32,
    next: Option<Cell>,
    /// The next move as a change of `Cell`'s number, and how many in a row are like it.
    stride: u32,
    repeats: u32,
}

impl<'a> JumpRoute<'a> {
    #[inline]
    pub(super) fn new(
        points: &'a [Point],
        first: u32,
        cost: u32,
        has_diagonals: bool,
    ) -> Option<Self> {
        Some(Self {
            next: Some(Entry::of(points.get(first as usize)?).cell),
            points: points.get(..=first as usize)?,
            has_diagonals,
            cost,
            stride: 0,
            repeats: 0,
        })
    }

    /// The cost of the whole path. With no diagonals, a move costs 1.
    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The moves that are left: one fewer than the tiles. It takes a pass over the path's jump points.
    pub fn moves(&self) -> u32 {
        let ahead = successors(Some(self.points), |points| to_parent(points));
        let (mut from, mut moves) = (self.next, 0_u32);
        for to in ahead.filter_map(|points| Some(Entry::of(points.last()?).cell)) {
            let (right, down) = from.map_or((0, 0), |from| from.offset_to(to));
            let (across, down) = (right.unsigned_abs(), down.unsigned_abs());
            moves = moves.wrapping_add(if self.has_diagonals {
                across.max(down)
            } else {
                across + down
            });
            from = from.and(Some(to));
        }
        moves
    }

    /// Sets off on the next straight run, unless `cell` is the end. A search sweeps and then
    /// scans, so the way back begins with the scan.
    #[inline]
    fn turn(&mut self, cell: Cell) -> Option<()> {
        if Entry::of(self.points.last()?).cell == cell {
            self.points = to_parent(self.points)?;
        }
        let (right, down) = cell.offset_to(Entry::of(self.points.last()?).cell);
        let (across, upright) = (right.unsigned_abs(), down.unsigned_abs());
        let (moves, goes_across, goes_down) = match self.has_diagonals {
            true if across == upright => (across, true, true),
            true => (across.abs_diff(upright), across > upright, across < upright),
            false if across > 0 => (across, true, false),
            false => (upright, false, true),
        };
        let sign = |length: i32, goes: bool| if goes { length.signum() } else { 0 };
        self.stride = Cell::default()
            .shifted(sign(right, goes_across), sign(down, goes_down))
            .0;
        self.repeats = moves;
        (moves > 0).then_some(())
    }
}

/// `points`, cut off after the parent of the last.
#[inline]
fn to_parent(points: &[Point]) -> Option<&[Point]> {
    let (last, earlier) = points.split_last()?;
    earlier.get(..=Entry::of(last).parent as usize)
}

impl Iterator for JumpRoute<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        let cell = self.next?;
        if self.repeats == 0 && self.turn(cell).is_none() {
            self.next = None;
        } else {
            self.repeats = self.repeats.wrapping_sub(1);
            self.next = Some(Cell(cell.0.wrapping_add(self.stride)));
        }
        Some(cell)
    }
}

impl FusedIterator for JumpRoute<'_> {}

impl fmt::Debug for JumpRoute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
