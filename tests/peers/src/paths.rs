//! Finding the shortest path from one corner to the other, and walking it.

use std::collections::VecDeque;

use amaze::preamble::{BfsSolver, MazeSolver, Wall4Grid};
use hedgerow_core::{Algorithm, Graph, Sizes, shortest_path};

use crate::carving::{carve, coordinates};
use crate::maps::{corners, crossable, exits};
use crate::race::{Race, batch_len};

pub fn run(side: u16, filter: &str) {
    if "path-in-maze".contains(filter) {
        in_mazes(side);
    }
    if "path-among-obstacles".contains(filter) {
        among_obstacles(side);
    }
}

fn in_mazes(side: u16) {
    let inputs = batch_len(side);
    let mazes: Vec<_> = (0..inputs)
        .map(|seed| carve(Algorithm::Backtracker, side, seed))
        .collect();
    let arrays: Vec<_> = mazes.iter().map(OpenSides::of).collect();
    let grids: Vec<_> = mazes.iter().map(amaze_grid).collect();
    let input_bytes = [mazes[0].as_bytes().len(), arrays[0].sides.len()];
    let race = |peer, target| Race {
        job: "path-in-maze",
        side,
        peer,
        target,
        inputs,
        input_bytes,
    };
    let ours = |input: usize| cells_on_path(&mazes[input]);
    let [start, goal] = corners(&mazes[0]).map(coordinates);
    let amaze = |input: usize| {
        BfsSolver
            .solve(&grids[input], goal, start)
            .map(|path| path.cells().len())
    };
    race("amaze", 1.5).run(ours, amaze, agree);
    race("pathfinding BFS", 1.5).run(ours, |input| arrays[input].pathfinding_bfs(), agree);
    race("plain BFS", 1.0).run(ours, |input| arrays[input].plain_bfs(), agree);
}

fn among_obstacles(side: u16) {
    let (inputs, maps) = (batch_len(side), crossable(side));
    let arrays: Vec<_> = maps.iter().map(OpenSides::of).collect();
    let input_bytes = [maps[0].grid().sizes().tile_bytes(), arrays[0].sides.len()];
    let race = Race {
        job: "path-among-obstacles",
        side,
        peer: "pathfinding BFS",
        target: 3.0,
        inputs,
        input_bytes,
    };
    race.run(
        |input| cells_on_path(&maps[input]),
        |input| arrays[input].pathfinding_bfs(),
        agree,
    );
}

fn agree(input: usize, ours: Option<usize>, theirs: Option<usize>) {
    assert!(
        ours.is_some() && ours == theirs,
        "input {input}: {ours:?} and {theirs:?}"
    );
}

fn cells_on_path(graph: &impl Graph) -> Option<usize> {
    let ([start, goal], mut scratch) = (
        corners(graph),
        vec![0; Sizes::new(graph.columns(), graph.rows()).search_words()],
    );
    shortest_path(graph, start, goal, &mut scratch)
        .unwrap()
        .map(Iterator::count)
}

fn amaze_grid(maze: &impl Graph) -> Wall4Grid {
    let mut grid = Wall4Grid::new(maze.columns().into(), maze.rows().into());
    for cell in maze.cells() {
        maze.neighbours(cell, |next| {
            grid.remove_wall_between(coordinates(cell), coordinates(next))
        });
    }
    grid
}

/// A byte of open sides for each cell: the quickest map that the peers can be given.
struct OpenSides {
    sides: Vec<u8>,
    offsets: [i32; 4],
}

impl OpenSides {
    fn of(graph: &impl Graph) -> Self {
        let width = i32::from(graph.columns());
        let sides = exits(graph);
        Self {
            sides,
            offsets: [width, -1, -width, 1],
        }
    }

    fn neighbours(&self, cell: u32) -> impl Iterator<Item = u32> + use<> {
        let (sides, offsets) = (self.sides[cell as usize], self.offsets);
        (0..4)
            .filter(move |side| sides >> side & 1 == 1)
            .map(move |side| cell.wrapping_add_signed(offsets[side]))
    }

    /// Searches from the last cell, as Hedgerow does, so that both cover the same cells.
    fn pathfinding_bfs(&self) -> Option<usize> {
        let last = self.sides.len() as u32 - 1;
        pathfinding::prelude::bfs(&last, |&cell| self.neighbours(cell), |&cell| cell == 0)
            .map(|path| path.len())
    }

    fn plain_bfs(&self) -> Option<usize> {
        let last = self.sides.len() as u32 - 1;
        let mut parents = vec![u32::MAX; self.sides.len()];
        let mut queue = VecDeque::from([last]);
        parents[last as usize] = last;
        while parents[0] == u32::MAX {
            let cell = queue.pop_front()?;
            self.neighbours(cell).for_each(|next| {
                if parents[next as usize] == u32::MAX {
                    parents[next as usize] = cell;
                    queue.push_back(next);
                }
            });
        }
        Some(
            std::iter::successors(Some(0), |&cell| {
                (cell != last).then(|| parents[cell as usize])
            })
            .count(),
        )
    }
}
