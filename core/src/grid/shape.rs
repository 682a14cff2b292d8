//! A grid's kind and dimensions, and the storage that follows from them.

use super::GridKind;
use crate::bits::{bytes_for, words_for};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub(crate) struct Shape {
    pub(crate) kind: GridKind,
    pub(crate) columns: u16,
    /// Those of all floors together.
    pub(crate) rows: u16,
    pub(crate) is_masked: bool,
    pub(crate) is_woven: bool,
    pub(crate) upper_floors: u8,
}

impl Shape {
    /// That of a flat grid with no mask.
    #[inline(always)]
    pub(crate) const fn flat(kind: GridKind, columns: u16, rows: u16) -> Self {
        Self {
            kind,
            columns,
            rows,
            is_masked: false,
            is_woven: false,
            upper_floors: 0,
        }
    }

    /// That of `count` floors like this one.
    #[inline(always)]
    pub(crate) const fn stacked(self, count: u8) -> Self {
        Self {
            rows: self.rows.saturating_mul(count as u16),
            upper_floors: count.saturating_sub(1),
            ..self
        }
    }

    /// The places of one floor.
    #[inline(always)]
    pub(crate) const fn floor_slots(self) -> u32 {
        self.slots() / (self.upper_floors as u32 + 1)
    }

    /// Columns times rows: the length of an array with an entry for each cell.
    #[inline(always)]
    pub(crate) const fn slots(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }

    /// Those of the flat grid, then the two tunnels under the cell, then its stairs up.
    #[inline(always)]
    pub(crate) const fn walls_per_cell(self) -> u32 {
        self.kind.facts().walls_per_cell + 2 * self.is_woven as u32 + (self.upper_floors > 0) as u32
    }

    #[inline(always)]
    pub(crate) const fn side_bits(self) -> u32 {
        if self.is_woven || self.upper_floors > 0 {
            4
        } else {
            self.kind.facts().side_bits
        }
    }

    /// The width of a field that holds a set of sides.
    #[inline(always)]
    pub(crate) const fn set_bits(self) -> u32 {
        (2 * self.side_bits()) << self.is_woven as u32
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
