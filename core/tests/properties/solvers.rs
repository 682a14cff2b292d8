//! Solvers that really walk a maze: the four that define difficulty, and others that do not.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hedgerow_core::rand_core::Rng;
use hedgerow_core::{Cell, Graph, Grid, SeededRng};

use crate::oracle;
use crate::support::TestMaze;

/// A perfect maze as arrays.
pub struct Course {
    exits: Vec<Vec<usize>>,
    /// How far the goal is: the square of the straight line, and the moves if there were no walls.
    distances: Vec<[u64; 2]>,
    start: usize,
    goal: usize,
}

impl Course {
    pub fn new(maze: &TestMaze<'_>, start: Cell, goal: Cell) -> Self {
        let grid = maze.grid();
        let cells: Vec<Cell> = maze.cells().collect();
        let number = |cell| cells.binary_search(&cell).unwrap();
        let crow_flight = |cell| {
            let (here, there) = (grid.center(cell), grid.center(goal));
            u64::from(here.x.abs_diff(there.x)).pow(2) + u64::from(here.y.abs_diff(there.y)).pow(2)
        };
        Self {
            exits: cells
                .iter()
                .map(|&cell| {
                    oracle::neighbours(maze, cell)
                        .into_iter()
                        .map(number)
                        .collect()
                })
                .collect(),
            distances: oracle::distances(&grid, &[goal])
                .into_iter()
                .map(|(cell, moves)| [crow_flight(cell), moves.into()])
                .collect(),
            start: number(start),
            goal: number(goal),
        }
    }

    /// The share of cells visited by greedy best-first search that judges each cell by the mean
    /// of the two distances, and errs by up to a cell.
    pub fn best_first(&self, rng: &mut SeededRng) -> f64 {
        self.search(|cell, _| {
            let [crow_flight, moves] = self.distances[cell];
            (
                (crow_flight.isqrt() + moves * 1024) / 2 + u64::from(rng.next_u32() % 1024),
                0,
            )
        })
    }

    /// The share visited by depth-first search that tries the best-looking turning first, but
    /// misjudges each by up to three moves.
    pub fn fallible_walk(&self, rng: &mut SeededRng) -> f64 {
        self.search(|cell, depth| {
            (
                u64::MAX - depth,
                self.distances[cell][1] * 100 + u64::from(rng.next_u32() % 300),
            )
        })
    }

    /// The share visited by plain greedy best-first search, which breaks ties by chance.
    pub fn greedy(&self, rng: &mut SeededRng) -> f64 {
        self.search(|cell, _| (self.distances[cell][1], rng.next_u32().into()))
    }

    /// The share visited by one of the score's own scouts, for whom a tie in moves goes badly, and any other well.
    pub fn scout(&self, ruler: usize, solution: &[bool]) -> f64 {
        self.search(|cell, _| {
            (
                self.distances[cell][ruler],
                u64::from(solution[cell] == (ruler == 1)),
            )
        })
    }

    /// The share visited by one of the score's own walkers.
    pub fn walker(&self, ruler: usize, rng: &mut SeededRng) -> f64 {
        let mut stack = vec![(self.start, self.start)];
        let mut visited = 1;
        while let Some((cell, from)) = stack.pop().filter(|&(cell, _)| cell != self.goal) {
            visited += 1;
            let mut exits: Vec<usize> = self.exits[cell]
                .iter()
                .copied()
                .filter(|&next| next != from)
                .collect();
            exits.sort_by_cached_key(|&next| {
                (
                    self.distances[cell][ruler].cmp(&self.distances[next][ruler]),
                    rng.next_u32(),
                )
            });
            stack.extend(exits.into_iter().map(|next| (next, cell)));
        }
        f64::from(visited) / self.exits.len() as f64
    }

    /// Always goes on from the cell of lowest `rank`, which is given the cell and its depth.
    fn search(&self, mut rank: impl FnMut(usize, u64) -> (u64, u64)) -> f64 {
        let mut open = BinaryHeap::from([(Reverse((0, 0)), self.start, self.start, 0)]);
        let mut visited = 1;
        while let Some((_, cell, from, depth)) = open.pop().filter(|entry| entry.1 != self.goal) {
            visited += 1;
            for &next in self.exits[cell].iter().filter(|&&next| next != from) {
                open.push((Reverse(rank(next, depth)), next, cell, depth + 1));
            }
        }
        f64::from(visited) / self.exits.len() as f64
    }
}
