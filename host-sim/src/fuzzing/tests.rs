//! Seeded property tests for every parser: good files are read rightly, and damaged ones safely.

use hedgerow_core::{Cell, Graph, Square};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::formats::testing::{contents, contents_with};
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
    let grid = Square::new(table[0].len() as u16, table.len() as u16).unwrap();
    let mut maze = walled(grid.into()).unwrap();
    open_where(&mut maze, |cell, next| {
        at(table, cell) >> (next.y() - cell.y()) & 1 == 1
    })
    .unwrap();
    maze
}

fn written(puzzle: &Puzzle<'_>, format: write::Format) -> Vec<u8> {
    let mut file = Vec::new();
    Document {
        puzzle,
        path: &[],
        title: None,
        recipe: None,
    }
    .write(&mut file, format, &Silent)
    .unwrap();
    file
}

/// The same maze in each format that has thin walls.
fn wall_files(maze: &Walls<'_>) -> [Vec<u8>; 4] {
    use write::Format::{Json, Micromouse, Numbers, Packed};
    let puzzle = Puzzle::between(Map::Walls(maze.clone()), Cell::new(0, 0), Cell::new(0, 0));
    [Micromouse, Numbers, Json, Packed].map(|format| written(&puzzle, format))
}

/// The same maze in whole tiles: as characters, CSV, an array and C.
fn tile_files(maze: &Walls<'_>) -> [(Format, Vec<u8>); 4] {
    let puzzle = Puzzle::bare(Map::Walls(maze.clone()));
    let csv = String::from_utf8(written(&puzzle, write::Format::Csv)).unwrap();
    [
        (Format::Grid, written(&puzzle, write::Format::Tiles)),
        (
            Format::Array,
            format!("[[{}]]\n", csv.trim().replace('\n', "],\n [")).into(),
        ),
        (Format::Grid, csv.into()),
        (Format::Array, written(&puzzle, write::Format::C)),
    ]
}

const DRAWN: [&str; 4] = [
    "┌───┬─┐\n├─╴ ╵ │\n│ ╶───┤\n└─────┘\n",
    "╔═══╦═══╗\n║ S ║ E ║\n║   ║   ║\n║       ║\n╚═══════╝\n",
    " _____\n|__ | |\n|  ___|\n|_____|\n",
    "/\\\n\\/\n",
];

const LAID_OUT: [&[u8]; 3] = [
    include_bytes!("../../../tests/stored/layouts-v3.json"),
    include_bytes!("../../../tests/stored/layouts-v2.packed"),
    include_bytes!("../../../tests/stored/masked-floors-v2.packed"),
];

fn any_maze_file() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![
        1 => table(3).prop_map(|table| garden_file(&table).into()),
        1 => table(2).prop_map(|table| matrix_file(&table, " ").into()),
        1 => table(2).prop_map(|table| moving_ai_file(&table).into()),
        1 => Just(vec![15; 256]),
        1 => select(&["D53\nD56\n\n0,0\n0,1\n", "cell,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,0\n"][..]).prop_map(Vec::from),
        3 => select(&LAID_OUT[..]).prop_map(Vec::from),
        2 => select(&DRAWN[..]).prop_map(Vec::from),
        4 => (table(4), 0..4_usize).prop_map(|(table, nth)| tile_files(&wall_maze(&table))[nth].1.clone()),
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
        Source::new("maze", Cursor::new(file.into()), &Options::default())
            .unwrap()
            .read(&Ends::default(), Question::Path, &mut Vec::new(), &Silent)
            .unwrap()
            .puzzle,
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
    fn tiles_hold_the_maze_that_they_were_written_from(table in table(4)) {
        let expected = wall_maze(&table);
        for (_, file) in tile_files(&expected) {
            with_puzzle(file, |puzzle| {
                let (Map::Tiles(tiles), mut mask) = (&puzzle.map, Vec::new()) else { panic!("not read as tiles") };
                assert!(matches!(puzzle.to_walls(tiles, &mut mask, &Silent).unwrap().map, Map::Walls(maze) if maze == expected));
            });
        }
    }

    #[test]
    fn no_format_is_taken_for_another(bits in table(2), hedges in table(3), walls in table(4)) {
        let maze = wall_maze(&walls);
        let thin = [Format::Drawing, Format::Numbers, Format::Json, Format::Packed].into_iter().zip(wall_files(&maze));
        let others = [
            (Format::Garden, garden_file(&hedges)),
            (Format::Matrix, matrix_file(&bits, " ")),
            (Format::Matrix, matrix_file(&bits, "")),
            (Format::MovingAi, moving_ai_file(&bits)),
        ];
        let drawn = [Format::Drawing, Format::Drawing, Format::Underscores, Format::Slashes].into_iter().zip(DRAWN.map(Vec::from));
        for (format, file) in thin.chain(tile_files(&maze)).chain(drawn).chain(others.map(|(format, file)| (format, file.into()))) {
            let named = contents_with(&*file, &Options { format: Some(format), ..Options::default() });
            prop_assert_eq!(contents(&*file).ok(), Some(named.unwrap()), "{}", String::from_utf8_lossy(&file));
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
    fn any_pixels_are_read_or_refused(bytes in vec(select(&[0_u8, 0, 255, 255, 7, 192][..]), 0..300)) {
        pixels(&bytes);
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
