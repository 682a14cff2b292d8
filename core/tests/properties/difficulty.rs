//! Difficulty is what it says, and steers solvers that had no part in it. Those follow other
//! rules than the score's, but judge nearness by the same two distances.
//!
//! Run with `--nocapture` for the figures.

use hedgerow_core::steps::{Job, Tuner};
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Error, Fraction, Graph, Grid, GridKind, Recipe, SeededRng, Step,
};
use proptest::prelude::*;

use crate::oracle;
use crate::solvers::Course;
use crate::support::{
    algorithms_for, any_cell, carved, dirty, grids_and_algorithms, seeded, square, walled,
};

const KINDS: [GridKind; 3] = [GridKind::Square, GridKind::Hex, GridKind::Triangle];
const TYPICAL_MISS: f64 = 0.008;
const WORST_MISS: f64 = 0.16;

/// A tuned maze, corner to corner, and the difficulty that it reached.
fn tuned(grid: AnyGrid<'_>, algorithm: Algorithm, thousandths: u16, seed: u64) -> (Course, f64) {
    let recipe = Recipe::new(seed)
        .with_algorithm(algorithm)
        .with_difficulty(Fraction::from_thousandths(thousandths));
    let mut maze = walled(grid);
    let built = recipe
        .build(&mut maze, &mut dirty(grid.sizes().recipe_words(&recipe)))
        .unwrap();
    (
        Course::new(&maze, built.start, built.goal),
        f64::from(built.difficulty.unwrap().thousandths()) / 1000.0,
    )
}

fn mean_of(runs: u32, mut run: impl FnMut() -> f64) -> f64 {
    (0..runs).map(|_| run()).sum::<f64>() / f64::from(runs)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Spearman's coefficient.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        values
            .iter()
            .map(|value| {
                values
                    .iter()
                    .map(|other| f64::from(value.total_cmp(other) as i8))
                    .sum()
            })
            .collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
fn the_request_ranks_the_effort_of_other_solvers() {
    let mut weakest = 1.0_f64;
    for kind in KINDS {
        for side in [12, 24, 50, 100] {
            let (grid, mut rng) = (AnyGrid::new(kind, side, side).unwrap(), SeededRng::new(0));
            let [mut asked, mut misses, mut best_first, mut walker] = [const { Vec::new() }; 4];
            for seed in 0..44 {
                let thousandths = seed % 11 * 100;
                let (course, reached) =
                    tuned(grid, Algorithm::Backtracker, thousandths, seed.into());
                asked.push(f64::from(thousandths));
                misses.push((reached - f64::from(thousandths) / 1000.0).abs());
                best_first.push(mean_of(4, || course.best_first(&mut rng)));
                walker.push(mean_of(32, || course.fallible_walk(&mut rng)));
            }
            let [best_first, walker] =
                [best_first, walker].map(|effort| rank_correlation(&asked, &effort));
            let (worst, typical) = (misses.iter().copied().fold(0.0, f64::max), median(misses));
            println!(
                "{kind} {side}: best-first {best_first:.2}, walker {walker:.2}; miss {typical:.3}, at worst {worst:.3}"
            );
            // In a small maze the swaps can get stuck far from the target.
            let worst_allowed = if side == 12 { 0.61 } else { WORST_MISS };
            assert!(
                typical <= TYPICAL_MISS && worst <= worst_allowed,
                "{kind} {side}"
            );
            weakest = weakest.min(best_first).min(walker);
        }
    }
    assert!(weakest >= 0.9, "{weakest}");
}

#[test]
fn the_extremes_span_a_fifth_to_most_of_the_maze() {
    let mut failures = Vec::new();
    for kind in KINDS {
        let (grid, mut rng) = (AnyGrid::new(kind, 24, 24).unwrap(), SeededRng::new(0));
        for algorithm in algorithms_for(grid) {
            let [easy, hard] = [0, 1000].map(|thousandths| {
                median(
                    (0..31)
                        .map(|seed| {
                            tuned(grid, algorithm, thousandths, seed)
                                .0
                                .best_first(&mut rng)
                        })
                        .collect(),
                )
            });
            println!("{kind} {algorithm}: best-first visits {easy:.2} at 0 and {hard:.2} at 1");
            failures.extend((easy > 0.2 || hard < 0.85).then_some((kind, algorithm)));
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn an_impossible_target_gives_the_closest() {
    let mut maze = carved(square(5, 1), Algorithm::Backtracker, 0);
    let mut scratch = dirty(maze.grid().sizes().difficulty_words());
    let reached = maze.tune(
        Cell::new(0, 0),
        Cell::new(4, 0),
        Fraction::ZERO,
        &mut scratch,
        &mut SeededRng::new(0),
    );
    assert_eq!(reached, Ok(Fraction::ONE));
}

#[test]
fn only_a_perfect_maze_is_tuned_but_any_is_measured() {
    let grid = square(20, 20);
    let (start, goal) = (Cell::new(0, 0), Cell::new(19, 19));
    let mut scratch = dirty(grid.sizes().difficulty_words());
    let room = crate::support::riddled(grid, 100, 0);
    assert_eq!(
        room.difficulty(start, goal, &mut scratch),
        Ok(Some(Fraction::ZERO))
    );
    assert_eq!(walled(grid).difficulty(start, goal, &mut scratch), Ok(None));
    for maze in [room, walled(grid)] {
        assert_eq!(
            Tuner::new(
                &maze,
                start,
                goal,
                Fraction::ONE,
                &mut scratch,
                SeededRng::new(1)
            )
            .err(),
            Some(Error::NotPerfect)
        );
    }
    let (needed, given) = (scratch.len(), scratch.len() - 1);
    assert_eq!(
        walled(grid).difficulty(start, goal, &mut scratch[1..]),
        Err(Error::BufferTooSmall { needed, given })
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_score_is_what_its_solvers_visit((grid, algorithm) in grids_and_algorithms(12), seed: u64) {
        // On a polar grid the count of moves is an estimate.
        prop_assume!(grid.kind() != GridKind::Polar);
        let (maze, mut rng) = (carved(grid, algorithm, seed), SeededRng::new(seed));
        let (start, goal) = (any_cell(&maze, &mut rng), any_cell(&maze, &mut rng));
        let path = oracle::path(&maze, start, &[goal]).unwrap();
        let solution: Vec<bool> = maze.cells().map(|cell| path.contains(&cell)).collect();
        let course = Course::new(&maze, start, goal);
        let mut pair = |ruler| course.scout(ruler, &solution) + mean_of(1000, || course.walker(ruler, &mut rng));
        let share = (pair(0) + pair(1)) / 4.0;
        let score = maze.difficulty(start, goal, &mut dirty(grid.sizes().difficulty_words()))?.unwrap();
        let expected = ((share - 0.1) / 0.8).clamp(0.0, 1.0);
        prop_assert!((f64::from(score.thousandths()) / 1000.0 - expected).abs() < 0.025, "{score} {expected}");
    }

    #[test]
    fn tuning_reports_each_swap_and_keeps_the_maze_perfect(
        (grid, algorithm) in grids_and_algorithms(14), seed: u64, target in 0..=1000_u16
    ) {
        let (mut maze, mut rng) = (carved(grid, algorithm, seed), SeededRng::new(seed));
        let (start, goal) = (any_cell(&maze, &mut rng), any_cell(&maze, &mut rng));
        let (mut replay, mut scratch) = (maze.clone(), dirty(grid.sizes().difficulty_words()));
        let mut tuner = Tuner::new(&maze, start, goal, Fraction::from_thousandths(target), &mut scratch, rng)?;
        while let Some(step) = tuner.step(&mut maze, &mut scratch)? {
            if let Step::Swapped { opened, closed } = step {
                replay.set_open(opened.0, opened.1, true)?;
                replay.set_open(closed.0, closed.1, false)?;
            }
        }
        prop_assert!(oracle::is_spanning_tree(&maze));
        prop_assert_eq!(&replay, &maze);
        prop_assert_eq!(maze.difficulty(start, goal, &mut scratch)?, Some(tuner.difficulty()));
    }
}
