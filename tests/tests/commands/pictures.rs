//! What SVG and PNG files show.

use test_support::{Desk, Picture};

use crate::{GRIDS, HEART, Maze};

pub const WALL: [u8; 3] = [0x1f, 0x3d, 0x2b];
const PATH: [u8; 3] = [0xf0, 0x8c, 0x1a];

pub fn paths_of(svg: &str, class: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let paths = document
        .descendants()
        .filter(|node| node.attribute("class") == Some(class));
    paths
        .map(|path| path.attribute("d").unwrap().to_owned())
        .collect()
}

fn text_of(svg: &str, tag: &str) -> String {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .find(|node| node.has_tag_name(tag))
        .unwrap()
        .text()
        .unwrap()
        .to_owned()
}

/// Pours paint in at `from`, and says which pixels it reaches without crossing a wall.
pub fn pour(picture: &Picture, from: usize) -> Vec<bool> {
    let (mut wet, mut pending) = (vec![false; picture.pixels.len()], vec![from]);
    while let Some(at) = pending.pop() {
        if picture.pixels.get(at).is_some_and(|&pixel| pixel != WALL)
            && !std::mem::replace(&mut wet[at], true)
        {
            pending.extend([
                at + 1,
                at.wrapping_sub(1),
                at + picture.width,
                at.wrapping_sub(picture.width),
            ]);
        }
    }
    wet
}

#[test]
fn a_png_has_the_walls_of_its_maze_inside_an_unbroken_border() {
    let desk = Desk::default();
    for grid in GRIDS {
        let generate = format!("hedgerow generate --grid {grid} --columns 9 --rows 6 --seed 3");
        let maze = Maze::new(desk.json(&format!("{generate} --format json")));
        desk.run(&format!(
            "{generate} --width 700 --stroke-width 6 -o maze.png"
        ));
        let picture = Picture::open(&desk.path("maze.png"));
        let outside = pour(&picture, 0);

        // The picture is centred, and the border's width gives its scale.
        let dry = || (0..outside.len()).filter(|&at| !outside[at]);
        let [left, right] = [
            dry().map(|at| at % 700).min(),
            dry().map(|at| at % 700).max(),
        ]
        .map(|x| x.unwrap() as f64);
        let top = (dry().next().unwrap() / 700) as f64;
        let cells_across = match grid {
            "square" => 9.0,
            "hex" => 9.5,
            "triangle" => 5.0,
            _ => 11.0,
        };
        let scale = (right - left - 5.0) / cells_across;
        let pixel = |[x, y]: [f64; 2]| {
            (top + 3.0 + y * scale) as usize * 700 + (left + 3.0 + x * scale) as usize
        };
        let inside = pour(&picture, pixel(maze.cells[0].center));
        assert!(
            !inside[0] && maze.cells.iter().all(|cell| inside[pixel(cell.center)]),
            "{grid}"
        );

        // Each wall that stands must show on the line between the centres that it parts.
        for (a, b) in (0..maze.cells.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            let ([ax, ay], [bx, by]) = (maze.cells[a].center, maze.cells[b].center);
            let reach = if grid == "triangle" { 0.6 } else { 1.01 };
            if (ax - bx).hypot(ay - by) < reach && (grid != "polar" || maze.cells[a].at[1] > 1) {
                let mut line = (0..100)
                    .map(|n| f64::from(n) / 100.0)
                    .map(|t| pixel([ax + (bx - ax) * t, ay + (by - ay) * t]));
                assert_eq!(
                    line.any(|at| picture.pixels[at] == WALL),
                    !maze.passages.contains(&[a, b]),
                    "{grid} {a} {b}"
                );
            }
        }
    }
}

#[test]
fn an_svg_records_the_command_that_draws_it_again() {
    let desk = Desk::default();
    desk.run(&format!("cp {HEART} ."));
    for flags in [
        "--grid polar --start random --goal farthest --braid 0.25 --solution --height 300".into(),
        format!(
            "--grid hex --mask {HEART} --columns 20 --difficulty 0.6 --stroke-width 1.5 --name \"Ann's <maze>\""
        ),
    ] {
        let svg = desk.run(&format!("hedgerow generate {flags}"));
        assert_eq!(desk.run(&text_of(&svg, "desc")), svg);
    }
}

#[test]
fn an_svg_merges_runs_of_walls_and_draws_true_arcs() {
    let desk = Desk::default();
    for size in ["--columns 50 --rows 1", "--columns 1 --rows 50"] {
        let walls = paths_of(&desk.run(&format!("hedgerow generate {size}")), "walls").concat();
        assert_eq!(walls.matches(['h', 'v', 'l']).count(), 4, "{walls}");
    }
    let walls = paths_of(
        &desk.run("hedgerow generate --grid polar --rows 9"),
        "walls",
    )
    .concat();
    assert_eq!(
        walls.matches("A238 238 ").count(),
        4,
        "the rim is four quarters of a circle"
    );
}

#[test]
fn the_solution_is_drawn_only_when_asked_for() {
    let desk = Desk::default();
    for (flag, paths) in [("", 0), ("--solution", 1)] {
        let svg = desk.run(&format!(
            "hedgerow generate {flag} --width 333 --height 222"
        ));
        assert_eq!(paths_of(&svg, "solution").len(), paths);
        assert!(!paths_of(&svg, "start").is_empty() && !paths_of(&svg, "goal").is_empty());
        assert!(svg.contains(r#"width="333" height="222""#));
    }
}

#[test]
fn a_long_strip_gets_a_narrow_margin() {
    let svg = Desk::default().run("hedgerow generate --columns 5000 --rows 1");
    assert!(svg.contains(r#"width="20004" height="8""#));
}

#[test]
fn a_title_stays_text() {
    let desk = Desk::default();
    let title = "</title></svg><script>alert(\"1\")</script> & ]]> -->";
    assert_eq!(
        text_of(
            &desk.run(&format!("hedgerow generate --name '{title}'")),
            "title"
        ),
        title
    );
    assert_eq!(
        text_of(&desk.run("hedgerow generate --name $'a\\x01b'"), "title"),
        "a b"
    );
    assert!(
        !desk
            .run(&format!("hedgerow generate --name '{title}' --format html"))
            .contains("<script")
    );
    assert_eq!(
        desk.json(&format!("hedgerow generate --name '{title}' --format json"))["name"],
        title
    );
}

#[test]
fn answers_are_drawn() {
    let desk = Desk::default();
    desk.run("cp \"$REPO\"/tests/samples/* .; hedgerow solve mouse-12.in -o solve.png; hedgerow mouse mouse-12.in -o mouse.png");
    for name in ["solve.png", "mouse.png"] {
        assert!(
            Picture::open(&desk.path(name)).pixels.contains(&PATH),
            "{name}"
        );
    }
    desk.run("hedgerow regions garden-cross.in -o cross.png");
    let picture = Picture::open(&desk.path("cross.png"));
    let (width, middle) = (picture.width, picture.width / 2 * (picture.width + 1));
    let quarters = [
        middle - 15,
        middle + 15,
        middle - 15 * width,
        middle + 15 * width,
    ]
    .map(|at| picture.pixels[at]);
    let colours: std::collections::HashSet<_> =
        quarters.into_iter().chain([WALL, [255; 3]]).collect();
    assert_eq!(colours.len(), 6);
}
