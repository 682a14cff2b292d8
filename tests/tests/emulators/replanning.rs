//! The two mice's instructions on a Cortex-M0, in contest mazes and in ones built to be bad.

use std::fs;

use hedgerow_core::mouse::Position;
use hedgerow_core::steps::{Job, Search};
use hedgerow_core::{Algorithm, Cell, Direction, Fraction, Graph, Maze, Recipe, Square};
use test_support::{Image, repository};

use crate::courses::Course;
use crate::microbit::output_of;

const GRID: Square = Square::of::<16, 16>();
/// Below this, the explorer only followed its plan. Those calls would flatter the median.
const LEAST_REPLANNING: u32 = 2000;

type Walls = Maze<Square, Vec<u8>>;

/// The maze with a passage wherever `is_open` says so of a cell's south or west side.
fn walls(grid: Square, is_open: impl Fn(Cell, Direction) -> bool) -> Walls {
    let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap();
    for (cell, side) in grid
        .cells()
        .flat_map(|cell| [(cell, Direction::South), (cell, Direction::West)])
    {
        if let Some(next) = cell.toward(side).filter(|&next| grid.contains(next)) {
            maze.set_open(cell, next, is_open(cell, side)).unwrap();
        }
    }
    maze
}

/// The words that an image writes for `cases`.
fn counted(image: &str, cases: &[Course]) -> Vec<u32> {
    let folder = tempfile::tempdir().unwrap();
    let records = cases.iter().flat_map(|Course { maze, goals, .. }| {
        let [xs, ys] =
            [|goal: &Position| goal.x, |goal: &Position| goal.y].map(|axis| goals.iter().map(axis));
        let header = [
            Some(maze.columns()),
            xs.clone().min(),
            ys.clone().min(),
            xs.max(),
            ys.max(),
        ];
        [&header.map(|number| number.unwrap() as u8), maze.as_bytes()].concat()
    });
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

fn has_a_route(Course { maze, goals, .. }: &Course) -> bool {
    let [start, goals] = [&[Position::new(0, 0)], &goals[..]].map(|places| {
        places
            .iter()
            .map(|place| place.to_cell(maze.grid()))
            .collect::<Vec<_>>()
    });
    let scratch = &mut [0; 200];
    let mut search = Search::new(maze, goals, scratch).unwrap();
    while search.step(maze, scratch).unwrap().is_some() {}
    search.has_reached(maze, scratch, start[0])
}

/// Counts the racer in one of `every` so many mazes, because all of them take minutes.
fn measure_the_racer(title: &str, cases: &[Course], every: usize) {
    let every = if std::env::var_os("ALL_RACES").is_some() {
        1
    } else {
        every
    };
    let cases = &cases.iter().step_by(every).cloned().collect::<Vec<_>>();
    // For 16×16, and for 32×32.
    let guards = [
        ("a decision", [50_000, 200_000]),
        ("any other call on the move", [50_000, 200_000]),
        ("the final plan", [990_000, 6_750_000]),
        ("setting up", [8_500, 12_200]),
        ("saving", [380_000, 1_600_000]),
        ("restoring", [208_000, 810_000]),
        ("a carry home", [62_000, 211_000]),
        ("waits away from the start", [0; 2]),
        ("waits at the start", [u32::MAX; 2]),
        ("moves", [u32::MAX; 2]),
        ("ms lost by not stopping to think", [0; 2]),
    ];
    let words = counted("racing", cases);
    assert_eq!(words.len(), guards.len() * cases.len());
    let mut is_over = false;
    for (nth, (what, limits)) in guards.into_iter().enumerate() {
        // Before it gives up on a sealed goal, it stops to doubt its walls.
        let needs_a_run = limits == [0; 2];
        let reports = words
            .chunks(guards.len())
            .zip(cases)
            .filter(|(_, case)| !needs_a_run || has_a_route(case));
        let mut counts: Vec<_> = reports
            .map(|(report, case)| (report[nth], &case.name))
            .collect();
        counts.sort();
        let ((median, _), (worst, name)) = (counts[counts.len() / 2], counts[counts.len() - 1]);
        let mean = counts
            .iter()
            .map(|&(count, _)| f64::from(count))
            .sum::<f64>()
            / counts.len() as f64;
        println!(
            "{} {title}, the racer, {what}: median {median}, mean {mean:.1}, worst {worst} in {name}",
            counts.len()
        );
        is_over |= worst > limits[usize::from(cases[0].maze.grid() != GRID)];
    }
    assert!(!is_over, "the racer is over a guard in {title}");
}

/// Checks the explorer's worst call of `think` and its worst whole decision against `guards`.
fn measure_the_explorer(title: &str, cases: &[Course], guards: [u32; 2]) {
    let words = counted("replanning", cases);
    let explorations = words.split_inclusive(|&word| word == 0);
    assert_eq!(explorations.clone().count(), cases.len());

    let (mut calls, mut decisions) = (Vec::new(), Vec::new());
    for (Course { name, .. }, words) in cases.iter().zip(explorations) {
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
        Course::new(file, walls(GRID, is_open))
    };
    let cases: Vec<_> = files.map(case).collect();
    measure_the_explorer("contest mazes", &cases, [39_600, 120_500]);
    measure_the_racer("contest mazes", &cases, 12);
}

#[test]
fn in_mazes_built_to_be_bad() {
    let cases = bad_mazes(GRID);
    measure_the_explorer("bad mazes", &cases, [39_600, 101_600]);
    measure_the_racer("bad mazes", &cases, 11);
}

#[test]
fn in_half_size_mazes() {
    measure_the_racer("32×32 mazes", &Course::half_size(), 5);
    measure_the_racer(
        "bad 32×32 mazes",
        &bad_mazes(Square::of::<32, 32>())[..30],
        13,
    );
}

fn bad_mazes(grid: Square) -> Vec<Course> {
    use Direction::{South, West};
    let (last, half) = (grid.columns() - 1, grid.columns() / 2);
    let ring = |x: u16, y: u16| x.min(y).min(last - x).min(last - y);
    let mut mazes = vec![
        // The widest wave, the longest one, and waves that split again and again.
        ("an empty room".to_owned(), walls(grid, |_, _| true)),
        (
            "a serpentine".into(),
            walls(grid, |cell, side| {
                side == West || cell.x() == cell.y() % 2 * last
            }),
        ),
        (
            "a comb".into(),
            walls(grid, |cell, side| side == West || cell.x() == half),
        ),
        (
            "rings".into(),
            walls(grid, |cell, side| {
                let next = cell.toward(side).unwrap();
                let [here, there] = [cell, next].map(|cell| ring(cell.x(), cell.y()));
                here == there
                    || (side == South
                        && cell.x() == half - 1
                        && (cell.y() < half) == here.min(there).is_multiple_of(2))
            }),
        ),
        (
            "a sealed half".into(),
            walls(grid, |cell, side| side == South || cell.x() != half - 1),
        ),
    ];
    for seed in 0..110 {
        let algorithm = Algorithm::ALL[seed % 11];
        let braid = Fraction::from_thousandths([0, 100, 300, 600, 1000][seed % 5]);
        let mut maze = walls(grid, |_, _| false);
        Recipe::new(seed as u64)
            .with_algorithm(algorithm)
            .with_braid(braid)
            .build(&mut maze, &mut vec![0; 300 * usize::from(half / 8).pow(2)])
            .unwrap();
        mazes.push((format!("{algorithm} {seed}, braid {braid}"), maze));
    }
    // A goal in a far corner makes each flood cover the whole maze.
    let cases = mazes.into_iter().flat_map(|(name, maze)| {
        let [top, bottom] = [last, 0].map(|y| Course {
            goals: vec![Position::new(last, y)],
            ..Course::new(format!("{name}, goal {last},{y}"), maze.clone())
        });
        [Course::new(name, maze), top, bottom]
    });
    cases.collect()
}
