//! A maze as a tree that hangs from its goal.

use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::grid::{Shape, Side, Sides};
use crate::search::nearer;
use crate::{Cell, Error, Grid, Maze, flood_fill};

/// Each cell's links, and which of them leads to the goal.
#[inline(always)]
pub(super) const fn words(shape: Shape) -> usize {
    shape
        .plane(shape.set_bits())
        .wrapping_add(shape.plane(shape.side_bits()))
}

/// The wall on one side of a cell.
pub(crate) type Wall = (Cell, Side);

pub(super) struct Tree<'a, G> {
    pub(super) grid: G,
    pub(super) goal: Cell,
    links: &'a mut [u32],
    ways_up: &'a mut [u32],
}

impl<'a, G: Grid> Tree<'a, G> {
    #[inline]
    pub(super) fn new(grid: G, goal: Cell, nodes: &'a mut [u32]) -> Self {
        let (links, ways_up) = nodes.cut(grid.shape().plane(grid.shape().set_bits()));
        Self {
            grid,
            goal,
            links,
            ways_up,
        }
    }

    /// Hangs each cell on its shortest route to the goal. Gives the number of cells that have one.
    pub(super) fn grow(&mut self, maze: &Maze<G, &[u8]>, labels: &mut [u32]) -> Result<u32, Error> {
        let grid = self.grid;
        let cells = flood_fill(maze, self.goal, labels)?.size();
        self.links.fill(0);
        for cell in grid.cells() {
            let label = labels.field(2, grid.index(cell));
            if label == 0 {
                continue;
            }
            let mut open = grid.passages(maze.walls, cell);
            if let Some(side) = open
                .find(|&side| labels.field(2, grid.index(grid.across(cell, side))) == nearer(label))
            {
                self.attach(cell, side);
            }
        }
        Ok(cells)
    }

    #[inline]
    pub(super) fn links(&self, cell: Cell) -> Sides<G::Width> {
        Sides::of(
            self.links
                .field(self.grid.shape().set_bits(), self.grid.index(cell)),
        )
    }

    /// The side that leads toward the goal. The goal's own means nothing.
    #[inline]
    pub(super) fn way_up(&self, cell: Cell) -> Side {
        Side(
            self.ways_up
                .field(self.grid.shape().side_bits(), self.grid.index(cell)),
        )
    }

    /// The cells from `cell` to the goal, with both.
    #[inline]
    pub(super) fn route(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        // The bound matters only if the scratch was disturbed.
        let (mut next, mut left) = (cell, self.grid.slots());
        core::iter::from_fn(move || {
            let cell = next;
            left = left.checked_sub(1)?;
            left = if cell == self.goal { 0 } else { left };
            next = self.grid.across(cell, self.way_up(cell));
            Some(cell)
        })
    }

    /// Makes `cell` the goal.
    pub(super) fn hang_from(&mut self, mut cell: Cell) {
        let (old_goal, mut way_up) = (core::mem::replace(&mut self.goal, cell), Side::default());
        for _ in 0..self.grid.slots() {
            let old_way = self.way_up(cell);
            self.set_way_up(cell, way_up);
            if cell == old_goal {
                break;
            }
            (cell, way_up) = (
                self.grid.across(cell, old_way),
                self.grid.back(cell, old_way),
            );
        }
    }

    /// Whether at least `count` cells lie beyond a passage that leads away from the goal.
    pub(super) fn has_behind(&self, (root, mut side): Wall, count: u32) -> bool {
        // With one hand on the hedge, each cell of a branch costs two moves.
        let mut cell = root;
        (1..count.wrapping_mul(2)).all(|_| {
            let next = self.grid.across(cell, side);
            (cell, side) = (next, self.links(next).after(self.grid.back(cell, side)));
            next != root
        })
    }

    /// Does to a whole tree what [`Maze::mend`] does to a cell, so that a sketch measures as its maze will.
    #[inline(never)]
    pub(super) fn mend(&mut self) {
        let (grid, goal) = (self.grid, self.goal);
        // No tunnel passes under the first cell, so every dead end over one can be detached.
        self.hang_from(grid.first_cell().unwrap_or(goal));
        for cell in grid.cells() {
            let way = self.way_up(cell);
            if way.is_tunnel() && self.links(cell).has(way) {
                let between = grid.across(cell, way.above());
                if self.links(between).0.is_power_of_two() {
                    for cell in [between, cell] {
                        self.detach(cell);
                        self.attach(cell, way.above());
                    }
                }
            }
        }
        self.hang_from(goal);
    }

    pub(super) fn clear(&mut self) {
        self.links.fill(0);
    }

    /// Whether `cell` is yet to join the tree.
    pub(super) fn is_bare(&self, cell: Cell) -> bool {
        self.links(cell).is_empty() && cell != self.goal
    }

    pub(super) fn ways_to_bare_cells(&self, cell: Cell) -> Sides<G::Width> {
        self.grid
            .sides(cell)
            .retain(|side| self.is_bare(self.grid.across(cell, side)))
    }

    /// Hangs the bare cell beyond a wall from the cell before it, and gives the new one.
    pub(super) fn extend(&mut self, (cell, side): Wall) -> Cell {
        let next = self.grid.across(cell, side);
        self.attach(next, self.grid.back(cell, side));
        next
    }

    /// Makes a dead end bare again, and gives the cell that it hung from.
    pub(super) fn detach(&mut self, cell: Cell) -> Cell {
        self.toggle((cell, self.way_up(cell)));
        self.grid.across(cell, self.way_up(cell))
    }

    fn attach(&mut self, cell: Cell, side: Side) {
        self.toggle((cell, side));
        self.set_way_up(cell, side);
    }

    fn set_way_up(&mut self, cell: Cell, side: Side) {
        self.ways_up
            .set_field(self.grid.shape().side_bits(), self.grid.index(cell), side.0);
    }

    fn toggle(&mut self, (cell, side): Wall) {
        let grid = self.grid;
        for (cell, side) in [
            (cell, side),
            (grid.across(cell, side), grid.back(cell, side)),
        ] {
            self.links.flip_field(
                grid.shape().set_bits(),
                grid.index(cell),
                grid.no_sides().with(side, true).0,
            );
        }
    }
}
