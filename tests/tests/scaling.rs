//! How each command grows with its maze: instructions by Valgrind, and peak memory by GNU time.
//!
//! With `--nocapture`, the tests print the tables in docs/scaling.md.

use test_support::Desk;

/// The most that ten times the cells may cost.
const MOST_GROWTH: f64 = 12.0;

/// Each command, and the bytes of memory that it was measured to take for each cell.
///
/// `$SIZE` stands for the columns and rows; the files are those that [`Inputs`] has.
const COMMANDS: &[(&str, f64)] = &[
    ("generate $SIZE -o out.svg --solution", 1.5),
    ("generate $SIZE -o out.html --grid hex", 1.1),
    ("generate $SIZE -o out.svg --grid triangle --braid 0.5", 0.6),
    ("generate $SIZE -o out.png --width $((SIDE * 3))", 44.3),
    ("generate $SIZE -o out.txt --goal farthest", 0.7),
    ("generate $SIZE -o out.json", 4.5),
    ("generate $SIZE -o out.packed --mask mask", 1.1),
    ("generate $SIZE -o out.svg --grid hex --black", 0.7),
    ("generate $SIZE -o out.svg --weave 1 --wrap --solution", 2.5),
    ("generate $SIZE -o out.packed --floors 3", 2.9),
    // Now and then a cave takes another round of tunnels, so one seed would not be typical.
    ("generate $SIZE -o out.csv --dungeon cave --count 3", 1.3),
    (
        "generate $SIZE -o out.csv --dungeon rooms --corridor-width 2",
        1.0,
    ),
    ("solve matrix", 2.8),
    ("solve matrix -o out.svg", 2.8),
    ("solve drawing", 16.3),
    ("solve numbers", 33.4),
    ("solve json", 17.6),
    ("solve packed", 1.8),
    ("solve grid -o out.txt", 1.8),
    ("solve csv", 4.3),
    ("solve array", 4.8),
    ("solve boxes", 5.7),
    ("solve underscores --start 0,0 --goal 1,0", 1.1),
    ("solve png -o out.png", 6.0),
    ("convert grid -o out.packed", 2.0),
    ("generate $SIZE -o out.tmx --contest", 4.7),
    ("regions garden", 0.2),
    ("regions garden -o out.svg", 2.9),
    ("regions moving-ai", 0.9),
    ("stats packed", 4.4),
    ("stats matrix", 3.2),
];

/// All but the two random walks, which grow faster.
const CARVERS: [&str; 9] = [
    "backtracker",
    "kruskal",
    "prim",
    "hunt-and-kill",
    "growing-tree",
    "eller",
    "sidewinder",
    "binary-tree",
    "division",
];

/// A desk with an input of each format, `side` cells square.
struct Inputs {
    desk: Desk,
    side: usize,
}

impl Inputs {
    fn new(side: usize) -> Self {
        let desk = Desk::default();
        let mut state = 1_u64;
        let mut rows = |marks: [&str; 4]| {
            let mut mark = |at: usize| {
                state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
                // The first mark fills the top row and the last column, which keeps a way open.
                let (is_last, nth) = (at % side == side - 1, (state >> 62) as usize);
                [
                    marks[if at < side || is_last { 0 } else { nth }],
                    if is_last { "\n" } else { "" },
                ]
            };
            (0..side * side).flat_map(&mut mark).collect::<String>()
        };
        desk.write(
            "matrix",
            format!(
                "{side}\n1 1 {side} {side}\n{}",
                rows(["0 ", "0 ", "0 ", "1 "])
            ),
        );
        desk.write(
            "garden",
            format!("{side} {side}\n{}", rows([" ", "/", "\\", "/"])),
        );
        desk.write(
            "moving-ai",
            format!(
                "type octile\nheight {side}\nwidth {side}\nmap\n{}",
                rows([".", ".", ".", "@"])
            ),
        );
        desk.write("mask", "...\n.X.\n...\n");
        let room = (0..side * side).map(|at| {
            let (x, y) = (at / side, at % side);
            let [north, east, south, west] =
                [y == side - 1, x == side - 1, y == 0, x == 0].map(u8::from);
            format!("{x} {y} {north} {east} {south} {west}\n")
        });
        desk.write("numbers", room.collect::<String>());
        for (file, format) in [
            ("drawing", "micromouse"),
            ("json", "json"),
            ("packed", "packed"),
        ] {
            desk.run(&format!("hedgerow generate --seed 1 --columns {side} --rows {side} --goal farthest --format {format} -o {file}"));
        }
        // These have a tile or a character where the others have a cell.
        desk.run(&format!(
            r"hedgerow generate --seed 1 --columns {0} --rows {0} -o grid --format tiles
            sed -i '1s/^##/# /; $s/##$/ #/' grid
            hedgerow convert grid --to csv -o csv
            sed 's/.*/[&],/; 1s/^/[/; $s/,$/]/' csv > array
            hedgerow convert grid --to text | sed 's/-/─/g; s/+/┼/g; s/|/│/g' > boxes
            hedgerow generate --seed 1 --columns {1} --rows {1} --width {2} -o png --format png",
            side / 2,
            side.div_ceil(10).max(3),
            side.max(40)
        ));
        let comb = format!("|{}|\n", " |".repeat(side / 2 - 1) + " ");
        desk.write(
            "underscores",
            format!(
                "  {}\n{}|{}\n",
                "_".repeat(side / 2 * 2 - 2),
                comb.repeat(side),
                "_".repeat(side / 2 * 2 - 1)
            ),
        );
        Self { desk, side }
    }

    fn cells(&self) -> f64 {
        (self.side * self.side) as f64
    }

    /// Runs `command` under `tool`, and gives the number that `report` then prints.
    fn measure(&self, command: &str, [tool, report]: [&str; 2]) -> f64 {
        let Self { desk, side } = self;
        let size = format!("SIDE={side}; SIZE='--seed 1 --columns {side} --rows {side}'");
        desk.run(&format!(
            "{size}; {tool} hedgerow {command} > /dev/null; {report}"
        ))
        .trim()
        .parse()
        .unwrap()
    }
}

const KIB_IN_MB: f64 = 1024.0 / 1e6;
const INSTRUCTIONS: [&str; 2] = [
    "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=count",
    "sed -n 's/^summary: //p' count",
];
const PEAK_KIB: [&str; 2] = ["command time -f %M -o peak", "cat peak"];

#[test]
fn ten_times_the_cells_take_at_most_twelve_times_the_instructions() {
    let (small, large) = (Inputs::new(100), Inputs::new(316));
    // Starting up is taken off, or it would flatter the ratio.
    let idle = small.measure("--version", INSTRUCTIONS);
    let carvers = CARVERS.map(|name| format!("generate $SIZE -o out.packed --algorithm {name}"));
    let mut too_steep = Vec::new();
    // A solid's own limit is under the size at which memory is measured.
    let solids = ["generate $SIZE -o out.stl", "generate $SIZE -o out.dxf"];
    for command in COMMANDS
        .iter()
        .map(|&(command, _)| command)
        .chain(solids)
        .chain(carvers.iter().map(String::as_str))
    {
        let [few, many] =
            [&small, &large].map(|inputs| inputs.measure(command, INSTRUCTIONS) - idle);
        println!(
            "| `{command}` | {:.0} | {:.1} |",
            many / large.cells(),
            many / few
        );
        too_steep.extend((many / few > MOST_GROWTH).then_some(command));
    }
    assert!(too_steep.is_empty(), "{too_steep:?}");
}

/// Steering stops when it meets its target, so its cost swings with the seed, under a fixed cap.
#[test]
fn steering_costs_a_bounded_number_of_instructions_a_cell_at_either_size() {
    for side in [50, 158] {
        let inputs = Inputs {
            desk: Desk::default(),
            side,
        };
        let idle = inputs.measure("--version", INSTRUCTIONS);
        for flag in ["--difficulty 0.7", "--level 10"] {
            let command = format!("generate $SIZE -o out.packed {flag}");
            let each = (inputs.measure(&command, INSTRUCTIONS) - idle) / inputs.cells();
            println!("{flag} at {side} by {side}: {each:.0} instructions a cell");
            assert!(each < 380_000.0);
        }
    }
}

#[test]
fn each_cell_takes_no_more_memory_than_its_budget() {
    let (tiny, large) = (Inputs::new(8), Inputs::new(1400));
    let mut too_large = Vec::<&str>::new();
    for (command, measured) in COMMANDS
        .iter()
        .chain(&[("generate $SIZE -o out.packed --difficulty 0.3", 2.8)])
    {
        // The program's own few megabytes are taken off, or they would hide nearly any growth.
        let [fixed, peak] =
            [&tiny, &large].map(|inputs| inputs.measure(command, PEAK_KIB) * 1024.0);
        let bytes = (peak - fixed) / large.cells();
        println!("| `{command}` | {bytes:.1} bytes |");
        // Resident sizes differ by up to a megabyte from run to run, which is 0.6 bytes a cell.
        too_large.extend((bytes > 1.1 * measured + 0.6).then_some(*command));
    }
    assert!(too_large.is_empty(), "{too_large:?}");
}

/// An H-tree from the middle of a map, whose wave reaches all of its leaves at once. Each leaf
/// is a winding corridor, so the wave stays wide for many moves.
fn h_tree(side: usize) -> String {
    const LEAF: usize = 16;
    let mut rows = vec![vec![b'@'; side]; side];
    let mut pending = vec![(side / 2, side / 2, side, true)];
    while let Some((x, y, size, is_lower)) = pending.pop() {
        let arm = size / 4;
        if size == LEAF {
            let (row, reach) = (
                |depth: usize| if is_lower { y + depth } else { y - depth },
                LEAF / 2 - 2,
            );
            for (depth, door) in [(2, x), (4, x - reach), (6, x + reach)] {
                rows[row(depth - 1)][door] = b'.';
                rows[row(depth)][x - reach..=x + reach].fill(b'.');
            }
            continue;
        }
        rows[y][x - arm..=x + arm].fill(b'.');
        for x in [x - arm, x + arm] {
            rows[y - arm..=y + arm]
                .iter_mut()
                .for_each(|row| row[x] = b'.');
            pending.extend([(x, y - arm, size / 2, false), (x, y + arm, size / 2, true)]);
        }
    }
    format!(
        "type octile\nheight {side}\nwidth {side}\nmap\n{}\n",
        String::from_utf8(rows.join(&b'\n')).unwrap()
    )
}

#[test]
fn a_wave_that_is_wider_than_the_map_takes_linear_time() {
    let [small, large] = [1024, 2048].map(|side| {
        let inputs = Inputs {
            desk: Desk::default(),
            side,
        };
        inputs.desk.write("tree", h_tree(side));
        inputs.measure(
            "solve tree --start 2,2 --goal $((SIDE / 2)),$((SIDE / 2))",
            INSTRUCTIONS,
        ) / inputs.cells()
    });
    println!("H-tree: {small:.0} and {large:.0} instructions a cell");
    assert!(large / small <= MOST_GROWTH / 10.0);
}

#[test]
fn an_svg_of_2000_by_2000_needs_under_32_mb() {
    let inputs = Inputs {
        desk: Desk::default(),
        side: 2000,
    };
    let peak = inputs.measure("generate $SIZE -o out.svg --solution", PEAK_KIB) * KIB_IN_MB;
    println!("2000 by 2000 as SVG: {peak:.1} MB");
    assert!(peak < 32.0 && inputs.desk.run("tail -n 1 out.svg") == "</svg>\n");
}

#[test]
fn a_picture_of_4000_pixels_square_needs_under_100_mb() {
    let inputs = Inputs {
        desk: Desk::default(),
        side: 200,
    };
    inputs.measure("generate $SIZE -o maze.png --width 4000", PEAK_KIB);
    let peak = inputs.measure("solve maze.png -o solved.png", PEAK_KIB) * KIB_IN_MB;
    println!("solving 4000 by 4000 pixels: {peak:.1} MB");
    assert!(peak < 100.0);
}

/// `script` lends a terminal. The input is held back until the bar has shown there.
#[test]
fn slow_work_shows_progress_on_a_terminal() {
    let desk = Desk::default();
    let held_back =
        "timeout 60 sh -c 'until grep -q reading screen; do sleep 0.1; done' && echo 1 1";
    desk.write("job", format!("({held_back}) | hedgerow regions > count"));
    desk.run("TERM=xterm script --quiet --flush --return --command 'bash job' screen");
    assert_eq!(desk.read("count"), "1\n");
}
