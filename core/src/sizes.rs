//! How long the caller's buffers must be. Each algorithm's module adds its own lengths.

use crate::GridKind;
use crate::bits::bytes_for;
use crate::grid::Shape;

/// The buffer lengths for one grid or map, as constants for array lengths.
///
/// Walls live in bytes, so that a maze can sit in flash. Scratch space is `u32` words; it may
/// hold anything on entry, and one buffer can serve one job after another.
///
/// ```
/// use hedgerow_core::{Algorithm, Sizes, Square};
///
/// const SIZES: Sizes = Square::of::<16, 16>().sizes();
/// assert_eq!(SIZES.wall_bytes(), 64);
/// assert_eq!(SIZES.carve_words(Algorithm::Backtracker), 24);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Sizes {
    pub(crate) shape: Shape,
    /// Whether `shape` is that of a maze's tiles, and not of the maze.
    is_tiled: bool,
}

impl Sizes {
    #[inline(always)]
    pub(crate) const fn of(shape: Shape) -> Self {
        Self {
            shape,
            is_tiled: false,
        }
    }

    /// Those of any map of squares or tiles, such as one of your own.
    #[inline]
    pub const fn new(columns: u16, rows: u16) -> Self {
        Self::of_kind(GridKind::Square, columns, rows)
    }

    /// Those of a square maze's [tiles](crate::Maze::as_tiles). Their scratch serves the maze too.
    #[must_use]
    pub const fn tiled(self) -> Self {
        let [columns, rows] = [self.shape.columns, self.shape.rows];
        let tiles = Self::new(columns.saturating_mul(2) | 1, rows.saturating_mul(2) | 1);
        Self {
            is_tiled: true,
            ..tiles
        }
    }

    /// The shape that is carved.
    #[inline(always)]
    pub(crate) const fn carved(self) -> Shape {
        let (shape, shift) = (self.shape, self.is_tiled as u16);
        Shape {
            columns: shape.columns >> shift,
            rows: shape.rows >> shift,
            ..shape
        }
    }

    /// Those of a grid with no mask.
    #[inline(always)]
    pub(crate) const fn of_kind(kind: GridKind, columns: u16, rows: u16) -> Self {
        Self::of(Shape::flat(kind, columns, rows))
    }

    /// Those of the same grid when it is [`Woven`](crate::layout::Woven).
    #[must_use]
    pub const fn woven(mut self) -> Self {
        self.shape.is_woven = true;
        self
    }

    /// Those of `count` [`Floors`](crate::layout::Floors) of this grid.
    #[must_use]
    pub const fn with_floors(self, count: u8) -> Self {
        Self::of(self.shape.stacked(count))
    }

    /// Bytes for the walls of a [`Maze`](crate::Maze).
    #[inline]
    pub const fn wall_bytes(self) -> usize {
        self.shape.wall_bytes()
    }

    /// Bytes for a [mask](crate::AnyGrid::with_mask).
    #[inline]
    pub const fn mask_bytes(self) -> usize {
        bytes_for(1, self.shape.floor_slots())
    }
}

pub(crate) const fn larger(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
