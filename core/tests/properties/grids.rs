//! Adjacency and geometry agree on every grid.

use hedgerow_core::geometry::{Edge, Spot};
use hedgerow_core::{
    AnyGrid, Cell, Direction, Error, Graph, Grid, GridKind, Hex, Maze, Polar, Square, Triangle,
};
use proptest::prelude::*;

use crate::oracle::neighbours;
use crate::support::{grids, riddled, seeded, square, walled};

#[test]
fn impossible_grids_are_refused() {
    assert_eq!(Square::new(0, 5), Err(Error::Empty));
    assert_eq!(Hex::new(10_001, 10_000), Err(Error::TooLarge));
    assert_eq!(Polar::new(4097), Err(Error::TooLarge));
    assert_eq!(
        Triangle::new(1, 3),
        Err(Error::Disconnected(Cell::new(0, 2)))
    );
    assert_eq!(square(2, 2).with_mask(&[0xF0]), Err(Error::Empty));
    assert!(Triangle::new(1, 2).is_ok() && Square::new(10_000, 10_000).is_ok());
}

#[test]
fn walls_take_two_or_three_bits_a_cell() {
    let bytes = |kind| AnyGrid::new(kind, 8, 10).unwrap().sizes().wall_bytes();
    assert_eq!(
        [GridKind::Square, GridKind::Hex, GridKind::Triangle].map(bytes),
        [20, 30, 20]
    );
}

#[test]
fn the_outer_wall_cannot_be_opened() {
    let grid = Square::of::<2, 1>();
    let (left, right) = (Cell::new(0, 0), Cell::new(1, 0));
    for bit in 0..8 {
        assert_eq!(
            Maze::from_bytes(grid, [1 << bit]).is_ok(),
            bit == 3,
            "bit {bit}"
        );
    }
    let mut maze = Maze::from_bytes(grid, [1 << 3]).unwrap();
    assert_eq!(
        Direction::ALL.map(|way| maze.has_wall(left, way)),
        [true, true, true, false]
    );
    assert_eq!(
        maze.set_open(right, Cell::new(2, 0), true),
        Err(Error::Outside(Cell::new(2, 0)))
    );
    assert_eq!(
        maze.set_open(left, left, true),
        Err(Error::NotAdjacent(left, left))
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn neighbours_share_an_edge_and_edges_close_up(grid in grids(18)) {
        let extent = grid.extent();
        let on_page = |point: Spot| (0..=extent.x).contains(&point.x) && (0..=extent.y).contains(&point.y);
        for cell in grid.cells() {
            let edges: Vec<Edge> = grid.edges(cell).collect();
            prop_assert!(grid.corners(cell).eq(edges.iter().map(|edge| edge.segment.end())));
            for (edge, following) in edges.iter().zip(edges.iter().cycle().skip(1)) {
                prop_assert_eq!(edge.segment.end(), following.segment.start());
                prop_assert!(edge.segment.points().all(on_page));
                if let Some(next) = edge.neighbour {
                    let twin = grid.edges(next).find(|twin| twin.neighbour == Some(cell)).unwrap().segment;
                    prop_assert_eq!((twin.end(), twin.start()), (edge.segment.start(), edge.segment.end()));
                    let link = grid.link(cell, next);
                    let is_near = |a: Spot, b: Spot| a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) <= 3;
                    prop_assert!(is_near(link.start(), grid.center(cell)) && is_near(link.end(), grid.center(next)));
                }
            }
            prop_assert_eq!(edges.iter().filter_map(|edge| edge.neighbour).count(), neighbours(&grid, cell).len());
        }
    }

    #[test]
    fn the_cells_near_a_rectangle_hold_all_that_touch_it(grid in grids(40), corner in (-5..105_i32, -5..105_i32), size in (0..6000_i32, 0..6000_i32)) {
        let near = Spot::new(grid.extent().x * corner.0 / 100, grid.extent().y * corner.1 / 100);
        let far = Spot::new(near.x + size.0, near.y + size.1);
        let is_within = |spot: Spot, margin: i32| {
            (near.x - margin..=far.x + margin).contains(&spot.x) && (near.y - margin..=far.y + margin).contains(&spot.y)
        };
        let found: Vec<Cell> = grid.cells_near(near, far).collect();
        for cell in grid.cells() {
            // A rough arc's points may be three units off.
            let touches = grid.edges(cell).flat_map(|edge| edge.segment.points()).any(|spot| is_within(spot, -4));
            let count = found.iter().filter(|&&other| other == cell).count();
            prop_assert!(count <= 1 && count >= touches.into(), "{cell}");
            prop_assert!(count == 0 || is_within(grid.center(cell), 2 * Spot::CELL + size.0.max(size.1)), "{cell}");
        }
    }

    #[test]
    fn each_passage_takes_away_one_wall(grid in grids(12), seed: u64) {
        let maze = riddled(grid, 50, seed);
        let exits: usize = maze.cells().map(|cell| neighbours(&maze, cell).len()).sum();
        prop_assert_eq!(walled(grid).walls().count() - maze.walls().count(), exits / 2);
    }
}

#[test]
fn stored_bytes_may_have_just_the_bits_of_inner_walls() {
    for (&kind, side) in GridKind::ALL
        .iter()
        .flat_map(|kind| (0..16).map(move |side| (kind, side)))
    {
        let Ok(grid) = AnyGrid::new(kind, 1 + side / 4, 1 + side % 4) else {
            continue;
        };
        let inner = crate::support::riddled(grid, 100, 0).into_storage();
        for bit in 0..8 * inner.len() {
            let mut bytes = vec![0; inner.len()];
            bytes[bit / 8] = 1 << (bit % 8);
            let is_inner = inner[bit / 8] & bytes[bit / 8] != 0;
            assert_eq!(
                Maze::from_bytes(grid, bytes).is_ok(),
                is_inner,
                "{grid:?}, bit {bit}"
            );
        }
    }
}
