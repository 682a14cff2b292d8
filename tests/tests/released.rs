//! The commands answer as the last release did, whose binary `$RELEASED_HEDGEROW` names.
//!
//! Exit statuses, standard output and files are compared. The wording of messages is not promised.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use hedgerow_core::SeededRng;
use hedgerow_core::rand_core::Rng;
use tempfile::TempDir;
use test_support::{hedgerow_path, repository};

const OPTION_SETS: u64 = 300;
/// Those of the release; later ones have nothing to be compared with.
const GRIDS: [&str; 5] = ["square", "square", "hex", "triangle", "polar"];
const ALGORITHMS: [&str; 11] = [
    "backtracker",
    "kruskal",
    "prim",
    "wilson",
    "aldous-broder",
    "hunt-and-kill",
    "growing-tree",
    "eller",
    "sidewinder",
    "binary-tree",
    "division",
];

#[derive(PartialEq)]
struct Outcome {
    status: Option<i32>,
    stdout: Vec<u8>,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

/// A folder for each of the two binaries.
struct Pair([(PathBuf, TempDir); 2]);

impl Pair {
    fn new() -> Self {
        let released = std::env::var_os("RELEASED_HEDGEROW").expect("run .ci/compatibility");
        Self(
            [released.into(), hedgerow_path().into()]
                .map(|binary| (binary, TempDir::new().unwrap())),
        )
    }

    /// Runs both with `arguments`, checks that they agree, and says whether they succeeded.
    fn compare(&self, arguments: &str) -> bool {
        let root = repository().to_str().unwrap();
        let [old, new] = self.0.each_ref().map(|(binary, folder)| {
            let output = Command::new(binary)
                .args(
                    arguments
                        .split_whitespace()
                        .map(|word| word.replace("$REPO", root)),
                )
                .current_dir(folder)
                .stdin(Stdio::null())
                .output()
                .unwrap();
            let mut files = BTreeMap::new();
            collect(folder.path(), folder.path(), &mut files);
            Outcome {
                status: output.status.code(),
                stdout: as_promised(output.stdout),
                files,
            }
        });
        assert_eq!(new.status, old.status, "hedgerow {arguments}");
        assert!(
            new.files.keys().eq(old.files.keys()),
            "hedgerow {arguments} wrote other files"
        );
        assert!(
            new == old,
            "hedgerow {arguments} differs; it printed\n{:.500}\nand once printed\n{:.500}",
            String::from_utf8_lossy(&new.stdout),
            String::from_utf8_lossy(&old.stdout)
        );
        old.status == Some(0)
    }
}

/// An output without what later releases have added or may redraw: the level in `stats`, and the
/// line of the path through a round maze.
fn as_promised(output: Vec<u8>) -> Vec<u8> {
    let Ok(text) = str::from_utf8(&output) else {
        return output;
    };
    let is_round = text
        .lines()
        .any(|line| line.contains("class=\"walls\"") && line.contains('A'));
    let is_new = |line: &str| {
        line.starts_with("level ") || (line.contains("class=\"solution\"") && is_round)
    };
    let kept = text.split_inclusive('\n').filter(|line| !is_new(line));
    kept.map(|line| {
        line.split_once(", \"level\": ")
            .map_or(line.into(), |(before, _)| format!("{before}}}\n"))
    })
    .collect::<String>()
    .into()
}

fn collect(root: &Path, folder: &Path, files: &mut BTreeMap<PathBuf, Vec<u8>>) {
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        if path.is_dir() {
            collect(root, &path, files);
        } else {
            files.insert(
                path.strip_prefix(root).unwrap().into(),
                as_promised(fs::read(&path).unwrap()),
            );
        }
    }
}

struct Dice(SeededRng);

impl Dice {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()]
    }

    /// `option` with one of `values`, one time in three.
    fn sometimes(&mut self, option: &str, values: &[&str]) -> String {
        match (self.pick(&[true, false, false]), self.pick(values)) {
            (true, value) => format!(" {option}={value}"),
            (false, _) => String::new(),
        }
    }
}

/// Options that decide the maze, and others that decide its picture.
fn options(seed: u64) -> [String; 2] {
    let mut dice = Dice(SeededRng::new(seed));
    let sides = [1, 2, 3, 5, 8, 12, 16, 23, 33, 48, 70, 95];
    // The release is built unoptimised, so large mazes are kept to a few.
    let sides = &sides[..if seed.is_multiple_of(8) { 12 } else { 9 }];
    let (grid, columns, rows) = (dice.pick(&GRIDS), dice.pick(sides), dice.pick(sides));
    let rows = if grid == "polar" { rows / 3 + 1 } else { rows };
    let algorithm = dice.pick(&ALGORITHMS[..if grid == "square" { 11 } else { 7 }]);
    let ends = ["random", "farthest", "0,0", "1,1"];
    let maze = format!(
        "--seed {} --grid {grid} --columns {columns} --rows {rows} --algorithm {algorithm}",
        dice.0.next_u64()
    ) + &dice.sometimes("--start", &ends)
        + &dice.sometimes("--goal", &ends)
        + &dice.sometimes("--difficulty", &["0", "0.2", "0.55", "90%", "1"])
        + &dice.sometimes("--braid", &["0.1", "0.5", "1"])
        + &dice.sometimes("--solution", &["yes"])
        + &dice.sometimes("--name", &["Puzzle", "<a&b>"]);
    let mask = dice.sometimes(
        "--mask",
        &[
            "$REPO/host-sim/examples/configs/heart.txt",
            "$REPO/tests/stored/mask-v1.txt",
        ],
    );
    let picture = dice.sometimes("--width", &["200", "777"])
        + &dice.sometimes("--height", &["300"])
        + &dice.sometimes("--stroke-width", &["1", "2.5"])
        + &dice.sometimes("--count", &["2"])
        + &dice.sometimes("--out-dir", &["out"])
        + " -o picture."
        + match dice.pick(&["svg", "svg", "html", "png", "txt", "map"]) {
            // The path cannot be taken out of pixels.
            "png" if grid == "polar" && maze.contains("--solution") => "svg",
            extension => extension,
        };
    [maze + if columns > 5 { &mask } else { "" }, picture]
}

#[test]
fn seeded_options_give_the_same_files_and_answers() {
    let mut made = 0;
    for seed in 0..OPTION_SETS {
        let (pair, [maze, picture]) = (Pair::new(), options(seed));
        let file = ["maze.json", "maze.packed"][seed as usize % 2];
        if !pair.compare(&format!("generate {maze} -o {file}")) {
            continue;
        }
        made += 1;
        pair.compare(&format!("generate {maze} {picture}"));
        let commands = [
            "solve",
            "solve --json -o path.svg",
            "regions",
            "stats --json",
            "stats",
        ];
        pair.compare(&format!(
            "{} {file}",
            commands[seed as usize % commands.len()]
        ));
    }
    // The rest are refused by both, as for a start outside the mask.
    assert!(
        made >= OPTION_SETS * 2 / 3,
        "only {made} option sets made a maze"
    );
}

#[test]
fn samples_and_stored_files_give_the_same_answers() {
    let mut answered = 0;
    for folder in ["tests/samples", "tests/stored"] {
        for entry in fs::read_dir(repository().join(folder)).unwrap() {
            let file = format!("$REPO/{folder}/{}", entry.unwrap().file_name().display());
            let is_maze = [".in", ".map", ".num", "drawing.txt", ".json", ".packed"]
                .map(|end| file.ends_with(end));
            if is_maze.contains(&true) && !file.contains("-v2.") {
                for command in [
                    "solve",
                    "solve --start 1,1 --goal 2,1 --json",
                    "regions -o r.svg",
                    "stats --json",
                    "mouse --json",
                ] {
                    answered += u32::from(Pair::new().compare(&format!("{command} {file}")));
                }
            }
        }
    }
    assert!(answered > 50, "{answered}");
    for config in [
        "tests/samples/course.cfg",
        "tests/stored/config-v1.cfg",
        "tests/stored/worksheets-v1.cfg",
    ] {
        assert!(Pair::new().compare(&format!("generate -c $REPO/{config} --seed 5")));
    }
}
