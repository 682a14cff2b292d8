//! Tile maps, as Hedgerow holds them and as its peers are given them.

use hedgerow_core::rand_core::Rng;
use hedgerow_core::{Cell, Graph, SeededRng, Sizes, Square, Tiles, shortest_path};

use crate::race::batch_len;

pub type Map = Tiles<Vec<u8>>;

/// The four straight moves, then the four diagonal ones.
pub const MOVES: [(i32, i32); 8] = [
    (0, 1),
    (-1, 0),
    (0, -1),
    (1, 0),
    (-1, 1),
    (-1, -1),
    (1, -1),
    (1, 1),
];

pub fn corners(graph: &impl Graph) -> [Cell; 2] {
    [
        Cell::new(0, 0),
        Cell::new(graph.columns() - 1, graph.rows() - 1),
    ]
}

pub fn open(side: u16) -> Map {
    let grid = Square::new(side, side).unwrap();
    Tiles::new(grid, vec![0; grid.sizes().tile_bytes()]).unwrap()
}

/// A cave, or rooms with corridors.
pub fn dungeon(side: u16, is_cave: bool) -> Map {
    let (mut map, rng) = (open(side), &mut SeededRng::new(0));
    let scratch = &mut vec![0; map.grid().sizes().chokepoint_words()];
    match is_cave {
        true => map.dig_cave(1, scratch, rng).unwrap(),
        false => map.dig_rooms(1, scratch, rng, |_| {}).unwrap(),
    }
    map
}

/// A batch of maps with a quarter of their tiles blocked, and a way from corner to corner.
pub fn crossable(side: u16) -> Vec<Map> {
    let (grid, mut rng) = (Square::new(side, side).unwrap(), SeededRng::new(0));
    let scattered = || {
        let bytes = (0..grid.sizes().tile_bytes()).map(|_| (rng.next_u32() & rng.next_u32()) as u8);
        Tiles::from_bytes(grid, bytes.collect()).unwrap()
    };
    let ([start, goal], mut scratch) = (
        corners(&grid),
        vec![0; Sizes::new(side, side).search_words()],
    );
    let is_crossable = |map: &Map| {
        shortest_path(map, start, goal, &mut scratch)
            .unwrap()
            .is_some()
    };
    std::iter::repeat_with(scattered)
        .filter(is_crossable)
        .take(batch_len(side))
        .collect()
}

/// For each place, a bit for each of [`MOVES`] that is allowed: the quickest map for a peer.
pub fn exits(graph: &impl Graph) -> Vec<u8> {
    let mut exits = vec![0; usize::from(graph.columns()) * usize::from(graph.rows())];
    for cell in graph.cells() {
        graph.neighbours(cell, |next| {
            let way = MOVES
                .iter()
                .position(|&(right, down)| cell.offset(right, down) == Some(next));
            exits[cell.index(graph.columns())] |= 1 << way.unwrap();
        });
    }
    exits
}

/// The numbers of the bits that are set.
pub fn ways(mut exits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let way = exits.trailing_zeros() as usize;
        exits &= exits.checked_sub(1)?;
        Some(way % 8)
    })
}
