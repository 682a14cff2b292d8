//! A square's open neighbours as a set of bits, so that a search need not branch on each.

use crate::Cell;
use crate::graph::Visitor;

/// Whether a wrong guess at a branch costs this processor more than a few dozen instructions.
pub(crate) const BRANCHES_ARE_DEAR: bool = cfg!(target_pointer_width = "64");

/// The steps of [`Direction::ALL`](crate::Direction::ALL), then the diagonal after each.
pub(crate) const STEPS: [(i32, i32); 8] = [
    (0, 1),
    (-1, 0),
    (0, -1),
    (1, 0),
    (-1, 1),
    (-1, -1),
    (1, -1),
    (1, 1),
];

/// The ways out of `cell`: bit `n` of `open` is step `n`, of the first `N`.
#[derive(Clone, Copy, Debug)]
pub struct Ways<const N: usize> {
    pub(crate) columns: u16,
    pub(crate) cell: Cell,
    pub(crate) open: u32,
}

impl<const N: usize> Ways<N> {
    /// The neighbour one way and its index, which mean nothing past the edge of the map.
    #[inline(always)]
    pub(crate) fn neighbour(self, way: usize) -> (Cell, u32) {
        let (right, down) = STEPS[way % 8];
        let offset = down.wrapping_mul(self.columns.into()).wrapping_add(right);
        (
            self.cell.shifted(right, down),
            self.cell.slot(self.columns).wrapping_add_signed(offset),
        )
    }

    /// Where branches are dear it asks about all first, which leaves one to guess and not `N`.
    #[inline(always)]
    pub(crate) fn offer_each(self, visitor: &mut (impl Visitor + ?Sized)) {
        let mut left = self.open;
        if BRANCHES_ARE_DEAR {
            left &= (0..N).rfold(0, |ways, way| {
                ways << 1 | u32::from(visitor.wants(self.neighbour(way).1))
            });
            while left != 0 {
                let (cell, index) = self.neighbour(left.trailing_zeros() as usize);
                visitor.visit(cell, index);
                left &= left.wrapping_sub(1);
            }
            return;
        }
        for way in 0..N {
            if left >> (way % 8) & 1 != 0 {
                let (cell, index) = self.neighbour(way);
                if visitor.wants(index) {
                    visitor.visit(cell, index);
                }
            }
        }
    }
}
