//! The way through a maze, as the command line finds it.

use serde_json::Value;

use crate::{hedgerow, stdout_of};

/// A maze as `generate` writes it in JSON, with its solution.
pub struct Solution(Value);

impl Solution {
    /// Solves the maze that `hedgerow` makes from `arguments`, which start with `generate`.
    pub fn of(arguments: &str) -> Self {
        let json = stdout_of(hedgerow().args(arguments.split(' ')).args([
            "--solution",
            "--format",
            "json",
        ]));
        Self(serde_json::from_str(&json).unwrap())
    }

    fn path(&self) -> Vec<usize> {
        serde_json::from_value(self.0["solution"].clone()).unwrap()
    }

    /// The number of moves.
    pub fn moves(&self) -> usize {
        self.path().len() - 1
    }

    /// The script keys that walk the path in Play.
    pub fn keys(&self) -> Vec<&'static str> {
        let passages: Vec<[usize; 2]> = serde_json::from_value(self.0["passages"].clone()).unwrap();
        let center = |cell: usize| {
            [0, 1].map(|axis| self.0["cells"][cell]["center"][axis].as_f64().unwrap())
        };
        let mut keys = Vec::new();
        for pair in self.path().windows(2) {
            let ([x, y], [to_x, to_y]) = (center(pair[0]), center(pair[1]));
            let sideways = if to_x < x { "left" } else { "right" };
            if (to_x - x).abs() > (to_y - y).abs() {
                keys.push(sideways);
                continue;
            }
            keys.push(if to_y < y { "up" } else { "down" });
            // On hexagons, two passages may lead that way, and a second key picks one.
            let exits = passages.iter().filter(|ends| ends.contains(&pair[0]));
            let rivals = exits.filter(|[a, b]| (center(a + b - pair[0])[1] - to_y).abs() < 0.01);
            keys.extend((rivals.count() > 1).then_some(sideways));
        }
        keys
    }
}
