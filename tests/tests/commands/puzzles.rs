//! Levels, openings, real sizes and joined masks. `tests/tests/books.rs` has the books.

use test_support::{Desk, Picture};

use crate::pictures::{WALL, pour};
use crate::{GRIDS, HEART};

#[test]
fn stats_finds_the_level_that_was_asked_for_and_a_range_rises() {
    let desk = Desk::default();
    desk.run("hedgerow generate --seed 1 --level 1-10 -o maze.json");
    let mut sizes = Vec::new();
    for level in 1..=10 {
        let stats = desk.json(&format!("hedgerow stats --json maze-{level:02}.json"));
        assert!(
            stats["level"].as_i64().unwrap().abs_diff(level) <= 1,
            "{stats}"
        );
        let as_tiles = desk.json(&format!(
            "hedgerow convert maze-{level:02}.json --to tiles | hedgerow stats --json"
        ));
        assert_eq!(as_tiles["level"], stats["level"]);
        sizes.push(stats["cells"].as_u64());
    }
    assert!(sizes.is_sorted_by(|a, b| a < b));
    let levels = desk.run("hedgerow generate --count 3 --level 9-1 -o few.json; cat few-* | grep -o '\"level\": [0-9]*' | xargs");
    assert_eq!(levels, "level: 9 level: 5 level: 1\n");
}

#[test]
fn settings_at_odds_are_refused() {
    let desk = Desk::default();
    desk.write("course.cfg", "difficulty = 7\n");
    for (options, cause) in [
        ("-c course.cfg", "use `level`"),
        ("--level 11", "a level from 1 to 10"),
        (
            "--level 3 --difficulty 0.5",
            "either --level or --difficulty",
        ),
        ("--openings --start 3,3", "beside the outer wall"),
        ("--answers -o maze.svg", "--answers is for a book"),
        ("--cell-size 30mm -o maze.pdf", "the most is 14.8mm"),
        ("--cell-size 8mm --width 50mm", "do not fit"),
        ("--page 10x10mm -o maze.pdf", "from 50mm"),
        (
            "--page 60x60mm --per-page 30 -o maze.pdf",
            "30 mazes do not fit",
        ),
    ] {
        desk.assert_refused(&format!("hedgerow generate {options}"), cause);
    }
    assert_eq!(desk.files(), ["course.cfg"]);
}

#[test]
fn water_gets_in_only_where_there_are_openings() {
    let desk = Desk::default();
    for grid in GRIDS {
        for options in [
            "",
            "--start random --goal farthest",
            "--level 7",
            &format!("--mask {HEART}"),
            &format!("--mask {HEART} --level 5"),
        ] {
            let dry = |flag: &str| {
                desk.run(&format!("hedgerow generate --seed 2 --grid {grid} {options} {flag} --markers none --stroke-width 4 -o maze.png"));
                let picture = Picture::open(&desk.path("maze.png"));
                let wet = pour(&picture, 0);
                picture
                    .pixels
                    .iter()
                    .zip(wet)
                    .filter(|&(&pixel, is_wet)| pixel != WALL && !is_wet)
                    .count()
                    * 100
                    / picture.pixels.len()
            };
            assert!(dry("") > 20 && dry("--openings") == 0, "{grid} {options}");
            let json = desk.json(&format!("hedgerow generate --seed 2 --grid {grid} {options} --openings --format json | hedgerow convert --to json"));
            assert_eq!(
                [
                    &json["openings"][0][0],
                    &json["openings"][1][0],
                    &json["version"]
                ],
                [&json["start"], &json["goal"], &2.into()]
            );
        }
    }
    for format in ["text", "csv", "png"] {
        let moves = desk.run(&format!("hedgerow generate --seed 2 --openings --markers none --format {format} | hedgerow convert --to packed | hedgerow solve"));
        assert_eq!(
            moves,
            desk.run("hedgerow generate --seed 2 --format packed | hedgerow solve"),
            "{format}"
        );
    }
}

#[test]
fn a_plotter_gets_walls_alone_at_the_exact_pitch() {
    let desk = Desk::default();
    let svg = desk.run("hedgerow generate --seed 1 --columns 10 --rows 5 --cell-size 8mm --stroke-width 0.02in --black --markers none");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let root = document.root_element();
    assert_eq!(
        [root.attribute("width"), root.attribute("viewBox")],
        [Some("88.508mm"), Some("0 0 88.508 48.508")]
    );
    let shapes: Vec<_> = root
        .children()
        .filter(|node| node.is_element() && !["title", "desc"].contains(&node.tag_name().name()))
        .collect();
    let [walls] = shapes[..] else {
        panic!("{shapes:?}")
    };
    assert_eq!(
        [walls.attribute("stroke"), walls.attribute("stroke-width")],
        [Some("#000000"), Some("0.508")]
    );
    let mut runs = walls
        .attribute("d")
        .unwrap()
        .split('M')
        .flat_map(|stroke| stroke.split(['h', 'v']).skip(1));
    assert!(
        runs.clone().any(|run| run == "80") && runs.all(|run| run.parse::<i32>().unwrap() % 8 == 0)
    );

    desk.run(
        "hedgerow generate --width 2in --black --solution --openings --markers arrows -o maze.png",
    );
    let picture = Picture::open(&desk.path("maze.png"));
    assert!(
        picture.width == 600
            && picture
                .pixels
                .iter()
                .all(|[red, green, blue]| red == green && green == blue)
    );
}

#[test]
fn a_round_path_goes_only_along_rings_and_spokes() {
    let svg = Desk::default().run(
        "hedgerow generate --seed 1 --grid polar --rows 18 --solution --width 1000 --height 1000",
    );
    let path = svg
        .lines()
        .find(|line| line.contains("solution\" "))
        .unwrap()
        .split('"')
        .nth_back(1)
        .unwrap();
    let (mut at, mut spokes) = ([0.0; 2], 0);
    for command in path
        .replace('A', "|A")
        .replace('l', "|l")
        .replace('h', "|h")
        .replace('v', "|v")
        .replace('M', "|M")
        .split('|')
        .skip(1)
    {
        let numbers: Vec<f64> = command[1..]
            .split(' ')
            .map(|number| number.parse().unwrap())
            .collect();
        let step = match (&command[..1], &numbers[..]) {
            ("M" | "A", &[.., x, y]) => {
                at = [x - 500.0, y - 500.0];
                continue;
            }
            ("h", &[x]) => [x, 0.0],
            ("v", &[y]) => [0.0, y],
            (_, step) => [step[0], step[1]],
        };
        let sideways = (at[0] * step[1] - at[1] * step[0]) / at[0].hypot(at[1]).max(20.0);
        assert!(sideways.abs() < 1.0, "{command} from {at:?}");
        (at, spokes) = ([at[0] + step[0], at[1] + step[1]], spokes + 1);
    }
    assert!(spokes > 10);
}

#[test]
fn a_word_becomes_one_maze_and_the_hole_in_a_letter_stays_empty() {
    let desk = Desk::default();
    let word = "\"$REPO\"/tests/wild/word-mask.txt";
    desk.assert_refused(&format!("hedgerow generate --mask {word}"), "--join-mask");
    for grid in GRIDS {
        assert_eq!(desk.run(&format!("hedgerow generate --mask {word} --join-mask --grid {grid} --rows 9 --format json | hedgerow regions")), "1\n");
    }
    desk.write(
        "oi",
        ".....XXX.\n.XXX.XXXX\n.X.X.XXX.\n.XXX.XXX.\n.....XXX.\n",
    );
    let stats =
        desk.json("hedgerow generate --mask oi --join-mask --format json | hedgerow stats --json");
    let path =
        desk.json("hedgerow generate --mask oi --join-mask --format json | hedgerow solve --json")
            ["path"]
            .clone();
    assert_eq!(
        [&path[0][0], &path.as_array().unwrap().last().unwrap()[0]],
        [0, 8]
    );
    // The ring, the stem and its dot, and bridges of three cells and one.
    assert_eq!(
        (&stats["cells"], &stats["regions"]),
        (&(16 + 3 + 1 + 3 + 1).into(), &1.into())
    );
}

#[test]
fn a_picture_with_one_gap_is_solved_to_its_centre() {
    let desk = Desk::default();
    for seed in 1..=3 {
        let generate =
            format!("hedgerow generate --grid polar --openings --goal centre --seed {seed}");
        desk.run(&format!("{generate} --markers none --black -o round.png"));
        desk.assert_refused("hedgerow solve round.png", "give --goal centre");
        assert_eq!(
            desk.run("hedgerow solve round.png --goal Center"),
            desk.run(&format!("{generate} --format json | hedgerow solve"))
        );
    }
    desk.write("room", "....#\n.....\n.....\n");
    assert_eq!(
        desk.run("hedgerow solve room --start centre --goal 2,0"),
        "(2,1)->(2,0)\n2\n"
    );
}

#[test]
fn a_bad_cell_is_quoted_as_it_was_written() {
    let desk = Desk::default();
    desk.write("maze.csv", "1,1,1,1,1\n1,200,0,0,1\n1,1,1,0,1\n1,1,1,1,1\n");
    desk.assert_refused("hedgerow solve maze.csv", "  | 1,200,0,0,1\n  |   ^");
}
