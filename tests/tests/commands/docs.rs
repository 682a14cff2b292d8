//! The manual's commands run, and its gallery is what the tool draws.

use std::fs;

use test_support::{Desk, ShellExample, repository};

fn page(name: &str) -> String {
    fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

#[test]
fn every_command_in_the_manual_runs_and_prints_what_it_shows() {
    for name in ["generate.md", "commands.md", "formats.md"] {
        let desk = Desk::default();
        desk.run("ln -s \"$REPO\"/{host-sim,tests} .");
        let examples = ShellExample::all_in(&page(name));
        assert!(!examples.is_empty(), "{name}");
        for ShellExample { script, shown } in examples {
            let printed = desk.run(&script.code);
            assert_eq!(
                shown.as_ref().unwrap_or(&printed),
                &printed,
                "{name}:{}",
                script.line
            );
        }
    }
}

#[test]
fn every_option_of_generate_is_in_the_manual() {
    let (help, page) = (
        Desk::default().run("hedgerow generate -h"),
        page("generate.md"),
    );
    let options = help
        .split([' ', '[', ']', '\n'])
        .filter(|word| word.starts_with("--") && *word != "--help");
    assert!(options.clone().count() > 20);
    for option in options {
        assert!(page.contains(&format!("`{option}")), "{option}");
    }
}

#[test]
fn the_gallery_is_current() {
    let desk = Desk::default();
    desk.run("mkdir -p docs/gallery; cp \"$REPO\"/docs/gallery/draw docs/gallery; ln -s \"$REPO\"/{host-sim,tests} .");
    desk.run("docs/gallery/draw; diff -rq -x '*.png' docs/gallery \"$REPO\"/docs/gallery >&2");
}
