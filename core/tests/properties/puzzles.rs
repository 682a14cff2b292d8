//! Levels, judged by solvers and counts that have no part in making them.

use hedgerow_core::difficulty::Level;
use hedgerow_core::level::outer_edge;
use hedgerow_core::steps::{Job, LevelCarver};
use hedgerow_core::{
    Algorithm, AnyGrid, Built, Cell, Error, Fraction, Graph, Grid, GridKind, Placement, Recipe,
    SeededRng, Stats,
};
use proptest::prelude::*;

use crate::oracle;
use crate::solvers::Course;
use crate::support::{
    TestMaze, any_cell, carved, dirty, grids, grids_and_algorithms, seeded, square, walled,
};

fn built(grid: AnyGrid<'_>, recipe: Recipe) -> (TestMaze<'_>, Built) {
    let mut maze = walled(grid);
    let built = recipe
        .build(&mut maze, &mut dirty(grid.sizes().recipe_words(&recipe)))
        .unwrap();
    (maze, built)
}

fn at_level(number: u8, seed: u64) -> Recipe {
    Recipe::new(seed).with_level(Level::new(number).unwrap())
}

/// The route's cells, and the turnings off it with eight or more cells behind them.
fn route_and_forks(maze: &TestMaze<'_>, start: Cell, goal: Cell) -> [u32; 2] {
    let route = oracle::path(maze, start, &[goal]).unwrap();
    let is_deep = |from: Cell, first: Cell| {
        let (mut pending, mut count) = (vec![(first, from)], 0);
        while let Some((cell, from)) = pending.pop() {
            count += 1;
            pending.extend(
                oracle::neighbours(maze, cell)
                    .into_iter()
                    .filter(|&next| next != from)
                    .map(|next| (next, cell)),
            );
        }
        count >= 8
    };
    let turnings = route
        .iter()
        .filter(|&&cell| cell != goal)
        .flat_map(|&cell| {
            oracle::neighbours(maze, cell)
                .into_iter()
                .map(move |next| (cell, next))
        });
    [
        route.len() as u32,
        turnings
            .filter(|&(cell, next)| !route.contains(&next) && is_deep(cell, next))
            .count() as u32,
    ]
}

/// Medians of: greedy effort from the easier and the harder end, the same for two solvers that
/// make mistakes from the easier end, the route's share of the cells, and forks.
fn medians(grid: AnyGrid<'_>, level: u8) -> [f64; 6] {
    let samples: Vec<[f64; 6]> = (0..41)
        .map(|seed| {
            let ((maze, Built { start, goal, .. }), mut rng) =
                (built(grid, at_level(level, seed)), SeededRng::new(seed));
            let courses = [
                Course::new(&maze, start, goal),
                Course::new(&maze, goal, start),
            ];
            let mut both_ways = |solve: fn(&Course, &mut SeededRng) -> f64| {
                let [a, b] = courses
                    .each_ref()
                    .map(|course| (0..4).map(|_| solve(course, &mut rng)).sum::<f64>() / 4.0);
                [a.min(b), a.max(b)]
            };
            let ([easier, harder], [route, forks]) = (
                both_ways(Course::greedy),
                route_and_forks(&maze, start, goal).map(f64::from),
            );
            [
                easier,
                harder,
                both_ways(Course::best_first)[0],
                both_ways(Course::fallible_walk)[0],
                route / grid.cells().count() as f64,
                forks,
            ]
        })
        .collect();
    std::array::from_fn(|measure| {
        let mut values: Vec<f64> = samples.iter().map(|sample| sample[measure]).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    })
}

#[test]
fn every_measure_rises_with_the_level() {
    for kind in [GridKind::Square, GridKind::Hex, GridKind::Triangle] {
        let grid = AnyGrid::new(kind, 24, 18).unwrap();
        let rows: Vec<[f64; 6]> = (1..=10).map(|level| medians(grid, level)).collect();
        for (level, row) in (1..).zip(&rows) {
            println!("{kind} level {level}: {row:.2?}");
        }
        // The walker's luck can outweigh one level, but not two.
        for (measure, gap) in [1, 1, 1, 2, 1, 1].into_iter().enumerate() {
            let rises = rows
                .iter()
                .zip(&rows[gap..])
                .all(|(low, high)| low[measure] <= high[measure]);
            assert!(
                rises && rows[9][measure] > 2.0 * rows[0][measure],
                "{kind}, measure {measure}"
            );
        }
        if kind == GridKind::Square {
            let ([_, harder, _, _, short, few], [easier, _, _, _, long, many]) = (rows[0], rows[9]);
            assert!(harder <= 0.25 && short <= 0.11 && few <= 3.0);
            assert!(easier >= 0.7 && long >= 0.28 && many >= 12.0);
        }
    }
}

#[test]
fn nearly_every_maze_gets_its_level() {
    let shape = |keeps: fn(i32, i32) -> bool| {
        let rows: Vec<String> = (0..32)
            .map(|y| {
                (0..32)
                    .map(|x| {
                        if keeps(2 * x - 31, 2 * y - 31) {
                            '#'
                        } else {
                            ' '
                        }
                    })
                    .collect()
            })
            .collect();
        crate::support::bits_of(&rows.iter().map(String::as_str).collect::<Vec<_>>())
    };
    let (ring, cross) = (
        shape(|x, y| (170..1000).contains(&(x * x + y * y))),
        shape(|x, y| x.abs().min(y.abs()) < 12),
    );
    let polar_ring = [vec![0; 4 * 8], vec![255; 10 * 8]].concat();
    let grid = |kind, columns, rows| AnyGrid::new(kind, columns, rows).unwrap();
    let (corners, random) = (Placement::Corner, Placement::Random);
    let mut too_wild = Vec::new();
    for (name, grid, ends, seeds) in [
        ("square", grid(GridKind::Square, 20, 20), corners, 10),
        ("hex", grid(GridKind::Hex, 20, 20), corners, 10),
        ("triangle", grid(GridKind::Triangle, 20, 20), corners, 10),
        ("polar", grid(GridKind::Polar, 0, 20), corners, 4),
        ("large", grid(GridKind::Square, 100, 100), corners, 2),
        ("long", grid(GridKind::Square, 80, 20), corners, 4),
        ("random ends", grid(GridKind::Square, 20, 20), random, 10),
        (
            "random ends on hexagons",
            grid(GridKind::Hex, 24, 24),
            random,
            6,
        ),
        (
            "ring",
            grid(GridKind::Square, 32, 32).with_mask(&ring).unwrap(),
            corners,
            6,
        ),
        (
            "cross",
            grid(GridKind::Square, 32, 32).with_mask(&cross).unwrap(),
            corners,
            6,
        ),
        (
            "polar ring",
            grid(GridKind::Polar, 0, 14).with_mask(&polar_ring).unwrap(),
            corners,
            6,
        ),
    ] {
        let misses = (1..=10).flat_map(|level| {
            (0..seeds).map(move |seed| {
                let (_, built) = built(
                    grid,
                    at_level(level, 100 * u64::from(level) + seed).with_ends(ends, ends),
                );
                built.level.unwrap().number().abs_diff(level)
            })
        });
        let misses: Vec<u8> = misses.collect();
        let percent =
            |most| 100 * misses.iter().filter(|&&miss| miss <= most).count() / misses.len();
        println!(
            "{name}: {}% exact, {}% within one level",
            percent(0),
            percent(1)
        );
        too_wild.extend((percent(0) < 90 || percent(1) < 98).then_some(name));
    }
    assert!(too_wild.is_empty(), "{too_wild:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_grid_gives_a_perfect_maze_that_rates_as_reported(
        grid in grids(9),
        level in 1..=10_u8,
        seed: u64,
        ends in proptest::sample::select(vec![Placement::Corner, Placement::Random, Placement::Farthest, Placement::At(Cell::default())]),
    ) {
        let (maze, Built { start, goal, level, .. }) = built(grid, at_level(level, seed).with_ends(ends, Placement::Corner));
        let scratch = &mut dirty(grid.sizes().level_words());
        let (stats, rating) = (Stats::of(&maze, scratch).unwrap(), maze.rate(start, goal, scratch).unwrap().unwrap());
        prop_assert_eq!((stats.regions, stats.loops, level), (1, 0, Some(rating.level)));
        prop_assert_eq!([rating.route_cells, rating.forks], route_and_forks(&maze, start, goal));
    }

    #[test]
    fn effort_is_what_its_solvers_visit((grid, algorithm) in grids_and_algorithms(12), seed: u64) {
        // On a polar grid the count of moves is an estimate.
        prop_assume!(grid.kind() != GridKind::Polar);
        let (maze, mut rng) = (carved(grid, algorithm, seed), SeededRng::new(seed));
        let (start, goal) = (any_cell(&maze, &mut rng), any_cell(&maze, &mut rng));
        let path = oracle::path(&maze, start, &[goal]).unwrap();
        let solution: Vec<bool> = maze.cells().map(|cell| path.contains(&cell)).collect();
        let [forward, back] = [Course::new(&maze, start, goal), Course::new(&maze, goal, start)].map(|course| {
            let mut pair = |ruler| course.scout(ruler, &solution) + (0..500).map(|_| course.walker(ruler, &mut rng)).sum::<f64>() / 500.0;
            (pair(0) + pair(1)) / 4.0
        });
        let effort = maze.rate(start, goal, &mut dirty(grid.sizes().level_words()))?.unwrap().effort;
        let rounding = 1.0 / solution.len() as f64;
        prop_assert!((f64::from(effort.thousandths()) / 1000.0 - forward.min(back)).abs() < 0.025 + rounding, "{effort}");
    }

    #[test]
    fn a_level_carver_gives_the_maze_of_a_recipe(grid in grids(9), level in 1..=10_u8, seed: u64) {
        let (expected, Built { start, goal, .. }) = built(grid, at_level(level, seed));
        let (mut maze, mut scratch) = (walled(grid), dirty(grid.sizes().level_words()));
        let mut carver = LevelCarver::new(Level::new(level).unwrap(), start, goal, seed, &mut maze, &mut scratch).unwrap();
        while carver.step(&mut maze, &mut scratch).unwrap().is_some() {}
        prop_assert!(maze == expected);
    }

    #[test]
    fn outer_ends_can_be_entered_from_outside(
        grid in grids(9),
        level in proptest::option::of(1..=10_u8),
        seed: u64,
        ends in proptest::sample::select(&[Placement::Corner, Placement::Random, Placement::Farthest][..]),
    ) {
        let recipe = level.map_or(Recipe::new(seed), |level| at_level(level, seed));
        let (_, Built { start, goal, .. }) = built(grid, recipe.with_ends(ends, ends).with_outer_ends());
        prop_assert_eq!(start == goal, grid.cells().count() == 1);
        for end in [start, goal] {
            let edge = outer_edge(&grid, end).unwrap();
            prop_assert!(edge.neighbour.is_none() && grid.edges(end).any(|own| own == edge));
        }
    }
}

#[test]
fn a_level_on_a_mask_in_two_parts_is_refused() {
    let grid = AnyGrid::new(GridKind::Square, 8, 3).unwrap();
    let grid = grid.with_mask(&[0b1110_0111; 3]).unwrap();
    let (mut maze, recipe) = (walled(grid), at_level(5, 1));
    let scratch = &mut dirty(grid.sizes().recipe_words(&recipe));
    assert!(matches!(
        recipe.build(&mut maze, scratch),
        Err(Error::Disconnected(_))
    ));
    let (start, goal) = (Cell::new(0, 0), Cell::new(1, 1));
    let carver = LevelCarver::new(Level::of::<5>(), start, goal, 1, &mut maze, scratch);
    assert!(matches!(carver, Err(Error::Disconnected(_))));
}

/// The route of a maze, and the lengths of its straight lines on a square grid.
fn route_and_lines(maze: &TestMaze<'_>, built: Built) -> (Vec<Cell>, Vec<usize>) {
    let route = oracle::path(maze, built.start, &[built.goal]).unwrap();
    let ways: Vec<_> = route
        .windows(2)
        .map(|step| step[0].direction_to(step[1]))
        .collect();
    let lines = ways
        .chunk_by(PartialEq::eq)
        .map(|line| line.len() + 1)
        .collect();
    (route, lines)
}

/// The rings of cells between `cell` and the outer wall.
fn depth_of(cell: Cell, grid: AnyGrid<'_>) -> u16 {
    cell.x()
        .min(cell.y())
        .min(grid.columns() - 1 - cell.x())
        .min(grid.rows() - 1 - cell.y())
}

#[test]
fn the_hardest_routes_have_no_one_plan() {
    let (grid, mut retreats, mut rims) = (square(30, 30), 0, Vec::new());
    for seed in 5000..5100 {
        let (maze, built) = built(grid, at_level(10, seed));
        let (route, lines) = route_and_lines(&maze, built);
        let distances = route
            .iter()
            .map(|cell| f64::from(29 - cell.x()).hypot(f64::from(29 - cell.y())));
        let (_, retreat) = distances.fold((f64::MAX, 0.0_f64), |(least, most), here| {
            (least.min(here), most.max(here - least))
        });
        retreats += u32::from(retreat >= 0.6 * 29.0 * 2_f64.sqrt());
        rims.push(
            100 * route
                .iter()
                .filter(|&&cell| depth_of(cell, grid) < 2)
                .count()
                / route.len(),
        );
        assert!(lines.iter().all(|&cells| cells <= 12), "seed {seed}");
    }
    rims.sort();
    println!(
        "{retreats} of 100 retreat by 60%; the median rim share is {}%",
        rims[50]
    );
    assert!(retreats <= 40 && rims[50] <= 28);
}

#[test]
fn the_easiest_maze_is_a_puzzle() {
    for (grid, seed) in [square(8, 11), square(12, 8), square(30, 30)]
        .into_iter()
        .flat_map(|grid| (0..60).map(move |seed| (grid, seed)))
    {
        let (maze, built) = built(grid, at_level(1, seed));
        let (route, lines) = route_and_lines(&maze, built);
        let choices = route[..route.len() - 1].iter().filter(|&&cell| {
            oracle::neighbours(&maze, cell).len() > 2 - usize::from(cell == built.start)
        });
        let inner = route.iter().filter(|&&cell| depth_of(cell, grid) > 0);
        assert!(
            lines.len() > 5 && choices.count() >= 2 && inner.count() >= route.len() / 3,
            "seed {seed}"
        );
        assert_eq!(built.level, Some(Level::EASIEST));
    }
}

#[test]
fn posters_loops_and_textures_keep_the_level() {
    let level_of = |grid, recipe| built(grid, recipe).1.level.unwrap().number();
    for level in [1, 6, 10] {
        assert_eq!(level_of(square(120, 180), at_level(level, 1)), level);
        for recipe in (0..3).map(|seed| at_level(level, seed)) {
            for recipe in [
                recipe.with_rooms(6),
                recipe.with_braid(Fraction::ONE),
                recipe
                    .with_rooms(3)
                    .with_braid(Fraction::from_thousandths(500)),
            ] {
                let (maze, built) = built(square(30, 30), recipe);
                let stats = Stats::of(&maze, &mut dirty(200)).unwrap();
                assert!(
                    stats.regions == 1
                        && stats.loops > 30
                        && (recipe.braid < Fraction::ONE || stats.dead_ends < 20),
                    "{recipe:?}"
                );
                assert_eq!(built.level, Level::new(level), "{recipe:?}");
            }
        }
        let dead_ends = |algorithm| {
            let (maze, built) = built(square(30, 30), at_level(level, 1).with_algorithm(algorithm));
            assert_eq!(built.level, Level::new(level), "{algorithm}");
            Stats::of(&maze, &mut dirty(200)).unwrap().dead_ends
        };
        assert!(2 * dead_ends(Algorithm::Prim) > 3 * dead_ends(Algorithm::Backtracker));
    }
}

#[test]
fn a_difficulty_is_a_level_on_a_finer_scale() {
    for wanted in (0..=1000).step_by(40).map(Fraction::from_thousandths) {
        let (_, built) = built(square(30, 30), Recipe::new(9).with_difficulty(wanted));
        assert!(
            built
                .difficulty
                .unwrap()
                .thousandths()
                .abs_diff(wanted.thousandths())
                <= 56,
            "{wanted}"
        );
        assert_eq!(built.level, Some(Level::nearest(wanted)));
    }
}
