//! `generate -c`.

use test_support::Desk;

const COURSE: &str = "hedgerow generate -c \"$REPO\"/tests/samples/course.cfg";

#[test]
fn the_course_config_writes_one_maze_twice() {
    let desk = Desk::default();
    desk.run(COURSE);
    assert_eq!(desk.files(), ["maze.html", "maze.svg"]);
    let flags = "--columns 30 --rows 20 --start 28,3 --goal 1,17 --difficulty 0.7 --stroke-width 3 --seed 11";
    assert_eq!(
        desk.read("maze.svg"),
        desk.run(&format!("hedgerow generate {flags}"))
    );
    assert_eq!(
        desk.read("maze.html"),
        desk.run(&format!("hedgerow generate {flags} --format html"))
    );
}

#[test]
fn flags_override_the_file_and_no_maze_replaces_another() {
    let desk = Desk::default();
    desk.run(&format!("{COURSE} --seed 4 -o out.json"));
    assert_eq!(desk.files(), ["out-2.json", "out.json"]);
    assert_eq!(desk.json("cat out-2.json")["seed"], "4");
}

#[test]
fn the_examples_run_without_a_warning() {
    let desk = Desk::default();
    let script = "for name in heart practice worksheets; do hedgerow generate -c \"$REPO\"/host-sim/examples/configs/$name.cfg; done";
    assert!(!desk.run(&format!("{script} 2>&1")).contains("warning"));
    assert_eq!(desk.files(), ["heart.png", "practice.txt", "worksheets"]);
    assert_eq!(desk.run("ls worksheets").lines().count(), 9);
}

#[test]
fn a_foreign_key_is_passed_over() {
    let desk = Desk::default();
    desk.write("a.cfg", b"# caf\xe9\ncolumnCount = 3\n");
    assert_eq!(
        desk.json("hedgerow generate -c a.cfg --format json 2> warning")["columns"],
        12
    );
    assert!(desk.read("warning").contains(
        "a.cfg, line 2: unknown key \"columnCount\" is ignored; the nearest is `columns`"
    ));
}

#[test]
fn what_would_surprise_gets_a_warning() {
    let desk = Desk::default();
    for (config, warning) in [
        (
            &b"generate\nrows = 3\ncolumns = 3"[..],
            "line 2: no `generate` follows",
        ),
        (b"html = 1\noutput = a.png", "a.png will hold html"),
        (b"name = Maze #1", "line 1: `#` starts a comment"),
    ] {
        desk.write("a.cfg", config);
        desk.run("hedgerow generate -c a.cfg 2> warning");
        assert!(desk.read("warning").contains(warning), "{warning}");
    }
}

#[test]
fn a_name_is_kept_whole_or_refused() {
    let desk = Desk::default();
    desk.write("a.cfg", b"name = \"Maze #1\" # caf\xe9\nseed = 1");
    assert_eq!(
        desk.run("hedgerow generate -c a.cfg 2>&1"),
        desk.run("hedgerow generate --name 'Maze #1' --seed 1")
    );
    desk.write("a.cfg", b"name = Caf\xe9");
    desk.assert_refused(
        "hedgerow generate -c a.cfg",
        "line 1, column 8: bad value for `name`: some letters cannot be read",
    );
}

#[test]
fn a_fault_anywhere_stops_the_run_before_any_file_is_written() {
    let desk = Desk::default();
    for (last_lines, cause) in [
        (
            "start = [40,1]\ngenerate",
            "a.cfg, line 3: the start 40,1 is outside the grid",
        ),
        (
            "braid = 2",
            "a.cfg, line 3, column 9: bad value for `braid`: expected a number from 0 to 1",
        ),
        ("include = ./a.cfg", "a.cfg, line 3: include loop"),
    ] {
        desk.write(
            "a.cfg",
            format!("output = first.svg\ngenerate\n{last_lines}"),
        );
        desk.assert_refused("hedgerow generate -c a.cfg", cause);
        assert_eq!(desk.files(), ["a.cfg"]);
    }
}
