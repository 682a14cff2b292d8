//! One maze, as programs, tables and word processors spell it.

use test_support::Desk;

const ROWS: [&str; 5] = ["#######", "#S#...#", "#.#.#.#", "#...#G#", "#######"];
const DRAWING: &str = "\
+---+---+---+
| S |       |
+   +   +   +
|       | G |
+---+---+---+
";

/// Each row between `before` and `after`, with `between` its tiles. `N` stands for its number.
fn rows([before, between, after]: [&str; 3]) -> String {
    let row = |(nth, row): (usize, &&str)| {
        let tiles: Vec<String> = row.chars().map(String::from).collect();
        let before = before.replace('N', &nth.to_string());
        format!("{before}{}{after}\n", tiles.join(between))
    };
    ROWS.iter().enumerate().map(row).collect()
}

fn bits(parts: [&str; 3]) -> String {
    let digits = [('#', "1"), ('.', "0"), ('S', "2"), ('G', "3")];
    (digits.iter()).fold(rows(parts), |text, (from, to)| text.replace(*from, to))
}

#[track_caller]
fn assert_alike(clean: &str, spellings: &[String]) {
    let desk = Desk::default();
    desk.write("maze", clean);
    let due = desk.run("hedgerow solve maze");
    for spelling in spellings {
        desk.write("maze", spelling);
        assert_eq!(
            desk.run("hedgerow solve maze 2>&1 || true"),
            due,
            "{spelling}"
        );
    }
}

#[test]
fn a_grid_is_the_same_in_source_code() {
    let plain = ROWS.join("\n");
    assert_alike(
        &plain,
        &[
            format!("maze = \"\"\"{plain}\"\"\".splitlines()\n"),
            format!("const maze = `\n{plain}`.trim();\n"),
            format!("{{\"maze\": \"{}\"}}", ROWS.join("\\n")),
            format!("String maze =\n{}", rows(["  \"", "", "\\n\" +"])),
            format!("maze = [\n{}]\n", rows(["  list(\"", "", "\"),"])),
            format!("maze = []\n{}", bits(["maze.append([", ", ", "])"])),
            format!("let maze = vec![\n{}];\n", bits(["vec![", ", ", "],"])),
            format!("int maze[] = {{\n{}}};\n", bits(["  ", ",", ","])),
            format!("maze:\n{}", bits(["  - [", ", ", "]"])),
            format!("m = [{}];\n", bits(["", " ", ";"]).replace(";", "; ...")),
            rows(["// ", "", ""]),
            rows(["  - '", "", "'"]),
        ],
    );
}

#[test]
fn a_grid_is_the_same_with_labels_and_in_tables() {
    let plain = ROWS.join("\n");
    assert_alike(
        &plain,
        &[
            format!("  0123456\n{}", rows(["N ", "", ""])),
            format!("  A B C D E F G\n{}", rows(["N ", " ", ""])),
            bits(["Row N: ", " ", ""]),
            bits(["[N,] ", " ", ""]),
            rows(["[N,] \"", "\" \"", "\""]),
            format!(",Unnamed: 0,0,1,2,3,4,5,6\n{}", bits(["N,N,", ",", ""])),
            bits(["", ",", ""]) + ",,,,,,\n1,wall,,,,,\n0,path,,,,,\n",
            bits(["", " ", ""]).replace('1', "-1"),
            format!(
                "|A|B|C|D|E|F|G|\n|-|-|-|-|-|-|-|\n{}",
                rows(["| ", " | ", " |"])
            ),
            format!(
                "\\begin{{matrix}}\n{}\\end{{matrix}}\n",
                bits(["", " & ", " \\\\"])
            ),
            rows(["", ",", ""])
                .replace('#', "Wall")
                .replace('.', "path"),
            plain.replace("#S#...#", "#S#...#    S = start"),
            plain.replace('#', "⬛").replace('.', "  "),
            format!("$ cat maze\n{plain}\n$ \n"),
        ],
    );
}

#[test]
fn empty_cells_at_an_open_side_of_a_sheet_are_floor_or_refused() {
    let desk = Desk::default();
    desk.write("maze", "X,S,,X\nX,X,,X\n,,,\nX,,X,X\nX,,E,X\n");
    assert_eq!(desk.json("hedgerow solve maze --json")["moves"], 7);
    desk.write("maze", "S,,,\n,,,\nX,X,,X\nX,,,X\nX,,X,X\nX,,,E\n");
    assert_eq!(desk.json("hedgerow solve maze --json")["moves"], 10);
    desk.write("maze", "X,,,S,\n,,X,X,\n,X,,E,\n,,,X,\n");
    desk.assert_refused("hedgerow solve maze", "could be floor");
}

#[test]
fn a_drawing_is_the_same_in_other_strokes() {
    let others = [
        ('-', "–"),
        ('-', "−"),
        ('-', "="),
        ('-', "_"),
        ('+', "."),
        ('+', "#"),
        ('|', "¦"),
    ];
    let mut spellings = others.map(|(from, to)| DRAWING.replace(from, to)).to_vec();
    spellings.push(format!("{:#?}", Vec::from_iter(DRAWING.lines())));
    assert_alike(DRAWING, &spellings);

    let desk = Desk::default();
    desk.write("maze", DRAWING.replace("+   +   +   +", "+   +–––+   +"));
    assert!(desk.try_run("hedgerow solve maze").status.code() != Some(0));
    desk.write("maze", DRAWING.replace("---", "—"));
    desk.assert_refused("hedgerow solve maze", "line 1");
}
