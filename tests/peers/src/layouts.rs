//! Carving a weave, floors and a tube, beside a flat maze of as many cells.

use hedgerow_core::layout::{Floors, Woven, Wrapped};
use hedgerow_core::{Algorithm, Fraction, Grid, Maze, SeededRng, Square, Stats};

use crate::race::{Race, batch_len};

const SIDE: u16 = 256;

pub fn run(filter: &str) {
    let (flat, floor) = (
        Square::of::<SIDE, SIDE>(),
        Square::of::<SIDE, { SIDE / 4 }>(),
    );
    race(
        "layout: weave",
        Woven::new(flat, Fraction::ONE).unwrap(),
        filter,
    );
    race("layout: floors", Floors::new(floor, 4).unwrap(), filter);
    race("layout: wrap", Wrapped::new(flat).unwrap(), filter);
}

fn race(job: &'static str, grid: impl Grid, filter: &str) {
    let algorithms = Algorithm::ALL
        .iter()
        .filter(|algorithm| algorithm.supports(&grid));
    for &algorithm in algorithms.filter(|_| job.contains(filter)) {
        let race = Race {
            job,
            side: SIDE,
            peer: algorithm.name(),
            target: 0.5,
            inputs: batch_len(SIDE),
            input_bytes: [0; 2],
        };
        race.run(
            |seed| carve(grid, algorithm, seed),
            |seed| carve(Square::of::<SIDE, SIDE>(), algorithm, seed),
            |_, maze, _| {
                let stats = Stats::of(&maze, &mut vec![0; grid.sizes().search_words()]).unwrap();
                assert_eq!((stats.regions, stats.loops), (1, 0));
            },
        );
    }
}

/// The compiler must not know the size of either grid.
fn carve<G: Grid>(grid: G, algorithm: Algorithm, seed: usize) -> Maze<G, Vec<u8>> {
    let grid = std::hint::black_box(grid);
    let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap();
    let scratch = &mut vec![0; grid.sizes().carve_words(algorithm)];
    (maze.carve(algorithm, scratch, &mut SeededRng::new(seed as u64))).unwrap();
    maze
}
