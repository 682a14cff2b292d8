//! Flood fill on a map of one bit a tile, 32 tiles at a time.
//!
//! A word holds 32 places in reading order, so it may hold the ends of several rows. The scratch
//! is two planes of such words. The first marks the tiles that are blocked or flooded. The second
//! links the words that wait to spread, so the queue can never be short.

use crate::bits::{Words, low_bits, words_for};
use crate::graph::{Bounds, Internal};
use crate::{Cell, Graph};

/// In the plane of links: the word is not queued, or is the last in the queue.
const IDLE: u32 = u32::MAX;
const LAST: u32 = u32::MAX - 1;

pub(super) struct WordFlood<'a> {
    blocked: &'a [u8],
    closed: &'a mut [u32],
    links: &'a mut [u32],
    columns: u32,
    slots: u32,
    /// The bits at multiples of `columns`.
    row_starts: u64,
    head: u32,
    tail: u32,
}

impl<'a> WordFlood<'a> {
    /// Starts with every tile dry, if `graph` is such a map and both planes fit.
    #[inline]
    pub(super) fn new(graph: &'a impl Graph, scratch: &'a mut [u32]) -> Option<Self> {
        let (blocked, words) = (graph.blocked_bits(Internal)?, words_for(1, graph.slots()));
        let (closed, links) = scratch.split_at_mut_checked(words)?;
        let (links, columns) = (links.get_mut(..words)?, u32::from(graph.columns()));
        let (mut row_starts, mut period) = (1_u64, columns.max(1));
        while period <= 32 {
            (row_starts, period) = (row_starts | row_starts << period, period << 1);
        }
        links.fill(IDLE);
        let flood = Self {
            blocked,
            closed,
            links,
            columns,
            slots: graph.slots(),
            row_starts,
            head: LAST,
            tail: LAST,
        };
        for word in 0..words as u32 {
            flood
                .closed
                .set_word(word, walls(blocked, flood.slots, word));
        }
        Some(flood)
    }

    /// Floods the region of `cell`, and leaves the first plane with a bit set for each of its
    /// tiles. Gives the length of that plane.
    pub(super) fn region(mut self, cell: Cell) -> usize {
        let index = cell.slot(self.columns as u16);
        self.flood(index / 32, 1 << (index % 32));
        for (word, closed) in (0..u32::MAX).zip(self.closed.iter_mut()) {
            *closed ^= walls(self.blocked, self.slots, word);
        }
        self.closed.len()
    }

    pub(super) fn count_regions(mut self) -> u32 {
        let mut regions = 0_u32;
        for word in 0..self.closed.len() as u32 {
            while let Some(dry) = self
                .closed
                .get(word as usize)
                .map(|closed| !closed)
                .filter(|&dry| dry != 0)
            {
                self.flood(word, dry & dry.wrapping_neg());
                regions = regions.wrapping_add(1);
            }
        }
        regions
    }

    #[inline(never)]
    fn flood(&mut self, word: u32, bits: u32) {
        self.wet(word, bits);
        while let Some(link) = self.links.get_mut(self.head as usize) {
            let word = self.head;
            self.head = core::mem::replace(link, IDLE);
            self.spread(word);
        }
    }

    /// Spreads all that is flooded in a word along its rows, and then to the words around.
    #[inline(always)]
    fn spread(&mut self, word: u32) {
        let open = !walls(self.blocked, self.slots, word);
        let past_start = (word << 5).checked_rem(self.columns).unwrap_or(0);
        let to_start = if past_start == 0 {
            0
        } else {
            self.columns.wrapping_sub(past_start)
        };
        let starts = self.row_starts.checked_shl(to_start).unwrap_or(0);
        let wet = along_rows(
            self.closed.word(word) & open,
            open & !(starts as u32),
            open & !((starts >> 1) as u32),
        );
        self.closed.set_word(word, wet | !open);

        self.wet(word.wrapping_add(1), wet >> 31 & !((starts >> 32) as u32));
        self.wet(word.wrapping_sub(1), (wet & !(starts as u32)) << 31);
        let (words, bits) = (self.columns / 32, self.columns % 32);
        let (below, above) = (u64::from(wet) << bits, u64::from(wet) << 32 >> bits);
        self.wet(word.wrapping_add(words), below as u32);
        self.wet(word.wrapping_sub(words), (above >> 32) as u32);
        if bits != 0 {
            self.wet(
                word.wrapping_add(words).wrapping_add(1),
                (below >> 32) as u32,
            );
            self.wet(word.wrapping_sub(words).wrapping_sub(1), above as u32);
        }
    }

    /// Floods those of `bits` that are dry, and queues their word.
    #[inline(always)]
    fn wet(&mut self, word: u32, bits: u32) {
        let Some(closed) = self
            .closed
            .get_mut(word as usize)
            .filter(|closed| bits & !**closed != 0)
        else {
            return;
        };
        *closed |= bits;
        if let Some(link @ &mut IDLE) = self.links.get_mut(word as usize) {
            *link = LAST;
            if self.head == LAST {
                self.head = word;
            } else {
                self.links.set_word(self.tail, word);
            }
            self.tail = word;
        }
    }
}

/// Spreads `wet` through the tiles that can be entered from the bit below, and from the bit above.
#[inline(always)]
fn along_rows(mut wet: u32, from_below: u32, mut from_above: u32) -> u32 {
    // A carry runs up through a row of ones. Nothing runs down, so that way doubles its stride.
    let entered = wet << 1 & from_below;
    wet |= entered | (from_below.wrapping_add(entered) ^ from_below) & from_below;
    for stride in [1, 2, 4, 8, 16] {
        wet |= from_above & wet >> stride;
        from_above &= from_above >> stride;
    }
    wet
}

/// The blocked tiles of a word, with every place past the last tile.
#[inline(always)]
fn walls(blocked: &[u8], slots: u32, word: u32) -> u32 {
    let (bytes, tiles) = (
        blocked.get((word as usize) << 2..).unwrap_or_default(),
        slots.wrapping_sub(word << 5),
    );
    match bytes.first_chunk() {
        Some(&whole) if tiles >= 32 => u32::from_le_bytes(whole),
        _ => {
            bytes
                .iter()
                .take(4)
                .rfold(0, |bits, &byte| bits << 8 | u32::from(byte))
                | !low_bits(u32::MAX, tiles)
        }
    }
}
