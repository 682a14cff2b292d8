//! Braiding a maze of a level, with loops that are no short cuts.
//!
//! Each cell has a *station*: the place along the route at which its branch leaves it. A loop
//! between two cells of one station leaves the route as it is.

use super::tree::{self, Tree};
use crate::bits::{Bits, Words};
use crate::graph::Bounds;
use crate::grid::Side;
use crate::{Cell, Fraction, Grid, Maze, SeededRng, Step};

/// Stations this near each other may be joined: a loop between them is about as long as the route is.
const NEAR: u16 = 3;

/// A step looks at one cell.
#[derive(Clone, Debug)]
pub(crate) struct Looper {
    ends: [Cell; 2],
    next: Option<Cell>,
    /// The dead ends that are to be left, and those that there are.
    kept: u32,
    dead_ends: u32,
    /// The dead ends that this round has yet to reach. The first round takes only the harmless ones.
    ahead: u32,
    round: u8,
    /// A cell that has just become a dead end, in place of another.
    bared: Option<Cell>,
}

impl Looper {
    /// `scratch` still holds the tree that `maze` was opened from.
    pub(crate) fn new(
        share: Fraction,
        ends: [Cell; 2],
        maze: &Maze<impl Grid, &[u8]>,
        scratch: &mut [u32],
    ) -> Self {
        let grid = maze.grid;
        let (nodes, stations) = scratch.cut(tree::words(grid.shape()));
        let tree = Tree::new(grid, ends[1], nodes);
        // Stations wrap round, and are never 0, which marks a cell that has none yet.
        stations.fill(0);
        for (cell, station) in tree.route(ends[0]).zip((1..=u32::from(u16::MAX)).cycle()) {
            stations.set_field(16, grid.index(cell), station);
        }
        for cell in grid.cells() {
            let known = |stations: &[u32], cell| {
                Some(stations.field(16, grid.index(cell))).filter(|&station| station != 0)
            };
            let station = tree.route(cell).find_map(|above| known(stations, above));
            for above in tree.route(cell) {
                if known(stations, above).is_some() {
                    break;
                }
                stations.set_field(16, grid.index(above), station.unwrap_or(1));
            }
        }
        let dead_ends = grid
            .cells()
            .filter(|&cell| is_dead_end(maze, cell))
            .fold(0_u32, |count, _| count.wrapping_add(1));
        Self {
            ends,
            next: grid.first_cell(),
            kept: dead_ends.wrapping_sub(share.of(dead_ends)),
            dead_ends,
            ahead: dead_ends,
            round: 0,
            bared: None,
        }
    }

    pub(crate) fn step(
        &mut self,
        maze: &mut Maze<impl Grid, &mut [u8]>,
        scratch: &mut [u32],
        rng: &mut SeededRng,
    ) -> Option<Step> {
        let grid = maze.grid;
        let stations = scratch.cut(tree::words(grid.shape())).1;
        let to_remove = self
            .dead_ends
            .checked_sub(self.kept)
            .filter(|&count| count > 0)?;
        let Some(cell) = self
            .bared
            .take()
            .or_else(|| self.next.inspect(|&cell| self.next = grid.cell_after(cell)))
        else {
            (self.next, self.ahead, self.round) = (
                grid.first_cell(),
                self.dead_ends,
                self.round.wrapping_add(1),
            );
            return (self.round < 4).then_some(Step::Busy);
        };
        if !grid.has(cell) || !is_dead_end(&maze.view(), cell) {
            return Some(Step::Busy);
        }
        let is_chosen = rng.below(self.ahead) < to_remove;
        self.ahead = self.ahead.saturating_sub(1);
        let station = |side| stations.field(16, grid.index(grid.across(cell, side))) as u16;
        let gap = |first: u16, second| (first.wrapping_sub(station(second)) as i16).unsigned_abs();
        let own = stations.field(16, grid.index(cell)) as u16;
        let (way_in, closed) = (
            grid.passages(maze.walls, cell).next()?,
            maze.ways_to_loop(cell),
        );
        let least = closed.map(|side| gap(own, side)).min()?;
        if !is_chosen || (self.round < 2 && least > 0) {
            return Some(Step::Busy);
        }
        // Else the cell leaves its branch, if it can then make a loop between two of its other neighbours.
        let pairs =
            closed.flat_map(|first| closed.without(first).map(move |second| (first, second)));
        let better = pairs
            .min_by_key(|&(first, second)| gap(station(first), second))
            .filter(|&(first, second)| {
                least > NEAR
                    && gap(station(first), second) <= NEAR
                    && !self.ends.contains(&cell)
                    && maze.tunnel_under(grid.across(cell, way_in)).is_none()
            });
        let opened = match better {
            Some((first, _)) => first,
            None if least > NEAR => return Some(Step::Busy),
            None => closed.retain(|side| gap(own, side) == least).pick(rng),
        };
        let (beyond, its_station) = (grid.across(cell, opened), station(opened));
        let count = |maze: &Maze<_, &mut [u8]>, around: [Side; 2]| {
            let cells = [
                cell,
                grid.across(cell, around[0]),
                grid.across(cell, around[1]),
            ];
            cells
                .into_iter()
                .filter(|&cell| is_dead_end(&maze.view(), cell))
                .count() as u32
        };
        let before = count(maze, [way_in, opened]);
        maze.walls.raise_bit(grid.wall(cell, opened));
        let mut step = Step::Opened(cell, beyond);
        if better.is_some() {
            maze.walls.flip_bit(grid.wall(cell, way_in));
            stations.set_field(16, grid.index(cell), its_station.into());
            (self.bared, step) = (
                Some(cell),
                Step::Swapped {
                    opened: (cell, beyond),
                    closed: (cell, grid.across(cell, way_in)),
                },
            );
        }
        self.dead_ends = self
            .dead_ends
            .wrapping_add(count(maze, [way_in, opened]))
            .wrapping_sub(before);
        Some(step)
    }
}

/// Whether `cell` is a dead end that has a wall to open.
fn is_dead_end(maze: &Maze<impl Grid, &[u8]>, cell: Cell) -> bool {
    maze.degree(cell) == 1 && !maze.ways_to_loop(cell).is_empty()
}
