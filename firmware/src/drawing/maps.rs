//! The two kinds of map that can be drawn: thin walls between cells, and whole blocked tiles.

use hedgerow_core::geometry::{Edge, Segment};
use hedgerow_core::{Cell, Graph, Grid, Maze};

/// What the drawing asks of a map. Other crates cannot name it.
pub trait Map {
    /// Whether cells abut, with no walls between them.
    const IS_TILED: bool;

    /// Whether a place on the grid is filled in as a wall.
    fn is_blocked(&self, cell: Cell) -> bool;
    fn walls_of(&self, cell: Cell) -> impl Iterator<Item = Edge>;
    fn marks_of(&self, cell: Cell) -> impl Iterator<Item = Segment>;
    /// Whether a path may step from one cell to the other.
    fn allows(&self, from: Cell, to: Cell) -> bool;
}

impl<G: Grid> Map for Maze<G, &[u8]> {
    const IS_TILED: bool = false;

    fn is_blocked(&self, _: Cell) -> bool {
        false
    }

    fn walls_of(&self, cell: Cell) -> impl Iterator<Item = Edge> {
        Maze::walls_of(self, cell)
    }

    fn marks_of(&self, cell: Cell) -> impl Iterator<Item = Segment> {
        Maze::marks_of(self, cell)
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        self.is_open(from, to)
    }
}

/// The map of [`MazeDrawing::of_tiles`](crate::MazeDrawing::of_tiles).
#[derive(Debug)]
pub struct WholeTiles<'a, T>(pub(super) &'a T);

impl<T> Clone for WholeTiles<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0)
    }
}

impl<T: Graph> Map for WholeTiles<'_, T> {
    const IS_TILED: bool = true;

    fn is_blocked(&self, cell: Cell) -> bool {
        cell.x() >= self.0.columns() || cell.y() >= self.0.rows() || !self.0.contains(cell)
    }

    fn walls_of(&self, _: Cell) -> impl Iterator<Item = Edge> {
        core::iter::empty()
    }

    fn marks_of(&self, _: Cell) -> impl Iterator<Item = Segment> {
        core::iter::empty()
    }

    fn allows(&self, from: Cell, to: Cell) -> bool {
        let touch = from.x().abs_diff(to.x()) <= 1 && from.y().abs_diff(to.y()) <= 1;
        touch && !self.is_blocked(from) && !self.is_blocked(to)
    }
}
