//! `mouse`, and `mouse --mms` against a stand-in.

use test_support::{Desk, Mms};

use crate::Maze;

/// A maze with loops, and the moves from its bottom left to the nearest centre cell.
fn arena(width: usize, height: usize, seed: u64) -> (Mms, usize) {
    let size = format!("--columns {width} --rows {height} --start 0,{}", height - 1);
    let maze = Maze::new(Desk::default().json(&format!(
        "hedgerow generate {size} --seed {seed} --braid 0.5 --format json"
    )));
    let index =
        |cell: usize| maze.cells[cell].at[0] * height + (height - 1 - maze.cells[cell].at[1]);
    let mut walls = vec![15; width * height];
    for &[first, second] in &maze.passages {
        let (forth, back) = if maze.cells[first].at[1] == maze.cells[second].at[1] {
            (2, 8)
        } else {
            (4, 1)
        };
        walls[index(first)] &= !forth;
        walls[index(second)] &= !back;
    }
    let is_central = |at: usize, length: usize| at == length / 2 || at == (length - 1) / 2;
    let central = maze
        .cells
        .iter()
        .zip(maze.distances())
        .filter(|(cell, _)| is_central(cell.at[0], width) && is_central(cell.at[1], height));
    (
        Mms {
            width,
            walls,
            ..Mms::default()
        },
        central.filter_map(|(_, distance)| distance).min().unwrap(),
    )
}

#[track_caller]
fn assert_finishes(mms: &Mms, moves: usize) -> test_support::MmsRun {
    let run = mms.run();
    assert_eq!(
        (run.status, run.coloured.len()),
        (Some(0), moves + 1),
        "{run:?}"
    );
    assert!(
        run.coloured.contains(&(0, 0)) && run.coloured[0] == run.at,
        "{run:?}"
    );
    assert!(
        !run.shown_walls.is_empty()
            && run
                .shown_walls
                .iter()
                .all(|&(cell, side)| mms.has_wall(cell, side))
    );
    run
}

#[test]
fn the_mms_mouse_shows_and_drives_the_shortest_route() {
    for (seed, (width, height)) in (0..).zip([(16, 16), (32, 32), (5, 9), (1, 1), (7, 1)]) {
        let (mms, moves) = arena(width, height, seed);
        assert_eq!(assert_finishes(&mms, moves).crashes, 0);
    }
}

#[test]
fn the_mms_mouse_survives_a_reset_at_any_time_and_a_crash() {
    let (mms, moves) = arena(6, 6, 3);
    for reset_after in (0..=mms.run().moves).map(Some) {
        let run = assert_finishes(
            &Mms {
                reset_after,
                ..mms.clone()
            },
            moves,
        );
        assert_eq!((run.resets, run.crashes), (1, 0));
    }
    // North of the start is a wall that the blind mouse drives into.
    let mms = Mms {
        width: 3,
        walls: vec![13, 12, 9, 4, 0, 1, 6, 2, 3],
        is_blind_at_first: true,
        ..Mms::default()
    };
    assert_eq!(assert_finishes(&mms, 2).crashes, 1);
}

#[test]
fn the_mms_mouse_stops_at_the_end_of_input_or_when_walled_in() {
    let (mms, _) = arena(8, 8, 1);
    for most_replies in (0..12).map(Some) {
        assert_eq!(
            Mms {
                most_replies,
                ..mms.clone()
            }
            .run()
            .status,
            Some(0)
        );
    }
    assert_eq!(
        Mms {
            width: 3,
            walls: vec![15; 9],
            ..Mms::default()
        }
        .run()
        .status,
        Some(1)
    );
    Desk::default().assert_refused(
        "echo wide | hedgerow mouse --mms > /dev/null",
        "answered \"wide\" to mazeWidth",
    );
}

#[test]
fn the_mouse_proves_the_route_that_solve_finds() {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/samples/mouse-12.in 0");
    for seed in 1..6 {
        desk.run(&format!("hedgerow generate --seed {seed} --columns 16 --rows 16 --braid .6 --goal random --format micromouse -o {seed}"));
    }
    for file in desk.files() {
        let [report, answer] = ["mouse", "solve"]
            .map(|command| desk.json(&format!("hedgerow {command} --json {file}")));
        let [moves, driven, visited, cells] = ["moves", "search_moves", "cells_visited", "cells"]
            .map(|key| report[key].as_u64().unwrap());
        assert_eq!(moves, answer["moves"]);
        assert!(
            driven >= 2 * moves && visited > moves && visited <= cells,
            "{report}"
        );
    }
}

#[test]
fn the_mouse_reports_what_it_cannot_do() {
    let desk = Desk::default();
    desk.write("sealed", "o---o---o\n| S | G |\no---o---o\n");
    assert_eq!(desk.try_run("hedgerow mouse sealed").status.code(), Some(1));
    assert!(desk.json("hedgerow mouse --json sealed || true")["moves"].is_null());
    desk.assert_refused(
        "hedgerow generate --grid hex --format json | hedgerow mouse",
        "needs a flat square grid",
    );
}

#[test]
fn the_mms_racer_drives_diagonals_to_the_centre_even_after_a_reset() {
    let walls = Desk::default()
        .try_run("hedgerow generate --contest --seed 2 --format maz")
        .stdout;
    let racer = Mms {
        width: 16,
        walls,
        flags: &["--race"],
        ..Mms::default()
    };
    let whole = racer.run();
    for run in [
        Mms {
            reset_after: Some(whole.moves - 9),
            ..racer.clone()
        }
        .run(),
        whole,
    ] {
        assert_eq!((run.status, run.crashes, run.offset), (Some(0), 0, (0, 0)));
        assert!(
            run.diagonal_steps > 5 && [run.at.0, run.at.1].iter().all(|nth| (7..=8).contains(nth))
        );
    }
    assert_eq!(
        Mms {
            flags: &["--race", "--cautious"],
            ..racer
        }
        .run()
        .diagonal_steps,
        0
    );
}

#[test]
fn a_race_follows_the_robot_s_file_and_says_why_there_is_none() {
    let desk = Desk::default();
    desk.run("hedgerow generate --contest --seed 2 -o maze.maz; cp \"$REPO\"/host-sim/examples/robot.txt .");
    let race = |flags: &str| desk.json(&format!("hedgerow mouse maze.maz --race --json {flags}"));
    assert_eq!(race("--robot robot.txt"), race(""));
    desk.write("slow.txt", "turn45_ms = 50000\nturn135_ms = 50000\n");
    let slow = race("--robot slow.txt");
    assert!(slow["run_ms"].as_u64() > race("")["run_ms"].as_u64());
    assert_eq!(race("--noise 5% --seed 1"), race("--noise 0.05 --seed 1"));
    assert_ne!(race("--noise 0.4 --seed 1 || true")["bumps"], 0);

    assert_eq!(race("--heading east")["run"][0], "spin left");
    assert_eq!(race("--heading east --cautious")["run"][0], "spin left");
    desk.write("snail.txt", "base_speed = 1\nstraight_top_speed = 1\n");
    desk.assert_refused(
        "hedgerow mouse maze.maz --race --robot snail.txt",
        "too slow",
    );
}

#[test]
fn the_mms_racer_turns_on_the_spot_if_the_start_opens_only_to_the_east() {
    let mms = Mms {
        width: 3,
        walls: vec![13, 12, 9, 4, 0, 1, 6, 2, 3],
        flags: &["--race"],
        ..Mms::default()
    };
    assert_eq!(assert_finishes(&mms, 2).at, (1, 1));
}

#[test]
fn a_race_outlasts_a_slip_and_a_stuck_sensor_and_keeps_to_its_moves() {
    let desk = Desk::default();
    desk.run("hedgerow generate --contest --seed 2 -o maze.maz");
    let race = |flags: &str| desk.json(&format!("hedgerow mouse maze.maz --race --json {flags}"));
    let clean = race("");
    let moves = clean["search_moves"].as_u64().unwrap();
    for slip in (1..=moves).rev().step_by(23) {
        let report = race(&format!("--slip {slip}"));
        assert_eq!(
            (&report["run_ms"], &report["carried_home"]),
            (&clean["run_ms"], &1.into()),
            "{slip}"
        );
    }
    assert_eq!(race("--slip 9999")["carried_home"], 0);

    // Every contest maze has a wall to the east of its start, and none to the north.
    let report = race("--stuck 0,0,east");
    assert_eq!(report["run"], clean["run"]);
    assert_eq!(race("--stuck '0, 0, East'"), report);
    assert!(race("--stuck 0,0,north || true")["run"].is_null());
    desk.assert_refused(
        "hedgerow mouse maze.maz --race --stuck 16,0,east",
        "outside the grid",
    );
    desk.assert_refused("hedgerow mouse maze.maz --race --stuck 3,4", "3,4,north");

    for budget in (0..moves + 40).step_by(29) {
        let report = race(&format!("--max-moves {budget} || true"));
        assert!(report["search_moves"].as_u64().unwrap() <= budget);
        let [time, gain] = ["run_ms", "possible_gain_ms"].map(|key| report[key].as_u64());
        assert!(time.is_none_or(|time| Some(time - gain.unwrap()) <= clean["run_ms"].as_u64()));
    }
    assert_eq!(race("--max-moves 1000")["possible_gain_ms"], 0);
}
