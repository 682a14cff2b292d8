//! Maps whose moves have costs: cheapest paths, and distance fields for enemies to follow.
//!
//! ```
//! use hedgerow_core::terrain::{Corners, TileMoves, Weighted, cheapest_path, route_words};
//! use hedgerow_core::{Cell, Square};
//!
//! const FIELD: Square = Square::of::<5, 3>();
//! let is_mud = |cell: Cell| cell.x() == 2 && cell.y() < 2;
//! let moves = TileMoves::diagonal(&FIELD, Corners::Avoid).with_costs(10, 14);
//! let map = Weighted::new(&moves, |_from, to| Some(if is_mud(to) { 5 } else { 1 }));
//!
//! let mut scratch = [0; route_words(5, 3)];
//! let route = cheapest_path(&map, Cell::new(0, 0), Cell::new(4, 0), &mut scratch)?.unwrap();
//! assert_eq!(route.cost(), 4 * 14);
//! assert!(!route.into_iter().any(is_mud));
//! # Ok::<(), hedgerow_core::Error>(())
//! ```
//!
//! | To | Call | Or step through |
//! |---|---|---|
//! | go to a cell (A*), or to the nearest of a kind (Dijkstra) | [`cheapest_path`] | [`Routing`](crate::steps::Routing) |
//! | let many enemies chase or flee | [`DistanceField::fill`] | [`Filling`](crate::steps::Filling) |

mod field;
mod fill;
mod heap;
mod moves;
mod route;
mod trail;
mod weighted;

pub use field::{Distance, DistanceField};
pub(crate) use fill::Fill;
pub use fill::field_words;
pub use moves::{Corners, TileMap, TileMoves};
pub(crate) use route::Router;
pub use route::{Goal, Route, cheapest_path, route_words};
pub use weighted::Weighted;

use crate::graph::Internal;
use crate::grid::Layout;
use crate::{Cell, Garden, Graph, Grid, GridKind, Maze, Tiles};

/// A map whose moves have costs. On the crate's own maps, every move costs 1.
///
/// To add costs to a map, wrap it in [`Weighted`], or implement this beside [`Graph`]:
///
/// ```
/// use hedgerow_core::terrain::{Terrain, cheapest_path, route_words};
/// use hedgerow_core::{Cell, Graph};
///
/// struct Hill([u32; 4]);
///
/// impl Graph for Hill {
///     fn columns(&self) -> u16 { 4 }
///     fn rows(&self) -> u16 { 1 }
///     fn contains(&self, _: Cell) -> bool { true }
/// }
///
/// impl Terrain for Hill {
///     fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
///         let climb = self.0[to.index(4)].saturating_sub(self.0[from.index(4)]);
///         (climb < 5).then_some(1 + climb) // A cliff can only be jumped down.
///     }
/// }
///
/// let (hill, mut scratch) = (Hill([0, 2, 6, 0]), [0; route_words(4, 1)]);
/// let (west, east) = (Cell::new(0, 0), Cell::new(3, 0));
/// assert_eq!(cheapest_path(&hill, west, east, &mut scratch)?.unwrap().cost(), 9);
/// assert!(cheapest_path(&hill, east, west, &mut scratch)?.is_none());
/// # Ok::<(), hedgerow_core::Error>(())
/// ```
pub trait Terrain: Graph {
    /// The cost of the move from `from` to its neighbour `to`, or `None` if that move cannot be
    /// made in this direction. A cost of 0 gives [`Error::BadCost`](crate::Error::BadCost).
    #[inline]
    fn cost(&self, _from: Cell, _to: Cell) -> Option<u32> {
        Some(1)
    }

    /// A guess at the cost from `from` to `goal`, which steers A*. The default of 0 is always safe.
    ///
    /// It must be 0 at the goal, and no move may lower it by more than that move costs. A search
    /// that meets a move which does gives [`Error::BadCost`](crate::Error::BadCost).
    #[inline]
    fn estimate(&self, _from: Cell, _goal: Cell) -> u32 {
        0
    }

    /// Whether every move is certain to cost 1, so that a plain queue keeps cells in order.
    #[doc(hidden)]
    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        false
    }
}

#[diagnostic::do_not_recommend]
impl<G: Layout> Terrain for G {
    #[inline]
    fn estimate(&self, from: Cell, goal: Cell) -> u32 {
        match self.shape().kind {
            // On rings, `moves_apart` can guess too high.
            GridKind::Polar => from.y().abs_diff(goal.y()).into(),
            _ => self.moves_apart(from, goal),
        }
    }

    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        true
    }
}

impl<G: Grid, S: AsRef<[u8]>> Terrain for Maze<G, S> {
    #[inline]
    fn estimate(&self, from: Cell, goal: Cell) -> u32 {
        self.grid.estimate(from, goal)
    }

    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        true
    }
}

impl<S: AsRef<[u8]>> Terrain for Tiles<S> {
    #[inline]
    fn estimate(&self, from: Cell, goal: Cell) -> u32 {
        self.grid().estimate(from, goal)
    }

    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        true
    }
}

impl<S: AsRef<[u8]>> Terrain for Garden<S> {
    #[inline]
    fn has_unit_costs(&self, _: Internal) -> bool {
        true
    }
}

/// The methods of a [`Terrain`] that has the same costs as one of its fields.
macro_rules! same_costs_as {
    ($field:tt) => {
        #[inline]
        fn cost(&self, from: Cell, to: Cell) -> Option<u32> {
            self.$field.cost(from, to)
        }

        #[inline]
        fn estimate(&self, from: Cell, goal: Cell) -> u32 {
            self.$field.estimate(from, goal)
        }

        #[inline]
        fn has_unit_costs(&self, internal: crate::graph::Internal) -> bool {
            self.$field.has_unit_costs(internal)
        }
    };
}

pub(crate) use same_costs_as;
