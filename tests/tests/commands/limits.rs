//! Sizes past the limits, under a cap on memory.

#![cfg(target_os = "linux")]

use test_support::Desk;

/// 48 MB of address space, and one second of processor time.
const CAP: &str = "ulimit -v 49152 -t 1;";

#[test]
fn a_header_past_the_limits_is_refused_before_any_allocation() {
    let desk = Desk::default();
    let json = r#"{"version": 1, "grid": "hex", "columns": 60000, "rows": 60000, "cells": [], "passages": [], "start": 0, "goal": 0}"#;
    for file in [
        "30000 30000\n",
        "4000000000 1\n",
        "60000\n1 1 2 2\n",
        "type octile\nheight 60000\nwidth 60000\nmap\n",
        "0 0 1 1 1 1\n60000 60000 1 1 1 1\n",
        json,
    ] {
        desk.write("huge", file);
        for command in ["solve", "regions", "stats", "mouse"] {
            desk.assert_refused(&format!("{CAP} hedgerow {command} huge"), "past the limit");
        }
    }
    desk.write("huge", b"\x89HDG\x01\0\0\0\xff\xff\xff\xff\0\0\0\0\0\0\0\0");
    desk.assert_refused(
        &format!("{CAP} hedgerow solve huge"),
        "past 100000000 cells",
    );
    desk.assert_refused(&format!("{CAP} hedgerow solve /dev/zero"), "256 bytes");
    desk.assert_refused(
        &format!("{CAP} printf '60000\\n60000\\n' | hedgerow mouse --mms > /dev/null"),
        "past the limit",
    );
}

#[test]
fn a_flag_past_the_limits_is_refused_before_any_allocation() {
    let desk = Desk::default();
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 60_000, 60_000)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    desk.write("huge.png", png);
    for (flags, cause) in [
        (
            "--columns 10001 --rows 10000",
            "past the limit of 100000000 cells",
        ),
        ("--columns 65536", "limit of 65535"),
        ("--rows 99999999999999999999999", "limit of 65535"),
        ("--grid polar --rows 4097", "1 to 4096 rings"),
        ("--count 100001 -o m.svg", "limit of 100000"),
        (
            "--width 90000 -o m.png",
            "past the limit of 100000000 pixels",
        ),
        (
            "--columns 9000 --rows 9000 -o m.png",
            "past the limit of 100000000 pixels",
        ),
        ("--mask huge.png", "past the limit of 100000000 cells"),
        (
            "--columns 9000 --rows 9000 --algorithm kruskal",
            "not enough memory",
        ),
    ] {
        desk.assert_refused(&format!("{CAP} hedgerow generate {flags}"), cause);
    }
}

/// Looking through the list of goals at each cell would take 250,000² steps, far past the cap.
#[test]
fn diagonals_take_no_longer_for_many_goals() {
    let desk = Desk::default();
    let row = |first: &str, fill: &str| format!("#{first}{}#\n", fill.repeat(699));
    let (wall, floor, goals) = (row("#", "#"), row(" ", " "), row("G", "G"));
    let rows = [
        wall.clone(),
        row("S", " "),
        floor.repeat(349),
        goals.repeat(350),
        wall,
    ];
    desk.write("room", rows.concat());
    let answer = desk.json("ulimit -t 2; hedgerow solve room --diagonals --json");
    assert_eq!(answer["moves"], 350);
}

#[test]
fn ragged_rows_are_not_padded_into_a_huge_map() {
    let desk = Desk::default();
    desk.write(
        "ragged",
        format!("S{}G\n{}", "#".repeat(9998), "#\n".repeat(9999)),
    );
    desk.assert_refused(
        &format!("{CAP} hedgerow solve ragged"),
        "line 1: the longest row is past the limit",
    );
}

#[test]
fn the_mouse_states_its_own_limit() {
    let script = "hedgerow generate --columns 257 --rows 256 -o m.packed; hedgerow mouse m.packed";
    Desk::default().assert_refused(script, "past the mouse's limit of 65536 cells");
}
