//! How a map offers a cell's neighbours to a search: one by one, or a square's as a set of bits,
//! so that the search need not branch on each.

use crate::Cell;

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

/// Takes some of a cell's neighbours. A map may ask first, and so skip reading a wall.
///
/// Other crates cannot name this, so they can neither call nor override what takes it.
pub trait Visitor {
    /// May be asked of any index at all, and of every neighbour before the first is visited.
    fn wants(&self, index: u32) -> bool;
    fn visit(&mut self, cell: Cell, index: u32);

    /// Whether its `offer_ways` needs no branch at all, which pays even among open tiles.
    #[inline(always)]
    fn is_branchless(&self) -> bool {
        false
    }

    /// Is offered a square's open neighbours all at once.
    #[inline(always)]
    fn offer_ways<const N: usize>(&mut self, ways: Ways<N>) {
        ways.offer_each(self);
    }
}

/// Takes every neighbour.
pub(crate) struct Each<F>(pub(crate) F);

impl<F: FnMut(Cell)> Visitor for Each<F> {
    #[inline]
    fn wants(&self, _: u32) -> bool {
        true
    }

    #[inline]
    fn visit(&mut self, cell: Cell, _: u32) {
        self.0(cell);
    }
}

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
