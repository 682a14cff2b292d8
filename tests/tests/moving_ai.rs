//! The problems in `../shared/data/movingai`, against their published lengths.

use std::fs;

use serde_json::Value;
use test_support::{hedgerow, repository};

#[test]
fn solve_with_diagonals_gives_every_published_length() {
    let (folder, mut solved) = (repository().join("../shared/data/movingai"), 0);
    for name in ["16room_000", "maze512-8-0", "random512-25-0"] {
        let problems = fs::read_to_string(folder.join(format!("{name}.map.scen")))
            .expect("../shared should lie beside the checkout");
        for problem in problems.lines().skip(1) {
            let fields: Vec<&str> = problem.split('\t').collect();
            let [start, goal] = [4, 6].map(|at| fields[at..at + 2].join(","));
            let mut solve = hedgerow();
            solve.args([
                "solve",
                "--diagonals",
                "--json",
                "--start",
                &start,
                "--goal",
                &goal,
            ]);
            let output = solve
                .arg(folder.join(format!("{name}.map")))
                .output()
                .unwrap();
            let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
            let (ours, published) = (
                answer["cost"].as_f64().unwrap(),
                fields[8].parse::<f64>().unwrap(),
            );
            // The published lengths have six significant digits.
            assert!(
                (ours - published).abs() <= published * 1e-5,
                "{problem}: {ours}"
            );
            solved += 1;
        }
    }
    assert_eq!(solved, 489);
}
