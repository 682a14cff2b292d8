//! A grid's kind and dimensions, and the storage that follows from them.

use super::GridKind;
use crate::bits::{bytes_for, words_for};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Shape {
    pub(crate) kind: GridKind,
    pub(crate) columns: u16,
    pub(crate) rows: u16,
    pub(crate) is_masked: bool,
}

impl Shape {
    /// Columns times rows: the length of an array with an entry for each cell.
    #[inline(always)]
    pub(crate) const fn slots(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }

    #[inline(always)]
    pub(crate) const fn walls_per_cell(self) -> u32 {
        self.kind.facts().walls_per_cell
    }

    #[inline(always)]
    pub(crate) const fn side_bits(self) -> u32 {
        self.kind.facts().side_bits
    }

    #[inline(always)]
    pub(crate) const fn wall_bytes(self) -> usize {
        bytes_for(self.walls_per_cell(), self.slots())
    }

    /// The words that hold `width` bits for each cell.
    #[inline(always)]
    pub(crate) const fn plane(self, width: u32) -> usize {
        words_for(width, self.slots())
    }
}
