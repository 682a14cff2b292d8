//! The way through a maze, as the command line finds it.

use serde_json::Value;

use crate::{hedgerow, stdout_of};

/// The column and row of each cell on a shortest path.
pub struct Solution(Vec<[i64; 2]>);

impl Solution {
    /// Solves the maze that `hedgerow` makes from `arguments`, which start with `generate`.
    pub fn of(arguments: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let maze = folder.path().join("maze.json");
        stdout_of(hedgerow().args(arguments.split(' ')).arg("-o").arg(&maze));
        let answer: Value =
            serde_json::from_str(&stdout_of(hedgerow().args(["solve", "--json"]).arg(&maze)))
                .unwrap();
        Self(serde_json::from_value(answer["path"].clone()).unwrap())
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.0.len() - 1
    }

    /// The script keys that walk the path on a square grid.
    pub fn keys(&self) -> Vec<&'static str> {
        let key = |pair: &[[i64; 2]]| match (pair[1][0] - pair[0][0], pair[1][1] - pair[0][1]) {
            (0, -1) => "up",
            (0, 1) => "down",
            (-1, 0) => "left",
            (1, 0) => "right",
            step => panic!("{step:?} is no step on a square grid"),
        };
        self.0.windows(2).map(key).collect()
    }
}
