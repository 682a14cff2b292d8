//! Mazes as people keep them: the files in `tests/wild`.

use test_support::{Desk, Picture};

fn desk() -> Desk {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/wild/* .");
    desk
}

fn messages(desk: &Desk, script: &str) -> String {
    String::from_utf8(desk.try_run(script).stderr).unwrap()
}

#[test]
fn each_is_solved_as_its_owner_meant() {
    let desk = desk();
    for (arguments, moves, start) in [
        ("hash-se.txt", 8, [1, 1]),
        ("hash-ab.txt", 8, [1, 1]),
        ("pacman.lay", 8, [1, 1]),
        ("sized-hash.txt", 8, [1, 1]),
        ("hash-border-marks.txt", 10, [1, 0]),
        ("bare.csv", 10, [1, 0]),
        ("numpy.txt", 10, [1, 0]),
        ("bitmap.png", 10, [1, 0]),
        ("bare-marks.csv", 8, [1, 1]),
        ("bare-marks.csv --goal 3,1", 2, [1, 1]),
        ("bare.csv --origin 1 --start 2,2", 9, [2, 2]),
        ("fours.txt --wall 40", 6, [1, 1]),
        ("fours.txt --wall 40 --format grid", 6, [1, 1]),
        ("uneven.txt --wall '+-|'", 10, [1, 1]),
        ("hex-digits.txt", 5, [0, 0]),
        ("pyamaze.csv", 3, [2, 3]),
        ("drawing-se.txt", 6, [0, 0]),
        ("drawing-gaps.txt", 6, [0, 0]),
        ("underscore.txt --start 0,0 --goal 2,2", 6, [0, 0]),
        ("box.txt --start 0,0 --goal 2,2", 6, [0, 0]),
        ("unmarked-drawing.txt --start 0,2 --goal 1,1", 2, [0, 2]),
        ("zero-based.txt --origin 0", 4, [1, 1]),
        ("zero-based-wide.txt --origin 0 --width-first", 2, [1, 1]),
    ] {
        let answer = desk.json(&format!("hedgerow solve --json {arguments}"));
        assert_eq!(
            (&answer["moves"], &answer["path"][0]),
            (&moves.into(), &start.into()),
            "{arguments}"
        );
        assert_eq!(
            desk.json(&format!("hedgerow stats --json {arguments}"))["solution_moves"],
            moves
        );
        // A mouse counts a drawing's rows from the bottom.
        if !arguments.contains("drawing.txt --") && !arguments.starts_with("box") {
            assert_eq!(
                desk.json(&format!("hedgerow mouse --json {arguments}"))["moves"],
                moves
            );
        }
    }
    for (arguments, regions) in [
        ("bare.csv", "1"),
        ("bitmap.png", "1"),
        ("box.txt", "1"),
        ("underscore.txt", "1"),
        ("slash-bare.txt", "6"),
        ("slash-array.json", "6"),
        ("slash-width-first.txt --width-first", "8"),
    ] {
        assert_eq!(
            desk.run(&format!("hedgerow regions {arguments}")).trim(),
            regions,
            "{arguments}"
        );
    }
}

#[test]
fn what_is_unmarked_or_unclear_is_said_with_the_flag_that_settles_it() {
    let desk = desk();
    desk.write("open.csv", "0,0,0\n0,1,0\n0,0,0\n");
    desk.write("twice.txt", "#####\n#S S#\n# G #\n#####\n");
    desk.write("three.txt", "# # #\n#   #\n## ##\n");
    for (arguments, message) in [
        (
            "mouse unmarked-drawing.txt",
            "the start is 0,0 and the goal 1,1, as in a micromouse contest; for others, give --start and --goal",
        ),
        (
            "solve bare.csv",
            "the start is 1,0 and the goal 5,6, where the border is open",
        ),
        (
            "solve unmarked-drawing.txt",
            "this file names no start and goal",
        ),
        ("solve zero-based.txt", "give --origin 0"),
        ("solve zero-based-wide.txt", "add --width-first"),
        ("regions slash-width-first.txt", "add --width-first"),
    ] {
        let said = messages(&desk, &format!("hedgerow {arguments}"));
        assert!(said.contains(message), "{arguments}: {said}");
    }
    assert_eq!(
        messages(
            &desk,
            "hedgerow solve hash-se.txt; hedgerow regions bare.csv"
        ),
        ""
    );
    desk.assert_refused(
        "hedgerow solve box.txt",
        "give --start X,Y and --goal X,Y; its cells run from 0,0 to 2,2",
    );
    desk.assert_refused(
        "hedgerow solve twice.txt",
        "line 2: S marks a second start: give --start",
    );
    desk.assert_refused(
        "hedgerow solve three.txt",
        "the border is open at 1,0 or 3,0 or 2,2",
    );
    // Floor that runs round a corner is no gap in a wall.
    desk.write("corner.txt", "10111\n11101\n00001\n00001\n00001\n");
    desk.assert_refused("hedgerow solve corner.txt", "names no start and goal");
    let ends = "--start 0,0 --goal 4,4";
    assert_eq!(
        desk.json(&format!("hedgerow solve corner.txt {ends} --json"))["moves"],
        10
    );
    assert_eq!(
        desk.json("hedgerow stats open.csv --wall 0 --json")["cells"],
        1
    );
}

#[test]
fn a_text_maze_comes_back_with_its_path() {
    let desk = desk();
    for (file, solved) in [
        (
            "sized-hash.txt",
            "7 7\n#######\n#S**#.#\n#.#*#.#\n#.#***#\n#.###*#\n#...#G#\n#######\n",
        ),
        (
            "pacman.lay",
            "%%%%%%%\n%P**% %\n% %*% %\n% %***%\n% %%%*%\n%   %.%\n%%%%%%%\n",
        ),
        (
            "bare.csv",
            "#S#####\n#***# #\n# #*# #\n# #***#\n# ###*#\n#   #*#\n#####G#\n",
        ),
        (
            "drawing-se.txt",
            "+---+---+---+\n| S   * |   |\n+---+   +   +\n| *   *     |\n+   +---+---+\n| *   *   E |\n+---+---+---+\n",
        ),
    ] {
        let answer = desk.run(&format!("hedgerow solve -o solved.txt < {file}"));
        assert_eq!(desk.read("solved.txt"), solved);
        assert_eq!(desk.run("hedgerow solve solved.txt"), answer, "{file}");
    }
}

#[test]
fn our_own_pictures_are_solved_and_the_path_is_drawn_between_their_walls() {
    let desk = Desk::default();
    for options in [
        "",
        "--width 333 --stroke-width 1.5",
        "--stroke-width 7 --braid 1",
        "--solution --rooms 3",
        "--width 1500 --start random",
    ] {
        let generate = format!("hedgerow generate --seed 3 --columns 31 --rows 22 {options}");
        desk.run(&format!(
            "{generate} -o maze.png; {generate} -o maze.packed"
        ));
        assert_eq!(
            desk.run("hedgerow solve maze.png -o solved.png"),
            desk.run("hedgerow solve maze.packed"),
            "{options}"
        );
        let [before, after] =
            ["maze.png", "solved.png"].map(|name| Picture::open(&desk.path(name)));
        let changed: Vec<_> = before
            .pixels
            .iter()
            .zip(&after.pixels)
            .filter(|(old, new)| old != new)
            .collect();
        assert!(
            before.width == after.width && changed.len() > 200,
            "{options}"
        );
        assert!(
            changed
                .iter()
                .all(|(old, _)| **old != crate::pictures::WALL),
            "{options}"
        );
    }
}

#[test]
fn ends_beside_a_maze_are_used_if_they_can_mean_one_thing() {
    let desk = desk();
    let rows = "[[1, 0, 1], [1, 0, 1], [1, 0, 1]]";
    for (file, moves) in [
        (format!("maze = {rows}\nstart = (1, 1)\nend = (2, 1)\n"), 1),
        (format!("start, end = (0, 1), (1, 1)\nmaze = {rows}\n"), 1),
        (
            format!("const maze = {rows};\nconst goalX = 1;\nconst goalY = 1;\nstart = [0, 1]\n"),
            1,
        ),
        (
            format!("{{\"maze\": {rows}, \"Start\": [\n0, 1], \"End\": [1, 1]}}"),
            1,
        ),
        (format!("maze = {rows}\nstart = now()\n"), 2),
        ("Rows: 3\nCols 3\n#.#\n#.#\n#.#\n".into(), 2),
        ("#.#\n#.#\n#.#\nRoom 1\n".into(), 2),
        ("Endless maze 3\n#.#\n#.#\n#.#\n".into(), 2),
    ] {
        desk.write("maze.txt", &file);
        assert_eq!(
            desk.json("hedgerow solve --json maze.txt")["moves"],
            moves,
            "{file}"
        );
    }
    desk.write("maze.txt", "start: 0,1\ngoal: 2,2\n...\n..#\n...\n");
    desk.assert_refused(
        "hedgerow solve maze.txt",
        "line 1: these ends could be read in two ways",
    );
}

#[test]
fn files_that_invite_a_wrong_reading_get_the_right_one_or_a_refusal() {
    let desk = desk();
    for (script, moves) in [
        ("solve zeros-enclose.txt", 2),
        ("solve zero-walls.txt", 7),
        ("solve legend-line.txt", 8),
        ("solve six-columns.csv --start 1,0 --goal 4,2", 5),
        ("solve stated-ends.json", 4),
        ("solve marks-outside.txt", 19),
        ("solve blank-last-row.txt", 8),
        ("convert borderless.in --to tiles | hedgerow solve", 5),
        ("solve wall-flag.txt --wall X --start 0,0 --goal 0,4", 12),
        ("solve no-outer-wall.png", 18),
    ] {
        assert_eq!(
            desk.json(&format!("hedgerow {script} --json"))["moves"],
            moves,
            "{script}"
        );
    }
    for (file, line) in [
        ("short-row.txt", 5),
        ("lost-character.txt", 5),
        ("second-wall-letter.txt", 3),
        ("error-cell.csv", 1),
    ] {
        desk.assert_refused(
            &format!("hedgerow solve {file}"),
            &format!("{file}, line {line}"),
        );
    }
    assert_eq!(
        desk.try_run("hedgerow solve sealed.png").status.code(),
        Some(1)
    );
    for (file, flags) in [
        ("framed-round.png", "--grid polar --rows 6 --seed 3"),
        ("tilted-on-a-desk.jpg", "--columns 8 --rows 6 --seed 2"),
    ] {
        let route = desk.run(&format!(
            "hedgerow generate {flags} --openings --format json | hedgerow solve"
        ));
        assert_eq!(desk.run(&format!("hedgerow solve {file}")), route, "{file}");
    }
}

#[test]
fn a_maze_of_ones_with_no_border_is_not_read_inside_out() {
    let desk = Desk::default();
    for seed in 1..=4 {
        let generate = format!("hedgerow generate --algorithm prim --seed {seed}");
        desk.run(&format!(
            r"{generate} --format csv | sed '1d; $d; s/^1,//; s/,1\s*$//; s/1/-w/g; s/0/1/g; s/w/1/g' > maze.csv"
        ));
        assert_eq!(desk.json("hedgerow stats maze.csv --json")["regions"], 1);
    }
}

#[test]
fn a_path_may_go_round_walls_that_enclose_nothing() {
    let desk = Desk::default();
    let rows = [
        "          #",
        "   ###### #",
        "        # #",
        "####   #  #",
        " S     #  #",
        "###   ###G#",
        "      #  ##",
        "### ##   ##",
        "#      ## #",
        "###########",
    ];
    desk.write("maze", rows.join("\n"));
    assert!(
        desk.run("hedgerow solve maze")
            .contains("(8,0)->(9,0)->(9,1)")
    );
}
