//! The cells that a search has reached but not yet spread from.
//!
//! They wait in a queue, one ring of equal distance after another. A cell that does not fit is
//! not lost: the frontier notes the first and last such cell, and rescans that stretch of the
//! graph when their ring's turn comes.

use crate::graph::Bounds;
use crate::{Cell, Graph};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(super) struct Frontier {
    head: usize,
    tail: usize,
    queued: usize,
    /// How many of the queued cells belong to the current ring.
    in_ring: usize,
    /// Covers the cells of the current ring that did not fit.
    rescan: Stretch,
    /// Covers those of the next ring.
    spilled: Stretch,
}

pub(super) enum Next {
    Queued(Cell),
    /// A place that may or may not hold a cell of the current ring.
    Rescanned(Cell),
}

impl Frontier {
    pub(super) const EMPTY: Self = Self {
        head: 0,
        tail: 0,
        queued: 0,
        in_ring: 0,
        rescan: Stretch::EMPTY,
        spilled: Stretch::EMPTY,
    };

    /// Adds a cell to the next ring.
    #[inline(always)]
    pub(super) fn push(&mut self, queue: &mut [u32], cell: Cell) {
        if self.queued >= queue.len() {
            return self.spilled.cover(cell);
        }
        self.tail = advance(self.tail, queue);
        if let Some(slot) = queue.get_mut(self.tail) {
            *slot = cell.0;
        }
        self.queued += 1;
    }

    #[inline(always)]
    pub(super) fn is_ring_done(&self) -> bool {
        self.in_ring == 0 && self.rescan.is_empty()
    }

    /// Moves on to the next ring, unless it is empty.
    #[inline(always)]
    pub(super) fn start_ring(&mut self) -> bool {
        self.in_ring = self.queued;
        self.rescan = core::mem::replace(&mut self.spilled, Stretch::EMPTY);
        !self.is_ring_done()
    }

    /// Takes from the current ring, which must not be done.
    #[inline(always)]
    pub(super) fn pop(&mut self, graph: &impl Graph, queue: &[u32]) -> Next {
        if self.in_ring == 0 {
            let cell = self.rescan.first;
            self.rescan.first = graph.slot_after(cell).unwrap_or(Stretch::EMPTY.first);
            return Next::Rescanned(cell);
        }
        self.in_ring -= 1;
        self.queued = self.queued.wrapping_sub(1);
        self.head = advance(self.head, queue);
        Next::Queued(Cell(queue.get(self.head).copied().unwrap_or(0)))
    }
}

#[inline(always)]
fn advance(place: usize, queue: &[u32]) -> usize {
    let next = place.wrapping_add(1);
    if next < queue.len() { next } else { 0 }
}

/// The cells from `first` to `last` in reading order.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
struct Stretch {
    first: Cell,
    last: Cell,
}

impl Stretch {
    const EMPTY: Self = Self {
        first: Cell(u32::MAX),
        last: Cell(0),
    };

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.first > self.last
    }

    #[inline(always)]
    fn cover(&mut self, cell: Cell) {
        *self = Self {
            first: self.first.min(cell),
            last: self.last.max(cell),
        };
    }
}
