//! Carving a perfect maze.

use amaze::generators::{Eller4, Kruskal4, MazeGenerator2D, Prim4, Wilson4};
use amaze::preamble::GridCoord2D;
use hedgerow_core::{Algorithm, Cell, Graph, Maze, SeededRng, Square, Stats};
use mazeir::algorithm::DepthFirst;
use mazeir::map::Orthogonal;

use crate::race::{Race, batch_len};

pub type OurMaze = Maze<Square, Vec<u8>>;
type Contest = fn(&Race, Algorithm);

/// Its Eller is wrong, and its rows say so. Any other wrong answer stops the benchmark.
const FAULTY_PEER: &str = "amaze (leaves loops)";

pub fn carve(algorithm: Algorithm, side: u16, seed: usize) -> OurMaze {
    let grid = Square::new(side, side).unwrap();
    let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap();
    let mut scratch = vec![0; grid.sizes().carve_words(algorithm)];
    maze.carve(algorithm, &mut scratch, &mut SeededRng::new(seed as u64))
        .unwrap();
    maze
}

pub fn coordinates(cell: Cell) -> GridCoord2D {
    GridCoord2D::new(cell.x().into(), cell.y().into())
}

pub fn run(side: u16, filter: &str) {
    let jobs: [(Algorithm, &str, f64, Contest); 5] = [
        (Algorithm::Backtracker, "Mazeir", 1.5, against_mazeir),
        (Algorithm::Kruskal, "amaze", 2.0, against_amaze::<Kruskal4>),
        (Algorithm::Prim, "amaze", 2.0, against_amaze::<Prim4>),
        (Algorithm::Eller, FAULTY_PEER, 4.0, against_amaze::<Eller4>),
        (Algorithm::Wilson, "amaze", 10.0, against_amaze::<Wilson4>),
    ];
    for (algorithm, peer, target, contest) in jobs {
        // The peer's Wilson takes microseconds a cell, so its batches are short and stop at 256.
        let is_slow = algorithm == Algorithm::Wilson;
        let inputs = batch_len(side).div_ceil(if is_slow { 8 } else { 1 });
        if algorithm.name().contains(filter) && !(is_slow && side > 256) {
            contest(
                &Race {
                    job: algorithm.name(),
                    side,
                    peer,
                    target,
                    inputs,
                    input_bytes: [0; 2],
                },
                algorithm,
            );
        }
    }
}

fn against_mazeir(race: &Race, algorithm: Algorithm) {
    let theirs = |seed: usize| {
        let mut maze = Orthogonal::new(race.side.into(), race.side.into());
        maze.depth_first_with_seed(
            (seed as u128 + 1)
                .wrapping_mul(u128::MAX / 0xABCD)
                .to_le_bytes(),
        );
        maze
    };
    race.run(
        |seed| carve(algorithm, race.side, seed),
        theirs,
        |_, ours, theirs| {
            // Bit 0 of a cell opens it upward, and bit 1 to the left.
            let is_open = |cell: Cell, earlier: Cell| {
                theirs.get(cell.x().into(), cell.y().into()) >> u8::from(earlier.y() == cell.y())
                    & 1
                    == 1
            };
            assert_eq!(
                [
                    regions_and_loops(&ours),
                    regions_and_loops(&copied(ours.grid(), is_open))
                ],
                [(1, 0); 2]
            );
        },
    );
}

fn against_amaze<G: MazeGenerator2D>(race: &Race, algorithm: Algorithm) {
    let theirs = |seed: usize| {
        G::new_from_seed(seed as u64 + 1).generate(race.side.into(), race.side.into())
    };
    race.run(
        |seed| carve(algorithm, race.side, seed),
        theirs,
        |seed, ours, theirs| {
            assert_eq!(regions_and_loops(&ours), (1, 0));
            let is_open = |cell, earlier| {
                theirs
                    .open_neighbors(coordinates(cell))
                    .any(|next| next == coordinates(earlier))
            };
            let (regions, loops) = regions_and_loops(&copied(ours.grid(), is_open));
            let is_excused = race.peer == FAULTY_PEER && regions == 1;
            assert!(
                (regions, loops) == (1, 0) || is_excused,
                "amaze's {algorithm}, seed {seed}: {regions} regions, {loops} loops"
            );
        },
    );
}

/// A peer's maze as one of ours. `is_open` is given a cell and its neighbour above or to the left.
fn copied(grid: Square, is_open: impl Fn(Cell, Cell) -> bool) -> OurMaze {
    let mut maze = Maze::new(grid, vec![0; grid.sizes().wall_bytes()]).unwrap();
    for cell in grid.cells() {
        grid.neighbours(cell, |next| {
            if next < cell {
                maze.set_open(cell, next, is_open(cell, next)).unwrap();
            }
        });
    }
    maze
}

fn regions_and_loops(maze: &OurMaze) -> (u32, u32) {
    let stats = Stats::of(maze, &mut vec![0; maze.grid().sizes().search_words()]).unwrap();
    (stats.regions, stats.loops)
}
