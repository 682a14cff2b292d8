//! The two mice's instructions on a Cortex-M0, in contest mazes and in ones built to be bad.

use std::fs;

use hedgerow_core::mouse::Position;
use hedgerow_core::{Algorithm, Cell, Direction, Fraction, Graph, Maze, Recipe, Square};
use test_support::{Image, repository};

use crate::microbit::output_of;

const GRID: Square = Square::of::<16, 16>();
/// Below this, the explorer only followed its plan. Those calls would flatter the median.
const LEAST_REPLANNING: u32 = 2000;
const MOST_FOR_A_CALL: u32 = 50_000;
const CENTRE: [u8; 2] = [u8::MAX; 2];

/// A maze's name, its walls and its goal.
type Case = (String, [u8; 64], [u8; 2]);

/// The maze with a passage wherever `is_open` says so of a cell's south or west side.
fn walls(is_open: impl Fn(Cell, Direction) -> bool) -> [u8; 64] {
    let mut maze = Maze::new(GRID, [0; 64]).unwrap();
    for (cell, side) in GRID
        .cells()
        .flat_map(|cell| [(cell, Direction::South), (cell, Direction::West)])
    {
        if let Some(next) = cell.toward(side).filter(|&next| GRID.contains(next)) {
            maze.set_open(cell, next, is_open(cell, side)).unwrap();
        }
    }
    maze.into_storage()
}

/// The words that an image writes for `cases`.
fn counted(image: &str, cases: &[Case]) -> Vec<u32> {
    let folder = tempfile::tempdir().unwrap();
    let records = cases
        .iter()
        .flat_map(|(_, walls, goal)| walls.iter().chain(goal).copied());
    fs::write(folder.path().join("mazes.bin"), records.collect::<Vec<_>>()).unwrap();
    let output = output_of(&Image::build("microbit", image, None), folder.path());
    output
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect()
}

fn measure_the_racer(title: &str, cases: &[Case]) {
    // All of them take minutes.
    let every = if std::env::var_os("ALL_RACES").is_some() {
        1
    } else {
        8
    };
    let cases = &cases.iter().step_by(every).cloned().collect::<Vec<_>>();
    let words = counted("racing", cases);
    assert_eq!(words.len(), 4 * cases.len());
    for (nth, what) in ["a call", "the final plan", "a wait", "setting up"]
        .into_iter()
        .enumerate()
    {
        let mut counts: Vec<_> = words
            .chunks(4)
            .zip(cases)
            .map(|(counts, (name, ..))| (counts[nth], name))
            .collect();
        counts.sort();
        let ((median, _), (worst, name)) = (counts[counts.len() / 2], counts[counts.len() - 1]);
        println!(
            "{} {title}, the racer, {what}: median {median}, worst {worst} in {name}",
            cases.len()
        );
        assert!(worst <= MOST_FOR_A_CALL || what == "the final plan" || what == "a wait");
    }
}

/// Checks the explorer's worst call of `think` and its worst whole decision against `guards`, and then the racer.
fn measure(title: &str, cases: &[Case], guards: [u32; 2]) {
    let words = counted("replanning", cases);
    let explorations = words.split_inclusive(|&word| word == 0);
    assert_eq!(explorations.clone().count(), cases.len());

    let (mut calls, mut decisions) = (Vec::new(), Vec::new());
    for ((name, ..), words) in cases.iter().zip(explorations) {
        for decision in words.split_inclusive(|word| word >> 31 == 1) {
            let counts = decision.iter().map(|word| word << 1 >> 1);
            decisions.push((counts.clone().sum(), name));
            calls.extend(counts.map(|count| (count, name)));
        }
    }
    for ((what, mut counts), guard) in [("think", calls), ("next_action", decisions)]
        .into_iter()
        .zip(guards)
    {
        counts.retain(|&(count, _)| count >= LEAST_REPLANNING);
        counts.sort();
        let ((median, _), (worst, name)) = (counts[counts.len() / 2], counts[counts.len() - 1]);
        println!(
            "{} {title}, {what}: median {median}, worst {worst} in {name}",
            cases.len()
        );
        assert!(worst <= guard, "{what} is over its guard of {guard}");
    }
    measure_the_racer(title, cases);
}

#[test]
fn in_contest_mazes() {
    if std::env::var("CONTEST_MAZES").as_deref() == Ok("absent") {
        return println!("NOT RUN: the contest mazes are absent");
    }
    let folder = repository().join("../shared/data/micromouse");
    let table = fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let files = table
        .lines()
        .filter_map(|row| row.split('\t').next())
        .filter(|file| file.contains("/binary/"));
    let case = |file: &str| {
        let bytes = fs::read(folder.join(file)).unwrap();
        let is_open = |cell, side| {
            let Position { x, y } = Position::from_cell(cell, GRID);
            bytes[usize::from(x * 16 + y)] & if side == Direction::South { 4 } else { 8 } == 0
        };
        (file.to_owned(), walls(is_open), CENTRE)
    };
    measure(
        "contest mazes",
        &files.map(case).collect::<Vec<_>>(),
        [39_600, 120_500],
    );
}

#[test]
fn in_mazes_built_to_be_bad() {
    use Direction::{South, West};
    let ring = |x: u16, y: u16| x.min(y).min(15 - x).min(15 - y);
    let mut mazes = vec![
        // The widest wave, the longest one, and waves that split again and again.
        ("an empty room".to_owned(), walls(|_, _| true)),
        (
            "a serpentine".into(),
            walls(|cell, side| side == West || cell.x() == cell.y() % 2 * 15),
        ),
        (
            "a comb".into(),
            walls(|cell, side| side == West || cell.x() == 8),
        ),
        (
            "rings".into(),
            walls(|cell, side| {
                let next = cell.toward(side).unwrap();
                let [here, there] = [cell, next].map(|cell| ring(cell.x(), cell.y()));
                here == there
                    || (side == South
                        && cell.x() == 7
                        && (cell.y() < 8) == here.min(there).is_multiple_of(2))
            }),
        ),
        (
            "a sealed half".into(),
            walls(|cell, side| side == South || cell.x() != 7),
        ),
    ];
    for seed in 0..110 {
        let algorithm = Algorithm::ALL[seed % 11];
        let braid = Fraction::from_thousandths([0, 100, 300, 600, 1000][seed % 5]);
        let mut maze = Maze::new(GRID, [0; 64]).unwrap();
        Recipe::new(seed as u64)
            .with_algorithm(algorithm)
            .with_braid(braid)
            .build(&mut maze, &mut [0; 300])
            .unwrap();
        mazes.push((
            format!("{algorithm} {seed}, braid {braid}"),
            maze.into_storage(),
        ));
    }
    // A goal in a far corner makes each flood cover the whole maze.
    let cases = mazes.iter().flat_map(|(name, walls)| {
        [CENTRE, [15, 15], [15, 0]].map(|goal| (format!("{name}, goal {goal:?}"), *walls, goal))
    });
    measure("bad mazes", &cases.collect::<Vec<_>>(), [39_600, 101_600]);
}
