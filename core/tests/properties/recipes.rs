//! Recipes place their ends as asked, and packed mazes come back whole.

use std::collections::BTreeMap;

use hedgerow_core::steps::Building;
use hedgerow_core::{
    Algorithm, AnyGrid, Built, Cell, Error, Fraction, Graph, GridKind, Packed, Placement, Recipe,
};
use proptest::prelude::*;

use crate::oracle::distances;
use crate::support::{
    TestMaze, bits_of, carved, dirty, grids_and_algorithms, seeded, square, walled,
};

fn build(
    grid: AnyGrid<'_>,
    recipe: Recipe,
    spare_words: usize,
) -> Result<(TestMaze<'_>, Built), Error> {
    let mut maze = walled(grid);
    let built = recipe.build(
        &mut maze,
        &mut dirty(grid.sizes().recipe_words(&recipe) + spare_words),
    )?;
    Ok((maze, built))
}

#[test]
fn default_ends_land_on_cells() {
    let ends = |grid| {
        build(grid, Recipe::new(0), 0)
            .map(|(_, built)| [built.start, built.goal])
            .unwrap()
    };
    let mask = bits_of(&[".#.", "###", ".#."]);
    assert_eq!(
        ends(square(3, 3).with_mask(&mask).unwrap()),
        [Cell::new(1, 0), Cell::new(1, 2)]
    );
    assert_eq!(
        ends(AnyGrid::new(GridKind::Polar, 0, 5).unwrap()),
        [Cell::new(0, 4), Cell::new(0, 0)]
    );
    let outside = Recipe::new(0).with_ends(Placement::Corner, Placement::At(Cell::new(3, 0)));
    assert_eq!(
        build(square(3, 3), outside, 0).err(),
        Some(Error::Outside(Cell::new(3, 0)))
    );
}

#[test]
fn a_default_end_makes_way_for_a_given_one() {
    let (first, last) = (Cell::new(0, 0), Cell::new(2, 2));
    for (start, goal) in [
        (Placement::At(last), Placement::Corner),
        (Placement::Corner, Placement::At(first)),
    ] {
        let (_, built) = build(square(3, 3), Recipe::new(0).with_ends(start, goal), 0).unwrap();
        assert_eq!((built.start, built.goal), (last, first));
    }
}

#[test]
fn a_single_ring_has_two_ends() {
    let rim = bits_of(&["....", "####"]);
    let grid = AnyGrid::new(GridKind::Polar, 0, 2).unwrap();
    let (_, built) = build(grid.with_mask(&rim).unwrap(), Recipe::new(0), 0).unwrap();
    assert_ne!(built.start, built.goal);
}

#[test]
fn random_ends_are_fair() {
    use Placement::{Corner, Farthest, Random};
    for (start, goal, choices) in [
        (Random, Random, 9),
        (Random, Farthest, 9),
        (Farthest, Random, 9),
        (Corner, Random, 8),
        (Random, Corner, 8),
    ] {
        let mut counts = BTreeMap::new();
        for seed in 0..choices * 500 {
            let (_, built) =
                build(square(3, 3), Recipe::new(seed).with_ends(start, goal), 0).unwrap();
            assert_ne!(built.start, built.goal);
            let picked = if start == Random {
                built.start
            } else {
                built.goal
            };
            *counts.entry(picked).or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, choices);
        assert!(
            counts.values().all(|count| (420..580).contains(count)),
            "{counts:?}"
        );
    }
}

#[test]
fn random_ends_are_fair_on_a_sparse_mask_and_leave_its_walls() {
    let mut mask = vec![0; 200 * 200 / 8];
    (mask[100 * 25 + 12], mask[101 * 25 + 12]) = (0b1111, 0b1111);
    let (grid, mut counts) = (square(200, 200).with_mask(&mask).unwrap(), BTreeMap::new());
    for seed in 0..800 {
        let recipe = Recipe::new(seed).with_ends(Placement::Random, Placement::Random);
        let (maze, built) = build(grid, recipe, 0).unwrap();
        assert_eq!(maze, carved(grid, Algorithm::Backtracker, seed));
        for end in [built.start, built.goal] {
            *counts.entry(end).or_insert(0) += 1;
        }
    }
    assert!(
        counts.len() == 8 && counts.values().all(|count| (150..250).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn a_masked_maze_packs_with_its_mask() {
    let mask = bits_of(&[".#.", "###", ".#."]);
    let (maze, built) = build(square(3, 3).with_mask(&mask).unwrap(), Recipe::new(0), 0).unwrap();
    let mut bytes: Vec<u8> = maze.pack(built.start, built.goal).unwrap().collect();
    assert_eq!(bytes.len(), maze.grid().sizes().packed_bytes());
    bytes.extend([0xFF; 9]); // The rest of a flash page.
    assert_eq!(Packed::parse(&bytes).unwrap().maze, maze);
    bytes[4] = 3;
    assert_eq!(Packed::parse(&bytes), Err(Error::UnknownVersion(3)));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_ends_do_not_change_the_walls((grid, algorithm) in grids_and_algorithms(10), seed: u64) {
        let recipe = Recipe::new(seed).with_algorithm(algorithm).with_ends(Placement::Random, Placement::Random);
        let (maze, Built { start, goal, .. }) = build(grid, recipe, 0)?;
        prop_assert_eq!(maze, carved(grid, algorithm, seed));
        prop_assert!(grid.contains(start) && grid.contains(goal));
        prop_assert_eq!(start == goal, grid.cells().count() == 1);
    }

    #[test]
    fn the_farthest_goal_is_farthest((grid, algorithm) in grids_and_algorithms(12), seed: u64, braid in 0..500_u16) {
        let recipe = Recipe::new(seed).with_algorithm(algorithm).with_braid(Fraction::from_thousandths(braid));
        let (maze, built) = build(grid, recipe.with_ends(Placement::Random, Placement::Farthest), 0)?;
        let distances = distances(&maze, &[built.start]);
        prop_assert_eq!(distances.get(&built.goal), distances.values().max());
    }

    #[test]
    fn spare_scratch_changes_nothing((grid, algorithm) in grids_and_algorithms(12), seed: u64) {
        let half = Fraction::from_thousandths(500);
        let recipe = Recipe::new(seed).with_algorithm(algorithm).with_difficulty(half).with_braid(half);
        let recipe = recipe.with_ends(Placement::Farthest, Placement::Farthest);
        prop_assert_eq!(build(grid, recipe, 0)?, build(grid, recipe, 1000)?);
    }

    #[test]
    fn packing_round_trips_and_cuts_are_refused((grid, _) in grids_and_algorithms(10), seed: u64) {
        let recipe = Recipe::new(seed).with_algorithm(Algorithm::Prim).with_ends(Placement::Random, Placement::Random);
        let (maze, built) = build(grid, recipe, 0)?;
        let bytes: Vec<u8> = maze.pack(built.start, built.goal)?.collect();
        prop_assert_eq!(bytes.len(), grid.sizes().packed_bytes());
        let packed = Packed::parse(&bytes)?;
        prop_assert_eq!(packed.maze, maze);
        prop_assert_eq!((packed.start, packed.goal), (built.start, built.goal));
        prop_assert!((0..bytes.len()).all(|len| Packed::parse(&bytes[..len]) == Err(Error::Damaged)));
    }
}

#[test]
fn carving_ahead_builds_what_single_steps_do() {
    for (&algorithm, steps) in Algorithm::ALL
        .iter()
        .flat_map(|algorithm| [(algorithm, 1), (algorithm, 37)])
    {
        let (grid, recipe) = (
            square(13, 9),
            Recipe::new(5).with_algorithm(algorithm).with_rooms(2),
        );
        let words = grid.sizes().recipe_words(&recipe);
        let mut whole = walled(grid);
        recipe.build(&mut whole, &mut dirty(words)).unwrap();

        let mut building = Building::new(&recipe, walled(grid), dirty(words)).unwrap();
        while let Some(walls_left) = building.carve_ahead(steps) {
            let opened: u32 = building
                .maze()
                .as_bytes()
                .iter()
                .map(|byte| byte.count_ones())
                .sum();
            assert_eq!(opened + walls_left, 13 * 9 - 1);
            building.step();
        }
        assert_eq!(*building.finish().0, whole, "{algorithm}");
    }
}
