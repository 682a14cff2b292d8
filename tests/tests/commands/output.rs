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

#[cfg(target_os = "linux")]
#[test]
fn a_stream_that_the_shell_opened_keeps_what_it_holds() {
    let desk = Desk::default();
    let generate = "hedgerow generate --seed 1 --format text";
    let expected = format!("before\n{}after\n", desk.run(generate));
    for script in [
        "echo before > log; $G -o /dev/stdout >> log; echo after >> log",
        "{ echo before; $G -o /dev/stdout; echo after; } > log",
        "echo before > log; $G -o /dev/stderr 2>> log; echo after >> log",
        "echo before > log; $G -o /dev/fd/5 5>> log; echo after >> log",
        "echo before > log; ln -s /proc/self/fd/5 link; $G -o link 5>> log; echo after >> log",
    ] {
        desk.run(&script.replace("$G", generate));
        assert_eq!(desk.read("log"), expected, "{script}");
    }
}

#[test]
fn no_maze_replaces_another_under_a_second_name() {
    for other_name in ["./q.json", "sub/../q.json", "link/q.json"] {
        let desk = Desk::default();
        desk.write(
            "a.cfg",
            format!(
                "seed = 1\noutput = q.json\ngenerate\nseed = 2\noutput = {other_name}\ngenerate"
            ),
        );
        desk.run("mkdir sub; ln -s . link; hedgerow generate -c a.cfg");
        assert_eq!(desk.json("cat q.json")["seed"], "1");
        assert_eq!(desk.json("cat q-2.json")["seed"], "2");
    }
    Desk::default().assert_refused(
        "hedgerow sim --script up --record a --screenshot ./a",
        "holds another output",
    );
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::default();
    desk.run("printf '...\n' > m.txt; cp m.txt m-2.txt; ln m.txt hard.txt; echo 'output = c.txt' > c.txt; echo 'include = c.txt' > outer; hedgerow generate --format json -o maze.svg");
    let before = desk.run("cksum *");
    for script in [
        "generate --mask m.txt -o m.txt",
        "generate --mask m.txt -o ./hard.txt",
        "generate --mask m-2.txt --count 2 -o m.txt",
        "generate -c c.txt",
        "generate -c outer",
        "generate -c - < c.txt",
        "solve maze.svg -o maze.svg",
        "regions -o maze.svg < maze.svg",
    ] {
        desk.assert_refused(&format!("hedgerow {script}"), "is an input of this command");
        assert_eq!(desk.run("cksum *"), before, "{script}");
    }
}

#[test]
fn links_and_permissions_survive() {
    let desk = Desk::default();
    desk.run("mkdir sub; ln -s ../new.txt sub/dangling.txt; ln -s sub/dangling.txt chain.txt
        hedgerow generate --seed 1 -o chain.txt; test -L chain.txt -a -L sub/dangling.txt
        chmod 640 new.txt; hedgerow generate --seed 2 -o chain.txt; test -L chain.txt; ln new.txt hard.txt");
    let before = desk.read("new.txt");
    desk.run("hedgerow generate --seed 3 -o new.txt");
    assert_eq!(
        desk.read("new.txt"),
        desk.run("hedgerow generate --seed 3 --format text")
    );
    // Only writing in place, which a failure could leave half done, would change this name too.
    assert_eq!(desk.read("hard.txt"), before);
    assert!(desk.run("ls -l new.txt").starts_with("-rw-r-----"));
    assert_eq!(desk.files(), ["chain.txt", "hard.txt", "new.txt", "sub"]);
}

/// Root may write anywhere, so it hands the file to another user and runs as that one.
#[cfg(target_os = "linux")]
#[test]
fn the_owner_survives_and_a_file_in_a_read_only_folder_is_left_alone() {
    let desk = Desk::default();
    desk.run("mkdir locked; echo old > locked/m.txt; cp \"$(command -v hedgerow)\" .; chmod 755 .
        if [ $(id -u) = 0 ]; then chown 65534:65534 locked/m.txt; fi
        owner=$(stat -c %u:%g locked/m.txt); hedgerow generate -o locked/m.txt; test $(stat -c %u:%g locked/m.txt) = $owner");
    let before = desk.read("locked/m.txt");
    desk.assert_refused(
        "if [ $(id -u) = 0 ]; then as_owner='setpriv --reuid 65534 --regid 65534 --clear-groups'; fi
        chmod 555 locked; trap 'chmod 755 locked' EXIT; $as_owner ./hedgerow generate -o locked/m.txt",
        "cannot be replaced whole, so it is left as it is",
    );
    assert_eq!(desk.read("locked/m.txt"), before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_with_an_access_list_is_replaced_whole_and_keeps_the_list() {
    const LIST: &str = "system.posix_acl_access";
    // Its version, then a tag, rights and an id for each of: the owner, one more user, the group,
    // the mask and the rest.
    let list = b"\x02\0\0\0\x01\0\x06\0\xff\xff\xff\xff\x02\0\x04\0\xfe\xff\0\0\
        \x04\0\0\0\xff\xff\xff\xff\x10\0\x04\0\xff\xff\xff\xff\x20\0\0\0\xff\xff\xff\xff";
    let desk = Desk::default();
    desk.run("touch listed.txt plain.txt");
    xattr::set(desk.path("listed.txt"), LIST, list).unwrap();
    xattr::set(desk.path("."), "system.posix_acl_default", list).unwrap();
    desk.run("exec 3< listed.txt; for name in *.txt; do hedgerow generate -o $name; done; test -z \"$(cat <&3)\"");
    let lists = ["listed.txt", "plain.txt"].map(|name| xattr::get(desk.path(name), LIST).unwrap());
    assert_eq!(lists, [Some(list.to_vec()), None]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_takes_the_draft_away_unless_it_is_ignored() {
    let signal = |setup: &str, signal: &str, side: u32| {
        let desk = Desk::default();
        desk.write("maze.svg", "old");
        // A job in the background ignores Ctrl-C, and so does all that it starts, these tests too.
        let status = desk.run(&format!(
            "{setup}; env --default-signal=INT hedgerow generate --columns {side} --rows {side} --algorithm binary-tree -o maze.svg &
             until compgen -G '.hedgerow-*' > /dev/null; do kill -0 $!; sleep 0.005; done; kill -{signal} $!; wait $! || echo $?"
        ));
        assert_eq!(desk.files(), ["maze.svg"]);
        (status, desk.run("tail -c 7 maze.svg"))
    };
    assert_eq!(signal(":", "INT", 3000), ("130\n".into(), "old".into()));
    assert_eq!(signal(":", "TERM", 3000), ("143\n".into(), "old".into()));
    assert_eq!(
        signal("trap '' HUP", "HUP", 1200),
        (String::new(), "</svg>\n".into())
    );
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
