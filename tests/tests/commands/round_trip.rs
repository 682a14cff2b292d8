//! What is written is read back, over seeded choices of grid, mask, size and picture options.

use std::collections::BTreeSet;

use hedgerow_core::SeededRng;
use serde_json::Value;
use test_support::Desk;

use crate::{GRIDS, HEART, Maze};

const CASES: u64 = 60;
/// It has empty rows and columns round it, and a hole.
const RING: &str = "XXXXXXXXXX\nXXXXXXXXXX\nXX......XX\nX........X\nX...XX...X\nX...XX...X\nX........X\nXXX.....XX\nXXXXXXXXXX\n";

/// Seeded choices.
struct Dice(SeededRng);

impl Dice {
    fn pick<T: Copy>(&mut self, among: &[T]) -> T {
        among[self.0.below(among.len() as u32) as usize]
    }

    /// The flags for a maze on `grid`.
    fn maze(&mut self, grid: &str, seed: u64) -> String {
        let sizes = [
            [1, 2],
            [2, 1],
            [2, 2],
            [3, 3],
            [4, 3],
            [1, 9],
            [7, 5],
            [12, 8],
            [16, 16],
            [31, 22],
        ];
        let shape = match (grid, self.pick(&sizes), self.pick(&[0, 0, 0, 1, 2])) {
            ("polar", [_, rows], _) => format!("--rows {}", rows.clamp(2, 12)),
            (_, _, 1) => format!("--mask {HEART}"),
            (_, _, 2) => "--mask ring.txt".into(),
            // A single column of triangles does not hang together.
            ("triangle", [columns, rows], _) => format!("--columns {} --rows {rows}", columns + 1),
            (_, [columns, rows], _) => format!("--columns {columns} --rows {rows}"),
        };
        let algorithm = self.pick(&["backtracker", "kruskal", "prim", "wilson"]);
        let extra = self.pick(&[
            "",
            "",
            "--openings",
            "--openings",
            "--braid 0.5",
            "--start random --goal farthest",
        ]);
        format!("--grid {grid} {shape} --algorithm {algorithm} {extra} --seed {seed}")
    }
}

/// The walls and the ends, in coordinates.
#[derive(Debug, PartialEq)]
struct Plan {
    cells: BTreeSet<[usize; 2]>,
    passages: BTreeSet<BTreeSet<[usize; 2]>>,
    ends: [[usize; 2]; 2],
}

impl Plan {
    fn new(json: Value) -> Self {
        let maze = Maze::new(json);
        let at = |cell: usize| maze.cells[cell].at;
        Self {
            cells: maze.cells.iter().map(|cell| cell.at).collect(),
            passages: maze
                .passages
                .iter()
                .map(|pair| pair.map(at).into())
                .collect(),
            ends: [maze.start, maze.goal].map(at),
        }
    }
}

fn desk() -> Desk {
    let desk = Desk::default();
    desk.write("ring.txt", RING);
    desk
}

/// Checks that `flags` and `writing` give a file that reads, with `reading`, as the maze of `flags`.
fn differs(desk: &Desk, flags: &str, writing: &str, reading: &str) -> Option<String> {
    let due = Plan::new(desk.json(&format!("hedgerow generate {flags} --format json")));
    desk.run(&format!("hedgerow generate {flags} {writing} > maze"));
    let [start, goal] = due.ends.map(|[x, y]| format!("{x},{y}"));
    let tile = |[x, y]: [usize; 2]| format!("{},{}", 2 * x + 1, 2 * y + 1);
    let ends = match reading {
        "cells" => format!("--start {start} --goal {goal}"),
        "tiles" => format!("--start {} --goal {}", tile(due.ends[0]), tile(due.ends[1])),
        _ => String::new(),
    };
    let read = desk.try_run(&format!("hedgerow convert maze {ends} --to json"));
    let mut plan = serde_json::from_slice(&read.stdout).ok().map(Plan::new);
    // In tiles, the way out through what a mask leaves solid is a tunnel.
    if let Some(plan) = &mut plan
        && flags.contains("--mask")
        && flags.contains("--openings")
        && ["tiles", "c", "matrix", "csv", "moving-ai"]
            .map(|format| writing.contains(&format!("--format {format} ")))
            .contains(&true)
    {
        plan.cells.retain(|cell| due.cells.contains(cell));
        plan.passages.retain(|pair| pair.is_subset(&due.cells));
    }
    (plan != Some(due)).then(|| {
        format!(
            "{flags} {writing}: {}",
            String::from_utf8_lossy(&read.stderr).replace('\n', " ")
        )
    })
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults: Vec<String> = faults.collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn cases() -> impl Iterator<Item = (u64, Dice)> {
    let count = std::env::var("ROUND_TRIPS").map_or(CASES, |count| count.parse().unwrap());
    (0..count).map(|seed| (seed, Dice(SeededRng::new(seed))))
}

#[test]
fn text_and_data_keep_walls_ends_and_coordinates() {
    let desk = desk();
    let mut faults = Vec::new();
    for (seed, mut dice) in cases() {
        let (grid, solution) = (dice.pick(&GRIDS), dice.pick(&["", "--solution"]));
        let flags = dice.maze(grid, seed);
        faults.extend(
            ["json", "packed"]
                .map(|format| differs(&desk, &flags, &format!("--format {format}"), "")),
        );
        let flags = dice.maze("square", seed);
        for (format, reading) in [
            ("text", ""),
            ("tiles", ""),
            ("c", ""),
            ("matrix", ""),
            ("csv", "tiles"),
            ("moving-ai", "tiles"),
        ] {
            faults.push(differs(
                &desk,
                &flags,
                &format!("--format {format} {solution}"),
                reading,
            ));
        }
        if !flags.contains("--mask") {
            faults.push(differs(&desk, &flags, "--format micromouse", ""));
        }
    }
    assert_none(faults.into_iter().flatten());
}

#[test]
fn pictures_keep_walls_ends_and_coordinates() {
    let desk = desk();
    // A picture is cropped to its shape, so this mask has no margin.
    desk.write(
        "ring.txt",
        "X......X\n........\n...XX...\n...XX...\n........\nXX.....X\n",
    );
    assert_none(cases().filter_map(|(seed, mut dice)| {
        let grid = dice.pick(&GRIDS);
        let flags = dice.maze(grid, seed);
        let markers = dice.pick(&["letters", "letters", "arrows", "none"]);
        let look = [
            dice.pick(&["", "", "--solution"]),
            dice.pick(&["", "", "", "--black"]),
            dice.pick(&[
                "",
                "",
                "",
                "--width 777",
                "--cell-size 17",
                "--cell-size 3mm",
                "--stroke-width 5",
                "--stroke-width 1.5",
            ]),
        ];
        let writing = format!("--format png --markers {markers} {}", look.join(" "));
        differs(
            &desk,
            &flags,
            &writing,
            if markers == "none" { "cells" } else { "" },
        )
    }));
}

#[test]
fn a_contest_keeps_its_goals_or_else_the_nearest() {
    let desk = desk();
    for seed in 0..4 {
        let solved = |format| {
            desk.json(&format!("hedgerow generate --contest --seed {seed} --format {format} | hedgerow solve --json"))
        };
        let moves = solved("micromouse")["moves"].as_u64().unwrap();
        for format in ["png", "text", "json", "packed", "numbers", "binary"] {
            assert_eq!(solved(format)["moves"], moves, "{seed} {format}");
        }
        for format in ["tiles", "c", "matrix"] {
            assert_eq!(solved(format)["moves"], 2 * moves, "{seed} {format}");
        }
    }
}

#[test]
fn a_map_with_no_border_keeps_its_tiles() {
    let desk = desk();
    let mut faults = Vec::new();
    for (_, mut dice) in cases() {
        let [columns, rows] = dice.pick(&[
            [1, 2],
            [2, 1],
            [2, 2],
            [3, 4],
            [6, 3],
            [5, 5],
            [9, 14],
            [20, 20],
        ]);
        let mut tiles: Vec<&str> = (0..columns * rows)
            .map(|_| dice.pick(&["0", "0", "1"]))
            .collect();
        (tiles[0], tiles[columns * rows - 1]) = ("0", "0");
        let body: Vec<String> = tiles
            .chunks(columns)
            .map(|row| row.join(" ") + "\n")
            .collect();
        let matrix = format!("{rows} {columns}\n1 1 {rows} {columns}\n{}", body.concat());
        desk.write("map", &matrix);
        let ends = format!("--start 0,0 --goal {},{}", columns - 1, rows - 1);
        for (format, flags) in [
            ("tiles", ""),
            ("c", ""),
            ("png", ""),
            ("moving-ai", &*ends),
            ("csv", &format!("--wall 1 {ends}")),
        ] {
            let read = desk.try_run(&format!(
                "hedgerow convert map --to {format} | hedgerow convert {flags} --to matrix"
            ));
            // A picture of an empty room could as well show cells.
            if read.stdout != matrix.as_bytes() && (format != "png" || tiles.contains(&"1")) {
                faults.push(format!(
                    "{format} of {matrix:?}: {}",
                    String::from_utf8_lossy(&read.stderr).replace('\n', " ")
                ));
            }
        }
    }
    assert_none(faults.into_iter());
}
