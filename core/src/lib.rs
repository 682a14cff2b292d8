//! Mazes without a heap: carve them, find shortest paths and flood-fill regions, all in buffers
//! that you own.
//!
//! ```
//! use hedgerow_core::{Algorithm, Cell, Maze, SeededRng, Square, shortest_path};
//!
//! const GRID: Square = Square::of::<16, 12>();
//! let mut maze = Maze::new(GRID, [0; GRID.sizes().wall_bytes()])?;
//! let mut scratch = [0; GRID.sizes().scratch_words(Algorithm::Backtracker)];
//!
//! maze.carve(Algorithm::Backtracker, &mut scratch, &mut SeededRng::new(7))?;
//! let path = shortest_path(&maze, Cell::new(0, 0), Cell::new(15, 11), &mut scratch)?;
//! for cell in path.into_iter().flatten() {
//!     println!("{cell}");
//! }
//! # Ok::<(), hedgerow_core::Error>(())
//! ```
//!
//! Nothing here allocates, recurses, uses floating point or `unsafe`, or panics.
//!
//! | To | Call |
//! |---|---|
//! | carve a maze | [`Maze::carve`]; [`carve::Endless`] for one with no last row |
//! | make it easy or hard for people | [`Recipe::with_level`] |
//! | add loops | [`Maze::braid`] |
//! | do all that as `hedgerow generate` does | [`Recipe::build`] |
//! | find a path | [`shortest_path`], [`path_to_nearest`] |
//! | find the cheapest path, with costs and diagonals | [`terrain::cheapest_path`] |
//! | find a path fastest, on tiles that all cost the same | [`terrain::JumpMap`] |
//! | let enemies chase or flee | [`terrain::DistanceField`] |
//! | dig a cave, or rooms and corridors | [`Tiles::dig_cave`], [`Tiles::dig_rooms`] |
//! | see, and remember what was seen | [`sight`] |
//! | add rooms, and place doors and keys | [`level`] |
//! | fill regions | [`flood_fill`], [`label_regions`], [`count_regions`], [`garden::GardenCounter`] |
//! | spread any of that over frames | [`steps`] |
//! | describe a maze | [`Stats::of`], [`Maze::rate`] |
//! | store one | [`Maze::pack`], [`Packed::parse`] |
//! | drive a robot | [`mouse::race::Racer`], [`mouse::Explorer`] |
//!
//! A [`Maze`] lies on a [`Square`], [`Hex`], [`Triangle`] or [`Polar`] grid, or on an [`AnyGrid`]
//! that is chosen at run time and may be masked. A [`layout`] adds bridges, floors or a seam.
//! Searches also take [`Tiles`], a [`garden::Garden`], or
//! any map of yours that implements [`Graph`]. [`Sizes`] gives the length of every buffer.
//!
//! The `defmt` feature implements `defmt::Format` for the public types, except those that can hold
//! a closure, the results that borrow scratch, such as [`search::Path`], and the racer.

#![cfg_attr(not(test), no_std)]

mod bits;
mod braid;
pub mod carve;
mod cell;
pub mod difficulty;
mod error;
mod fraction;
pub mod garden;
pub mod geometry;
mod graph;
mod grid;
mod job;
pub mod layout;
pub mod level;
mod maze;
pub mod mouse;
mod packed;
mod partition;
mod random;
mod recipe;
pub mod search;
pub mod sight;
mod sizes;
mod stats;
pub mod steps;
pub mod terrain;
mod tiles;
mod ways;

pub use carve::Algorithm;
pub use cell::{Cell, Direction};
pub use error::Error;
pub use fraction::Fraction;
pub use graph::Graph;
pub use grid::{AnyGrid, Grid, GridKind, Hex, MAX_CELLS, Polar, Square, Triangle};
pub use job::Step;
pub use maze::Maze;
pub use packed::Packed;
pub use rand_core;
pub use random::SeededRng;
pub use recipe::{Built, Placement, Recipe};
pub use search::{count_regions, flood_fill, label_regions, path_to_nearest, shortest_path};
pub use sizes::Sizes;
pub use stats::Stats;
pub use tiles::Tiles;

/// Types whose state is of no use in a log are formatted as their names.
#[cfg(feature = "defmt")]
mod format_by_name {
    use crate::{SeededRng, steps::*};

    macro_rules! format_by_name {
        ($($name:ident $(<$($part:ident),*>)?),*) => {$(
            impl $(<$($part),*>)? defmt::Format for $name $(<$($part),*>)? {
                fn format(&self, f: defmt::Formatter<'_>) {
                    defmt::write!(f, "{=str}", stringify!($name));
                }
            }
        )*};
    }

    format_by_name!(SeededRng, Stepper<J, M, S>, Building<G, W, S>, Builder, LevelCarver, Carver<R>);
    format_by_name!(Braider<R>, Search, Regions, Router<G>, Filler<D, S>, Chokepoints);

    impl<const HAS_DIAGONALS: bool> defmt::Format for Jumper<HAS_DIAGONALS> {
        fn format(&self, f: defmt::Formatter<'_>) {
            defmt::write!(f, "Jumper");
        }
    }
}
