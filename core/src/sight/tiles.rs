//! Sight over whole tiles, by symmetric shadowcasting (Albert Ford), with no recursion.
//!
//! Each quarter of the view is swept from left to right, a beam at a time. A beam goes outward row
//! by row, and narrows to the first run of open tiles in each. When it ends, the next beam begins at
//! the wall that last narrowed it.

use super::Optics;
use crate::Cell;
use crate::graph::Bounds;
use crate::terrain::TileMap;

/// The line from the eye through the left edge of a tile, as columns and rows. Both are doubled.
#[derive(Clone, Copy)]
struct Slope(i32, i32);

impl Slope {
    const LEFT: Self = Self(-1, 1);
    const RIGHT: Self = Self(1, 1);

    #[inline(always)]
    fn before(column: i32, depth: i32) -> Self {
        Self((column << 1).wrapping_sub(1), depth << 1)
    }

    /// Positive if it passes right of a place in a row, and negative if left. The place is in half tiles.
    #[inline(always)]
    fn side_of(self, halves: i32, depth: i32) -> i32 {
        self.0
            .wrapping_mul(depth << 1)
            .wrapping_sub(halves.wrapping_mul(self.1))
    }
}

const NO_WALL: i16 = i16::MIN;

impl<M: TileMap> Optics for M {
    fn cast(&self, eye: Cell, radius: u8, mut visit: impl FnMut(Cell)) {
        let mut walls = [NO_WALL; _];
        for outward in [(0, -1), (0, 1), (-1, 0), (1, 0)] {
            let mut beam = Beam {
                eye,
                outward,
                edges: [Slope::LEFT, Slope::RIGHT],
                walls: &mut walls,
            };
            beam.sweep(self, radius, &mut visit);
        }
    }

    fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let (right, down) = from.offset_to(to);
        let (long, short) = (right.abs().max(down.abs()), right.abs().min(down.abs()));
        let diagonal = (right.signum(), down.signum());
        let straight = if right.abs() > down.abs() {
            (diagonal.0, 0)
        } else {
            (0, diagonal.1)
        };
        // Bresenham's line, with its ties broken one way and then the other.
        [0, 1].into_iter().any(|tie| {
            let (mut tile, mut error) = (from, tie - long);
            (1..long).all(|_| {
                error = error.wrapping_add(short << 1);
                let (right, down) = if error > 0 { diagonal } else { straight };
                error = error.wrapping_sub(if error > 0 { long << 1 } else { 0 });
                tile = tile.shifted(right, down);
                self.has(tile)
            })
        })
    }
}

/// A beam in one quarter of the view. Its rows count outward, and its columns from the middle.
struct Beam<'a> {
    eye: Cell,
    outward: (i32, i32),
    edges: [Slope; 2],
    /// For each row that it has crossed, the wall that narrowed it from the right.
    walls: &'a mut [i16; 256],
}

impl Beam<'_> {
    #[inline(always)]
    fn sweep(&mut self, map: &impl TileMap, radius: u8, visit: &mut impl FnMut(Cell)) {
        // The columns that it may touch in its next row: at most one more each way than in the last.
        let (mut depth, mut columns) = (1_u8, (-1, 1));
        loop {
            let row = i32::from(depth);
            let (first, last) =
                self.touched(columns, row, reach_squared(radius).wrapping_sub(row * row));
            let (run, wall) = self.cross(map, row, first, last, visit);
            self.walls[usize::from(depth)] = wall.map_or(NO_WALL, |wall| wall as i16);
            if let Some(first) = run.filter(|_| depth < radius) {
                depth = depth.wrapping_add(1);
                columns = (first.wrapping_sub(1), wall.unwrap_or(last.wrapping_add(1)));
                continue;
            }
            let Some((row, wall)) = self.last_wall(depth) else {
                return;
            };
            let nearer = self.last_wall(row.wrapping_sub(1));
            self.edges[1] =
                nearer.map_or(Slope::RIGHT, |(row, wall)| Slope::before(wall, row.into()));
            (depth, columns) = (row, (wall, row.into()));
        }
    }

    /// The row and column of the wall that last narrowed it, up to row `depth`.
    #[inline]
    fn last_wall(&self, depth: u8) -> Option<(u8, i32)> {
        let wall = |row: u8| self.walls[usize::from(row)];
        let row = (0..depth)
            .map(|back| depth.wrapping_sub(back))
            .find(|&row| wall(row) != NO_WALL)?;
        Some((row, wall(row).into()))
    }

    /// Those of some columns that lie in the beam, and whose square is within `reach`.
    #[inline(always)]
    fn touched(&self, (mut first, mut last): (i32, i32), row: i32, reach: i32) -> (i32, i32) {
        let [left, right] = self.edges;
        let is_far = |column: i32| column.wrapping_mul(column) > reach;
        while first <= last && (is_far(first) || left.side_of(first << 1 | 1, row) >= 0) {
            first = first.wrapping_add(1);
        }
        while first <= last
            && (is_far(last) || right.side_of((last << 1).wrapping_sub(1), row) <= 0)
        {
            last = last.wrapping_sub(1);
        }
        (first, last)
    }

    /// Visits a row up to the end of its first open run, and narrows to that. It gives the run's first
    /// column, and the wall after it.
    #[inline(always)]
    fn cross(
        &mut self,
        map: &impl TileMap,
        row: i32,
        first: i32,
        last: i32,
        visit: &mut impl FnMut(Cell),
    ) -> (Option<i32>, Option<i32>) {
        let ((right, down), [left_edge, right_edge]) = (self.outward, self.edges);
        // An open tile shows only if its centre is in the beam. The diagonals belong to two of the quarters.
        let own = row.wrapping_sub(right & 1);
        let shown_from = first.wrapping_add((left_edge.side_of(first << 1, row) > 0).into());
        let shown_to = last.wrapping_sub((right_edge.side_of(last << 1, row) < 0).into());
        let shown = [
            (own.wrapping_neg(), own),
            (shown_from.max(own.wrapping_neg()), shown_to.min(own)),
        ];

        let start = |eye: u16, outward: i32, across: i32| {
            let moved = outward.wrapping_mul(row).wrapping_add((across & 1) * first);
            u32::from(eye).wrapping_add_signed(moved)
        };
        let (mut x, mut y) = (
            start(self.eye.x(), right, down),
            start(self.eye.y(), down, right),
        );
        let mut run = None;
        for column in first..last.wrapping_add(1) {
            let (tile, is_inside) = (
                Cell(y << 16 | x),
                x < map.columns().into() && y < map.rows().into(),
            );
            let is_open = is_inside && map.contains(tile);
            if is_open {
                run = run.or(Some(column));
            } else if run.is_some() {
                self.edges[1] = Slope::before(column, row);
                return (run, Some(column));
            } else {
                self.edges[0] = Slope::before(column.wrapping_add(1), row);
            }
            let (from, to) = shown[usize::from(is_open)];
            if is_inside && from <= column && column <= to {
                visit(tile);
            }
            (x, y) = (
                x.wrapping_add(down as u32 & 1),
                y.wrapping_add(right as u32 & 1),
            );
        }
        (run, None)
    }
}

/// The square of the farthest that is seen, in tiles. Half a tile more makes a rounder circle.
#[inline]
fn reach_squared(radius: u8) -> i32 {
    i32::from(radius) * (i32::from(radius) + 1)
}
