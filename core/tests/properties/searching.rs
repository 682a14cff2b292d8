//! Paths and regions match the oracle's on every kind of graph, whatever the queue's length.

use std::collections::BTreeMap;

use hedgerow_core::rand_core::Rng;
use hedgerow_core::steps::{Job, Regions, Search};
use hedgerow_core::{
    Cell, Error, Graph, Maze, SeededRng, Sizes, Square, Stats, Step, Tiles, flood_fill,
    label_regions, path_to_nearest, shortest_path,
};
use proptest::prelude::*;

use crate::oracle;
use crate::support::{any_cell, bits_of, dirty, grids, riddled, seeded, square};

/// Checks every search on `graph` with a queue of no words, a few, and plenty.
pub fn check_searches(graph: &impl Graph, seed: u64) {
    let mut rng = SeededRng::new(seed);
    let start = any_cell(graph, &mut rng);
    let goals: Vec<Cell> = (0..=seed % 3).map(|_| any_cell(graph, &mut rng)).collect();
    let (expected_path, distances) = (
        oracle::path(graph, start, &goals),
        oracle::distances(graph, &goals),
    );
    let regions = oracle::regions(graph);
    for queue in [0, 1, 2, 5, 999] {
        let mut scratch =
            dirty(Sizes::new(graph.columns(), graph.rows()).min_search_words() + queue);

        let path = path_to_nearest(graph, start, goals.iter().copied(), &mut scratch).unwrap();
        assert_eq!(
            path.as_ref().map(|path| path.moves()),
            distances.get(&start).copied()
        );
        assert_eq!(path.map(Vec::from_iter), expected_path);

        let mut search = Search::new(graph, goals.iter().copied(), &mut scratch).unwrap();
        let mut reached: BTreeMap<Cell, u32> = goals.iter().map(|&goal| (goal, 0)).collect();
        let mut farthest = 0;
        while let Some(step) = search.step(graph, &mut scratch).unwrap() {
            if let Step::Reached(cell, distance) = step {
                assert!(reached.insert(cell, distance).is_none() && distance >= farthest);
                farthest = distance;
            }
        }
        assert_eq!(reached, distances);
        assert_eq!(
            search.path_from(graph, &scratch, start).map(Vec::from_iter),
            expected_path
        );

        let region = flood_fill(graph, start, &mut scratch).unwrap();
        let expected: Vec<Cell> = graph
            .cells()
            .filter(|cell| regions[cell] == regions[&start])
            .collect();
        assert_eq!(
            (region.size() as usize, region.cells().collect()),
            (expected.len(), expected)
        );

        let mut labels = BTreeMap::new();
        let (mut job, mut stepped) = (Regions::new(graph, &mut scratch).unwrap(), BTreeMap::new());
        while let Some(step) = job.step(graph, &mut scratch).unwrap() {
            if let Step::Labelled(cell, region) = step {
                assert_eq!(stepped.insert(cell, region), None);
            }
        }
        assert_eq!(stepped, regions);
        let count = label_regions(graph, &mut scratch, |cell, region| {
            assert_eq!(labels.insert(cell, region), None)
        });
        assert_eq!(labels, regions);
        assert_eq!(count.ok(), regions.values().max().map(|last| last + 1));
    }
}

/// A map of a user's own: a chessboard with holes, for a knight.
struct Knight(u64);

impl Graph for Knight {
    fn columns(&self) -> u16 {
        8
    }

    fn rows(&self) -> u16 {
        8
    }

    fn contains(&self, cell: Cell) -> bool {
        (self.0 | 1) >> (cell.y() * 8 + cell.x()) & 1 == 1
    }

    fn neighbours(&self, cell: Cell, visit: impl FnMut(Cell)) {
        self.cells()
            .filter(|next| next.x().abs_diff(cell.x()) * next.y().abs_diff(cell.y()) == 2)
            .for_each(visit);
    }
}

#[test]
fn ties_go_down_then_left_then_up_then_right() {
    let ring = Tiles::from_bytes(Square::of::<3, 3>(), bits_of(&["...", ".#.", "..."])).unwrap();
    let room = Maze::from_bytes(ring.grid(), riddled(square(3, 3), 100, 0).into_storage()).unwrap();
    for (start, goal, second) in [
        ((2, 0), (0, 2), (2, 1)),
        ((2, 2), (0, 0), (1, 2)),
        ((0, 2), (2, 0), (0, 1)),
    ] {
        let (start, goal, second) = (start.into(), goal.into(), Some(second.into()));
        assert_eq!(
            shortest_path(&ring, start, goal, &mut dirty(9))
                .unwrap()
                .unwrap()
                .nth(1),
            second
        );
        assert_eq!(
            shortest_path(&room, start, goal, &mut dirty(9))
                .unwrap()
                .unwrap()
                .nth(1),
            second
        );
    }
}

#[test]
fn blocked_ends_have_no_path_and_outside_ones_are_errors() {
    let tiles = Tiles::from_bytes(Square::of::<17, 1>(), [0b10, 0, 0]).unwrap();
    let (open, blocked, outside) = (Cell::new(0, 0), Cell::new(1, 0), Cell::new(0, 1));
    let moves = |start, goal, words| {
        shortest_path(&tiles, start, goal, &mut dirty(words)).map(|path| Some(path?.moves()))
    };
    assert_eq!(moves(open, open, 2), Ok(Some(0)));
    assert_eq!(
        [moves(open, blocked, 2), moves(blocked, open, 2)],
        [Ok(None); 2]
    );
    assert_eq!(
        [moves(open, outside, 2), moves(outside, open, 2)],
        [Err(Error::Outside(outside)); 2]
    );
    assert_eq!(
        moves(open, open, 1),
        Err(Error::BufferTooSmall {
            needed: 2,
            given: 1
        })
    );
}

#[test]
fn stats_count_a_drawn_map() {
    let tiles =
        Tiles::from_bytes(Square::of::<5, 3>(), bits_of(&["...#.", ".#..#", "...#."])).unwrap();
    let Stats {
        cells,
        passages,
        regions,
        dead_ends,
        junctions,
        loops,
        ..
    } = Stats::of(&tiles, &mut dirty(9)).unwrap();
    assert_eq!(
        [cells, passages, regions, dead_ends, junctions, loops],
        [11, 9, 3, 1, 1, 1]
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn in_wall_mazes(grid in grids(12), open_percent in 30..=100_u32, seed: u64) {
        let maze = riddled(grid, open_percent, seed);
        check_searches(&maze, seed);
        if let Some(square) = grid.as_square() {
            let fast = Maze::from_bytes(square, maze.as_bytes())?;
            prop_assert!(maze.cells().all(|cell| oracle::neighbours(&fast, cell) == oracle::neighbours(&maze, cell)));
            check_searches(&fast, seed);
        }
    }

    #[test]
    fn among_tiles(columns in 1..20_u16, rows in 1..20_u16, blocked_percent in 0..50_u32, seed: u64) {
        let (grid, mut rng) = (Square::new(columns, rows)?, SeededRng::new(seed));
        let mut tiles = Tiles::new(grid, vec![0xFF; grid.sizes().tile_bytes()])?;
        for cell in grid.cells().skip(1) {
            tiles.set_blocked(cell, rng.next_u32() % 100 < blocked_percent)?;
        }
        check_searches(&tiles, seed);
    }

    #[test]
    fn in_a_users_own_map(squares: u64, seed: u64) {
        check_searches(&Knight(squares), seed);
    }
}
