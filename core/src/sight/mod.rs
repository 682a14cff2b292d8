//! What can be seen from a cell, on whole tiles or through the thin walls of any grid.
//!
//! One cell sees another if the line between their centres is clear. It may touch the end of a
//! thin wall, and a blocked tile stops it only in the diamond between the middles of its sides.
//! Sight is symmetric: if the hero sees a monster, the monster sees the hero.
//!
//! ```
//! use hedgerow_core::sight::{Fog, Visibility, line_of_sight};
//! use hedgerow_core::{Cell, Square, Tiles};
//!
//! const GRID: Square = Square::of::<9, 3>();
//! let mut tiles = Tiles::new(GRID, [0; GRID.sizes().tile_bytes()])?;
//! let (hero, pillar, rat) = (Cell::new(0, 1), Cell::new(2, 1), Cell::new(4, 1));
//! tiles.set_blocked(pillar, true)?;
//! assert!(!line_of_sight(&tiles, hero, rat));
//!
//! let mut fog = Fog::new(&tiles, [0; GRID.sizes().fog_bytes()])?;
//! fog.look(&tiles, hero, 8)?;
//! assert_eq!(fog.at(pillar), Visibility::Visible);
//! assert_eq!(fog.at(rat), Visibility::Unseen);
//! # Ok::<(), hedgerow_core::Error>(())
//! ```

mod fog;
mod tiles;
mod walls;

pub use fog::{Fog, Visibility};

use crate::graph::Bounds;
use crate::{Cell, Error, Graph};

/// A map that can be looked across: any [`TileMap`](crate::terrain::TileMap), a [`Maze`](crate::Maze),
/// or a maze with [`Blocked`](crate::level::Blocked) cells.
///
/// A place that it does not contain stops sight, but can itself be seen. For water or glass, look
/// across another map than the one that is walked on.
#[expect(private_bounds, reason = "it seals the trait")]
#[diagnostic::on_unimplemented(
    note = "if `{Self}` is a map of whole tiles, add `impl TileMap for {Self} {{}}`"
)]
pub trait Scenery: Graph + Optics {}

impl<M: Graph + Optics> Scenery for M {}

/// How one kind of map is seen. Both take cells within its columns and rows.
trait Optics {
    /// Visits all that is in view but `eye`.
    fn cast(&self, eye: Cell, radius: u8, visit: impl FnMut(Cell));

    fn is_clear(&self, from: Cell, to: Cell) -> bool;
}

/// Calls `visit` once with each cell that can be seen from `eye`, itself included, whose centre
/// is within `radius` and a half cells. A blocked tile is seen if any of it is, so walls have no gaps.
///
/// # Errors
/// [`Error::Outside`].
pub fn field_of_view(
    map: &impl Scenery,
    eye: Cell,
    radius: u8,
    mut visit: impl FnMut(Cell),
) -> Result<(), Error> {
    if !map.spans(eye) {
        return Err(Error::Outside(eye));
    }
    visit(eye);
    map.cast(eye, radius, visit);
    Ok(())
}

/// Whether two cells see each other, however far apart. For open cells it agrees with [`field_of_view`].
/// Nothing sees a cell outside the map.
pub fn line_of_sight(map: &impl Scenery, a: Cell, b: Cell) -> bool {
    map.spans(a) && map.spans(b) && map.is_clear(a.min(b), a.max(b))
}
