//! Shapes, words, and books with chapters.

use test_support::Desk;

use crate::Maze;

/// The text of each page of an HTML book, with the left end of each line.
fn pages(html: &str) -> Vec<Vec<(f64, &str)>> {
    let label = |text| {
        let (x, rest) = str::split_once(text, '"')?;
        Some((x.parse().ok()?, rest.split_once('>')?.1.split_once('<')?.0))
    };
    html.split("<svg")
        .skip(1)
        .map(|page| page.split("<text x=\"").skip(1).filter_map(label).collect())
        .collect()
}

#[test]
fn a_level_picks_the_size_of_a_shape_or_a_mask_on_every_grid() {
    let desk = Desk::default();
    let help = desk.run("hedgerow generate --shape x 2>&1 || true");
    let shapes = help
        .split_once("possible values: ")
        .unwrap()
        .1
        .split_once(']')
        .unwrap()
        .0
        .split(", ");
    let heart = "--mask \"$REPO\"/host-sim/examples/configs/heart.txt";
    let outlines: Vec<_> = shapes
        .map(|shape| format!("--shape {shape}"))
        .chain([heart.into()])
        .collect();
    assert!(outlines.len() > 12);
    for (outline, grid) in outlines
        .iter()
        .flat_map(|outline| ["square", "hex", "triangle", "polar"].map(|grid| (outline, grid)))
    {
        let stats = desk.json(&format!("hedgerow generate {outline} --grid {grid} --level 4 --seed 1 --format packed | hedgerow stats --json"));
        assert!(
            (260..400).contains(&stats["cells"].as_u64().unwrap()),
            "{outline} {grid}: {stats}"
        );
        assert_eq!(
            (&stats["regions"], &stats["level"]),
            (&1.into(), &4.into()),
            "{outline} {grid}"
        );
    }
    desk.assert_refused("hedgerow generate --shape star --text Al", "only one of");
}

#[test]
fn a_word_is_solved_from_left_to_right() {
    for flags in [
        "--text Maya",
        "--text I --level 1",
        "--text 'Zoë Ann' --level 5 --openings --grid hex",
    ] {
        let maze = Maze::new(
            Desk::default().json(&format!("hedgerow generate --seed 1 --format json {flags}")),
        );
        let columns = maze.cells.iter().map(|cell| cell.at[0]);
        assert_eq!(
            [maze.start, maze.goal].map(|end| Some(maze.cells[end].at[0])),
            [columns.clone().min(), columns.max()]
        );
        assert!(maze.distances().iter().all(Option::is_some));
    }
    Desk::default().assert_refused("hedgerow generate --text 迷路", "--font");
}

#[test]
fn a_round_maze_is_entered_at_the_rim_and_ends_in_the_centre() {
    for goal in ["centre", "0,0"] {
        let json = Desk::default().json(&format!(
            "hedgerow generate --grid polar --rows 6 --openings --goal {goal} --format json"
        ));
        assert_eq!(json["openings"].as_array().unwrap().len(), 1);
        let maze = Maze::new(json);
        assert_eq!(
            [maze.start, maze.goal].map(|end| maze.cells[end].at[1]),
            [5, 0]
        );
    }
}

#[test]
fn the_blocks_of_a_config_make_one_book() {
    let desk = Desk::default();
    let html = desk.run("hedgerow generate -c \"$REPO\"/host-sim/examples/configs/book.cfg -o book.html; cat book.html");
    let pages = pages(&html);
    assert_eq!((pages.len(), desk.files().len()), (60, 1));
    let has = |page: usize, text: &str| pages[page - 1].iter().any(|label| label.1 == text);
    assert!(has(1, "48 mazes, levels 1 to 10") && has(2, "Contents"));
    // Each line of the contents ends in the page that has its heading.
    let contents: Vec<_> = pages[1][1..]
        .split_inclusive(|label| label.1.parse::<usize>().is_ok())
        .collect();
    assert_eq!(contents.len(), 9);
    for line in contents {
        assert_eq!(
            pages[line[line.len() - 1].1.parse::<usize>().unwrap() - 1][0].1,
            line[0].1
        );
    }
    let numbers = pages
        .iter()
        .flatten()
        .filter_map(|label| label.1.strip_prefix("Maze ")?.parse::<u32>().ok());
    assert!(numbers.eq((1..=48).chain(1..=48)));
    let number_at = |page: usize| {
        pages[page - 1]
            .iter()
            .find(|label| label.1 == page.to_string())
            .unwrap()
            .0
    };
    assert!(
        (number_at(11) - number_at(12) - 8.0).abs() < 0.02,
        "the gutter changes sides"
    );

    desk.run("hedgerow generate -c \"$REPO\"/host-sim/examples/configs/book.cfg; test $(grep -ac '/Dest ' book.pdf) = 9");
    desk.write("two.cfg", "output = a.pdf\ngenerate\npage = a5\ngenerate\n");
    desk.assert_refused(
        "hedgerow generate -c two.cfg",
        "line 3: a book has one `page`",
    );
}

#[test]
fn a_book_takes_colours_hides_levels_and_repeats_no_maze() {
    let desk = Desk::default();
    desk.write("a.cfg", "output = a.html\nseed = 1\nlevel = 2\nhideLevel = yes\nanswers = no\nwallColor = #102030 # dark\ngenerate\ngenerate\n");
    let html = desk.run("hedgerow generate -c a.cfg; cat a.html");
    assert!(
        html.contains("stroke=\"#102030\"") && !html.contains("Level") && !html.contains("NaN")
    );
    let walls: Vec<_> = html
        .split("<svg")
        .skip(3)
        .map(|page| {
            page.split_once("class=\"walls\"")
                .unwrap()
                .1
                .split_once("/>")
                .unwrap()
                .0
        })
        .collect();
    assert!(walls.len() == 2 && walls[0] != walls[1]);
}

#[test]
fn a_book_that_would_be_spoilt_is_refused() {
    let desk = Desk::default();
    desk.write("not.ttf", "words");
    for (flags, cause) in [
        ("--name 迷路", "--font FILE"),
        ("--chapter שלום", "HTML book"),
        ("--font not.ttf", "not.ttf: this is not a TrueType"),
        ("--width 300mm", "--width does not fit"),
        ("--columns 300 --rows 300", "does not fit on the page"),
        ("--gutter 200mm", "with this gutter"),
        ("--black --wall-colour red", "either --black or colours"),
    ] {
        desk.assert_refused(&format!("hedgerow generate {flags} -o a.pdf"), cause);
    }
}

#[test]
fn a_maze_that_does_not_fit_is_blamed_on_its_own_block() {
    let desk = Desk::default();
    desk.write(
        "book.cfg",
        "page = a6\noutput = book.pdf\ngenerate\nrows = 300\ngenerate\n",
    );
    desk.assert_refused(
        "hedgerow generate -c book.cfg",
        "line 4: this maze does not fit",
    );
}
