//! The numbered sides of a cell, and sets of them.

use core::hint::select_unpredictable;
use core::marker::PhantomData;

use rand_core::Rng;

use crate::Direction;
use crate::bits::low_bits;

/// One of a cell's sides, numbered from 0 by its flat grid. Stairs and tunnels come after those.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side(pub(crate) u32);

impl Side {
    /// No cell of a flat grid has more sides than this.
    pub(crate) const COUNT: u32 = 6;

    pub(crate) const UP: Self = Self(6);
    pub(crate) const DOWN: Self = Self(7);
    /// Added to a side of a square, it gives the tunnel under the neighbour there.
    pub(crate) const TUNNEL: u32 = 8;

    pub(crate) const SOUTH: Self = Self::facing(Direction::South);
    pub(crate) const WEST: Self = Self::facing(Direction::West);
    pub(crate) const NORTH: Self = Self::facing(Direction::North);
    pub(crate) const EAST: Self = Self::facing(Direction::East);

    #[inline]
    pub(crate) const fn facing(direction: Direction) -> Self {
        Self(direction as u32)
    }

    #[inline]
    pub(crate) const fn tunnel(self) -> Self {
        Self(self.0 | Self::TUNNEL)
    }

    #[inline]
    pub(crate) const fn is_tunnel(self) -> bool {
        self.0 & Self::TUNNEL != 0
    }

    /// The side that a tunnel passes under.
    #[inline]
    pub(crate) const fn above(self) -> Self {
        Self(self.0 & !Self::TUNNEL)
    }
}

/// Which sides a set may hold. It is a type, so that a flat grid pays nothing for the others.
pub(crate) trait Width: Copy {
    const IS_WIDE: bool;
}

/// Those of a flat grid.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Narrow {}

/// Stairs and tunnels too.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wide {}

impl Width for Narrow {
    const IS_WIDE: bool = false;
}

impl Width for Wide {
    const IS_WIDE: bool = true;
}

/// A set of sides, which iterates in order.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sides<W = Narrow>(pub(crate) u32, PhantomData<W>);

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

impl<W: Width> Sides<W> {
    pub(crate) const NONE: Self = Self::of(0);

    #[inline(always)]
    pub(crate) const fn of(bits: u32) -> Self {
        Self(bits, PhantomData)
    }

    /// The members that are neither stairs nor tunnels.
    #[inline(always)]
    pub(crate) const fn flat(self) -> Self {
        if W::IS_WIDE {
            Self::of(low_bits(self.0, Side::COUNT))
        } else {
            self
        }
    }

    /// The set, with `side` added if `condition` holds.
    #[inline]
    pub(crate) const fn with(self, side: Side, condition: bool) -> Self {
        Self::of(self.0 | (condition as u32).wrapping_shl(side.0))
    }

    #[inline]
    pub(crate) const fn without(self, side: Side) -> Self {
        Self::of(self.0 & !1_u32.wrapping_shl(side.0))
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
        let (members, others) = (members(self.0), self.wide_members());
        // 28 bits of randomness keep the product within a Cortex-M0's multiplier.
        let product = (*draw >> 4).wrapping_mul((members >> 28) + (others >> 28));
        *draw = product << 4;
        let nth = |members: u32, nth: u32| members.wrapping_shr(nth << 2) & 7;
        let first = nth(members, product >> 28);
        if !W::IS_WIDE {
            return Side(first);
        }
        let (later, is_first) = (product >> 28).overflowing_sub(members >> 28);
        let second = nth(others, later) + Side::COUNT;
        Side(select_unpredictable(is_first, first, second))
    }

    /// The member after `side`, going round; `side` itself if there is no other.
    #[inline]
    pub(crate) fn after(self, side: Side) -> Side {
        let later = Self::of(self.0 & (!1_u32).wrapping_shl(side.0));
        if later.is_empty() { self } else { later }.first()
    }

    #[inline(always)]
    fn first(self) -> Side {
        if W::IS_WIDE && self.flat().is_empty() {
            return Side((self.wide_members() & 7) + Side::COUNT);
        }
        Side(members(self.0) & 7)
    }

    #[inline(always)]
    fn wide_members(self) -> u32 {
        if W::IS_WIDE {
            members(self.0 >> Side::COUNT)
        } else {
            0
        }
    }
}

#[inline]
const fn members(set: u32) -> u32 {
    MEMBERS[set as usize % MEMBERS.len()]
}

impl<W: Width> Iterator for Sides<W> {
    type Item = Side;

    #[inline]
    fn next(&mut self) -> Option<Side> {
        let rest = self.0 & self.0.checked_sub(1)?;
        let first = self.first();
        self.0 = rest;
        Some(first)
    }
}
