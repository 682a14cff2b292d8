use crate::formats::Format;
use crate::formats::testing::{assert_alike, assert_refused, assert_refused_as};

const HEX: &str = "D53\nD56\n\n0,0\n0,1\nEESWW\n";
const PYAMAZE: &str = "  cell  ,E,W,N,S\n\"(1, 1)\",1,0,0,0\n\"(2, 1)\",1,0,0,0\n\"(1, 2)\",0,1,0,1\n\"(2, 2)\",0,1,1,0\n";

#[test]
fn hex_digits_read_as_the_drawing() {
    assert_alike(
        "+---+---+---+\n| A         |\n+---+---+   +\n| B         |\n+---+---+---+\n",
        &[
            HEX,
            "My maze\r\nd53\r\nd56\r\n0 0\r\n(0, 1)\r\n",
            "D,5,3\nD,5,6\n,,\n0,0,\n0,1,\nEESWW,,\n",
            "D 5 3\nD 5 6\n0,0\n0,1",
        ],
    );
}

#[test]
fn a_number_for_each_cell_is_read_in_any_order_of_its_bits() {
    assert_alike(
        "+ +-+-+\n|     |\n+-+-+ +\n|   | |\n+ + + +\n| |   |\n+ +-+-+\n",
        &[
            // Ways: 1 north, 2 south, 4 east and 8 west.
            "5,12,10\n6,10,3\n3,5,9\n",
            // Walls, clockwise from the north.
            "My maze\r\n\r\n12;5;3\r\n9;3;10\r\n10;12;6\r\n",
            "[[12, 5, 3],\n [9, 3, 10],\n [10, 12, 6]]",
            "1.2E+01 5 3\n9 3 1.0e+01\n10 12 6\n",
            "maze = [[12, 5, 3],\n [9, 3, 10],\n [10, 12, 6]]",
            "int maze[3][3] = {{12, 5, 3}, {9, 3, 10}, {10, 12, 6}};",
            ",0,1,2\n0,12,5,3\n1,9,3,10\n2,10,12,6\n",
        ],
    );
}

#[test]
fn a_damaged_row_of_numbers_is_not_the_end_of_the_maze() {
    const ROWS: [&str; 6] = [
        "12 5 1 5 3",
        "9 3 12 3 10",
        "10 12 3 10 10",
        "8 7 10 14 10",
        "10 9 6 9 2",
        "14 12 5 6 10",
    ];
    let with = |nth: usize, row| {
        let mut rows = ROWS;
        rows[nth] = row;
        rows.join("\n")
    };
    assert_refused(&[
        (&with(4, "10 9 b 9 2"), "line 5: expected a number up to 15"),
        (&with(0, "12 5 1 55 3"), "line 1: expected a number up to"),
        (&with(5, "a b c d e"), "line 6: expected a number up to 15"),
        (
            &with(0, "12 #N/A 1 5 3").replace(' ', ","),
            "line 1, column 4: expected a number",
        ),
        (&with(3, "8 7 10 14"), "line 4: this row has 4 cells"),
        (
            &with(3, "8 5 10 14 10"),
            "line 4: cell 1,3 has no east wall",
        ),
        (&with(5, ""), "line 5: the border has 4 gaps below"),
        (&ROWS[2..].join("\n"), "line 1: the border has 4 gaps above"),
    ]);
}

#[test]
fn a_pyamaze_file_may_be_saved_again_by_a_spreadsheet() {
    assert_alike(
        PYAMAZE,
        &[
            "Maze 1\r\nCell;e;w;n;s\r\n(2, 2);0;1;1;0\r\n;;;;\r\n(1, 1);1;0;0;0\r\n(2, 1);1;0;0;0\r\n(1, 2);0;1;0;1.0",
            ",S,N,W,E,cell,notes\n0,0,0,0,1,\"(1, 1)\",the end\n1,0,0,0,1,\"(2, 1)\",a\n2,1,0,1,0,\"(1, 2)\",b\n3,0,1,1,0,\"(2, 2)\",c\n",
        ],
    );
}

#[test]
fn numbers_read_as_the_drawing() {
    assert_alike(
        "o---o---o\n|       |\no---o---o\n",
        &[
            "0 0 1 0 1 1\n1 0 1 1 1 0\n",
            "West,South,East,North,Y,X,Notes\n1,1,0,1,0,0,the start\n0,1,1,1,0,1,\n",
            ",X,Y,N,E,S,W\n0,0,0,1,0,1,1\n1,1,0,1,1,1,0\n",
            "x;y;n;e;s;w\n1;0;1;1;1;0\n;;;;;\n0;0;1;0;1;1 # start",
        ],
    );
    for (second, fault) in [
        ("1 0 1 1 1 0", "line 2: cell 1,0 has no west wall, but"),
        ("0 1 0 1 1 1", "line 2: cell 0,1 has no north wall, which"),
        ("2 0 1 1 1 1", "line 2: the file ends with only 2 cells"),
        ("0 0 1 0 1 1", "line 2: cell 0,0 is given again"),
        ("1 0 1 1 2 1", "line 2, column 9: expected 0 or 1"),
        ("1 0 1 1 1", "line 2: expected six numbers"),
        ("60000 60000 1 1 1 1", "line 2: 60001 columns by 60001 rows"),
    ] {
        let file = format!("0 0 1 1 1 1\n{second}\n");
        assert_refused_as(Some(Format::Numbers), &[(&file, fault)]);
    }
}

#[test]
fn faults_name_their_line() {
    assert_refused(&[
        (
            &HEX.replace("D56", "D46"),
            "line 2: cell 1,1 has no north wall, but",
        ),
        (&HEX.replace("0,1", "0,2"), "line 5: "),
        (
            &HEX.replace("\n\n", "\nFFFF\n"),
            "line 3: this row has 4 cells",
        ),
        (
            &PYAMAZE.replace("0,1,0,1", "0,0,0,1"),
            "line 2: cell 1,1 has no east wall, but",
        ),
        (&PYAMAZE.replace("(2, 1)", "(1, 1)"), "without cell 2,1"),
        (
            &PYAMAZE.replace("(2, 2)", "(3, 2)"),
            "only 4 cells of its 3 rows",
        ),
        (
            &PYAMAZE.replace("(2, 2)", "(0, 2)"),
            "line 5: expected a row and a column from 1",
        ),
    ]);
}
