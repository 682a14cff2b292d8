//! The numbered sides of a cell, and sets of them.

use rand_core::Rng;

use crate::Direction;

/// One of a cell's sides, numbered from 0 by its grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side(pub(crate) u32);

impl Side {
    /// No cell has more sides than this.
    pub(crate) const COUNT: u32 = 6;

    pub(crate) const SOUTH: Self = Self::facing(Direction::South);
    pub(crate) const WEST: Self = Self::facing(Direction::West);
    pub(crate) const NORTH: Self = Self::facing(Direction::North);
    pub(crate) const EAST: Self = Self::facing(Direction::East);

    #[inline]
    pub(crate) const fn facing(direction: Direction) -> Self {
        Self(direction as u32)
    }
}

/// A set of sides, which iterates in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(pub(crate) u32);

/// For each set, its members a nibble each from the bottom, and their number in the top nibble.
/// A Cortex-M0 has no instruction to count bits or to find one.
const MEMBERS: [u32; 1 << Side::COUNT] = {
    let mut table = [0; 1 << Side::COUNT];
    let mut set = 1_usize;
    while set < table.len() {
        let others = table[set & (set - 1)];
        table[set] = set.count_ones() << 28 | (others << 4 & 0x00FF_FFFF) | set.trailing_zeros();
        set += 1;
    }
    table
};

impl Sides {
    pub(crate) const NONE: Self = Self(0);

    /// The set, with `side` added if `condition` holds.
    #[inline]
    pub(crate) const fn with(self, side: Side, condition: bool) -> Self {
        Self(self.0 | (condition as u32).wrapping_shl(side.0))
    }

    #[inline]
    pub(crate) const fn without(self, side: Side) -> Self {
        Self(self.0 & !1_u32.wrapping_shl(side.0))
    }

    #[inline]
    pub(crate) const fn has(self, side: Side) -> bool {
        self.0.wrapping_shr(side.0) & 1 != 0
    }

    #[inline]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The members that pass `test`.
    #[inline]
    pub(crate) fn retain(self, test: impl Fn(Side) -> bool) -> Self {
        self.fold(Self::NONE, |kept, side| kept.with(side, test(side)))
    }

    /// The members that pass `test`, or all of them if none does.
    pub(crate) fn prefer(self, test: impl Fn(Side) -> bool) -> Self {
        Some(self.retain(test))
            .filter(|kept| !kept.is_empty())
            .unwrap_or(self)
    }

    /// A random member of a set that is not empty.
    #[inline]
    pub(crate) fn pick(self, rng: &mut (impl Rng + ?Sized)) -> Side {
        self.pick_with(&mut rng.next_u32())
    }

    /// The member that `draw` picks. What is left of `draw` is good for a few more picks.
    #[inline]
    pub(crate) fn pick_with(self, draw: &mut u32) -> Side {
        let members = self.members();
        // 28 bits of randomness keep the product within a Cortex-M0's multiplier.
        let product = (*draw >> 4) * (members >> 28);
        *draw = product << 4;
        Side(members.wrapping_shr(4 * (product >> 28)) & 7)
    }

    /// The member after `side`, going round; `side` itself if there is no other.
    #[inline]
    pub(crate) fn after(self, side: Side) -> Side {
        let later = Self(self.0 & (!1_u32).wrapping_shl(side.0));
        Side(if later.is_empty() { self } else { later }.members() & 7)
    }

    #[inline]
    const fn members(self) -> u32 {
        MEMBERS[self.0 as usize % MEMBERS.len()]
    }
}

impl Iterator for Sides {
    type Item = Side;

    #[inline]
    fn next(&mut self) -> Option<Side> {
        let rest = self.0 & self.0.checked_sub(1)?;
        let first = Side(self.members() & 7);
        self.0 = rest;
        Some(first)
    }
}
