//! `generate`, by flags.

use test_support::Desk;

use crate::{GRIDS, HEART, Maze};

#[test]
fn every_grid_gives_a_perfect_maze_that_reads_back() {
    let desk = Desk::default();
    let shapes = [
        "--columns 9 --rows 7".into(),
        "--columns 1 --rows 1".into(),
        format!("--mask {HEART} --rows 9"),
    ];
    for (grid, shape) in GRIDS
        .iter()
        .flat_map(|grid| shapes.iter().map(move |shape: &String| (grid, shape)))
    {
        let generate = format!("hedgerow generate --seed 5 --grid {grid} {shape}");
        let maze = Maze::new(desk.json(&format!("{generate} --format json")));
        let distances = maze.distances();
        assert!(
            distances.iter().all(Option::is_some) && maze.passages.len() + 1 == maze.cells.len(),
            "{generate}"
        );
        for format in ["json", "packed"] {
            let answer = desk.json(&format!(
                "{generate} --format {format} | hedgerow solve --json"
            ));
            assert_eq!(answer["moves"], distances[maze.goal].unwrap(), "{generate}");
            assert_eq!(
                answer["path"][0],
                serde_json::json!(maze.cells[maze.start].at)
            );
            assert_eq!(
                desk.run(&format!("{generate} --format {format} | hedgerow regions")),
                "1\n"
            );
        }
    }
}

#[test]
fn the_smallest_maze_is_as_documented() {
    let desk = Desk::default();
    let generate = "hedgerow generate --columns 2 --rows 1 --seed 7 --format";
    let expected = serde_json::json!({
        "version": 1, "grid": "square", "columns": 2, "rows": 1, "algorithm": "backtracker", "seed": "7",
        "cells": [{"at": [0, 0], "center": [0.5, 0.5]}, {"at": [1, 0], "center": [1.5, 0.5]}],
        "passages": [[0, 1]], "start": 0, "goal": 1
    });
    assert_eq!(desk.json(&format!("{generate} json")), expected);
    assert_eq!(
        desk.run(&format!("{generate} micromouse")),
        "o---o---o\n| S   G |\no---o---o\n"
    );
    desk.write("mask", "...\n.XX\n");
    let text = desk.run("hedgerow generate --mask mask --start 2,0 --solution --format text");
    assert_eq!(
        text,
        "+---+---+---+\n| *   *   S |\n+   +---+---+\n| G |\n+---+\n"
    );
}

#[test]
fn drawings_read_back_with_their_start_and_goal() {
    let desk = Desk::default();
    let stats = |format| {
        desk.run(&format!("hedgerow generate --seed 2 --braid .5 --start random --solution --format {format} | hedgerow stats"))
    };
    let counts = |format| stats(format).split_once("difficulty").unwrap().0.to_owned();
    assert_eq!(
        [counts("text"), counts("micromouse")],
        [counts("json"), counts("json")]
    );
}

#[test]
fn a_picked_seed_is_reported_and_gives_the_same_maze() {
    let desk = Desk::default();
    let generate = "hedgerow generate --start random --goal random --format json";
    let maze = desk.run(&format!("{generate} 2> note"));
    let note = desk.read("note");
    let seed = note.trim().strip_prefix("note: seed ").unwrap();
    assert_eq!(desk.run(&format!("{generate} --seed {seed}")), maze);
    assert_ne!(desk.run(generate), maze);
}

#[test]
fn the_options_reach_the_core() {
    let desk = Desk::default();
    let generate = "hedgerow generate --seed 1 --columns 24 --rows 24 --format json";
    let stats = |flags: &str| {
        desk.json(&format!(
            "{generate} {flags} 2> note | hedgerow stats --json"
        ))
    };
    for target in [0.2, 0.5, 0.8] {
        let reached = stats(&format!("--difficulty {target}"))["difficulty"]
            .as_f64()
            .unwrap();
        let miss = (reached - target).abs();
        assert!(miss < 0.1, "{reached}");
        assert_eq!(
            desk.read("note")
                .contains(&format!("the closest found is {reached}")),
            miss > 0.0505
        );
    }
    assert_eq!(stats("--braid 1")["dead_ends"], 0);
    assert!(stats("--algorithm prim")["dead_ends"].as_u64() > stats("")["dead_ends"].as_u64());
    let maze = Maze::new(desk.json(&format!("{generate} --start 3,4 --goal farthest")));
    assert_eq!(maze.cells[maze.start].at, [3, 4]);
    assert_eq!(
        maze.distances()[maze.goal],
        maze.distances().into_iter().max().unwrap()
    );

    desk.run("hedgerow generate --columns 2 --rows 1 --difficulty 1 2> note");
    assert!(desk.read("note").contains("difficulty 1 was not reached"));
}

#[test]
fn a_difficulty_is_a_level_and_outlasts_loops() {
    let desk = Desk::default();
    let make = |flags: &str| desk.run(&format!("hedgerow generate --seed 1 {flags} --format json"));
    assert_eq!(make("--difficulty 1"), make("--level 10"));
    desk.write("looped", make("--difficulty .9 --braid .3 --rooms 2"));
    let stats = desk.json("hedgerow stats --json looped");
    assert!(stats["level"] == 9 && stats["loops"].as_u64() > Some(20));
}

#[test]
fn a_whole_shape_fits_any_grid_whatever_its_tips_strand() {
    let desk = Desk::default();
    for flags in [
        "--grid triangle",
        "--grid triangle --columns 35",
        "--grid polar --rows 18",
    ] {
        let generate = format!("hedgerow generate --mask {HEART} {flags} --format packed 2> note");
        assert_eq!(desk.run(&format!("{generate} | hedgerow regions")), "1\n");
        assert!(desk.read("note").contains("cells left out"), "{flags}");
    }
}

#[test]
fn a_random_walk_on_a_thin_shape_warns_before_it_starts() {
    let desk = Desk::default();
    desk.run("hedgerow generate --seed 1 --columns 65535 --rows 1 --algorithm wilson -o m.packed 2> note &
        until [ -s note ]; do kill -0 $!; sleep 0.01; done; kill $!");
    assert!(desk.read("note").contains("--algorithm kruskal is quick"));
    assert_eq!(desk.run("hedgerow generate --seed 1 --columns 300 --rows 300 --algorithm wilson -o m.packed 2>&1"), "");
}

#[test]
fn a_count_writes_numbered_files_with_seeds_that_count_up() {
    let desk = Desk::default();
    desk.run("hedgerow generate --seed 5 --count 10 -o maze.svg");
    assert_eq!(
        desk.files(),
        (1..=10)
            .map(|n| format!("maze-{n:02}.svg"))
            .collect::<Vec<_>>()
    );
    assert_eq!(
        desk.read("maze-03.svg"),
        desk.run("hedgerow generate --seed 7")
    );
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let desk = Desk::default();
    desk.write("islands", "Two islands\n..X.\n..X.\n");
    desk.write("waist", ".....\n.....\nXX.XX\nXX.XX\nXX.XX\n.....\n.....\n");
    desk.write("corner", "X.\n..\n");
    for (flags, cause) in [
        ("--rows 0", "from 1 to"),
        ("--columns -3", "from 1 to"),
        (
            "--start 12,0",
            "the start 12,0 is outside the grid: x runs from 0 to 11",
        ),
        ("--grid polar --goal 4,1", "in ring 1, x runs from 0 to 3"),
        ("--mask corner --start 0,0", "the mask leaves it out"),
        (
            "--mask islands",
            "cell 3,0 (line 2, column 4) cannot be joined",
        ),
        ("--mask waist --columns 2", "the mask needs a finer grid"),
        ("--difficulty NaN", "from 0 to 1"),
        (
            "--grid hex --algorithm eller",
            "eller carves only flat square grids",
        ),
        ("--grid hex --format text", "only a square grid"),
        ("--grid triangle --columns 1", "one column of triangles"),
        ("--count 2", "name them with -o"),
        ("-o maze.gif", "tells no format"),
        ("--width 10 --stroke-width 20", "leave no room"),
    ] {
        desk.assert_refused(&format!("hedgerow generate {flags}"), cause);
    }
}
