//! Mud, roads and one-way doors on any map.

use core::fmt;

use crate::graph::same_moves_as;
use crate::{Cell, Graph};

/// A map whose costs are multiplied by `weight(from, to)`. A weight of `None` forbids that move,
/// in that direction alone. See the [module's example](super).
#[derive(Clone, Copy)]
pub struct Weighted<M, F> {
    map: M,
    weight: F,
}

impl<M: Graph, F: Fn(Cell, Cell) -> Option<u32>> Weighted<M, F> {
    /// Weighs the moves of `map`. Give the easiest ground a weight of 1: A* is fastest so.
    pub fn new(map: M, weight: F) -> Self {
        Self { map, weight }
    }
}

impl<M: Graph, F: Fn(Cell, Cell) -> Option<u32>> Graph for Weighted<M, F> {
    same_moves_as!(|self| self.map);

    #[inline]
    fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
        let (cost, weight) = (self.map.cost(from, to)?, (self.weight)(from, to)?);
        if (cost | weight) >> 16 == 0 {
            // A Cortex-M0 needs a library call to notice an overflow.
            return Some(cost.wrapping_mul(weight));
        }
        // No total may reach `u32::MAX`, so a search reports a product that is cut to it.
        Some(cost.saturating_mul(weight))
    }

    #[inline]
    fn estimate(&self, from: Cell, goal: Cell) -> u32 {
        self.map.estimate(from, goal)
    }
}

impl<M: fmt::Debug, F> fmt::Debug for Weighted<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Weighted")
            .field(&self.map)
            .finish_non_exhaustive()
    }
}
