//! A map with some cells taken out.

use core::fmt;

use crate::graph::{Bounds, Internal};
use crate::terrain::{Terrain, TileMap, same_costs_as};
use crate::{Cell, Graph};

/// A map without the cells that pass a test, such as locked doors. See the [module's example](super).
#[derive(Clone, Copy)]
pub struct Blocked<'a, M, F> {
    map: &'a M,
    is_blocked: F,
}

impl<'a, M: Graph, F: Fn(Cell) -> bool> Blocked<'a, M, F> {
    /// Takes cells out of `map`.
    pub fn new(map: &'a M, is_blocked: F) -> Self {
        Self { map, is_blocked }
    }
}

impl<M: Graph, F: Fn(Cell) -> bool> Graph for Blocked<'_, M, F> {
    #[inline]
    fn columns(&self) -> u16 {
        self.map.columns()
    }

    #[inline]
    fn rows(&self) -> u16 {
        self.map.rows()
    }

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

impl<M: Terrain, F: Fn(Cell) -> bool> Terrain for Blocked<'_, M, F> {
    same_costs_as!(map);
}

impl<M: TileMap, F: Fn(Cell) -> bool> TileMap for Blocked<'_, M, F> {}

impl<M: fmt::Debug, F> fmt::Debug for Blocked<'_, M, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Blocked")
            .field(self.map)
            .finish_non_exhaustive()
    }
}
