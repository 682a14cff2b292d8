//! `solve`, `regions` and `stats`.

use serde_json::json;
use test_support::Desk;

#[test]
fn the_samples_give_their_answers() {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/samples/* .");
    for (command, samples) in [
        (
            "regions",
            &["garden-cross", "garden-empty-row", "garden-short-row"][..],
        ),
        ("solve", &["mouse-12", "mouse-tie"]),
    ] {
        for sample in samples {
            for input in ["", "<", "- <", "-o picture.svg"] {
                let answer = desk.run(&format!("hedgerow {command} {input} {sample}.in"));
                assert_eq!(
                    answer,
                    desk.read(&format!("{sample}.out")),
                    "{sample} with {input:?}"
                );
            }
        }
    }
}

#[test]
fn blocked_ends_follow_the_matrix_format() {
    let desk = Desk::default();
    desk.write("m", "2\n1 1 2 2\n1 0\n1 0\n");
    let entered = desk.run("hedgerow solve m 2> warning");
    assert_eq!(entered, "(1,1)->(1,2)->(2,2)\n3\n");
    assert!(desk.read("warning").contains("the start 1,1 is blocked"));
    assert_eq!(desk.run("hedgerow solve m --start 2,2"), "(2,2)\n1\n");
    desk.assert_refused("hedgerow solve m --start 1,1", "the start 1,1 is on a wall");
    desk.assert_refused("hedgerow solve m --goal 2,1", "the goal 2,1 is on a wall");
    desk.write("m", "2\n1 2 2 1\n1 0\n1 0\n");
    for (flag, expected) in [("", ""), ("--json", "{\"moves\": null, \"path\": []}\n")] {
        let blocked = desk.try_run(&format!("hedgerow solve m {flag}"));
        assert_eq!(
            (blocked.status.code(), blocked.stdout),
            (Some(1), expected.into())
        );
    }
}

#[test]
fn each_file_is_answered_in_its_own_coordinates() {
    let desk = Desk::default();
    desk.write("matrix", "2 3\n1 1 1 1\n0 1 0\n0 0 0\n");
    desk.write("grid", "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n");
    desk.write(
        "drawing",
        "o---o---o---o\n|   |   |   |\no   o---o   o\n|           |\no---o---o---o\n",
    );
    for (arguments, path) in [
        (
            "matrix --goal 1,3",
            json!([[1, 1], [2, 1], [2, 2], [2, 3], [1, 3]]),
        ),
        (
            "grid --start 0,0 --goal 2,0",
            json!([[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]]),
        ),
        (
            "drawing --start 0,1 --goal 2,1",
            json!([[0, 1], [0, 0], [1, 0], [2, 0], [2, 1]]),
        ),
    ] {
        assert_eq!(
            desk.json(&format!("hedgerow solve --json {arguments}")),
            json!({"moves": 4, "path": path})
        );
    }
    assert_eq!(desk.run("hedgerow solve drawing"), "(0,0)->(1,0)\n2\n");
    desk.assert_refused("hedgerow solve grid", "give --start X,Y and --goal X,Y");
    desk.assert_refused(
        "hedgerow solve drawing --start 0,2",
        "the start 0,2 is outside the grid",
    );
    desk.assert_refused(
        "hedgerow solve matrix --goal -1,2",
        "expected two whole numbers",
    );
    desk.assert_refused(
        "hedgerow solve matrix --format garden",
        "line 2, column 1: stray character '1'",
    );
}

#[test]
fn stats_count_what_can_be_counted_by_eye() {
    let desk = Desk::default();
    desk.write(
        "matrix",
        "4 5\n1 1 1 4\n0 0 0 0 1\n0 1 0 1 0\n0 0 0 1 0\n1 1 1 1 1\n",
    );
    let mut stats = desk.json("hedgerow stats --json matrix");
    assert!(
        stats["difficulty"]
            .take()
            .as_f64()
            .is_some_and(|score| (0.0..0.2).contains(&score))
    );
    let expected = json!({
        "cells": 11, "regions": 2, "dead_ends": 3, "junctions": 1, "loops": 1, "solution_moves": 3, "level": 1, "difficulty": null
    });
    assert_eq!(stats, expected);
    assert!(
        desk.run("hedgerow stats matrix --goal 2,5")
            .ends_with("solution moves  none\ndifficulty      none\nlevel           none\n")
    );
    assert_eq!(
        desk.json("hedgerow stats --json \"$REPO\"/tests/samples/garden-cross.in")["regions"],
        4
    );
}

#[test]
fn missing_garden_rows_are_counted_in_a_warning() {
    let desk = Desk::default();
    desk.write("garden", "4 2\n\\/\n");
    assert_eq!(desk.run("hedgerow regions garden 2> warning"), "2\n");
    assert!(desk.read("warning").contains("3 rows are missing"));
    desk.assert_refused("hedgerow solve garden", "try `hedgerow regions`");
}

#[test]
fn inputs_of_2000_by_2000_are_answered() {
    let desk = Desk::default();
    desk.write(
        "garden",
        format!("2000 2000\n{}", ("/".repeat(2000) + "\n").repeat(2000)),
    );
    desk.write(
        "matrix",
        format!(
            "2000\n1 1 2000 2000\n{}",
            ("0 ".repeat(2000) + "\n").repeat(2000)
        ),
    );
    assert_eq!(desk.run("hedgerow regions garden"), "4000\n");
    assert!(
        desk.run("hedgerow solve matrix")
            .ends_with("(2000,1999)->(2000,2000)\n3999\n")
    );
}

#[test]
fn what_cannot_be_read_is_named() {
    let desk = Desk::default();
    desk.assert_refused("hedgerow solve absent.txt", "cannot read absent.txt");
    desk.assert_refused(
        "hedgerow generate | hedgerow solve",
        "generate the maze with --format json",
    );
    desk.assert_refused("hedgerow regions .", "cannot read .");
    desk.assert_refused("hedgerow stats < /dev/null", "standard input is empty");
    desk.assert_refused(
        "echo hello | hedgerow stats",
        "line 1: this is no maze format",
    );
    desk.assert_refused(
        "hedgerow solve -o path.gif",
        "must end in .svg, .png, .html or .txt",
    );
}

#[test]
fn diagonals_shorten_a_path_over_tiles_but_cut_no_corner() {
    let desk = Desk::default();
    desk.write("m", "3\n1 1 3 3\n0 1 0\n0 0 0\n0 0 0\n");
    assert_eq!(
        desk.run("hedgerow solve m --diagonals | tail -n 2"),
        "4\nlength 3.4142\n"
    );
    let blocked = desk.try_run("printf 'S#\\n#G\\n' | hedgerow solve --diagonals --json");
    assert_eq!(
        blocked.stdout,
        b"{\"moves\": null, \"path\": [], \"cost\": null}\n"
    );
    let walls =
        desk.try_run("hedgerow generate --seed 1 --format json | hedgerow solve --diagonals");
    assert!(String::from_utf8_lossy(&walls.stderr).contains("needs a map of whole tiles"));
}

#[test]
fn rooms_make_loops_and_too_many_are_refused_at_their_line() {
    let desk = Desk::default();
    let stats = |rooms| {
        desk.run(&format!(
            "hedgerow generate --seed 1 --rooms {rooms} --format json | hedgerow stats --json"
        ))
    };
    let loops = |rooms| {
        serde_json::from_str::<serde_json::Value>(&stats(rooms)).unwrap()["loops"]
            .as_u64()
            .unwrap()
    };
    assert!(loops(0) == 0 && loops(3) > 0);
    desk.write("c", "columns = 12\nrooms = 13\ngenerate\n");
    let refusal = String::from_utf8(desk.try_run("hedgerow generate -c c").stderr).unwrap();
    assert!(
        refusal.contains("line 2") && refusal.contains("no more than 12 rooms"),
        "{refusal}"
    );
}
