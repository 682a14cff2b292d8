//! Misuse ends, and says so where it can.

use hedgerow_core::carve::Carver;
use hedgerow_core::difficulty::Tuner;
use hedgerow_core::rand_core::Rng;
use hedgerow_core::search::{Regions, Search};
use hedgerow_core::steps::{Builder, Building, Carving, Labelling, Searching, Tuning};
use hedgerow_core::{
    Algorithm, Cell, Error, Fraction, Graph, Maze, Placement, Recipe, SeededRng, count_regions,
    path_to_nearest, shortest_path,
};
use proptest::prelude::*;

use crate::oracle;
use crate::support::{
    TestMaze, any_cell, carved, dirty, grids_and_algorithms, riddled, seeded, square, walled,
};

/// Overwrites `scratch` in one of the ways that a program might.
fn disturb(maze: &TestMaze<'_>, scratch: &mut [u32], rng: &mut SeededRng) {
    match rng.next_u32() % 4 {
        0 => scratch.fill(0),
        1 => scratch.fill(u32::MAX),
        2 => scratch.fill_with(|| rng.next_u32()),
        _ => drop(shortest_path(
            maze,
            any_cell(maze, rng),
            any_cell(maze, rng),
            scratch,
        )),
    }
}

/// Calls `step` with its number until it returns `false`, which must be soon.
#[track_caller]
fn assert_ends(step: impl FnMut(u32) -> bool) {
    assert!(!(0..200_000).all(step), "still running");
}

#[test]
fn a_search_on_a_carvers_scratch_stops_it_with_an_error() {
    let grid = square(16, 16);
    for seed in 0..100 {
        let (mut maze, mut rng, algorithm) =
            (walled(grid), SeededRng::new(seed), Algorithm::Backtracker);
        let mut scratch = dirty(grid.sizes().scratch_words(algorithm));
        let mut carver = Carver::new(algorithm, &mut maze, &mut scratch, &mut rng).unwrap();
        assert_ends(|nth| {
            if nth == 100 {
                shortest_path(&maze, Cell::new(0, 0), Cell::new(15, 15), &mut scratch).unwrap();
            }
            carver.step(&mut maze, &mut scratch, &mut rng).is_some()
        });
        assert_eq!(
            carver.try_step(&mut maze, &mut scratch, &mut rng),
            Err(Error::Disturbed)
        );
    }
}

#[test]
fn a_builder_reports_a_short_scratch_in_any_phase() {
    let (grid, recipe) = (
        square(12, 12),
        Recipe::new(1).with_difficulty(Fraction::ONE),
    );
    let (mut maze, mut scratch) = (walled(grid), dirty(grid.sizes().recipe_words(&recipe)));
    let (needed, given) = (scratch.len(), grid.sizes().carve_words(recipe.algorithm));
    let mut builder = Builder::new(&recipe, &mut maze, &mut scratch).unwrap();
    while builder.step(&mut maze, &mut scratch[..given]).is_some() {}
    assert_eq!(
        builder.try_step(&mut maze, &mut scratch),
        Err(Error::BufferTooSmall { needed, given })
    );
}

/// A 6×6 room in which a random share of the moves is missing.
struct OneWay([u64; 4]);

impl Graph for OneWay {
    fn columns(&self) -> u16 {
        6
    }

    fn rows(&self) -> u16 {
        6
    }

    fn contains(&self, _: Cell) -> bool {
        true
    }

    fn neighbours(&self, cell: Cell, mut visit: impl FnMut(Cell)) {
        let moves = oracle::neighbours(&square(6, 6), cell)
            .into_iter()
            .zip(self.0);
        moves
            .filter(|(_, bits)| bits >> cell.index(6) & 1 == 1)
            .for_each(|(next, _)| visit(next));
    }
}

#[test]
fn one_way_moves_give_a_true_path_or_an_error() {
    let (mut rng, mut paths, mut errors) = (SeededRng::new(1), 0, 0);
    for _ in 0..2000 {
        let map = OneWay(std::array::from_fn(|_| rng.next_u64() | rng.next_u64()));
        let [start, goal, other] = std::array::from_fn(|_| any_cell(&map, &mut rng));
        let scratch = &mut dirty(30);
        let single = shortest_path(&map, start, goal, scratch).map(|path| path.map(Vec::from_iter));
        if single == Ok(None) {
            assert!(!oracle::distances(&map, &[start]).contains_key(&goal));
        }
        let nearest = path_to_nearest(&map, start, [goal, other], scratch)
            .map(|path| path.map(Vec::from_iter));
        for (result, goals) in [(single, [goal; 2]), (nearest, [goal, other])] {
            match result {
                Ok(Some(path)) => {
                    assert!(
                        path[0] == start && goals.contains(&path[path.len() - 1]),
                        "{path:?}"
                    );
                    assert!(
                        path.windows(2)
                            .all(|pair| oracle::neighbours(&map, pair[0]).contains(&pair[1]))
                    );
                    paths += 1;
                }
                Ok(None) => {}
                Err(error) => errors += u32::from(error == Error::OneWay),
            }
        }
    }
    assert!(paths > 500 && errors > 500, "{paths} {errors}");
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn disturbed_steppers_end_and_break_no_outer_wall(
        (grid, algorithm) in grids_and_algorithms(9), seed: u64, first in 0..300_u32, period in prop_oneof![1..9_u32, Just(u32::MAX)]
    ) {
        let is_due = |nth: u32| nth >= first && (nth - first).is_multiple_of(period);
        let recipe = Recipe::new(seed).with_algorithm(algorithm).with_difficulty(Fraction::ONE);
        let recipe = recipe.with_ends(Placement::Random, Placement::Farthest).with_braid(Fraction::ONE);
        let (mut maze, mut rng) = (walled(grid), SeededRng::new(seed));
        let mut scratch = dirty(grid.sizes().recipe_words(&recipe));
        let mut builder = Builder::new(&recipe, &mut maze, &mut scratch)?;
        assert_ends(|nth| {
            is_due(nth).then(|| disturb(&maze, &mut scratch, &mut rng));
            builder.step(&mut maze, &mut scratch).is_some()
        });
        Maze::from_bytes(grid, maze.as_bytes())?;

        let mut maze = carved(grid, algorithm, seed);
        let (start, goal) = (any_cell(&maze, &mut rng), any_cell(&maze, &mut rng));
        let mut tuner = Tuner::new(&maze, start, goal, Fraction::ONE, &mut scratch)?;
        assert_ends(|nth| {
            is_due(nth * 8).then(|| disturb(&maze, &mut scratch, &mut rng));
            tuner.step(&mut maze, &mut scratch, &mut rng).is_some()
        });
        Maze::from_bytes(grid, maze.as_bytes())?;

        let (mut search, mut regions) = (Search::new(&maze, [start], &mut scratch)?, Regions::new(&maze, &mut scratch)?);
        assert_ends(|nth| {
            is_due(nth).then(|| disturb(&maze, &mut scratch, &mut rng));
            let length = scratch.len() - (nth % 2 * first) as usize % scratch.len();
            search.step(&maze, &mut scratch[..length], |_, _| {}) | regions.step(&maze, &mut scratch, |_, _| {})
        });
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn steppers_that_hold_their_buffers_give_the_same_results((grid, algorithm) in grids_and_algorithms(10), seed: u64) {
        let recipe = Recipe::new(seed).with_algorithm(algorithm).with_difficulty(Fraction::ONE);
        let (mut expected, mut scratch) = (walled(grid), dirty(grid.sizes().recipe_words(&recipe)));
        let built = recipe.build(&mut expected, &mut scratch)?;

        let mut building = Building::new(&recipe.with_seed(!seed), walled(grid), scratch.clone())?;
        building.step();
        building.restart(&recipe)?;
        prop_assert_eq!(&*building.finish().0, &expected);
        prop_assert_eq!(building.built(), built);

        let (mut maze, mut rng) = (walled(grid), SeededRng::new(seed));
        Carving::new(algorithm, maze.view_mut(), &mut scratch, &mut rng)?.finish();
        Tuning::new(maze.view_mut(), built.start, built.goal, Fraction::ONE, &mut scratch, &mut rng)?.finish();
        prop_assert_eq!(&maze, &expected);

        let maze = riddled(grid, 60, seed);
        let mut search = Searching::new(&maze, [built.goal], &mut scratch)?;
        while search.step(|_, _| {}) {}
        prop_assert_eq!(search.path_from(built.start).map(Vec::from_iter), oracle::path(&maze, built.start, &[built.goal]));
        let mut labelling = Labelling::new(maze.view(), &mut scratch)?;
        while labelling.step(|_, _| {}) {}
        prop_assert_eq!(labelling.count(), count_regions(&maze, &mut scratch)?);
    }
}
