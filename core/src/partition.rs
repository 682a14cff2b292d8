//! Which places along a row are already connected, in constant time an operation.
//!
//! Passages and hedges cannot cross, so neither can the groups that they form along the row.
//! Each group is therefore a ring of links in left-to-right order, and two places with no
//! member between them are connected exactly when one links to the other.

use crate::bits::Words;

/// A word for each place: the next member of its group, and the previous one above it.
pub(crate) struct Partition<'a>(pub(crate) &'a mut [u32]);

impl Partition<'_> {
    /// Puts each of the first `places` in a group of its own.
    pub(crate) fn separate_all(&mut self, places: u16) {
        for place in 0..places {
            self.make_alone(place);
        }
    }

    #[inline]
    pub(crate) fn is_alone(&self, place: u16) -> bool {
        self.next(place) == place
    }

    #[inline]
    pub(crate) fn are_joined(&self, left: u16, right: u16) -> bool {
        self.next(left) == right
    }

    /// Merges the groups of two places that have no member of either between them.
    #[inline]
    pub(crate) fn join(&mut self, left: u16, right: u16) {
        self.link(self.previous(right), self.next(left));
        self.link(left, right);
    }

    /// Takes a place out of its group.
    #[inline]
    pub(crate) fn isolate(&mut self, place: u16) {
        self.link(self.previous(place), self.next(place));
        self.make_alone(place);
    }

    #[inline]
    fn make_alone(&mut self, place: u16) {
        self.0.set_word(place.into(), u32::from(place) * 0x1_0001);
    }

    #[inline]
    fn next(&self, place: u16) -> u16 {
        self.0.word(place.into()) as u16
    }

    #[inline]
    fn previous(&self, place: u16) -> u16 {
        (self.0.word(place.into()) >> 16) as u16
    }

    #[inline]
    fn link(&mut self, from: u16, to: u16) {
        let (from, to) = (u32::from(from), u32::from(to));
        self.0.set_word(from, self.0.word(from) & 0xFFFF_0000 | to);
        self.0.set_word(to, self.0.word(to) & 0xFFFF | from << 16);
    }
}
