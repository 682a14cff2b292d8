//! Maps whose moves have costs: cheapest paths, and distance fields for enemies to follow.
//!
//! ```
//! use hedgerow_core::terrain::{Corners, TileMoves, Weighted, cheapest_path};
//! use hedgerow_core::{Cell, Sizes, Square};
//!
//! const FIELD: Square = Square::of::<5, 3>();
//! let is_mud = |cell: Cell| cell.x() == 2 && cell.y() < 2;
//! let moves = TileMoves::diagonal(&FIELD, Corners::Avoid).with_costs(10, 14);
//! let map = Weighted::new(&moves, |_from, to| Some(if is_mud(to) { 5 } else { 1 }));
//!
//! let mut scratch = [0; FIELD.sizes().route_words()];
//! let route = cheapest_path(&map, Cell::new(0, 0), Cell::new(4, 0), &mut scratch)?.unwrap();
//! assert_eq!(route.cost(), 4 * 14);
//! assert!(!route.into_iter().any(is_mud));
//! # Ok::<(), hedgerow_core::Error>(())
//! ```
//!
//! [`cheapest_path`] goes to a cell (A*), or to the nearest of a kind (Dijkstra). A [`DistanceField`]
//! lets many enemies chase or flee. Where all tiles cost the same, a [`JumpMap`] finds paths many times as fast.

mod body;
mod distance;
pub(crate) mod field;
mod fill;
mod heap;
pub(crate) mod jump;
mod moves;
pub(crate) mod route;
mod trail;
mod weighted;

pub use body::Body;
pub use distance::Distance;
pub use field::DistanceField;
pub use jump::{DIAGONAL_COST, JumpMap, JumpRoute, STRAIGHT_COST};
pub use moves::{Corners, TileMap, TileMoves};
pub use route::{Goal, Route, cheapest_path};
pub use weighted::Weighted;
