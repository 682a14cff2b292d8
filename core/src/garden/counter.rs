//! Counting a garden's regions a row at a time.
//!
//! Each hedge that joins two corners already joined by hedges encloses one region, so the count
//! needs only to know which corners on the latest row are joined. Corners are stored by their
//! diagonal, `x - y`, in a ring: a `\` runs along its diagonal and so changes nothing.

use super::{Hedge, MAX_COLUMNS};
use crate::error::require;
use crate::partition::Partition;
use crate::{Error, Sizes};

/// Counts the regions of a garden that arrives row by row, in one word a column.
///
/// ```
/// use hedgerow_core::garden::GardenCounter;
/// use hedgerow_core::garden::Hedge::{Backslash, Slash};
///
/// let mut counter = GardenCounter::new(2, [0; hedgerow_core::Sizes::new(2, 1).counter_words()])?;
/// counter.push_row([Slash, Backslash]);
/// counter.push_row([Backslash, Slash]);
/// assert_eq!(counter.finish(), 5);
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GardenCounter<S> {
    scratch: S,
    columns: u16,
    /// The ring's one free place, just before the row's leftmost corner.
    free: u16,
    regions: u64,
}

impl Sizes {
    /// Scratch words for a [`GardenCounter`]. They depend on the columns alone.
    pub const fn counter_words(self) -> usize {
        self.shape.columns as usize + 2
    }
}

impl<S: AsMut<[u32]>> GardenCounter<S> {
    /// Starts a garden that is `columns` wide. `scratch` may hold anything.
    ///
    /// # Errors
    /// [`Error::Empty`], [`Error::TooLarge`] past 32,767 columns, or [`Error::BufferTooSmall`]
    /// under [`Sizes::counter_words`](crate::Sizes::counter_words).
    pub fn new(columns: u16, mut scratch: S) -> Result<Self, Error> {
        match columns {
            0 => return Err(Error::Empty),
            1..=MAX_COLUMNS => require(scratch.as_mut(), Sizes::new(columns, 1).counter_words())?,
            _ => return Err(Error::TooLarge),
        }
        Partition(scratch.as_mut()).separate_all(columns.wrapping_add(2));
        let mut counter = Self {
            scratch,
            columns,
            free: 0,
            regions: 0,
        };
        counter.plant_across();
        Ok(counter)
    }

    /// Adds a row. A short one is padded with empty squares, and a long one is cut.
    #[inline]
    pub fn push_row(&mut self, row: impl IntoIterator<Item = Hedge>) {
        let after = ring(self.columns);
        let mut corners = Partition(self.scratch.as_mut());
        let mut row = row.into_iter().fuse();
        let mut enclosed = 0_u32;
        let (mut left, mut here) = (self.free, after(self.free));
        corners.join(left, here);
        for _ in 0..self.columns {
            let (hedge, right) = (row.next().unwrap_or_default(), after(here));
            if hedge != Hedge::Backslash {
                corners.isolate(here);
            }
            if hedge == Hedge::Slash {
                enclosed = enclosed.wrapping_add(corners.are_joined(left, right).into());
                corners.join(left, right);
            }
            (left, here) = (here, right);
        }
        enclosed = enclosed.wrapping_add(corners.are_joined(left, here).into());
        corners.join(left, here);
        corners.isolate(here);
        self.free = here;
        self.regions = self.regions.wrapping_add(enclosed.into());
    }

    /// Closes the garden below the last row and gives the number of regions.
    pub fn finish(mut self) -> u64 {
        self.plant_across();
        self.regions
    }

    /// Plants the top or the bottom of the surrounding hedge.
    fn plant_across(&mut self) {
        let after = ring(self.columns);
        let mut corners = Partition(self.scratch.as_mut());
        let mut left = after(self.free);
        for _ in 0..self.columns {
            let right = after(left);
            self.regions = self
                .regions
                .wrapping_add(corners.are_joined(left, right).into());
            corners.join(left, right);
            left = right;
        }
    }
}

/// The next place round a ring of `columns + 2`.
#[inline]
fn ring(columns: u16) -> impl Fn(u16) -> u16 {
    move |place| {
        if place > columns {
            0
        } else {
            place.wrapping_add(1)
        }
    }
}
