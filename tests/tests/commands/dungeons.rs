//! `generate --dungeon` and `solve --scenarios`.

use std::fs::read;

use test_support::Desk;

/// A PNG's signature and first chunk.
const HEADER_BYTES: usize = 33;

fn pixels_at(png: &[u8]) -> usize {
    png.windows(4).position(|name| name == b"IDAT").unwrap() - 4
}

#[test]
fn a_dungeon_is_one_region_with_a_way_between_its_ends_in_every_format() {
    let desk = Desk::default();
    for kind in [
        "cave",
        "rooms --corridor-width 3",
        "ROOMS --start random --goal random",
    ] {
        let make = format!("hedgerow generate --seed 5 --dungeon {kind}");
        let moves = |file| {
            desk.run(&format!("{make} -o {file}"));
            assert_eq!(
                desk.run(&format!("hedgerow regions {file}")),
                "1\n",
                "{kind} {file}"
            );
            desk.json(&format!("hedgerow solve {file} --json"))["moves"]
                .as_u64()
                .unwrap()
        };
        let [text, others @ ..] = ["a.txt", "a.json", "a.packed"].map(moves);
        assert!(text > 0 && others == [text; 2], "{kind}");
        assert_eq!(
            desk.read("a.txt").lines().map(str::len).collect::<Vec<_>>(),
            [60; 30]
        );
    }
}

#[test]
fn a_dungeon_keeps_its_tiles_in_a_picture_and_among_thin_walls() {
    let desk = Desk::default();
    let shapes = [
        "rooms",
        "cave --columns 9 --rows 11",
        "rooms --columns 9 --rows 11",
        "rooms --columns 17 --rows 15 --corridor-width 3",
    ];
    for (shape, seed) in shapes
        .iter()
        .flat_map(|&shape| (3..6).map(move |seed| (shape, seed)))
    {
        let solved = |file: &str| {
            let mut answer = desk.json(&format!("hedgerow solve {file} --json"));
            [answer["moves"].take(), answer["path"][0].take()]
        };
        let path = |file: &str, flags| {
            desk.run(&format!(
                "hedgerow generate --seed {seed} --dungeon {shape} {flags} -o {file}"
            ));
            solved(file)
        };
        let expected = path("a.txt", "");
        for (file, flags) in [
            ("a.png", ""),
            ("a.png", "--black --width 80mm"),
            ("a.json", ""),
        ] {
            assert_eq!(path(file, flags), expected, "{shape} {seed} {file} {flags}");
            if file == "a.png" {
                let picture = read(desk.path(file)).unwrap();
                let bare = [&picture[..HEADER_BYTES], &picture[pixels_at(&picture)..]];
                desk.write("bare.png", bare.concat());
                assert_eq!(solved("bare.png"), expected, "{shape} {seed} {flags}");
            }
        }
    }
}

#[test]
fn a_room_between_even_columns_is_not_taken_for_tiles_two_characters_wide() {
    let desk = Desk::default();
    desk.write(
        "a",
        "##########\n##S     ##\n##      ##\n##    G ##\n##########\n",
    );
    assert_eq!(desk.json("hedgerow solve a --json")["moves"], 6);
}

#[test]
fn an_untouched_picture_gives_tiles_that_are_too_small_to_see() {
    let desk = Desk::default();
    let answer = |file: &str, flags: &str| {
        desk.run(&format!(
            "hedgerow generate --dungeon cave --seed 1 {flags} -o {file}"
        ));
        desk.json(&format!("hedgerow solve {file} --json"))["path"].take()
    };
    assert_eq!(
        answer("a.png", "--cell-size 2 --markers none"),
        answer("a.txt", "")
    );
}

#[test]
fn an_edited_picture_is_read_by_its_pixels() {
    let desk = Desk::default();
    desk.write("open", "#######\n#S   G#\n# # # #\n#     #\n#######\n");
    desk.write("shut", "#######\n#S # G#\n# ### #\n#     #\n#######\n");
    let [open, shut] = ["open", "shut"].map(|name| {
        desk.run(&format!("hedgerow convert {name} -o {name}.png"));
        read(desk.path(&format!("{name}.png"))).unwrap()
    });
    let edited = [&open[..pixels_at(&open)], &shut[pixels_at(&shut)..]].concat();
    desk.write("edited.png", edited);
    assert_eq!(desk.json("hedgerow solve edited.png --json")["moves"], 8);
}

#[test]
fn the_ends_differ_though_a_wide_body_has_one_place() {
    let make = "hedgerow generate --dungeon cave --columns 6 --rows 6 --corridor-width 4";
    let answer = Desk::default().json(&format!("{make} --format tiles | hedgerow solve --json"));
    assert_eq!(answer["moves"], 6);
}

#[test]
fn a_dungeons_picture_records_the_command_that_draws_it() {
    let desk = Desk::default();
    desk.run("hedgerow generate --dungeon cave --corridor-width 2 --rows 20 --solution -o a.svg");
    let picture = desk.read("a.svg");
    let command = &picture[picture.find("hedgerow generate").unwrap()..];
    desk.run(&format!("{} -o b.svg", command.split('<').next().unwrap()));
    assert_eq!(desk.read("b.svg"), picture);
}

#[test]
fn what_a_dungeon_cannot_honour_is_refused() {
    let desk = Desk::default();
    for (flags, cause) in [
        (
            "--dungeon cave --grid hex",
            "--grid does not go with --dungeon",
        ),
        (
            "--dungeon cave --level 3",
            "--level does not go with --dungeon",
        ),
        (
            "--dungeon rooms --algorithm prim",
            "--algorithm does not go with",
        ),
        ("--dungeon rooms --start 1,1", "`random` or `farthest`"),
        (
            "--dungeon rooms --corridor-width 3 --rows 4",
            "at least 5 columns and rows",
        ),
        ("--dungeon rooms --corridor-width 9", "limit of 8"),
        ("--corridor-width 2", "needs --dungeon"),
    ] {
        desk.assert_refused(&format!("hedgerow generate {flags} -o a.txt"), cause);
    }
}

#[test]
fn scenarios_give_a_length_for_each_problem() {
    let desk = Desk::default();
    desk.write(
        "a.map",
        "type octile\nheight 3\nwidth 5\nmap\n...@.\n.@.@.\n...@.\n",
    );
    desk.write(
        "open.map",
        "type octile\nheight 3\nwidth 5\nmap\n.....\n.....\n.....\n",
    );
    desk.write(
        "a.scen",
        "version 1\n0 a.map 5 3 0 0 2 1 3\n0 a.map 5 3 0 0 4 0 0\n0 a.map 5 3 2 2 2 2 0\n",
    );
    let solve = |flags: &str| {
        let output = desk.try_run(&format!("hedgerow solve --scenarios a.scen {flags}"));
        (
            String::from_utf8(output.stdout).unwrap(),
            output.status.code().unwrap(),
        )
    };
    assert_eq!(
        solve("open.map --diagonals"),
        ("2.41421356\n4.00000000\n0.00000000\n".into(), 0)
    );
    assert_eq!(solve("a.map"), ("3\nnone\n0\n".into(), 1));
    assert_eq!(
        solve("a.map --diagonals --json"),
        ("[3.0,null,0.0]\n".into(), 1)
    );
    desk.assert_refused(
        "hedgerow generate --format json | hedgerow solve --scenarios a.scen",
        "thin walls",
    );
}
