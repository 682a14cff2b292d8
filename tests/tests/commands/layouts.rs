//! Weaves, floors and seams, from the command line.

use serde_json::json;
use test_support::{Desk, Picture};

use crate::pictures::paths_of;
use crate::{HEART, Maze};

const LAYOUTS: [&str; 8] = [
    "--weave 1",
    "--wrap",
    "--floors 3",
    "--wrap --grid hex --floors 2",
    "--wrap --grid triangle --level 4",
    "--floors 2 --grid polar --openings",
    "--weave 0.7 --floors 2 --shape heart --level 6",
    "--weave 1 --wrap --floors 2 --algorithm kruskal --openings",
];

/// The two cells of each passage that passes `test`, which is given its steps across, down and up.
fn passages(maze: &Maze, test: impl Fn([usize; 3]) -> bool) -> Vec<[usize; 2]> {
    let steps = |&[a, b]: &[usize; 2]| {
        let (a, b) = (&maze.cells[a], &maze.cells[b]);
        [
            a.at[0].abs_diff(b.at[0]),
            a.at[1].abs_diff(b.at[1]),
            a.floor.abs_diff(b.floor),
        ]
    };
    (maze.passages.iter().copied())
        .filter(|ends| test(steps(ends)))
        .collect()
}

#[test]
fn each_is_perfect_and_gives_the_same_answers_from_both_formats() {
    let desk = Desk::default();
    for layout in LAYOUTS {
        desk.run(&format!(
            "hedgerow generate {layout} --seed 4 -o maze.json
             hedgerow generate {layout} --seed 4 -o maze.packed
             hedgerow convert maze.json --to packed | cmp - maze.packed"
        ));
        let maze = Maze::new(desk.json("cat maze.json"));
        let distances = maze.distances();
        assert!(
            distances.iter().all(Option::is_some) && maze.passages.len() + 1 == maze.cells.len()
        );
        let [solved, stats] = ["solve", "stats"].map(|command| {
            let answers = ["json", "packed"]
                .map(|file| desk.json(&format!("hedgerow {command} --json maze.{file}")));
            assert_eq!(answers[0], answers[1], "{layout}");
            answers[0].clone()
        });
        assert_eq!(solved["moves"], json!(distances[maze.goal]), "{layout}");
        assert_eq!((&stats["loops"], &stats["regions"]), (&json!(0), &json!(1)));
        if let Some((_, level)) = layout.split_once("--level ") {
            assert_eq!(stats["level"].to_string(), level);
        }
    }
}

#[test]
fn a_flat_maze_keeps_its_seed_and_its_format() {
    Desk::default().run(
        "for format in json packed; do
           hedgerow generate --seed 1 --format $format > flat
           hedgerow generate --seed 1 --format $format --weave 0 --floors 1 --wrap=no | cmp - flat
         done",
    );
}

#[test]
fn a_larger_share_gives_more_bridges() {
    let desk = Desk::default();
    let counts = ["0.2", "0.5", "1"].map(|share| {
        let command = format!(
            "hedgerow generate --weave {share} --columns 40 --rows 40 --seed 1 --format json"
        );
        passages(&Maze::new(desk.json(&command)), |[across, down, _]| {
            across + down == 2
        })
        .len()
    });
    assert!(
        counts.is_sorted() && counts[0] > 10 && counts[2] > 120,
        "{counts:?}"
    );
}

#[test]
fn an_end_may_name_its_floor() {
    let desk = Desk::default();
    desk.run("hedgerow generate --floors 3 --seed 1 --start 1,2 --goal 3,4 -o maze.json");
    let ends = |flags: &str| {
        let path = desk.json(&format!("hedgerow solve maze.json --json {flags}"))["path"].clone();
        [
            path[0].clone(),
            path[path.as_array().unwrap().len() - 1].clone(),
        ]
    };
    assert_eq!(ends(""), [json!([1, 2, 0]), json!([3, 4, 2])]);
    assert_eq!(
        ends("--start 5,5,2 --goal 0,7,1"),
        [json!([5, 5, 2]), json!([0, 7, 1])]
    );
    desk.assert_refused(
        "hedgerow solve maze.json --goal 0,0,3",
        "floors run from 0 to 2",
    );
    desk.assert_refused("hedgerow solve maze.json --goal 0,8", "y from 0 to 7");
}

#[test]
fn a_picture_marks_both_ends_of_every_stair_and_seam_and_breaks_its_route_at_each() {
    let desk = Desk::default();
    let generate = "hedgerow generate --weave 1 --wrap --floors 2 --seed 2 --solution";
    let json = desk.json(&format!("{generate} --format json"));
    let (maze, svg) = (Maze::new(json.clone()), desk.run(generate));
    let (stairs, seams) = (
        passages(&maze, |step| step[2] == 1),
        passages(&maze, |step| step[0] == 11),
    );
    // A tag is a ground, an outline and a letter.
    assert_eq!(paths_of(&svg, "stairs").len(), 2 * 3 * stairs.len());
    assert_eq!(paths_of(&svg, "seam").len(), 2 * seams.len());

    let route: Vec<usize> = serde_json::from_value(json["solution"].clone()).unwrap();
    let hidden = passages(&maze, |[across, down, _]| across + down != 1);
    let breaks = route
        .windows(2)
        .filter(|step| hidden.contains(&[step[0].min(step[1]), step[0].max(step[1])]));
    let lines = svg
        .lines()
        .filter(|line| line.contains(r#"class="solution" fill="none""#));
    let pieces: usize = (lines.map(|line| line.matches('M').count())).sum();
    let tags = 2
        * (route
            .windows(2)
            .filter(|step| maze.cells[step[0]].floor != maze.cells[step[1]].floor))
        .count();
    assert_eq!(pieces - tags, 1 + breaks.count());
}

#[test]
fn each_goes_in_a_book() {
    let desk = Desk::default();
    let config: String = [
        "weave = 1",
        "weave = 0\nfloors = 2",
        "floors = 1\nwrap = on",
    ]
    .map(|layout| format!("output = book.pdf\nlevel = 3\nseed = 1\n{layout}\ngenerate\n"))
    .concat();
    desk.write("book.cfg", config);
    desk.run(
        "hedgerow generate -c book.cfg && hedgerow generate -c book.cfg -o book.html --page a5",
    );
    let book = desk.read("book.html");
    assert!(
        ["hedge", "stairs", "seam", "solution"]
            .iter()
            .all(|class| book.contains(&format!("class=\"{class}\"")))
    );
}

#[test]
fn what_makes_no_sense_is_refused() {
    let desk = Desk::default();
    for (flags, cause) in [
        ("--weave 1 --grid hex", "only a square grid can be woven"),
        ("--wrap --grid polar", "no left and right edges"),
        (&format!("--wrap --mask {HEART}"), "no straight edges"),
        (
            "--wrap --grid triangle --columns 9",
            "an even number of columns",
        ),
        ("--wrap --weave 1 --columns 4", "at least 5 columns"),
        ("--floors 255 --rows 300", "past the limit"),
        (
            "--floors 2 --contest --format svg",
            "does not go with --contest",
        ),
        ("--wrap --dungeon cave", "--wrap"),
        (
            "--weave 1 --algorithm eller --level 3",
            "only flat square grids",
        ),
        ("--weave 1 --format text", "cannot hold bridges"),
        ("--floors 2 -o maze.stl", "cannot hold floors"),
        ("--wrap -o maze.dxf", "cannot hold a seam"),
        ("--wrap --kerf 0 -o maze.svg", "leave out --kerf"),
    ] {
        desk.assert_refused(&format!("hedgerow generate {flags}"), cause);
    }
    desk.run("hedgerow generate --wrap -o maze.json");
    for format in [
        "text",
        "micromouse",
        "numbers",
        "tiles",
        "csv",
        "tiled",
        "c",
        "matrix",
        "moving-ai",
    ] {
        desk.assert_refused(
            &format!("hedgerow convert maze.json --to {format}"),
            "cannot hold a seam",
        );
    }
    desk.assert_refused("hedgerow mouse maze.json", "a flat square grid");
    assert_eq!(desk.files(), ["maze.json"]);
}

#[test]
fn a_picture_of_one_is_refused_even_when_it_has_been_saved_again() {
    let desk = Desk::default();
    for (layout, sign) in [
        ("--weave 1", "under a bridge"),
        ("--weave 1 --braid 1 --black", "under a bridge"),
        ("--weave 1 --solution --width 400", "under a bridge"),
        ("--floors 2", "the floors of one maze"),
        ("--wrap --grid hex --columns 16", "a seam"),
    ] {
        desk.run(&format!("hedgerow generate {layout} --seed 3 -o maze.png"));
        desk.assert_refused(
            "hedgerow solve maze.png",
            "this maze has bridges, floors or a seam",
        );
        Picture::open(&desk.path("maze.png")).save(&desk.path("copy.png"));
        desk.assert_refused("hedgerow solve copy.png", sign);
    }
}

#[test]
fn a_picture_of_one_is_refused_when_it_is_turned() {
    let desk = Desk::default();
    for (layout, sign) in [
        ("--weave 1 --width 800", "under a bridge"),
        ("--wrap --columns 8 --rows 4", "a seam"),
        ("--floors 2 --columns 14", "error: "),
        ("--wrap --grid triangle --openings --braid 1", "a seam"),
    ] {
        for (seed, degrees) in [
            (1, 0.0),
            (2, 90.0),
            (3, 4.0),
            (4, -9.0),
            (8438, 27.0),
            (8441, 0.0),
        ] {
            desk.run(&format!(
                "hedgerow generate {layout} --seed {seed} -o maze.png"
            ));
            let picture = Picture::open(&desk.path("maze.png"));
            let name = format!("{seed}-{}.png", layout.replace(' ', ""));
            picture.turned(degrees).save(&desk.path(&name));
            desk.assert_refused(&format!("hedgerow solve {name}"), sign);
        }
    }
}

#[test]
fn a_mouse_refuses_floors() {
    Desk::default().assert_refused(
        "hedgerow generate --floors 2 --seed 1 --format json | hedgerow mouse",
        "a flat square grid",
    );
}

#[test]
fn a_tunnel_with_no_bridge_is_refused() {
    let desk = Desk::default();
    let cells: Vec<_> = (0..9)
        .map(|nth| json!({"at": [nth % 3, nth / 3]}))
        .collect();
    let file = |passages| json!({"version": 3, "grid": "square", "columns": 3, "rows": 3, "weave": true, "cells": cells, "passages": passages, "start": 1, "goal": 7});
    desk.write(
        "sound.json",
        file(json!([[1, 7], [3, 4], [4, 5]])).to_string(),
    );
    desk.write("unsound.json", file(json!([[1, 7], [3, 4]])).to_string());
    assert_eq!(desk.run("hedgerow solve sound.json"), "(1,0)->(1,2)\n2\n");
    desk.assert_refused(
        "hedgerow solve unsound.json",
        "passages[0]: the tunnel from 1,0 to 1,2",
    );
}
