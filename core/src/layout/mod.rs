//! Grids that are not flat: with a seam, with bridges, or with floors.
//!
//! Each holds another grid, and is itself a [`Grid`]. So every search takes it, and so do levels,
//! loops, rooms and each algorithm that takes any grid.
//!
//! ```
//! use hedgerow_core::layout::{Floors, Passage, Woven};
//! use hedgerow_core::{Cell, Fraction, Grid, Maze, Recipe, Sizes, Square, shortest_path};
//!
//! const FLOOR: Square = Square::of::<12, 8>();
//! const SIZES: Sizes = FLOOR.sizes().woven().with_floors(3);
//! const RECIPE: Recipe = Recipe::new(7);
//! let grid = Floors::new(Woven::new(FLOOR, Fraction::ONE)?, 3)?;
//! let mut maze = Maze::new(grid, [0; SIZES.wall_bytes()])?;
//! let mut scratch = [0; SIZES.recipe_words(&RECIPE)];
//! let built = RECIPE.build(&mut maze, &mut scratch)?;
//!
//! let path: Vec<Cell> = shortest_path(&maze, built.start, built.goal, &mut scratch)?.unwrap().collect();
//! let stairs = path.windows(2).filter(|step| grid.passage(step[0], step[1]) == Passage::Stairs);
//! assert!(grid.floor_of(built.goal) == 2 && stairs.count() >= 2);
//! # Ok::<(), hedgerow_core::Error>(())
//! ```
//!
//! They nest in the order `Floors<Woven<Wrapped<G>>>`, with any left out. Another order fails the build:
//!
//! ```compile_fail,E0080
//! # use hedgerow_core::{layout::*, *};
//! let grid = Wrapped::new(Floors::new(Square::of::<4, 4>(), 2).unwrap());
//! ```

mod any;
mod bridges;
mod floors;
mod marks;
mod woven;
mod wrapped;

pub use any::AnyLayout;
pub(crate) use floors::FLOOR_DISTANCE;
pub use floors::Floors;
pub use woven::Woven;
pub use wrapped::Wrapped;

use crate::Cell;
#[cfg(doc)]
use crate::Grid;

/// How one move joins two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Passage {
    /// They lie side by side.
    Plain,
    /// One is at the left edge, and the other at the right.
    Seam,
    /// It passes under the cell between them.
    Tunnel,
    /// One lies right above the other.
    Stairs,
}

/// What [`scatter`] adds for each column and each row: 2^32 over the plastic number and over its
/// square, made odd. So the lowest bit is that of a chessboard.
const SCATTER: [u32; 2] = [0xC13F_A9A9, 0x91E1_0DA5];

/// A number for each cell, such that the cells under any bound are evenly spread. Carvers put
/// bridges and stairs at those, so no list of them is stored.
#[inline(always)]
const fn scatter(cell: Cell) -> u32 {
    (cell.x() as u32)
        .wrapping_mul(SCATTER[0])
        .wrapping_add((cell.y() as u32).wrapping_mul(SCATTER[1]))
}

/// The methods of a `Grid` that looks like the one that it holds.
macro_rules! same_picture {
    () => {
        #[inline]
        fn extent(&self) -> Spot {
            self.grid.extent()
        }

        #[inline]
        fn center(&self, cell: Cell) -> Spot {
            self.grid.center(self.on_floor(cell, 0))
        }

        #[inline]
        fn cells_near(
            &self,
            top_left: Spot,
            bottom_right: Spot,
        ) -> impl Iterator<Item = Cell> + Clone + use<G> {
            self.grid.cells_near(top_left, bottom_right)
        }
    };
}

/// The methods of a `Layout` whose cells are those of the grid that it holds.
macro_rules! same_cells {
    () => {
        #[inline]
        fn holds(&self, cell: Cell) -> bool {
            self.grid.holds(self.on_floor(cell, 0))
        }

        #[inline(always)]
        fn offer_flat<W: crate::bits::Word>(
            &self,
            walls: &[W],
            cell: Cell,
            visitor: &mut impl crate::ways::Visitor,
        ) {
            self.grid.offer_flat(walls, cell, visitor);
        }

        #[inline]
        fn mask_bits(&self) -> Option<&[u8]> {
            self.grid.mask_bits()
        }

        #[inline]
        fn outline(&self, cell: Cell, nth: u32) -> Option<(Side, Segment)> {
            self.grid.outline(self.on_floor(cell, 0), nth)
        }

        #[inline]
        fn nth_side(&self, cell: Cell, nth: u32) -> Option<Side> {
            self.grid.nth_side(self.on_floor(cell, 0), nth)
        }

        #[inline]
        fn nth_corner(&self, cell: Cell, nth: u32) -> Option<Spot> {
            self.grid.nth_corner(self.on_floor(cell, 0), nth)
        }
    };
}

use {same_cells, same_picture};
