//! The jump points that a search has found: a hash table by tile, and a queue by total cost.
//!
//! Points are only ever added, and each link by tile or to a parent leads to an earlier one. So the
//! caller's words need no clearing, and no walk can go in a circle.

use crate::Cell;
use crate::bits::Words;

/// A point's tile; its cost so far plus the estimate; its parent and the ways on from it; the
/// next point in its bucket; and the next in its list of the queue.
pub(super) type Point = [u32; 5];
/// A point, and a bucket for it.
pub(super) const WORDS_PER_POINT: usize = 6;

/// 2^32 over the golden ratio, which spreads near tiles far apart.
pub(super) const MIXER: u32 = 0x9E37_79B1;
const WAY_BITS: u32 = 8;
pub(super) const MOST_POINTS: usize = 1 << (u32::BITS - WAY_BITS);
pub(super) const NONE: u32 = u32::MAX;

/// One entry of the table, unpacked.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) cell: Cell,
    pub(super) total: u32,
    pub(super) parent: u32,
    /// None, once a cheaper entry has taken its place.
    pub(super) ways: u32,
}

impl Entry {
    #[inline(always)]
    pub(super) fn of(&[cell, total, link, ..]: &Point) -> Self {
        Self {
            cell: Cell(cell),
            total,
            parent: link >> WAY_BITS,
            ways: link & 0xFF,
        }
    }
}

/// The points that fit in a table's words. They come first, and the buckets after them.
#[inline]
pub(super) fn capacity(words: &[u32]) -> usize {
    (words.len() / WORDS_PER_POINT).min(MOST_POINTS)
}

pub(super) struct Table<'a> {
    pub(super) points: &'a mut [Point],
    buckets: &'a mut [u32],
    /// Leaves the bits of a hash that number a bucket.
    shift: u32,
}

impl<'a> Table<'a> {
    #[inline]
    pub(super) fn new(words: &'a mut [u32]) -> Self {
        let capacity = capacity(words);
        let (points, buckets) = words.cut(capacity * (WORDS_PER_POINT - 1));
        Self {
            points: points.as_chunks_mut().0,
            buckets,
            shift: 31 - (capacity as u32 | 1).ilog2(),
        }
    }

    /// Stores `entry` as point `len`, unless its tile has one that is as cheap; `None` if it is full.
    ///
    /// Buckets are scrambled by the search's `salt`, so that what other searches left is quick to tell.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        len: u32,
        salt: u32,
        entry: Entry,
    ) -> Option<Option<&mut Point>> {
        let shift = self.shift;
        let hash = |cell: u32| (cell.wrapping_mul(MIXER) >> 1).wrapping_shr(shift);
        let bucket = self.buckets.get_mut(hash(entry.cell.0) as usize)?;
        let (mut earlier, rest) = self.points.split_at_mut_checked(len as usize)?;
        // A bucket that this search has not written cannot lead to one of its own points.
        let is_written = |point: &Point| hash(point[0]) == hash(entry.cell.0);
        let first = match earlier.get((*bucket ^ salt) as usize) {
            Some(point) if is_written(point) => *bucket ^ salt,
            _ => NONE,
        };
        let mut number = first;
        while let Some((before, [[cell, total, link, next, _], ..])) =
            earlier.split_at_mut_checked(number as usize)
        {
            if *cell == entry.cell.0 {
                if *total <= entry.total {
                    return Some(None);
                }
                *link &= !0xFF;
                break;
            }
            (earlier, number) = (before, *next);
        }
        let point = rest.first_mut()?;
        let link = entry.parent << WAY_BITS | entry.ways;
        (*point, *bucket) = ([entry.cell.0, entry.total, link, first, NONE], len ^ salt);
        Some(Some(point))
    }
}

const NEAR: u32 = usize::BITS;

/// Points by their total, to within `2^GRAIN`, and among equals the newest first.
///
/// The next few keys have a list each, and all later ones share another. That is sorted again
/// whenever the least of them is due, so a point waits there in proportion to the length of its jump.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// The key of the last point taken. No later one has less.
    least: u32,
    near: [u32; NEAR as usize],
    /// Bit `n` is set if the key `least + n` has a point.
    near_in_use: usize,
    far: u32,
    least_far: u32,
}

impl Queue {
    pub(super) const fn new() -> Self {
        Self {
            least: 0,
            near: [NONE; _],
            near_in_use: 0,
            far: NONE,
            least_far: u32::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, number: u32, point: &mut Point, grain: u32) {
        let key = point[1].wrapping_shr(grain);
        let list = match key.wrapping_sub(self.least) {
            later @ 0..NEAR => {
                self.near_in_use |= 1 << later;
                &mut self.near[(key % NEAR) as usize]
            }
            _ => {
                self.least_far = self.least_far.min(key);
                &mut self.far
            }
        };
        point[4] = core::mem::replace(list, number);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, points: &mut [Point], grain: u32) -> Option<(u32, Entry)> {
        if self.near_in_use & 1 == 0 {
            self.advance(points, grain);
        }
        let list = &mut self.near[(self.least % NEAR) as usize];
        let point = points.get(*list as usize)?;
        self.near_in_use ^= usize::from(point[4] == NONE);
        Some((core::mem::replace(list, point[4]), Entry::of(point)))
    }

    /// Moves on to the least key that has a point.
    #[inline(always)]
    fn advance(&mut self, points: &mut [Point], grain: u32) {
        let gap = match self.near_in_use {
            0 => u32::MAX,
            in_use => in_use.trailing_zeros(),
        };
        let gap = gap.min(self.least_far.wrapping_sub(self.least));
        self.least = self.least.wrapping_add(gap);
        self.near_in_use = self.near_in_use.wrapping_shr(gap);
        if self.least == self.least_far {
            self.sort_far(points, grain);
        }
    }

    #[inline(never)]
    fn sort_far(&mut self, points: &mut [Point], grain: u32) {
        let mut number = core::mem::replace(&mut self.far, NONE);
        self.least_far = u32::MAX;
        // Overwritten points may link in a circle.
        for _ in 0..points.len() {
            let Some(point) = points.get_mut(number as usize) else {
                break;
            };
            let next = point[4];
            self.push(number, point, grain);
            number = next;
        }
    }
}
