//! Ways to make grids, mazes and buffers for the tests.

use hedgerow_core::rand_core::Rng;
use hedgerow_core::{Algorithm, AnyGrid, Cell, Graph, GridKind, Maze, SeededRng, Square, Tiles};
use proptest::prelude::{Just, ProptestConfig, Strategy};
use proptest::test_runner::RngSeed;

pub type TestMaze<'a> = Maze<AnyGrid<'a>, Vec<u8>>;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A scratch buffer full of leftovers.
pub fn dirty(words: usize) -> Vec<u32> {
    let mut rng = SeededRng::new(words as u64);
    (0..words).map(|_| rng.next_u32()).collect()
}

pub fn grids(longest: u16) -> impl Strategy<Value = AnyGrid<'static>> {
    (
        proptest::sample::select(GridKind::ALL),
        1..=longest,
        1..=longest,
    )
        .prop_filter_map("cannot be connected", |(kind, columns, rows)| {
            AnyGrid::new(kind, columns, rows).ok()
        })
}

pub fn grids_and_algorithms(longest: u16) -> impl Strategy<Value = (AnyGrid<'static>, Algorithm)> {
    grids(longest)
        .prop_flat_map(|grid| (Just(grid), proptest::sample::select(algorithms_for(grid))))
}

pub fn algorithms_for(grid: AnyGrid<'_>) -> Vec<Algorithm> {
    Algorithm::ALL
        .iter()
        .copied()
        .filter(|algorithm| algorithm.supports(&grid))
        .collect()
}

pub fn walled(grid: AnyGrid<'_>) -> TestMaze<'_> {
    Maze::new(grid, vec![0xFF; grid.sizes().wall_bytes()]).unwrap()
}

/// Carves in dirty buffers of the exact size.
pub fn carved(grid: AnyGrid<'_>, algorithm: Algorithm, seed: u64) -> TestMaze<'_> {
    let mut maze = walled(grid);
    maze.carve(
        algorithm,
        &mut dirty(grid.sizes().carve_words(algorithm)),
        &mut SeededRng::new(seed),
    )
    .unwrap();
    maze
}

/// A maze with loops, rooms and sealed-off parts: each wall is open with the given chance.
pub fn riddled(grid: AnyGrid<'_>, open_percent: u32, seed: u64) -> TestMaze<'_> {
    let (mut maze, mut rng) = (walled(grid), SeededRng::new(seed));
    for cell in grid.cells() {
        grid.neighbours(cell, |next| {
            maze.set_open(cell, next, rng.next_u32() % 100 < open_percent)
                .unwrap()
        });
    }
    maze
}

pub fn any_cell(graph: &impl Graph, rng: &mut SeededRng) -> Cell {
    graph
        .cells()
        .nth(rng.next_u32() as usize % graph.cells().count())
        .unwrap()
}

pub fn square(columns: u16, rows: u16) -> AnyGrid<'static> {
    AnyGrid::new(GridKind::Square, columns, rows).unwrap()
}

/// The bits of a drawing in which `#` is set.
pub fn bits_of(drawing: &[&str]) -> Vec<u8> {
    let marks = drawing.concat().into_bytes();
    marks
        .chunks(8)
        .map(|marks| {
            marks
                .iter()
                .rev()
                .fold(0, |byte, &mark| byte << 1 | u8::from(mark == b'#'))
        })
        .collect()
}

/// A map in which each tile is blocked with the given chance.
pub fn scattered(columns: u16, rows: u16, blocked_percent: u32, seed: u64) -> Tiles<Vec<u8>> {
    let (grid, mut rng) = (Square::new(columns, rows).unwrap(), SeededRng::new(seed));
    // The bits past the last tile may hold anything.
    let mut tiles = Tiles::from_bytes(
        grid,
        vec![seed as u8; grid.sizes().tile_bytes() + seed as usize % 5],
    )
    .unwrap();
    for cell in grid.cells() {
        tiles
            .set_blocked(cell, rng.below(100) < blocked_percent)
            .unwrap();
    }
    tiles
}

/// The neighbours of `cell` that the graph contains.
pub fn around(graph: &impl Graph, cell: Cell) -> Vec<Cell> {
    let mut cells = Vec::new();
    graph.neighbours(cell, |next| cells.push(next));
    cells.retain(|&next| {
        next.x() < graph.columns() && next.y() < graph.rows() && graph.contains(next)
    });
    cells
}
