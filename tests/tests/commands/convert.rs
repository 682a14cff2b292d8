//! `convert`, and the formats that other programs read.

use test_support::Desk;

const GENERATE: &str = "hedgerow generate --seed 4 --columns 16 --rows 16 --braid 0.2 --rooms 2";

#[test]
fn a_maze_survives_every_format_that_can_be_read_back() {
    let desk = Desk::default();
    let walls = desk.run(&format!(
        "{GENERATE} -o maze.packed; {GENERATE} --format num"
    ));
    for format in [
        "text",
        "json",
        "packed",
        "png",
        "map",
        "num",
        "maz",
        "tiles",
        "csv",
        "c",
        "matrix",
        "moving-ai",
    ] {
        desk.run(&format!(
            "hedgerow convert maze.packed --to {format} -o copy"
        ));
        assert_eq!(
            desk.run("hedgerow convert copy --to num"),
            walls,
            "{format}"
        );
    }
    for format in ["text", "json", "png", "map", "tiles", "matrix"] {
        desk.run(&format!("hedgerow convert maze.packed --to {format} | hedgerow convert --to packed | cmp - maze.packed"));
    }
}

#[test]
fn a_maze_drawn_by_hand_keeps_its_gaps_or_says_that_it_cannot() {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/wild/* .");
    assert_eq!(
        desk.run("hedgerow convert bare.csv --to json | hedgerow convert --to csv"),
        desk.read("bare.csv")
    );
    let packing = desk.try_run("hedgerow convert bare.csv -o maze.packed");
    assert!(String::from_utf8_lossy(&packing.stderr).contains("holds no gaps"));
    assert_eq!(desk.json("hedgerow solve maze.packed --json")["moves"], 4);

    desk.write("cave.txt", "######\n#S  ##\n##   #\n#  #G#\n######\n");
    assert_eq!(
        desk.run("hedgerow convert cave.txt --to packed | hedgerow solve"),
        desk.run("hedgerow solve cave.txt")
    );
    assert_eq!(
        desk.run("hedgerow convert slash-array.json --to garden | hedgerow regions"),
        "6\n"
    );

    desk.assert_refused(
        "hedgerow convert bare.csv -o maze.maz",
        "16 by 16 cells or 32 by 32, not 3 by 3",
    );
    desk.assert_refused("hedgerow convert box.txt -o maze.json", "give --start");
    desk.assert_refused(
        "hedgerow convert slash-bare.txt --to csv",
        "use svg, png or html",
    );
    desk.assert_refused(
        "hedgerow generate --grid hex --format json | hedgerow convert --to tiles",
        "only a square grid",
    );
    desk.assert_refused("hedgerow convert bare.csv", "--to FORMAT");
    desk.assert_refused("hedgerow convert bare.csv -o bare.csv", "is an input");
}

#[test]
fn tiles_are_the_walls_of_the_drawing() {
    let generate = "hedgerow generate --columns 3 --rows 2 --seed 1 --format";
    let desk = Desk::default();
    let squeezed = |line: &str| {
        line.chars()
            .step_by(2)
            .map(|c| if "+-|".contains(c) { '#' } else { c })
            .collect::<String>()
            + "\n"
    };
    let tiles: String = desk
        .run(&format!("{generate} text"))
        .lines()
        .map(squeezed)
        .collect();
    assert_eq!(desk.run(&format!("{generate} tiles")), tiles);
    assert_eq!(
        desk.run(&format!("{generate} csv")).replace(',', ""),
        tiles.replace('#', "1").replace([' ', 'S', 'G'], "0")
    );
}

const TITLE: &str = "\"</map> & */ ??/ \\ žluť\n1";

#[test]
fn the_tiled_crate_opens_the_map() {
    let desk = Desk::default();
    desk.write("title", TITLE);
    desk.run(&format!("{GENERATE} --name \"$(cat title)\" -o maze.tmx"));
    let map = tiled::Loader::new()
        .load_tmx_map(desk.path("maze.tmx"))
        .unwrap();
    assert_eq!(
        map.properties["title"],
        tiled::PropertyValue::StringValue(TITLE.replace('\n', " "))
    );
    let layer = map.get_layer(0).unwrap().as_tile_layer().unwrap();
    let symbol = |x, y| match layer
        .get_tile(x, y)
        .unwrap()
        .get_tile()
        .unwrap()
        .user_type
        .as_deref()
    {
        Some("wall") => '#',
        _ => ' ',
    };
    let mut rows: Vec<Vec<char>> = (0..map.height as i32)
        .map(|y| (0..map.width as i32).map(|x| symbol(x, y)).collect())
        .collect();
    for end in map
        .get_layer(1)
        .unwrap()
        .as_object_layer()
        .unwrap()
        .objects()
    {
        rows[end.y as usize / 16][end.x as usize / 16] =
            if end.name == "start" { 'S' } else { 'G' };
    }
    let text: String = rows
        .iter()
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect();
    assert_eq!(text, desk.run(&format!("{GENERATE} --format tiles")));
}

#[test]
fn a_c_compiler_reads_the_array_and_the_title() {
    let desk = Desk::default();
    desk.write("title", TITLE);
    desk.write("main.c", r#"#include <stdio.h>
#include "maze.h"
int main(void) {
    for (int y = 0; y < MAZE_HEIGHT; y++, puts(""))
        for (int x = 0; x < MAZE_WIDTH; x++)
            putchar(x == MAZE_START_X && y == MAZE_START_Y ? 'S' : x == MAZE_GOAL_X && y == MAZE_GOAL_Y ? 'G' : " #"[maze_tiles[y][x]]);
    return fputs(MAZE_TITLE, stdout) < 0;
}
"#);
    desk.run(&format!("{GENERATE} --name \"$(cat title)\" -o maze.h; cc -std=c99 -pedantic -Wall -Wextra -Werror main.c"));
    assert_eq!(
        desk.run("./a.out"),
        desk.run(&format!("{GENERATE} --format tiles")) + TITLE
    );
}

#[test]
fn a_contest_maze_goes_from_the_corner_to_the_centre_in_every_format() {
    let desk = Desk::default();
    let drawing = desk.run("hedgerow generate --contest --seed 1");
    assert_eq!(
        (drawing.lines().count(), drawing.matches('G').count()),
        (33, 4)
    );
    assert!(drawing.lines().nth(31).unwrap().starts_with("| S |"));
    let moves =
        desk.json("hedgerow generate --contest --seed 1 | hedgerow mouse --json")["moves"].clone();
    for file in [
        "maze.maz",
        "maze.num",
        "maze.json",
        "maze.packed",
        "maze.txt",
    ] {
        let answer = desk.json(&format!(
            "hedgerow generate --contest --seed 1 -o {file}; hedgerow solve --json {file}"
        ));
        assert_eq!(answer["moves"], moves, "{file}");
    }
    desk.assert_refused(
        "hedgerow generate --contest --grid hex -o maze.svg",
        "--grid does not go with --contest",
    );
    desk.assert_refused("hedgerow generate --contest --rows 4", "at least 5 cells");
}
