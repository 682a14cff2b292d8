//! Files that a release wrote, which every later one must read. Never regenerate them.

use serde_json::json;
use test_support::Desk;

#[test]
fn stored_mazes_give_their_answers() {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/stored/* .");
    for grid in crate::GRIDS {
        let maze = crate::Maze::new(desk.json(&format!("cat {grid}-v1.json")));
        let [from_json, from_packed] = ["json", "packed"].map(|format| {
            ["solve", "stats"]
                .map(|command| desk.json(&format!("hedgerow {command} --json {grid}-v1.{format}")))
        });
        assert_eq!(from_json, from_packed, "{grid}");
        assert_eq!(
            from_json[0]["moves"],
            json!(maze.distances()[maze.goal]),
            "{grid}"
        );
        assert_eq!(from_json[1]["cells"], maze.cells.len(), "{grid}");
    }
}

#[test]
fn the_stored_config_still_writes_the_stored_mazes() {
    let desk = Desk::default();
    desk.run("hedgerow generate -c \"$REPO\"/tests/stored/config-v1.cfg");
    assert_eq!(desk.files().len(), 8);
    // The polar maze has a difficulty, and the changelog says that such seeds have changed.
    desk.run("for file in [hst]*; do cmp \"$file\" \"$REPO/tests/stored/$file\"; done");
}

#[test]
fn a_version_2_maze_keeps_its_openings() {
    let desk = Desk::default();
    let [stored, copied] = ["cat", "hedgerow convert --to json"].map(|command| {
        desk.json(&format!(
            "{command} \"$REPO\"/tests/stored/openings-v2.json"
        ))
    });
    assert_eq!(stored["openings"].as_array().map(Vec::len), Some(2));
    for member in ["version", "cells", "passages", "openings", "start", "goal"] {
        assert_eq!(copied[member], stored[member]);
    }
}

#[test]
fn mazes_with_layouts_keep_every_passage() {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/stored/* .");
    let stored = desk.json("cat layouts-v3.json");
    for file in ["layouts-v3.json", "layouts-v2.packed"] {
        let copied = desk.json(&format!("hedgerow convert {file} --to json"));
        for member in [
            "version", "floors", "wrap", "weave", "cells", "passages", "start", "goal",
        ] {
            assert_eq!(copied[member], stored[member], "{member} of {file}");
        }
    }
    desk.run(
        "hedgerow convert masked-floors-v2.packed --to packed | cmp - masked-floors-v2.packed",
    );
    assert_eq!(
        desk.json("hedgerow stats --json masked-floors-v2.packed")["loops"],
        0
    );
}

#[test]
fn a_version_1_wiring_keeps_every_setting() {
    let shown =
        Desk::default().run("hedgerow uf2 \"$REPO\"/tests/stored/wiring-v1.uf2 -o copy.uf2");
    let shown = shown.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "sck GP6",
        "mosi GP7",
        "stick-y GP27",
        "select GP3",
        "display=st7735-160x80 bus=spi controls=stick pressed=high stick-flip=y rotation=180 \
         mirror=no offset=24,0 invert=yes color-order=bgr backlight-on=low spi-mhz=9 seed=12345678901",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    assert!(!shown.contains("cs GP"));
}
