//! Seams, weaves and floors, alone and together.

use hedgerow_core::difficulty::Level;
use hedgerow_core::layout::{AnyLayout, Floors, Passage, Woven, Wrapped};
use hedgerow_core::level::outer_edge;
use hedgerow_core::steps::{Carver, Job, LevelCarver};
use hedgerow_core::terrain::cheapest_path;
use hedgerow_core::{
    Algorithm, AnyGrid, Cell, Direction, Error, Fraction, Graph, Grid, GridKind, Hex, Maze, Packed,
    Polar, Recipe, SeededRng, Square, Stats, Step, Triangle,
};
use proptest::prelude::*;

use crate::oracle::{distances, is_spanning_tree, neighbours};
use crate::support::{any_cell, bits_of, dirty, grids, seeded, square};

type LaidMaze<'a> = Maze<AnyLayout<'a>, Vec<u8>>;

fn layouts(longest: u16) -> impl Strategy<Value = AnyLayout<'static>> {
    let squares = (1..=longest, 1..=longest).prop_map(|(columns, rows)| square(columns, rows));
    let weave = proptest::option::of((0..=1000_u16).prop_map(Fraction::from_thousandths));
    (
        prop_oneof![grids(longest), squares],
        any::<bool>(),
        weave,
        1..=4_u8,
    )
        .prop_filter_map("no such layout", |(grid, is_wrapped, weave, floors)| {
            let weave = weave.filter(|_| grid.kind() == GridKind::Square);
            AnyLayout::of(grid, is_wrapped, weave, floors).ok()
        })
}

fn algorithms() -> impl Strategy<Value = Algorithm> {
    proptest::sample::select(&Algorithm::ALL[..7])
}

fn walled<G: Grid>(grid: G) -> Maze<G, Vec<u8>> {
    Maze::new(grid, vec![0xFF; grid.sizes().wall_bytes()]).unwrap()
}

fn built<G: Grid>(grid: G, recipe: Recipe) -> (Maze<G, Vec<u8>>, hedgerow_core::Built) {
    let mut maze = walled(grid);
    let built = recipe.build(&mut maze, &mut dirty(grid.sizes().recipe_words(&recipe)));
    (maze, built.unwrap())
}

/// Checks each move from its coordinates alone, and counts the seams, tunnels and stairs.
fn survey(maze: &LaidMaze<'_>) -> [usize; 3] {
    let (grid, flat, mut counts) = (maze.grid(), maze.grid().flat(), [0; 3]);
    let ground = |cell: Cell| Cell::new(cell.x(), cell.y() % flat.rows());
    for cell in maze.cells() {
        for next in neighbours(maze, cell) {
            assert!(neighbours(maze, next).contains(&cell) && maze.is_open(cell, next));
            let (right, down) = cell.offset_to(next);
            let kind = if cell.y() / flat.rows() != next.y() / flat.rows() {
                assert_eq!((right, down.abs()), (0, flat.rows().into()));
                Passage::Stairs
            } else if neighbours(&flat, ground(cell)).contains(&ground(next)) {
                Passage::Plain
            } else if grid.is_wrapped() && right.abs() + 1 == flat.columns().into() {
                assert!(down.abs() <= i32::from(grid.kind() == GridKind::Hex));
                Passage::Seam
            } else {
                assert!(matches!((right.abs(), down.abs()), (2, 0) | (0, 2)));
                let bridge = cell.offset(right / 2, down / 2).unwrap();
                let mut ends = [1, -1].map(|way| bridge.offset(way * down / 2, way * right / 2));
                let mut deck: Vec<_> = neighbours(maze, bridge).into_iter().map(Some).collect();
                ends.sort();
                deck.sort();
                assert_eq!(deck, ends, "over the tunnel from {cell} to {next}");
                assert!(maze.tunnel_under(bridge).is_some());
                Passage::Tunnel
            };
            assert_eq!(grid.passage(cell, next), kind);
            if kind != Passage::Plain && cell < next {
                counts[kind as usize - 1] += 1;
            }
        }
    }
    assert_eq!(Maze::from_bytes(grid, maze.as_bytes()).unwrap(), *maze);
    counts
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_algorithm_carves_a_perfect_maze(grid in layouts(12), algorithm in algorithms(), seed: u64) {
        let (mut maze, mut stepped) = (walled(grid), walled(grid));
        let scratch = &mut dirty(grid.sizes().carve_words(algorithm));
        maze.carve(algorithm, scratch, &mut SeededRng::new(seed)).unwrap();
        prop_assert!(is_spanning_tree(&maze));
        survey(&maze);

        let mut carver = Carver::new(algorithm, &mut stepped, scratch, SeededRng::new(seed)).unwrap();
        while let Some(step) = carver.step(&mut stepped, scratch).unwrap() {
            if let Step::Swapped { opened, closed } = step {
                prop_assert!(stepped.is_open(opened.0, opened.1) && !stepped.is_open(closed.0, closed.1));
            }
        }
        prop_assert_eq!(stepped, maze);
    }

    #[test]
    fn a_level_is_perfect_and_rates_the_same_when_it_is_read_back(grid in layouts(10), number in 1..=10_u8, seed: u64) {
        let level = Level::new(number).unwrap();
        let (maze, made) = built(grid, Recipe::new(seed).with_level(level));
        prop_assert!(is_spanning_tree(&maze));
        survey(&maze);

        let bytes: Vec<u8> = maze.pack(made.start, made.goal).unwrap().collect();
        prop_assert_eq!(bytes.len(), grid.sizes().packed_bytes());
        prop_assert_eq!(Packed::parse(&bytes).err(), (!grid.is_flat()).then_some(Error::BadLayout));
        let (read, scratch) = (Packed::parse_any(&bytes).unwrap(), &mut dirty(grid.sizes().level_words()));
        let rating = read.maze.rate(read.start, read.goal, scratch).unwrap().unwrap();
        prop_assert_eq!(Some(rating.difficulty), made.difficulty);

        let mut lean = walled(grid);
        let mut carver = LevelCarver::new(level, made.start, made.goal, seed, &mut lean, scratch).unwrap();
        while carver.step(&mut lean, scratch).unwrap().is_some() {}
        prop_assert_eq!(lean, maze);
    }

    #[test]
    fn rooms_and_loops_leave_every_bridge_standing(grid in layouts(14), algorithm in algorithms(), rooms in 0..4_u16, has_level: bool, seed: u64) {
        let mut recipe = Recipe::new(seed).with_algorithm(algorithm).with_braid(Fraction::ONE).with_outer_ends();
        recipe.rooms = if hedgerow_core::level::check_rooms(&grid, rooms).is_ok() { rooms } else { 0 };
        recipe.difficulty = has_level.then_some(Fraction::from_thousandths(500));
        let (maze, made) = built(grid, recipe);
        survey(&maze);
        prop_assert_eq!(distances(&maze, &[made.start]).len(), maze.cells().count());
        prop_assert!(outer_edge(&grid, made.start).and(outer_edge(&grid, made.goal)).is_some());
        prop_assert_eq!([made.start, made.goal].map(|end| grid.floor_of(end)), [0, grid.floors() - 1]);
        if !has_level && grid.kind() == GridKind::Square && grid.flat().columns().min(grid.flat().rows()) > 1 {
            prop_assert_eq!(Stats::of(&maze, &mut dirty(1000)).unwrap().dead_ends, 0);
        }
    }

    #[test]
    fn a_star_is_optimal(grid in layouts(12), seed: u64) {
        let (maze, mut rng) = (built(grid, Recipe::new(seed).with_braid(Fraction::ONE)).0, SeededRng::new(seed));
        let (start, goal) = (any_cell(&grid, &mut rng), any_cell(&grid, &mut rng));
        let scratch = &mut dirty(8 * grid.sizes().route_words());
        let through_walls = cheapest_path(&grid, start, goal, scratch).unwrap().unwrap().cost();
        prop_assert_eq!(through_walls, distances(&grid, &[goal])[&start]);
        let route = cheapest_path(&maze, start, goal, scratch).unwrap().unwrap();
        prop_assert_eq!(route.cost(), distances(&maze, &[goal])[&start]);
        let cells: Vec<Cell> = route.collect();
        prop_assert!(cells.windows(2).all(|step| maze.is_open(step[0], step[1])));
    }

    #[test]
    fn a_mask_may_have_any_shape(kind in proptest::sample::select(GridKind::ALL), holes in 0..30_u32, floors in 1..4_u8, algorithm in algorithms(), seed: u64) {
        let (whole, mut rng) = (AnyGrid::new(kind, 14, 9).unwrap(), SeededRng::new(seed));
        let rough = crate::support::scattered(whole.columns(), 9, 100 - holes, seed);
        let Ok(rough) = whole.with_mask(rough.as_bytes()) else { return Ok(()) };
        let mut mask = vec![0; whole.sizes().mask_bytes()];
        for at in distances(&rough, &[any_cell(&rough, &mut rng)]).keys().map(|cell| cell.index(whole.columns())) {
            mask[at / 8] |= 1 << (at % 8);
        }
        let weave = (kind == GridKind::Square).then_some(Fraction::ONE);
        let grid = AnyLayout::of(whole.with_mask(&mask).unwrap(), false, weave, floors).unwrap();
        for recipe in [Recipe::new(seed), Recipe::new(seed).with_level(Level::of::<5>())] {
            let (maze, made) = built(grid, recipe.with_algorithm(algorithm));
            prop_assert!(is_spanning_tree(&maze));
            survey(&maze);
            let bytes: Vec<u8> = maze.pack(made.start, made.goal).unwrap().collect();
            prop_assert_eq!(bytes.len(), grid.sizes().packed_bytes());
            let read = Packed::parse_any(&bytes).unwrap().maze;
            prop_assert!(read.as_bytes() == maze.as_bytes() && read.cells().eq(maze.cells()));
        }
    }

    #[test]
    fn a_flat_layout_gives_the_flat_grids_maze(grid in grids(12), algorithm in algorithms(), has_level: bool, seed: u64) {
        let mut recipe = Recipe::new(seed).with_algorithm(algorithm).with_braid(Fraction::from_thousandths(300));
        recipe.difficulty = has_level.then_some(Fraction::ONE);
        let (flat, laid) = (built(grid, recipe), built(AnyLayout::from(grid), recipe));
        prop_assert_eq!((flat.0.as_bytes(), flat.1), (laid.0.as_bytes(), laid.1));
    }

    #[test]
    fn stray_bits_are_refused_or_make_a_sound_maze(grid in layouts(6), seed: u64) {
        let (maze, mut rng) = (built(grid, Recipe::new(seed)).0, SeededRng::new(seed));
        let mut bytes = maze.as_bytes().to_vec();
        let bit = rng.below(8 * bytes.len() as u32) as usize;
        bytes[bit / 8] ^= 1 << (bit % 8);
        if let Ok(maze) = Maze::from_bytes(grid, bytes) {
            prop_assert!(maze.cells().all(|cell| neighbours(&maze, cell).into_iter().all(|next| maze.contains(next) && maze.is_open(next, cell))));
        }
    }
}

#[test]
fn a_layouts_own_type_gives_the_same_maze() {
    fn check(own: impl Grid, any: Result<AnyLayout<'_>, Error>) {
        for &algorithm in &Algorithm::ALL[..7] {
            let recipe = Recipe::new(5).with_algorithm(algorithm);
            assert_eq!(
                built(own, recipe).0.as_bytes(),
                built(any.unwrap(), recipe).0.as_bytes()
            );
        }
    }
    let (flat, all) = (Square::of::<13, 9>(), Fraction::ONE);
    let of = |is_wrapped, weave, floors| AnyLayout::of(flat.into(), is_wrapped, weave, floors);
    check(Wrapped::new(flat).unwrap(), of(true, None, 1));
    check(Woven::new(flat, all).unwrap(), of(false, Some(all), 1));
    check(Floors::new(flat, 3).unwrap(), of(false, None, 3));
}

#[test]
fn each_layout_is_used_by_every_algorithm() {
    let grid = AnyLayout::of(square(30, 30), true, Some(Fraction::ONE), 2).unwrap();
    for &algorithm in &Algorithm::ALL[..7] {
        let [seams, tunnels, stairs] =
            survey(&built(grid, Recipe::new(1).with_algorithm(algorithm)).0);
        assert!(
            seams >= 10 && tunnels >= 90 && (4..40).contains(&stairs),
            "{algorithm}: {seams}, {tunnels}, {stairs}"
        );
    }
}

#[test]
fn a_weave_takes_two_more_bits_and_floors_one() {
    let flat = Square::of::<8, 10>();
    let sizes = [
        Wrapped::new(flat).unwrap().sizes(),
        Woven::new(flat, Fraction::ONE).unwrap().sizes(),
        Floors::new(flat, 2).unwrap().sizes(),
    ];
    assert_eq!(sizes.map(|sizes| sizes.wall_bytes()), [20, 40, 60]);
    let flat = flat.sizes();
    assert_eq!(sizes, [flat, flat.woven(), flat.with_floors(2)]);
}

#[test]
fn what_makes_no_sense_is_refused() {
    let holed = bits_of(&["###", "#.#", "###"]);
    let refusals = [
        Wrapped::new(Polar::of::<4>()).err(),
        Wrapped::new(Triangle::of::<7, 4>()).err(),
        Wrapped::new(Square::of::<2, 4>()).err(),
        Wrapped::new(square(3, 3).with_mask(&holed).unwrap()).err(),
        Woven::new(Hex::of::<6, 6>(), Fraction::ONE).err(),
        Woven::new(Wrapped::new(square(4, 9)).unwrap(), Fraction::ONE).err(),
    ];
    assert_eq!(refusals, [Some(Error::BadLayout); 6]);
    assert_eq!(Floors::new(square(3, 3), 0).err(), Some(Error::Empty));
    assert_eq!(
        Floors::new(square(1, 40_000), 2).err(),
        Some(Error::TooLarge)
    );
    assert!(!Algorithm::Eller.supports(&Wrapped::new(square(9, 9)).unwrap()));
}

#[test]
fn a_tunnel_needs_its_bridge() {
    let mut maze = walled(Woven::new(square(3, 3), Fraction::ZERO).unwrap());
    let [north, west, bridge, east, south] =
        [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)].map(Cell::from);
    let refusal = Err(Error::Blocked(bridge));
    maze.set_open(west, bridge, true).unwrap();
    assert_eq!(maze.set_open(north, south, true), refusal);
    maze.set_open(east, bridge, true).unwrap();
    assert_eq!(maze.set_open(north, south, true), Ok(()));
    assert_eq!(maze.set_open(north, bridge, true), refusal);
    assert_eq!(maze.set_open(west, bridge, false), refusal);
    assert_eq!(maze.set_open(west, east, true), refusal);
    assert_eq!(maze.tunnel_under(bridge), Some(Direction::South));
    assert_eq!(neighbours(&maze, north), [south]);
    assert_eq!(maze.marks_of(bridge).count(), 6);
}
