//! Sight through thin walls, on any grid. An arc counts as its chord. Sight stops at a seam, a
//! tunnel and stairs.
//!
//! A ray goes from cell to cell by the side that it crosses. The view is swept clockwise by rays: each
//! next one is aimed at the nearest corner that lay to the right of the last. So nothing is stored.

use super::Optics;
use crate::bits::Bits;
use crate::geometry::Spot;
use crate::graph::Bounds;
use crate::layout::Passage;
use crate::level::Blocked;
use crate::{Cell, Graph, Grid, Maze};

impl<G: Grid, S: AsRef<[u8]>> Optics for Maze<G, S> {
    fn cast(&self, eye: Cell, radius: u8, visit: impl FnMut(Cell)) {
        Eye::new(self, self, eye).sweep(radius, visit);
    }

    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        Eye::new(self, self, from).sees(to)
    }
}

impl<G: Grid, S: AsRef<[u8]>, F: Fn(Cell) -> bool> Optics for Blocked<&Maze<G, S>, F> {
    fn cast(&self, eye: Cell, radius: u8, visit: impl FnMut(Cell)) {
        Eye::new(self.map, self, eye).sweep(radius, visit);
    }

    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        Eye::new(self.map, self, from).sees(to)
    }
}

struct Eye<'a, G, M> {
    maze: Maze<G, &'a [u8]>,
    /// Sight passes through the cells that it contains.
    map: &'a M,
    cell: Cell,
    origin: Spot,
}

/// The side on which a ray passes a corner that lies right on it. Its number is the least [`turn`]
/// to a corner on the ray's right.
#[derive(Clone, Copy)]
enum Lean {
    Left = 0,
    Right = 1,
}

impl<'a, G: Grid, M: Graph> Eye<'a, G, M> {
    #[inline]
    fn new(maze: &'a Maze<G, impl AsRef<[u8]>>, map: &'a M, cell: Cell) -> Self {
        Self {
            maze: maze.view(),
            map,
            cell,
            origin: maze.grid.center(cell),
        }
    }

    fn sees(&self, target: Cell) -> bool {
        self.maze.has(self.cell)
            && (self.reaches(target, Lean::Left) || self.reaches(target, Lean::Right))
    }

    #[inline(never)]
    fn reaches(&self, target: Cell, lean: Lean) -> bool {
        let (ray, mut cell) = (self.center(target), self.cell);
        for _ in 0..self.maze.slots() {
            if cell == target {
                return true;
            }
            match self.cross(cell, ray, lean) {
                Some((_, Some(next))) => cell = next,
                _ => break,
            }
        }
        false
    }

    fn sweep(&self, radius: u8, mut visit: impl FnMut(Cell)) {
        let Some((_, line)) = self
            .maze
            .grid
            .outline(self.cell, 0)
            .filter(|_| self.maze.has(self.cell))
        else {
            return;
        };
        let first = self.toward(line.end());
        let reach = 2 * u32::from(radius) + 1;
        // A ray crosses its first `shared` sides as the last one did.
        let (mut ray, mut shared) = (first, 0);
        loop {
            let (mut cell, mut edge, mut narrowed_at) = (self.cell, ray, 0);
            // No ray meets over four cells in the width of one.
            for depth in 0..4 * u32::from(radius) + 4 {
                let Some((corner, next)) = self.cross(cell, ray, Lean::Right) else {
                    break;
                };
                if depth == 0 || turn(corner, edge) > 0 {
                    (edge, narrowed_at) = (corner, depth);
                }
                let Some(next) = next else { break };
                let center = self.center(next);
                // In 64ths of a cell, so that the squares fit.
                let square = |length: i32| (length.unsigned_abs() >> 4).wrapping_pow(2);
                let distance = square(center.x).wrapping_add(square(center.y));
                let is_within = |half_cells: u32| distance <= half_cells.pow(2) << 10;
                if depth >= shared && is_within(reach) && turn(ray, center) >= 0 {
                    // A centre on the edge is the next ray's, if that gets there.
                    let margin = turn(center, edge);
                    if margin > 0 || margin == 0 && !self.reaches(next, Lean::Right) {
                        visit(next);
                    }
                }
                // A ray can still cross the corner of a cell whose centre is a little too far.
                if !is_within(reach + 3) {
                    break;
                }
                cell = next;
            }
            if edge == first || edge == ray {
                return;
            }
            (ray, shared) = (edge, narrowed_at);
        }
    }

    /// The right end of the side by which `ray` leaves `cell`, and the cell beyond if sight goes on there.
    #[inline(never)]
    fn cross(&self, cell: Cell, ray: Spot, lean: Lean) -> Option<(Spot, Option<Cell>)> {
        let grid = self.maze.grid;
        let is_left = |corner| turn(ray, self.toward(corner)) < lean as i32;
        // Sides run clockwise, so the ray leaves by the one that passes from its left to its right.
        let mut nth = 0_u32;
        let (side, corner) = loop {
            let (side, line) = grid.outline(cell, nth)?;
            if is_left(line.start()) && !is_left(line.end()) {
                break (side, self.toward(line.end()));
            }
            nth = nth.wrapping_add(1);
        };
        let is_open = grid.all_sides(cell).has(side)
            && self.maze.walls.bit(grid.wall(cell, side))
            && !(grid.is_wrapped() && grid.passage(cell, grid.across(cell, side)) == Passage::Seam);
        let is_clear = is_open && (cell == self.cell || self.map.contains(cell));
        Some((corner, is_clear.then(|| grid.across(cell, side))))
    }

    fn center(&self, cell: Cell) -> Spot {
        self.toward(self.maze.grid.center(cell))
    }

    #[inline]
    fn toward(&self, spot: Spot) -> Spot {
        spot.from(self.origin)
    }
}

/// Positive if `to` lies clockwise of `from`, as seen from the eye, and 0 if they are in line.
#[inline]
fn turn(from: Spot, to: Spot) -> i32 {
    // Within 16 cells the products fit a Cortex-M0's multiplier.
    let near = |spot: Spot| spot.x.wrapping_add(1 << 14) | spot.y.wrapping_add(1 << 14);
    if (near(from) | near(to)) >> 15 == 0 {
        return from
            .x
            .wrapping_mul(to.y)
            .wrapping_sub(from.y.wrapping_mul(to.x));
    }
    far_turn(from, to)
}

#[inline(never)]
fn far_turn(from: Spot, to: Spot) -> i32 {
    (i64::from(from.x) * i64::from(to.y)).cmp(&(i64::from(from.y) * i64::from(to.x))) as i32
}
