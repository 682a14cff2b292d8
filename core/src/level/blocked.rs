//! A map with some cells taken out.

use core::fmt;

use crate::graph::{Bounds, Internal, same_costs_as, same_size_as};
use crate::terrain::TileMap;
use crate::{Cell, Graph};

/// A map without the cells that pass a test, such as locked doors. See the [module's example](super).
#[derive(Clone, Copy)]
pub struct Blocked<M, F> {
    pub(crate) map: M,
    is_blocked: F,
}

impl<M: Graph, F: Fn(Cell) -> bool> Blocked<M, F> {
    /// Takes cells out of `map`.
    pub fn new(map: M, is_blocked: F) -> Self {
        Self { map, is_blocked }
    }
}

impl<M: Graph, F: Fn(Cell) -> bool> Graph for Blocked<M, F> {
    same_costs_as!(|self| self.map);
    same_size_as!(|self| self.map);

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.map.contains(cell) && !(self.is_blocked)(cell)
    }

    #[inline]
    fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        self.map.neighbours(cell, |next| {
            if self.has(next) {
                visit(next);
            }
        });
    }

    #[inline]
    fn is_known_two_way(&self, internal: Internal) -> bool {
        self.map.is_known_two_way(internal)
    }
}

impl<M: TileMap, F: Fn(Cell) -> bool> TileMap for Blocked<M, F> {}

impl<M: fmt::Debug, F> fmt::Debug for Blocked<M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blocked")
            .field(&self.map)
            .finish_non_exhaustive()
    }
}
