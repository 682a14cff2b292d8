//! How each command grows with its maze: instructions by Valgrind, and peak memory by GNU time.
//!
//! With `--nocapture`, the tests print the tables in docs/scaling.md.

use test_support::Desk;

/// The most that ten times the cells may cost.
const MOST_GROWTH: f64 = 12.0;

/// `$SIZE` stands for the columns and rows; the files are those that [`Inputs`] has.
const COMMANDS: &[&str] = &[
    "generate $SIZE -o out.svg --solution",
    "generate $SIZE -o out.html --grid hex",
    "generate $SIZE -o out.svg --grid triangle --braid 0.5",
    "generate $SIZE -o out.png --width $((SIDE * 3))",
    "generate $SIZE -o out.txt --goal farthest",
    "generate $SIZE -o out.json",
    "generate $SIZE -o out.packed --mask mask",
    "solve matrix",
    "solve matrix -o out.svg",
    "solve drawing",
    "solve numbers",
    "solve json",
    "solve packed",
    "regions garden",
    "regions garden -o out.svg",
    "regions moving-ai",
    "stats packed",
    "stats matrix",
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
    for command in COMMANDS
        .iter()
        .copied()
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
fn steering_costs_under_200_plain_mazes_at_either_size() {
    for side in [100, 316] {
        let inputs = Inputs {
            desk: Desk::default(),
            side,
        };
        let idle = inputs.measure("--version", INSTRUCTIONS);
        let [plain, steered] = ["", "--difficulty 0.7"].map(|flag| {
            inputs.measure(
                &format!("generate $SIZE -o out.packed {flag}"),
                INSTRUCTIONS,
            ) - idle
        });
        println!(
            "steering at {side} by {side}: {:.0} plain mazes",
            steered / plain
        );
        assert!(steered / plain < 200.0);
    }
}

#[test]
fn ten_times_the_cells_take_at_most_twelve_times_the_memory() {
    // The larger size keeps the program's own few megabytes from hiding the growth.
    let (small, large) = (Inputs::new(316), Inputs::new(1000));
    for command in COMMANDS
        .iter()
        .chain(&["generate $SIZE -o out.packed --difficulty 0.7"])
    {
        let [few, many] =
            [&small, &large].map(|inputs| inputs.measure(command, PEAK_KIB) * KIB_IN_MB);
        println!("| `{command}` | {many:.1} MB | {:.1} |", many / few);
        assert!(many / few <= MOST_GROWTH, "{command}");
    }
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
