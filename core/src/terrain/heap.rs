//! A radix heap: a priority queue for keys that never fall below the last one taken.
//!
//! The current block of 32 keys has a list for each key. A later entry waits in the list for the
//! highest bit in which its block differs from that one. Adding an entry takes constant time, and it
//! moves to a lower list a few times at most. Among equal keys the newest comes first, which sends
//! A* straight down an open route.

use crate::Cell;

/// An entry's key, its cell, the cell that it was reached from, and the next node of its list.
pub(super) type Node = [u32; NODE_WORDS];
pub(super) const NODE_WORDS: usize = 4;

/// Ends a list: no node has this number.
pub(super) const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) key: u32,
    pub(super) cell: Cell,
    pub(super) from: Cell,
}

#[derive(Clone, Debug)]
pub(super) struct Heap {
    /// The current block: its keys divided by 32.
    block: u32,
    /// The first node for each key of that block, and a bit for each that has one.
    near: [u32; 32],
    near_in_use: u32,
    /// The first node and the least block of each later list, and a bit for each that has one.
    far: [(u32, u32); 27],
    far_in_use: u32,
    /// The list of nodes that were given back, and the first node that has never been used.
    free: u32,
    fresh: u32,
    /// The number of entries. It bounds every walk, since overwritten nodes may link in a circle.
    len: u32,
}

impl Heap {
    pub(super) const fn new() -> Self {
        Self {
            block: 0,
            near: [END; _],
            near_in_use: 0,
            far: [(END, u32::MAX); _],
            far_in_use: 0,
            free: END,
            fresh: 0,
            len: 0,
        }
    }

    /// Whether `nodes` can be those that it has used so far.
    pub(super) fn fits(&self, nodes: &[Node]) -> bool {
        self.fresh as usize <= nodes.len()
    }

    #[inline(always)]
    pub(super) fn is_full(&self, nodes: &[Node]) -> bool {
        self.free == END && self.fresh as usize >= nodes.len()
    }

    /// Adds an entry, and gives its node; `None` if there is no room.
    #[inline(always)]
    pub(super) fn push(&mut self, nodes: &mut [Node], entry: Entry) -> Option<u32> {
        let (number, node) = self.allocate(nodes)?;
        *node = [
            entry.key,
            entry.cell.0,
            entry.from.0,
            self.link(number, entry.key),
        ];
        self.len = self.len.wrapping_add(1);
        Some(number)
    }

    /// Takes an entry with the least key. `is_stale` may drop entries early.
    #[inline(always)]
    pub(super) fn pop(
        &mut self,
        nodes: &mut [Node],
        is_stale: impl Fn(Cell) -> bool,
    ) -> Option<Entry> {
        loop {
            self.len = self.len.checked_sub(1)?;
            if self.near_in_use == 0 {
                self.spread_lowest_list(nodes)?;
            }
            let place = self.near_in_use.trailing_zeros() % 32;
            let number = self.near[place as usize];
            let [key, cell, from, next] = nodes.get_mut(number as usize)?;
            self.near_in_use ^= u32::from(*next == END) << place;
            (self.near[place as usize], *next, self.free) = (*next, self.free, number);
            if !is_stale(Cell(*cell)) {
                return Some(Entry {
                    key: *key,
                    cell: Cell(*cell),
                    from: Cell(*from),
                });
            }
        }
    }

    /// Frees the nodes of stale entries, and says whether they were worth the search: if not, a
    /// queue that is nearly full would be searched again and again.
    #[cold]
    pub(super) fn purge(&mut self, nodes: &mut [Node], is_stale: impl Fn(Cell) -> bool) -> bool {
        let (near, far) = (
            core::mem::replace(&mut self.near, [END; _]),
            core::mem::replace(&mut self.far, [(END, u32::MAX); _]),
        );
        (self.near_in_use, self.far_in_use) = (0, 0);
        let (mut left, mut freed) = (0..self.len, 0_u32);
        for mut number in near
            .into_iter()
            .chain(far.into_iter().map(|(first, _)| first))
        {
            while let Some([key, cell, _, next]) = nodes.get_mut(number as usize)
                && left.next().is_some()
            {
                let follower = if is_stale(Cell(*cell)) {
                    freed = freed.wrapping_add(1);
                    core::mem::replace(&mut self.free, number)
                } else {
                    self.link(number, *key)
                };
                number = core::mem::replace(next, follower);
            }
        }
        self.len = self.len.wrapping_sub(freed);
        freed as usize > nodes.len() / 32
    }

    /// Takes a node for the caller to fill.
    #[inline(always)]
    pub(super) fn allocate<'a>(&mut self, nodes: &'a mut [Node]) -> Option<(u32, &'a mut Node)> {
        let is_reused = self.free != END;
        let number = if is_reused { self.free } else { self.fresh };
        let node = nodes.get_mut(number as usize)?;
        if is_reused {
            self.free = node[3];
        } else {
            self.fresh = self.fresh.wrapping_add(1);
        }
        Some((number, node))
    }

    /// Puts a node first in the list for `key`, and gives the node that must follow it.
    #[inline(always)]
    fn link(&mut self, number: u32, key: u32) -> u32 {
        let bit = ((key / 32) ^ self.block).checked_ilog2();
        let Some((bit, (first, least))) =
            bit.and_then(|bit| Some((bit, self.far.get_mut(bit as usize)?)))
        else {
            self.near_in_use |= 1 << (key % 32);
            return core::mem::replace(&mut self.near[key as usize % 32], number);
        };
        self.far_in_use |= 1 << (bit % 32);
        *least = (key / 32).min(*least);
        core::mem::replace(first, number)
    }

    #[inline]
    fn spread_lowest_list(&mut self, nodes: &mut [Node]) -> Option<()> {
        let list = self
            .far
            .get_mut(self.far_in_use.trailing_zeros() as usize)?;
        let (mut number, least) = core::mem::replace(list, (END, u32::MAX));
        self.far_in_use &= self.far_in_use.wrapping_sub(1);
        self.block = least;
        // `pop` has counted its own entry out already.
        for _ in 0..self.len.wrapping_add(1) {
            let Some([key, _, _, next]) = nodes.get_mut(number as usize) else {
                break;
            };
            number = core::mem::replace(next, self.link(number, *key));
        }
        Some(())
    }
}
