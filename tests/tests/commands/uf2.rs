//! `hedgerow uf2`, on a stand-in for an image. The real ones run in `tests/emulators`.

use std::fs;

use test_support::{Desk, repository};

fn desk() -> Desk {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/stored/wiring-v1.uf2 image.uf2; echo old > out.uf2");
    desk
}

#[test]
fn a_refusal_leaves_the_old_file_and_the_image() {
    let desk = desk();
    for (arguments, cause) in [
        (
            "image.uf2 --set sck=5 -o out.uf2",
            "sck may be 2, 6, 10, 14",
        ),
        ("image.uf2 --board tufty -o out.uf2", "pimoroni-tufty-2040"),
        ("image.uf2 -o image.uf2", "is an input"),
        ("out.uf2 -o new.uf2", "neither an ELF nor a UF2"),
        ("\"$(command -v hedgerow)\" -o out.uf2", "cannot use"),
        ("/dev/zero -o out.uf2", "over 100 MB"),
    ] {
        desk.assert_refused(&format!("hedgerow uf2 {arguments}"), cause);
    }
    assert_eq!(desk.read("out.uf2"), "old\n");
    desk.run("cmp image.uf2 \"$REPO\"/tests/stored/wiring-v1.uf2");
}

#[test]
fn the_manual_names_every_board_and_every_setting() {
    let page = |name| fs::read_to_string(repository().join("docs").join(name)).unwrap();
    let (desk, boards, wiring) = (desk(), page("boards.md"), page("wiring.md"));
    let list = desk.run("hedgerow uf2 --list");
    assert!(list.lines().count() >= 8);
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(boards.contains(&format!("`{name}`")), "{name}");
    }
    let summary = desk.run("hedgerow uf2 image.uf2 -o out.uf2 | tail -n 1");
    for (key, _) in summary.split(' ').map(|word| word.split_once('=').unwrap()) {
        assert!(wiring.contains(&format!("`{key}")), "{key}");
    }
}

#[test]
fn a_file_shows_its_wiring_and_a_preview_that_runs() {
    let desk = desk();
    let shown = desk.run("hedgerow uf2 image.uf2");
    assert!(shown.contains("3V3") && shown.contains("GP27"), "{shown}");
    let preview = shown
        .lines()
        .find_map(|line| line.strip_prefix("To try it: "));
    desk.run(&format!("{} --screenshot shown.png", preview.unwrap()));
    desk.run("hedgerow sim --display 160x80 --controls stick --seed 12345678901 --screenshot due.png; cmp shown.png due.png");
    desk.assert_refused("hedgerow uf2 image.uf2 --set sck=5", "sck may be");
}
