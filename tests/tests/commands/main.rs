//! The command line, as typed into a shell.

#![cfg(unix)]

mod answers;
mod books;
mod config;
mod convert;
mod docs;
mod dungeons;
mod generate;
mod layouts;
mod limits;
mod mouse;
mod output;
mod pictures;
mod puzzles;
mod recorded;
mod round_trip;
mod solids;
mod spellings;
mod stored;
mod tileset;
mod uf2;
mod wild;

use std::collections::VecDeque;

use serde_json::Value;

/// A maze as `generate` writes it in JSON.
#[derive(Debug, serde::Deserialize)]
struct Maze {
    cells: Vec<Cell>,
    passages: Vec<[usize; 2]>,
    start: usize,
    goal: usize,
}

#[derive(Debug, serde::Deserialize)]
struct Cell {
    at: [usize; 2],
    center: [f64; 2],
    #[serde(default)]
    floor: usize,
}

impl Maze {
    fn new(json: Value) -> Self {
        serde_json::from_value(json).unwrap()
    }

    /// The moves from the start to each cell, by a plain search of this test's own.
    fn distances(&self) -> Vec<Option<usize>> {
        let mut distances = vec![None; self.cells.len()];
        let mut queue = VecDeque::from([(self.start, 0)]);
        while let Some((cell, distance)) = queue.pop_front() {
            if distances[cell].is_none() {
                distances[cell] = Some(distance);
                let exits = self.passages.iter().filter(|ends| ends.contains(&cell));
                queue.extend(exits.map(|[a, b]| (a + b - cell, distance + 1)));
            }
        }
        distances
    }
}

const GRIDS: [&str; 4] = ["square", "hex", "triangle", "polar"];
const HEART: &str = "\"$REPO\"/host-sim/examples/configs/heart.txt";
