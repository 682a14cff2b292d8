//! Seeded property tests for every parser: good files are read rightly, and damaged ones safely.

use hedgerow_core::mouse::Position;
use hedgerow_core::{Cell, Direction, Graph, Maze, Square};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::formats::testing::contents;
use crate::formats::text;
use crate::puzzle::{Puzzle, Walls, open_where, walled};

/// Rows of numbers under `bound`.
fn table(bound: u8) -> impl Strategy<Value = Vec<Vec<u8>>> {
    (1..7_usize, 1..7_usize).prop_flat_map(move |(columns, rows)| vec(vec(0..bound, columns), rows))
}

fn spelled(table: &[Vec<u8>], marks: &[&str], separator: &str) -> String {
    let row = |row: &Vec<u8>| {
        row.iter()
            .map(|&n| marks[usize::from(n)])
            .collect::<Vec<_>>()
            .join(separator)
            + "\n"
    };
    table.iter().map(row).collect()
}

fn at(table: &[Vec<u8>], cell: Cell) -> u8 {
    table[usize::from(cell.y())][usize::from(cell.x())]
}

fn garden_file(table: &[Vec<u8>]) -> String {
    format!(
        "{} {}\n{}",
        table.len(),
        table[0].len(),
        spelled(table, &[" ", "\\", "/"], "")
    )
}

fn matrix_file(table: &[Vec<u8>], separator: &str) -> String {
    let (rows, columns) = (table.len(), table[0].len());
    format!(
        "{rows} {columns}\n1 1 {rows} {columns}\n{}",
        spelled(table, &["0", "1"], separator)
    )
}

fn moving_ai_file(table: &[Vec<u8>]) -> String {
    format!(
        "type octile\nheight {}\nwidth {}\nmap\n{}",
        table.len(),
        table[0].len(),
        spelled(table, &[".", "@"], "")
    )
}

/// The maze in which bit 0 of each number opens the way east, and bit 1 the way south.
fn wall_maze(table: &[Vec<u8>]) -> Walls<'static> {
    let mut maze = walled(
        Square::new(table[0].len() as u16, table.len() as u16)
            .unwrap()
            .into(),
    )
    .unwrap();
    open_where(&mut maze, |cell, next| {
        at(table, cell) >> (next.y() - cell.y()) & 1 == 1
    })
    .unwrap();
    maze
}

/// The same maze as a drawing, numbers, JSON and packed bytes.
fn wall_files(maze: &Walls<'_>) -> [Vec<u8>; 4] {
    let grid = maze.grid().as_square().unwrap();
    let (square, corner) = (
        Maze::from_bytes(grid, maze.as_bytes()).unwrap(),
        Cell::new(0, 0),
    );
    let (mut drawing, mut json) = (Vec::new(), Vec::new());
    text::write(
        &mut drawing,
        maze,
        [corner; 2],
        &[],
        text::Style::Micromouse,
    )
    .unwrap();
    let numbers = grid.cells().map(|cell| {
        let sides = [
            Direction::North,
            Direction::East,
            Direction::South,
            Direction::West,
        ];
        let ([n, e, s, w], Position { x, y }) = (
            sides.map(|side| u8::from(square.has_wall(cell, side))),
            Position::from_cell(cell, grid),
        );
        format!("{x} {y} {n} {e} {s} {w}\n")
    });
    crate::formats::json::write(
        &mut json,
        maze,
        [corner; 2],
        &[],
        &hedgerow_core::Recipe::new(0),
        None,
    )
    .unwrap();
    [
        drawing,
        numbers.collect::<String>().into(),
        json,
        maze.pack(corner, corner).unwrap().collect(),
    ]
}

fn any_maze_file() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        1 => table(3).prop_map(|table| garden_file(&table).into()),
        1 => table(2).prop_map(|table| matrix_file(&table, " ").into()),
        1 => table(2).prop_map(|table| moving_ai_file(&table).into()),
        1 => Just(vec![15; 256]),
        4 => (table(4), 0..4_usize).prop_map(|(table, nth)| wall_files(&wall_maze(&table))[nth].clone()),
    ]
}

/// `file` with a few stretches replaced by what troubles parsers.
fn damaged(file: impl Strategy<Value = Vec<u8>>) -> impl Strategy<Value = Vec<u8>> {
    const TROUBLE: &[&str] = &[
        "",
        "\n",
        "\r",
        " ",
        "0",
        "1",
        "9",
        "-",
        "|",
        "o",
        "S",
        "é",
        "#",
        "//",
        "\"",
        "=",
        "18446744073709551615",
    ];
    let patch = prop_oneof![select(TROUBLE).prop_map(Vec::from), vec(any::<u8>(), 1)];
    (file, vec((any::<Index>(), 0..3_usize, patch), 1..4)).prop_map(|(mut file, edits)| {
        for (place, length, patch) in edits {
            let start = place.index(file.len() + 1);
            file.splice(start..file.len().min(start + length), patch);
        }
        file
    })
}

fn with_puzzle(file: impl Into<Vec<u8>>, check: impl FnOnce(Puzzle<'_>)) {
    check(
        Source::new("maze", Cursor::new(file.into()), None)
            .unwrap()
            .read(&mut Vec::new(), &Silent)
            .unwrap(),
    );
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn gardens_hold_their_hedges(table in table(3)) {
        with_puzzle(garden_file(&table), |puzzle| {
            let Map::Garden(garden) = puzzle.map else { panic!("not read as a garden") };
            assert!(garden.grid().cells().all(|square| garden.hedge(square) as u8 == at(&table, square)));
        });
        prop_assert!(maze(garden_file(&table).as_bytes(), None));
    }

    #[test]
    fn tile_grids_hold_their_blocks(table in table(2), separator in select(&["", " ", ",", "\t", "; "][..])) {
        for file in [matrix_file(&table, separator), moving_ai_file(&table)] {
            with_puzzle(file, |puzzle| {
                assert_eq!(slots(&puzzle.map), table.concat().len());
                assert!(puzzle.frame().cells().all(|cell| puzzle.map.contains(cell) == (at(&table, cell) == 0)));
            });
        }
    }

    #[test]
    fn wall_mazes_hold_their_walls(table in table(4)) {
        let expected = wall_maze(&table);
        for file in wall_files(&expected) {
            with_puzzle(file, |puzzle| assert!(matches!(puzzle.map, Map::Walls(maze) if maze == expected)));
        }
    }

    #[test]
    fn the_way_that_text_is_saved_changes_nothing(
        file in any_maze_file().prop_filter_map("not text", |file| String::from_utf8(file).ok().filter(|text| text.contains('\n'))),
        line_end in select(&["\n", "\r\n", "\r", "  \n"][..]),
        title in select(&["", "\n", "Saved on 1 May\n\n"][..]),
        is_utf16: bool,
    ) {
        let saved = format!("\u{feff}{title}{file}\n").replace('\n', line_end);
        let bytes = if is_utf16 { saved.encode_utf16().flat_map(u16::to_le_bytes).collect() } else { saved.into_bytes() };
        prop_assert_eq!(contents(bytes).unwrap(), contents(file).unwrap());
    }

    #[test]
    fn damaged_mazes_are_read_or_refused(files in vec(damaged(any_maze_file()), 4)) {
        for file in files {
            maze(&file, None);
            for format in Format::value_variants() {
                maze(&file, format.to_possible_value().as_ref().map(|value| value.get_name()));
            }
        }
    }

    #[test]
    fn damaged_configs_are_read_or_refused(file in damaged(Just(include_bytes!("../../examples/configs/practice.cfg").to_vec()))) {
        config(&file);
    }

    #[test]
    fn damaged_masks_are_read_or_refused(file in damaged(table(2).prop_map(|table| spelled(&table, &[".", "X"], "").into()))) {
        mask(&file);
    }
}
