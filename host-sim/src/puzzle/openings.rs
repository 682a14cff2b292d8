//! Gaps in the outer wall, which the core's mazes do not store.

use hedgerow_core::geometry::Segment;
use hedgerow_core::{Cell, Direction, Grid, level};

/// The sides of a square, in the order of [`Grid::edges`].
pub const CLOCKWISE: [Direction; 4] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Opening {
    pub cell: Cell,
    /// The side's place among the cell's [edges](Grid::edges).
    pub side: usize,
}

impl Opening {
    /// An opening of a square.
    pub fn facing(cell: Cell, direction: Direction) -> Self {
        let side = CLOCKWISE
            .iter()
            .take_while(|&&side| side != direction)
            .count();
        Self { cell, side }
    }

    /// An outer side of `cell` that is not `taken`: the one that faces open ground, if there is one.
    pub fn beside(cell: Cell, grid: impl Grid, taken: Option<Self>) -> Option<Self> {
        let clear = level::outer_edge(&grid, cell);
        let outer = grid
            .edges(cell)
            .enumerate()
            .filter(|(_, edge)| edge.neighbour.is_none());
        let choices = outer.map(|(side, edge)| (Self { cell, side }, Some(edge) == clear));
        let best = choices.max_by_key(|&(opening, is_clear)| (Some(opening) != taken, is_clear));
        best.map(|(opening, _)| opening)
    }

    /// The way out, on a square grid.
    pub fn direction(self) -> Direction {
        CLOCKWISE[self.side % CLOCKWISE.len()]
    }

    /// The wall that it takes away; `None` unless that is an outer one.
    pub fn segment(self, grid: impl Grid) -> Option<Segment> {
        let edge = grid.edges(self.cell).nth(self.side)?;
        edge.neighbour.is_none().then_some(edge.segment)
    }
}
