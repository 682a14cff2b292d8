//! The numbers that a field can keep.

/// A number that a [`DistanceField`](super::DistanceField) can keep for each cell: `u8`, `u16` or `u32`. Its largest
/// value marks a cell that was not reached.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Distance: Stored {}

pub(super) trait Stored: Copy + Eq + Into<u32> {
    const UNREACHED: Self;

    /// `distance`, which must be under `UNREACHED`.
    fn of(distance: u32) -> Self;
}

macro_rules! distances {
    ($($number:ty),*) => {$(
        impl Distance for $number {}

        impl Stored for $number {
            const UNREACHED: Self = Self::MAX;

            #[inline]
            fn of(distance: u32) -> Self {
                distance as Self
            }
        }
    )*};
}

distances!(u8, u16, u32);
