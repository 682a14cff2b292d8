//! Misuse ends, and says so where it can.

use hedgerow_core::difficulty::Level;
use hedgerow_core::rand_core::Rng;
use hedgerow_core::steps::*;
use hedgerow_core::terrain::{DistanceField, Weighted};
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Error, Fraction, Graph, Maze, Placement, Recipe, SeededRng, Step,
    path_to_nearest, shortest_path,
};
use proptest::prelude::*;

use crate::oracle;
use crate::support::{
    TestMaze, any_cell, carved, dirty, grids_and_algorithms, riddled, seeded, square, walled,
};

/// Overwrites `scratch` in one of the ways that a program might.
fn disturb(maze: &TestMaze<'_>, scratch: &mut [u32], rng: &mut SeededRng) {
    match rng.next_u32() % 5 {
        0 => scratch.fill(0),
        // Small numbers link a queue's nodes in circles.
        4 => scratch.fill_with(|| rng.next_u32() % 3),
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

/// Calls `step` with its number until the job is over, which must be soon, and says how it ended.
#[track_caller]
fn outcome_of(step: impl FnMut(u32) -> Result<Option<Step>, Error>) -> Result<(), Error> {
    let last = (0..200_000)
        .map(step)
        .find(|step| !matches!(step, Ok(Some(_))));
    last.expect("still running").map(drop)
}

#[test]
fn a_search_on_a_carvers_scratch_stops_it_with_an_error() {
    let grid = square(16, 16);
    for seed in 0..100 {
        let (mut maze, mut rng, algorithm) =
            (walled(grid), SeededRng::new(seed), Algorithm::Backtracker);
        let mut scratch = dirty(grid.sizes().scratch_words(algorithm));
        let mut carver = Carver::new(algorithm, &mut maze, &mut scratch, &mut rng).unwrap();
        let outcome = outcome_of(|nth| {
            if nth == 100 {
                shortest_path(&maze, Cell::new(0, 0), Cell::new(15, 15), &mut scratch).unwrap();
            }
            carver.step(&mut maze, &mut scratch)
        });
        assert_eq!(outcome, Err(Error::Disturbed));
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
    assert_eq!(
        outcome_of(|_| builder.step(&mut maze, &mut scratch[..given])),
        Err(Error::BufferTooSmall { needed, given })
    );
}

#[test]
fn a_search_whose_labels_keep_being_erased_stops_with_an_error() {
    let (room, ends) = (square(8, 8), [Cell::new(0, 0), Cell::new(7, 7)]);
    let mut scratch = dirty(room.sizes().route_words());
    let mut search = Search::new(&room, [ends[0]], &mut scratch).unwrap();
    let outcome = outcome_of(|_| {
        scratch[..4].fill(0);
        search.step(&room, &mut scratch)
    });
    assert_eq!(outcome, Err(Error::Disturbed));

    let mut router = Router::new(&room, ends[0], |_| false, &mut scratch).unwrap();
    let outcome = outcome_of(|_| {
        scratch[..8].fill(0);
        router.step(&room, &mut scratch)
    });
    assert_eq!(outcome, Err(Error::Disturbed));
}

#[test]
fn a_job_that_is_given_a_smaller_map_stops_with_an_error() {
    let (long, short) = (square(8, 1), square(3, 1));
    for steps in 12..20 {
        let mut scratch = dirty(64);
        let mut job =
            Chokepoints::new(&long, Cell::new(0, 0), Cell::new(7, 0), &mut scratch).unwrap();
        (0..steps).for_each(|_| _ = job.step(&long, &mut scratch));
        assert_eq!(
            outcome_of(|_| job.step(&short, &mut scratch)),
            Err(Error::Disturbed)
        );
    }
}

#[test]
fn a_stepper_keeps_its_error_until_it_is_restarted() {
    let (room, outside) = (square(3, 3), Cell::new(3, 0));
    let from =
        |cell| move |map: &mut AnyGrid<'_>, scratch: &mut [u32]| Search::new(map, [cell], scratch);
    let mut stepper = Stepper::new(room, [0; 8], from(Cell::new(0, 0))).unwrap();
    assert_eq!(stepper.restart(from(outside)), Err(Error::Outside(outside)));
    assert_eq!(stepper.step(), Err(Error::Outside(outside)));
    assert_eq!(stepper.finish().err(), Some(Error::Outside(outside)));
    assert_eq!(stepper.parts().err(), Some(Error::Outside(outside)));
    assert_eq!(stepper.map().columns(), 3);
    stepper.restart(from(Cell::new(2, 2))).unwrap();
    assert_eq!(stepper.step(), Ok(Some(Step::Reached(Cell::new(1, 2), 1))));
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
    fn disturbed_jobs_end_and_break_no_outer_wall(
        (grid, algorithm) in grids_and_algorithms(9), seed: u64, first in prop_oneof![0..20_u32, 0..300_u32], period in prop_oneof![1..9_u32, Just(u32::MAX)]
    ) {
        let recipe = Recipe::new(seed).with_algorithm(algorithm).with_difficulty(Fraction::from_thousandths(seed as u16 % 1001));
        let recipe = recipe.with_ends(Placement::Random, Placement::Farthest).with_braid(Fraction::ONE);
        let (sizes, mut rng) = (grid.sizes(), SeededRng::new(seed));
        let (start, goal) = (any_cell(&grid, &mut rng), any_cell(&grid, &mut rng));
        let mut scratch = dirty(sizes.recipe_words(&recipe).max(sizes.route_words()).max(sizes.level_words()));
        // Steps a job on `maze` to its end, and meddles with its scratch meanwhile.
        macro_rules! meddle {
            ($maze:ident, $map:expr, $job:expr) => {
                let mut job = $job?;
                let outcome = outcome_of(|nth| {
                    let is_due = nth >= first && (nth - first).is_multiple_of(period);
                    is_due.then(|| disturb(&$maze, &mut scratch, &mut rng));
                    let length = scratch.len() - usize::from(is_due && seed % 8 == 0) * (first as usize % scratch.len());
                    job.step($map, &mut scratch[..length])
                });
                prop_assert!(!matches!(outcome, Err(Error::OneWay | Error::BadCost(..))), "{outcome:?}");
                Maze::from_bytes(grid, $maze.as_bytes())?;
            };
        }
        let mut maze = carved(grid, algorithm, seed);
        meddle!(maze, &mut maze, Builder::new(&recipe, &mut maze, &mut scratch));
        meddle!(maze, &mut maze, LevelCarver::new(Level::HARDEST, start, goal, seed, &mut maze, &mut scratch));

        let maze = riddled(grid, 70, seed);
        let muddy = Weighted::new(&maze, |from, to| {
            assert!(grid.columns() > from.x().max(to.x()) && grid.rows() > from.y().max(to.y()));
            Some(1 + u32::from(to.x()) % 3 * 40)
        });
        let field = || DistanceField::new(dirty(usize::from(grid.columns()) * usize::from(grid.rows())));
        meddle!(maze, &maze, Search::new(&maze, [start], &mut scratch));
        meddle!(maze, &maze, Regions::new(&maze, &mut scratch));
        meddle!(maze, &maze, Chokepoints::new(&maze, start, goal, &mut scratch));
        meddle!(maze, &muddy, Router::new(&muddy, start, goal, &mut scratch));
        meddle!(maze, &muddy, Filler::new(field(), &muddy, [goal], None, &mut scratch));
        meddle!(maze, &maze, Filler::new(field(), &maze, [goal], None, &mut scratch));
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
        Stepper::new(maze.view_mut(), &mut scratch, |maze, scratch| Carver::new(algorithm, maze, scratch, &mut rng))?.finish()?;
        Recipe::new(seed).with_algorithm(algorithm).build(&mut expected, &mut scratch)?;
        prop_assert_eq!(&maze, &expected);
    }
}
