//! One small maze, in the ways that people write it.

use crate::formats::Options;
use crate::formats::testing::{assert_alike, assert_refused, contents, contents_with};

const MARKED: &str = "#####\n#S  #\n### #\n#G  #\n#####\n";
const GAPS: &str = "# ###\n#   #\n### #\n#    \n#####\n";

/// `maze` with each of `#`, space, `S` and `G` spelled another way.
fn spelled(maze: &str, symbols: [&str; 4], separator: &str) -> String {
    let row = |row: &str| {
        let symbols = row.chars().map(|c| symbols["# SG".find(c).unwrap()]);
        symbols.collect::<Vec<_>>().join(separator) + "\n"
    };
    maze.lines().map(row).collect()
}

#[test]
fn any_usual_symbols_and_separators_give_the_same_maze() {
    for symbols in [
        ["%", " ", "p", "e"],
        ["*", ".", "A", "B"],
        ["X", "O", "S", "F"],
        ["x", ".", "s", "t"],
        ["█", " ", "B", "E"],
        ["#", " ", "O", "X"],
        ["#", "_", "@", "$"],
        ["W", ".", "M", "C"],
        ["w", "c", "S", "E"],
        ["⬛", "⬜", "🐭", "🧀"],
        ["1", "0", "S", "F"],
        ["1", "0", "2", "3"],
        ["0", "1", "S", "E"],
        ["%", "-", "P", "."],
        ["+", " ", "E", "X"],
        ["@", " ", "S", "*"],
    ] {
        for separator in ["", " ", ",", "\t", "; "] {
            for maze in [MARKED, GAPS] {
                assert_alike(maze, &[&spelled(maze, symbols, separator)]);
            }
        }
    }
    assert_alike(MARKED, &[&spelled(MARKED, ["██", "  ", "S ", "G "], "")]);
}

#[test]
fn what_surrounds_a_grid_changes_nothing() {
    let indented = GAPS
        .lines()
        .map(|row| format!("\t  {}\n", row.trim_end()))
        .collect::<String>();
    assert_alike(
        GAPS,
        &[
            &indented,
            &format!("5 5\n{GAPS}"),
            &format!("5\n{GAPS}\n\nKey: # is a wall\n"),
            &format!("My maze\n-------\n{GAPS}"),
            &format!("My maze\n=======\n{GAPS}"),
            &format!("# My maze\n\n```\n{GAPS}```\n"),
            &format!("maze = \"\"\"\n{GAPS}\"\"\"\n"),
            &GAPS.replace('\n', "\n\n"),
            &format!("{GAPS}1 0\n4 3\n"),
            "# ###\n#***#\n###*#\n#  **\n#####\n",
        ],
    );
}

#[test]
fn a_label_or_a_legend_is_no_part_of_a_row() {
    assert_alike(
        "  #####\nS     #\n  ### #\n  #     G\n  #####\n",
        &[
            "          #####\nStart -->     #\n          ### #\n          #     <-- END\n          #####\n",
        ],
    );
    assert_alike(
        MARKED,
        &[&format!("5x5# oSG\n{MARKED}"), &format!("100\n{MARKED}")],
    );
}

#[test]
fn a_grid_needs_no_border() {
    assert_alike(
        "S....\n####.\n#...#\n....E\n",
        &["S    \n#### \n#   #\n    E\n", "S\n####\n#   #\n    E\n"],
    );
    assert_alike(
        ".#...\n.#.#.\n.....\n.###.\n...#.\n",
        &["0 1 0 0 0\n0 1 0 1 0\n0 0 0 0 0\n0 1 1 1 0\n0 0 0 1 0\n"],
    );
    assert_alike(
        "#.####\n#...#.\n####..\n",
        &["3 6\n101111\n100010\n111100\n"],
    );
}

#[test]
fn tables_and_arrays_give_the_same_maze() {
    let rows = |symbols, separator, [open, close]: [&str; 2], between| {
        let rows = spelled(GAPS, symbols, separator);
        rows.lines()
            .map(|row| format!("{open}{row}{close}"))
            .collect::<Vec<_>>()
            .join(between)
    };
    let (bits, brackets) = (["1", "0", "", ""], ["[", "]"]);
    let indexed: String = spelled(GAPS, bits, ",")
        .lines()
        .zip(0..)
        .map(|(row, y)| format!("{y},{row}\n"))
        .collect();
    assert_alike(
        GAPS,
        &[
            &format!("5 5\n{}", spelled(GAPS, bits, " ")),
            &format!("Level 3,,,,\n{},,,,\n", spelled(GAPS, bits, ",")),
            &format!("0,1,2,3,4\n{}", spelled(GAPS, bits, ",")),
            &format!(",0,1,2,3,4\n{indexed}"),
            &format!("   0  1  2  3  4\n{}", indexed.replace(',', "  ")),
            &spelled(GAPS, bits, ",").replacen('\n', "\n\n", 1),
            &spelled(GAPS, ["0", "255", "", ""], " "),
            &format!("maze = [{}];", rows(bits, " ", ["", ""], "; ")),
            &spelled(
                GAPS,
                [
                    "1.000000000000000000e+00",
                    "0.000000000000000000e+00",
                    "",
                    "",
                ],
                " ",
            ),
            &spelled(GAPS, ["TRUE", "FALSE", "", ""], ";"),
            &spelled(GAPS, ["1", "", "", ""], ","),
            &format!("[{}]", rows(bits, ",", brackets, ",")),
            &format!(
                "[\n{}\n]",
                rows(bits, ",", ["[\n", "\n]"], ",").replace(',', ",\n")
            ),
            &format!("[{}]", rows(["1.", "0.", "", ""], " ", brackets, "\n ")),
            &format!(
                "array([{}], dtype=int8)",
                rows(["True", "False", "", ""], ", ", brackets, ",\n")
            ),
            &format!(
                "# Bob's\nmaze = [\n{}, # row\n]\nstart = (0, 1)\n",
                rows(bits, ", ", brackets, ",\n")
            ),
            &format!(
                "int maze[5][5] = {{{}}};",
                rows(bits, ", ", ["{", "}"], ",\n")
            ),
            &format!(
                "{{\"name\": \"mine\", \"size\": [5, 5], \"maze\": [{}], \"tags\": [\"ab\"]}}",
                rows(bits, ",", brackets, ",")
            ),
            &rows(["'#'", "' '", "", ""], ", ", brackets, "\n"),
            &format!(
                "maze = [{}]",
                rows(["\\u2588", " ", "", ""], "", ["\"", "\""], ",\n")
            ),
        ],
    );
}

#[test]
fn faults_name_their_line_and_any_flag_that_helps() {
    assert_refused(&[
        (
            "########\n#S~~  G#\n########\n",
            "line 2, column 3: is '~' a wall? If so, give --wall '#~'",
        ),
        (
            "#####\n#S..#\n#..#\n#####\n",
            "line 3: this row has 4 cells, but the others have 5",
        ),
        ("1,0,1\n1,0,1\n1,0\n", "line 3: this row has 2 cells"),
        (
            "NaN,0,1,1\n1,0,1,1\n1,0,1,1\n",
            "line 1, column 1: expected 0, 1 or one character",
        ),
        ("  S \n ## \n#G  \n", "line 1: an outer column is empty"),
        ("1,0,1\n1,,1\n1,0,1\n", "line 2, column 2: a cell is empty"),
        (&format!("{MARKED}\n{MARKED}"), "line 7: a second maze"),
        (
            &format!("{MARKED}Level two\n{MARKED}"),
            "line 6: this line parts the rows",
        ),
        (
            "[[1 0 ... 1]\n [1 0 ... 1]]",
            "line 1, column 7: NumPy has left rows out",
        ),
        (
            "[[1, 0, 1],\n [1, 0, 1],\n",
            "line 2: the file ends before the array does",
        ),
        (
            &format!("{0}\n{0}\n", "#".repeat(70_000)),
            "past the limit of 65535 a side",
        ),
    ]);
}

#[test]
fn a_spreadsheet_may_leave_its_floor_empty_up_to_the_left_edge() {
    let maze = "#####\n    #\n### #\n#    \n#####\n";
    for (wall, separator) in [("x", "\t"), ("1", "\t"), ("1", ","), ("#", "\t")] {
        assert_alike(maze, &[&spelled(maze, [wall, "", "", ""], separator)]);
    }
}

#[test]
fn a_digit_in_every_cell_is_no_goal() {
    let cells = "1 0 1 1 1\n1 3 0 3 1\n1 1 1 0 1\n1 3 0 3 1\n1 1 1 1 1\n";
    assert_refused(&[(cells, "3 is in many cells")]);
    assert!(contents(cells.replacen('0', "2", 1)).is_ok());
}

#[test]
fn the_rows_of_an_array_may_name_their_type() {
    let row = |row: &str| {
        format!(
            "  std::array<int, 5>{{{}}},\n",
            spelled(row, ["1", "0", "", ""], ", ").trim()
        )
    };
    let rows: String = GAPS.lines().map(row).collect();
    assert_alike(
        GAPS,
        &[&format!(
            "std::array<std::array<int, 5>, 5> maze = {{\n{rows}}};"
        )],
    );
}

#[test]
fn a_wall_that_is_not_there_is_refused() {
    let with = |maze: &str, wall: &str| {
        let wall = Some(wall.into());
        contents_with(
            maze,
            &Options {
                wall,
                ..Options::default()
            },
        )
    };
    for wall in ["dark", "X", "grey"] {
        let error = with(&MARKED.replace('G', "B"), wall).unwrap_err();
        assert!(error.to_string().contains("names no wall"), "{error}");
    }
    assert!(with(MARKED, "#~").is_ok() && with("S..\n...\n..G\n", "#").is_ok());
}
