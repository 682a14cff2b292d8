//! Files, pipes and help.

use test_support::Desk;

const LARGE: &str = "hedgerow generate --seed 1 --columns 300 --rows 300";

#[test]
fn a_failed_write_leaves_the_old_file() {
    let desk = Desk::default();
    desk.write("maze.svg", "old");
    // A cap on the size of files stands in for a disk that fills half way.
    desk.assert_refused(
        &format!("trap '' XFSZ; ulimit -f 100; {LARGE} -o maze.svg"),
        "cannot write maze.svg",
    );
    desk.assert_refused("echo 0 | hedgerow solve -o maze.svg", "line 1");
    desk.assert_refused(
        "hedgerow generate -o absent/maze.svg",
        "cannot write absent/maze.svg",
    );
    assert_eq!(
        (desk.files(), desk.read("maze.svg")),
        (vec!["maze.svg".into()], "old".into())
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let desk = Desk::default();
    desk.run("hedgerow generate -o maze.json");
    for command in [
        "generate",
        "generate --format png",
        "solve maze.json",
        "regions maze.json",
        "stats maze.json",
        "mouse maze.json",
        "completions zsh",
    ] {
        desk.assert_refused(&format!("hedgerow {command} > /dev/full"), "No space left");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let desk = Desk::default();
    for format in ["svg", "html", "png", "text", "json"] {
        let output = desk.try_run(&format!(
            "{LARGE} --format {format} | head -c 1 > /dev/null"
        ));
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), vec![]),
            "{format}"
        );
    }
}

#[test]
fn a_named_pipe_is_written_to_and_not_replaced() {
    let desk = Desk::default();
    let piped = desk.run("mkfifo pipe.txt; hedgerow generate --seed 1 -o pipe.txt & cat pipe.txt; wait; test -p pipe.txt");
    assert_eq!(piped, desk.run("hedgerow generate --seed 1 --format text"));
}

#[test]
fn every_command_has_an_example_and_completions() {
    let desk = Desk::default();
    let (overview, completions) = (
        desk.run("hedgerow --help"),
        desk.run("hedgerow completions bash"),
    );
    for command in [
        "sim",
        "generate",
        "solve",
        "regions",
        "stats",
        "mouse",
        "completions",
    ] {
        let example = format!("\n  hedgerow {command} ");
        assert!(
            overview.contains(&example)
                && desk
                    .run(&format!("hedgerow {command} --help"))
                    .contains(&example),
            "{command}"
        );
        assert!(
            completions.contains(&format!("hedgerow,{command})")),
            "{command}"
        );
    }
    assert!(completions.contains("hunt-and-kill"));
    assert!(
        desk.run("source <(hedgerow completions bash); complete -p hedgerow")
            .contains("_hedgerow")
    );
}
