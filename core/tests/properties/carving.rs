//! Every carver makes a perfect maze, in exactly the memory that it asks for.

use std::collections::HashMap;

use hedgerow_core::carve::{Endless, Openings};
use hedgerow_core::steps::{Carver, Job};
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Error, Fraction, Graph, Grid, GridKind, Hex, Maze, Polar, SeededRng,
    Square, Stats, Step, Triangle,
};
use proptest::prelude::*;

use crate::oracle::{is_spanning_tree, neighbours};
use crate::support::{
    algorithms_for, bits_of, carved, dirty, grids_and_algorithms, riddled, seeded, square, walled,
};

const SPIRAL: [&str; 7] = [
    ".###########",
    ".##.......##",
    ".##.#####.##",
    ".##.##.##.##",
    ".##.##....##",
    ".##.########",
    "....########",
];

/// How often each 3×3 maze comes up in 100 tries for each of the 192, as a chi-squared statistic.
fn unevenness(algorithm: Algorithm) -> (usize, f64) {
    let mut counts = HashMap::new();
    for seed in 0..19_200 {
        *counts
            .entry(carved(square(3, 3), algorithm, seed).into_storage())
            .or_insert(0.0) += 1.0;
    }
    (
        counts.len(),
        counts
            .values()
            .map(|count: &f64| (count - 100.0).powi(2) / 100.0)
            .sum(),
    )
}

#[test]
fn the_random_walks_are_uniform_and_prim_is_not() {
    // With 191 degrees of freedom, a fair carver passes 258 once in a thousand runs.
    for algorithm in [Algorithm::Wilson, Algorithm::AldousBroder] {
        let (trees, chi_squared) = unevenness(algorithm);
        assert!(
            trees == 192 && chi_squared < 258.0,
            "{algorithm}: {trees} trees, {chi_squared}"
        );
    }
    assert!(unevenness(Algorithm::Prim).1 > 258.0);
}

#[test]
fn kruskals_scrambled_order_acts_as_a_true_shuffle() {
    assert_eq!(unevenness(Algorithm::Kruskal).0, 192);
    // The known share of dead ends in a random minimum spanning tree of the square lattice.
    let maze = carved(square(300, 300), Algorithm::Kruskal, 1);
    let stats = Stats::of(&maze, &mut dirty(maze.grid().sizes().search_words())).unwrap();
    assert!(
        (f64::from(stats.dead_ends) / 90_000.0 - 0.305).abs() < 0.005,
        "{stats:?}"
    );
}

#[test]
fn large_and_thin_grids_are_carved_whole() {
    for grid in [square(200, 150), square(u16::MAX, 1), square(2, u16::MAX)] {
        for &algorithm in Algorithm::ALL {
            let walks_at_random = matches!(algorithm, Algorithm::Wilson | Algorithm::AldousBroder);
            if !walks_at_random || grid.columns() == 200 {
                assert!(
                    is_spanning_tree(&carved(grid, algorithm, 1)),
                    "{algorithm} {grid:?}"
                );
            }
        }
    }
}

#[test]
fn masks_are_carved_whole() {
    let mask = bits_of(&SPIRAL);
    for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle] {
        let grid = AnyGrid::new(kind, 12, 7).unwrap().with_mask(&mask).unwrap();
        assert_eq!(algorithms_for(grid).len(), 7);
        for algorithm in algorithms_for(grid) {
            for seed in 0..20 {
                assert!(
                    is_spanning_tree(&carved(grid, algorithm, seed)),
                    "{kind} {algorithm} {seed}"
                );
            }
        }
    }
}

#[test]
fn a_refusal_names_its_cause_and_leaves_the_maze() {
    let mask = bits_of(&["##.#", "##.#"]);
    let grid = square(4, 2).with_mask(&mask).unwrap();
    let mut maze = riddled(grid, 100, 0);
    let mut carve = |algorithm| maze.carve(algorithm, &mut dirty(99), &mut SeededRng::new(0));
    assert_eq!(
        carve(Algorithm::Wilson),
        Err(Error::Disconnected(Cell::new(3, 0)))
    );
    assert_eq!(
        carve(Algorithm::Eller),
        Err(Error::Unsupported(Algorithm::Eller))
    );
    assert_eq!(maze, riddled(grid, 100, 0));
}

#[test]
fn a_grids_own_type_gives_the_same_maze() {
    fn check(grid: impl Grid + Into<AnyGrid<'static>>) {
        for algorithm in algorithms_for(grid.into()) {
            let mut maze = Maze::new(grid, [0; 256]).unwrap();
            maze.carve(algorithm, &mut dirty(999), &mut SeededRng::new(5))
                .unwrap();
            assert_eq!(
                maze.as_bytes(),
                carved(grid.into(), algorithm, 5).as_bytes(),
                "{algorithm}"
            );
        }
    }
    check(Square::of::<13, 9>());
    check(Hex::of::<13, 9>());
    check(Triangle::of::<13, 9>());
    check(Polar::of::<7>());
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn steps_add_up_to_the_same_spanning_tree((grid, algorithm) in grids_and_algorithms(14), seed: u64) {
        let (mut maze, mut replay) = (riddled(grid, 50, seed), walled(grid));
        let (mut scratch, mut rng) = (dirty(grid.sizes().carve_words(algorithm) + 7), SeededRng::new(seed));
        let mut carver = Carver::new(algorithm, &mut maze, &mut scratch, &mut rng)?;
        while let Some(step) = carver.step(&mut maze, &mut scratch)? {
            if let Step::Opened(a, b) = step {
                replay.set_open(a, b, true)?;
            }
        }
        prop_assert_eq!(carver.step(&mut maze, &mut scratch), Ok(None));
        prop_assert!(is_spanning_tree(&maze));
        prop_assert_eq!(&maze, &replay);
        prop_assert_eq!(&maze, &carved(grid, algorithm, seed));
        prop_assert_eq!(Maze::from_bytes(grid, maze.as_bytes())?, replay);
    }

    #[test]
    fn one_short_is_refused_with_the_size((grid, algorithm) in grids_and_algorithms(14)) {
        let needed = grid.sizes().wall_bytes();
        let refusal = Maze::new(grid, vec![0; needed - 1]).err();
        prop_assert_eq!(refusal, Some(Error::BufferTooSmall { needed, given: needed - 1 }));
        let needed = grid.sizes().carve_words(algorithm);
        if let Some(given) = needed.checked_sub(1) {
            let refusal = walled(grid).carve(algorithm, &mut dirty(given), &mut SeededRng::new(0));
            prop_assert_eq!(refusal, Err(Error::BufferTooSmall { needed, given }));
        }
    }

    #[test]
    fn the_endless_maze_is_ellers(columns in 1..20_u16, rows in 1..20_u16, seed: u64) {
        let (mut maze, mut rng) = (walled(square(columns, rows)), SeededRng::new(seed));
        let mut copy = |y, Openings { x, east, south, .. }| {
            for (is_open, next) in [(east, Cell::new(x + 1, y)), (south, Cell::new(x, y + 1))] {
                if is_open {
                    maze.set_open(Cell::new(x, y), next, true).unwrap();
                }
            }
        };
        let mut endless = Endless::new(columns, dirty(columns.into()))?;
        (0..rows - 1).for_each(|y| endless.next_row(&mut rng, |cell| copy(y, cell)));
        endless.last_row(&mut rng, |cell| copy(rows - 1, cell));
        prop_assert_eq!(maze, carved(square(columns, rows), Algorithm::Eller, seed));
    }

    #[test]
    fn braiding_removes_its_share((grid, algorithm) in grids_and_algorithms(16), seed: u64, tenths in 0..=10_u16) {
        let mut maze = carved(grid, algorithm, seed);
        let dead_ends = |maze: &Maze<_, _>| {
            let can_open = |&cell: &Cell| neighbours(&grid, cell).len() > 1;
            grid.cells().filter(can_open).filter(|&cell| neighbours(maze, cell).len() == 1).count()
        };
        let before = dead_ends(&maze);
        maze.braid(Fraction::from_thousandths(tenths * 100), &mut SeededRng::new(seed));
        let kept = (before * usize::from(10 - tenths)) as f64 / 10.0;
        let allowance = if tenths % 10 == 0 { 0.0 } else { 1.5 };
        prop_assert!((dead_ends(&maze) as f64 - kept).abs() <= allowance, "{} for {kept}", dead_ends(&maze));
    }
}
