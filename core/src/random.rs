//! Random choices that come out the same on every target.
//!
//! Each choice takes one `u32` and never draws again, so a stuck generator cannot hang it. The
//! price is a bias of one part in 2^32 / `bound`, or in 2^25 for a choice of side.

use core::convert::Infallible;

use rand_core::{Rng, SeedableRng, TryRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::graph::Bounds;
use crate::{Cell, Graph};

/// The default generator, xoshiro128++. A seed gives the same maze on every target and in every
/// release. Any other [`rand_core::Rng`] works too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeededRng(Xoshiro128PlusPlus);

impl SeededRng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }
}

impl TryRng for SeededRng {
    type Error = Infallible;

    #[inline(always)]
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
    #[inline(always)]
    fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    #[inline(always)]
    fn coin(&mut self) -> bool {
        self.next_u32() >> 31 != 0
    }

    /// A cell of `graph`, which must have one.
    fn cell(&mut self, graph: &impl Graph) -> Cell {
        let mut cell = Cell::default();
        for _ in 0..64 {
            let x = self.below(graph.columns().into());
            cell = Cell::new(x as u16, self.below(graph.rows().into()) as u16);
            if graph.contains(cell) {
                return cell;
            }
        }
        // The mask is sparse: settle for the next cell in reading order.
        graph
            .cell_after(cell)
            .or_else(|| graph.first_cell())
            .unwrap_or(cell)
    }
}

impl<R: Rng + ?Sized> Choose for R {}
