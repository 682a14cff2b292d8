//! How long the caller's buffers must be.

use crate::bits::{bytes_for, words_for};
use crate::{Algorithm, GridKind, Recipe, carve, difficulty, search_words};

/// The buffer lengths for one grid, as constants for array lengths.
///
/// Walls live in bytes, so that a maze can sit in flash. Scratch space is `u32` words; it may
/// hold anything on entry, and one buffer can serve each phase in turn.
///
/// ```
/// use hedgerow_core::{Algorithm, Sizes, Square};
///
/// const SIZES: Sizes = Square::of::<16, 16>().sizes();
/// assert_eq!(SIZES.wall_bytes(), 64);
/// assert_eq!(SIZES.carve_words(Algorithm::Backtracker), 24);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sizes {
    pub(crate) kind: GridKind,
    pub(crate) columns: u16,
    pub(crate) rows: u16,
    pub(crate) is_masked: bool,
}

impl Sizes {
    #[inline]
    pub(crate) const fn new(kind: GridKind, columns: u16, rows: u16) -> Self {
        Self {
            kind,
            columns,
            rows,
            is_masked: false,
        }
    }

    /// Bytes for the walls of a [`Maze`](crate::Maze).
    #[inline]
    pub const fn wall_bytes(self) -> usize {
        bytes_for(self.walls_per_cell(), self.slots())
    }

    /// Bytes for a [mask](crate::AnyGrid::with_mask).
    pub const fn mask_bytes(self) -> usize {
        bytes_for(1, self.slots())
    }

    /// Scratch words to carve with `algorithm`. On a masked grid they also cover the search that
    /// checks the mask.
    #[inline(always)]
    pub const fn carve_words(self, algorithm: Algorithm) -> usize {
        let words = carve::scratch_words(algorithm, self);
        if self.is_masked {
            larger(words, self.search_words())
        } else {
            words
        }
    }

    /// Scratch words to search or flood-fill at full speed; see [`search_words`].
    pub const fn search_words(self) -> usize {
        search_words(self.columns, self.rows)
    }

    /// Scratch words to carve with `algorithm` and then search.
    pub const fn scratch_words(self, algorithm: Algorithm) -> usize {
        larger(self.carve_words(algorithm), self.search_words())
    }

    /// Scratch words to [measure](crate::Maze::difficulty) or [tune](crate::Tuner) difficulty.
    pub const fn difficulty_words(self) -> usize {
        difficulty::scratch_words(self)
    }

    /// Scratch words to build `recipe` and then search.
    pub const fn recipe_words(self, recipe: &Recipe) -> usize {
        let tuning = if recipe.difficulty.is_some() {
            self.difficulty_words()
        } else {
            0
        };
        larger(self.scratch_words(recipe.algorithm), tuning)
    }

    #[inline]
    pub(crate) const fn slots(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }

    #[inline]
    pub(crate) const fn walls_per_cell(self) -> u32 {
        if matches!(self.kind, GridKind::Hex) {
            3
        } else {
            2
        }
    }

    /// The width of a field that holds a side's number.
    #[inline]
    pub(crate) const fn side_bits(self) -> u32 {
        if matches!(self.kind, GridKind::Square | GridKind::Triangle) {
            2
        } else {
            4
        }
    }

    /// The words that hold `width` bits for each cell.
    #[inline]
    pub(crate) const fn plane(self, width: u32) -> usize {
        words_for(width, self.slots())
    }
}

pub(crate) const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
