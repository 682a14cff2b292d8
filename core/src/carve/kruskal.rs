//! Kruskal's algorithm: take the walls in random order, and open each that joins two trees.
//!
//! The order comes from scrambling a counter with random keys, so no list of walls is stored.

use rand_core::Rng;

use super::{Carve, Change};
use crate::bits::{Words, low_bits};
use crate::graph::Bounds;
use crate::grid::Shape;
use crate::{Cell, Grid};

/// A union-find link for each cell.
pub(super) const fn scratch_words(shape: Shape) -> usize {
    shape.slots() as usize
}

/// Marks a word as a link to another cell. Without it, the word is a root's rank.
const LINK: u32 = 1 << 31;

const NUMBERS_PER_STEP: u32 = 16;

/// A wall's number is its row, column and side in fields of whole bits, which needs no division
/// to take apart. Numbers that name no wall are skipped.
#[derive(Clone, Debug)]
pub(super) struct Kruskal {
    keys: [u32; 3],
    left: u32,
    side_bits: u32,
    column_bits: u32,
    all_bits: u32,
}

impl Kruskal {
    #[inline]
    fn wall(&self, number: u32) -> (Cell, u32) {
        let place = number.wrapping_shr(self.side_bits);
        let (x, y) = (
            low_bits(place, self.column_bits),
            place.wrapping_shr(self.column_bits),
        );
        (
            Cell::new(x as u16, y as u16),
            low_bits(number, self.side_bits),
        )
    }

    /// A one-to-one shuffle of the numbers of `all_bits` bits.
    #[inline]
    fn scramble(&self, number: u32) -> u32 {
        const ODD_MIXER: u32 = 0x9E37_79B5;
        self.keys.iter().fold(number, |number, &key| {
            let mixed = low_bits(
                number.wrapping_add(key).wrapping_mul(ODD_MIXER),
                self.all_bits,
            );
            mixed ^ mixed.wrapping_shr(self.all_bits.div_ceil(2))
        })
    }
}

impl Carve for Kruskal {
    fn start(grid: &impl Grid, _: &mut [u32], rng: &mut impl Rng) -> Self {
        let bits_under = |count: u32| u32::BITS.wrapping_sub(count.wrapping_sub(1).leading_zeros());
        let side_bits = bits_under(grid.shape().walls_per_cell() - 2 * u32::from(grid.is_woven()));
        let column_bits = bits_under(grid.columns().into());
        // A short counter has too few keys to reach most orders of its walls.
        let all_bits = side_bits
            .wrapping_add(column_bits)
            .wrapping_add(bits_under(grid.rows().into()))
            .max(8);
        let keys = core::array::from_fn(|_| rng.next_u32());
        Self {
            keys,
            left: 1_u32.wrapping_shl(all_bits),
            side_bits,
            column_bits,
            all_bits,
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: impl Grid, sets: &mut [u32], _: &mut impl Rng) -> Option<Change> {
        for _ in 0..NUMBERS_PER_STEP {
            self.left = self.left.checked_sub(1)?;
            let (cell, nth) = self.wall(self.scramble(self.left));
            if let Some(side) = grid.nth_to_carve(cell, nth)
                && unite(sets, grid.index(cell), grid.index(grid.across(cell, side)))
            {
                return Some(Change::Open(cell, side));
            }
        }
        Some(Change::None)
    }
}

/// Merges two cells' sets, unless they are one already.
#[inline]
fn unite(sets: &mut [u32], a: u32, b: u32) -> bool {
    let ((root_a, rank_a), (root_b, rank_b)) = (root(sets, a), root(sets, b));
    let (lesser, greater) = if rank_a < rank_b {
        (root_a, root_b)
    } else {
        (root_b, root_a)
    };
    for cell in [a, b, lesser] {
        sets.set_word(cell, LINK | greater);
    }
    let grows = root_a != root_b && rank_a == rank_b;
    sets.set_word(greater, rank_a.max(rank_b).wrapping_add(grows.into()));
    root_a != root_b
}

/// The root of a cell's set, and its rank.
#[inline]
fn root(sets: &[u32], mut cell: u32) -> (u32, u32) {
    // Most chains are this short, and a choice costs less than a mispredicted branch.
    let word = sets.word(cell);
    cell = core::hint::select_unpredictable(word & LINK == 0, cell, word & !LINK);
    // Union by rank keeps every chain shorter than this.
    for _ in 0..u32::BITS {
        let word = sets.word(cell);
        if word & LINK == 0 {
            return (cell, word);
        }
        cell = word & !LINK;
    }
    (cell, 0)
}
