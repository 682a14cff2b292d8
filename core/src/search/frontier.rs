//! The cells that a search has reached but not yet spread from.
//!
//! They wait in a queue, one ring of equal distance after another. A cell that does not fit is
//! not lost: the frontier notes the first and last such cell, and rescans that stretch of the
//! graph when their ring's turn comes.

use crate::graph::Bounds;
use crate::{Cell, Graph};

#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    /// The places in the queue that were last read and last written.
    head: usize,
    tail: usize,
    /// The place of the current ring's last cell.
    ring_end: usize,
    /// Covers the cells of the current ring that did not fit.
    rescan: Stretch,
    /// Covers those of the next ring.
    spilled: Stretch,
}

impl Frontier {
    pub(crate) const EMPTY: Self = Self {
        head: 0,
        tail: 0,
        ring_end: 0,
        rescan: Stretch::EMPTY,
        spilled: Stretch::EMPTY,
    };

    /// Adds a cell to the next ring.
    #[inline]
    pub(crate) fn push(&mut self, queue: &mut [u32], cell: Cell) {
        let tail = self.tail.wrapping_add(1);
        match queue.get_mut(tail) {
            Some(_) if tail == self.head => self.spilled.cover(cell),
            Some(slot) => (*slot, self.tail) = (cell.0, tail),
            None => self.push_at_front(queue, cell),
        }
    }

    #[cold]
    #[inline(never)]
    fn push_at_front(&mut self, queue: &mut [u32], cell: Cell) {
        match queue.first_mut() {
            Some(slot) if self.head != 0 => (*slot, self.tail) = (cell.0, 0),
            _ => self.spilled.cover(cell),
        }
    }

    /// The next `N` places, if they are free and in a row. [`extend`](Self::extend) takes them.
    #[inline(always)]
    pub(crate) fn room<'a, const N: usize>(
        &self,
        queue: &'a mut [u32],
    ) -> Option<&'a mut [u32; N]> {
        let is_clear = self.head.wrapping_sub(self.tail).wrapping_sub(1) >= N;
        queue
            .get_mut(self.tail.wrapping_add(1)..)?
            .first_chunk_mut()
            .filter(|_| is_clear)
    }

    /// Adds the cells in the first `count` of those places to the next ring.
    #[inline(always)]
    pub(crate) fn extend(&mut self, count: usize) {
        self.tail = self.tail.wrapping_add(count);
    }

    /// Takes a queued cell of the current ring.
    #[inline]
    pub(crate) fn pop(&mut self, queue: &[u32]) -> Option<Cell> {
        if self.head == self.ring_end {
            return None;
        }
        self.head = self.head.wrapping_add(1);
        if let Some(&cell) = queue.get(self.head) {
            return Some(Cell(cell));
        }
        self.head = 0;
        Some(Cell(queue.first().copied().unwrap_or(0)))
    }

    /// Whether `queue` can be the one that the cells were put in.
    #[inline]
    pub(crate) fn fits(&self, queue: &[u32]) -> bool {
        self.tail.max(self.ring_end) < queue.len().max(1)
    }

    /// Whether the current ring may have cells that were never queued.
    #[inline]
    pub(crate) fn has_spill(&self) -> bool {
        !self.rescan.is_empty()
    }

    /// Takes a place that may hold one of them.
    pub(crate) fn rescan(&mut self, graph: &impl Graph) -> Cell {
        let Stretch { first, last } = self.rescan;
        let next = graph.slot_after(first).filter(|&next| next <= last);
        self.rescan = next.map_or(Stretch::EMPTY, |first| Stretch { first, last });
        first
    }

    /// Moves on to the next ring, unless it is empty.
    #[inline]
    pub(crate) fn start_ring(&mut self) -> bool {
        self.ring_end = self.tail;
        if self.spilled.is_empty() {
            return self.head != self.tail;
        }
        self.rescan = core::mem::replace(&mut self.spilled, Stretch::EMPTY);
        true
    }
}

/// The cells from `first` to `last` in reading order.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    first: Cell,
    last: Cell,
}

impl Stretch {
    const EMPTY: Self = Self {
        first: Cell(u32::MAX),
        last: Cell(0),
    };

    #[inline]
    fn is_empty(&self) -> bool {
        self.first == Self::EMPTY.first
    }

    #[cold]
    #[inline(never)]
    fn cover(&mut self, cell: Cell) {
        *self = Self {
            first: self.first.min(cell),
            last: self.last.max(cell),
        };
    }
}
