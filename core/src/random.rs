//! Random choices that come out the same on every target.
//!
//! No choice rejects a draw to be exactly fair, so a stuck generator cannot hang one. The bias is
//! slight: one part in 2^25 for a random walker's choice of side.

use core::convert::Infallible;

use rand_core::{Rng, SeedableRng, TryRng};
use rand_xoshiro::{SplitMix64, Xoshiro128PlusPlus};

use crate::graph::Bounds;
use crate::{Cell, Grid};

/// The default generator, xoshiro128++. A seed gives the same maze on every target and in every
/// release. Any other [`rand_core::Rng`] works too.
///
/// ```
/// # use hedgerow_core::*;
/// use hedgerow_core::rand_core::Rng;
///
/// assert_eq!(SeededRng::new(7).next_u32(), SeededRng::new(7).next_u32());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededRng(Xoshiro128PlusPlus);

impl SeededRng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        // What `seed_from_u64` gives, without linking a general `memcpy`.
        #[inline(never)] // Two copies of its 64-bit arithmetic would be large on a Cortex-M0.
        fn next(mixer: &mut SplitMix64) -> u64 {
            mixer.next_u64()
        }
        let mixer = &mut SplitMix64::from_seed(seed.to_le_bytes());
        let state = u128::from(next(mixer)) | u128::from(next(mixer)) << 64;
        Self(Xoshiro128PlusPlus::from_seed(state.to_le_bytes()))
    }

    /// A random number under `bound`, or 0 if `bound` is 0. It takes one draw.
    ///
    /// ```
    /// let roll = 1 + hedgerow_core::SeededRng::new(7).below(6);
    /// assert!((1..=6).contains(&roll));
    /// ```
    #[inline]
    pub fn below(&mut self, bound: u32) -> u32 {
        Choose::below(self, bound)
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

pub(crate) trait Choose: Rng {
    /// A number under `bound`, or 0 if there is none.
    #[inline]
    fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    #[inline]
    fn coin(&mut self) -> bool {
        self.next_u32() >> 31 != 0
    }

    /// A cell of `grid`, with each equally likely.
    fn fair_cell(&mut self, grid: &impl Grid) -> Cell {
        self.try_for_cell(grid).unwrap_or_else(|miss| {
            let nth = self.below(grid.cell_count());
            grid.cells().nth(nth as usize).unwrap_or(miss)
        })
    }

    /// A cell of `grid`. On a sparse mask it favours the first, but released seeds depend on that.
    fn cell(&mut self, grid: &impl Grid) -> Cell {
        self.try_for_cell(grid).unwrap_or_else(|miss| {
            grid.cell_after(miss)
                .or_else(|| grid.first_cell())
                .unwrap_or(miss)
        })
    }

    /// Draws places until one holds a cell. On a sparse mask it may give up, with its last miss.
    #[inline]
    fn try_for_cell(&mut self, grid: &impl Grid) -> Result<Cell, Cell> {
        let mut cell = Cell::default();
        for _ in 0..64 {
            // One draw serves both coordinates, and needs no 64-bit product.
            let draw = Cell(self.next_u32());
            let scaled =
                |draw: u16, length: u16| ((u32::from(draw) * u32::from(length)) >> 16) as u16;
            cell = Cell::new(
                scaled(draw.x(), grid.columns()),
                scaled(draw.y(), grid.rows()),
            );
            if grid.holds(cell) {
                return Ok(cell);
            }
        }
        Err(cell)
    }
}

impl<R: Rng + ?Sized> Choose for R {}
