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
        // A step of over half the width is one across a seam.
        let half = self.0["columns"].as_f64().unwrap() / 2.0;
        let key = |from: usize, to: usize| {
            let ([x, y], [to_x, to_y]) = (center(from), center(to));
            let is_round = self.0["wrap"] == true && (to_x - x).abs() > half;
            let sideways = if (to_x < x) != is_round {
                "left"
            } else {
                "right"
            };
            let way = if to_y < y { "up" } else { "down" };
            let is_level = (to_x - x).abs() > (to_y - y).abs();
            (center(from) != center(to))
                .then_some([if is_level { sideways } else { way }, sideways])
        };
        let mut keys = Vec::new();
        for pair in self.path().windows(2) {
            let exits = passages.iter().filter(|ends| ends.contains(&pair[0]));
            let Some([way, sideways]) = key(pair[0], pair[1]) else {
                // Stairs are taken by pushing at a wall.
                let taken: Vec<_> = exits
                    .filter_map(|[a, b]| Some(key(pair[0], a + b - pair[0])?[0]))
                    .collect();
                keys.extend(
                    ["up", "down", "left", "right"]
                        .into_iter()
                        .find(|way| !taken.contains(way)),
                );
                continue;
            };
            keys.push(way);
            let to_y = center(pair[1])[1];
            if way == sideways {
                continue;
            }
            // On hexagons, two passages may lead that way, and a second key picks one.
            let rivals = exits.filter(|[a, b]| (center(a + b - pair[0])[1] - to_y).abs() < 0.01);
            keys.extend((rivals.count() > 1).then_some(sideways));
        }
        keys
    }
}
