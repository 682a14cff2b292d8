//! Fields of view against lines of sight, and those against plain geometry.

use std::collections::BTreeSet;

use hedgerow_core::geometry::Spot;
use hedgerow_core::level::Blocked;
use hedgerow_core::sight::{Fog, Scenery, Visibility, field_of_view, line_of_sight};
use hedgerow_core::{AnyGrid, Cell, Error, Graph, Grid, GridKind, SeededRng, Square};

use crate::support::{any_cell, riddled, scattered};

fn view(map: &impl Scenery, eye: Cell, radius: u8) -> BTreeSet<Cell> {
    let mut seen = BTreeSet::new();
    field_of_view(map, eye, radius, |cell| {
        assert!(seen.insert(cell), "{cell} twice")
    })
    .unwrap();
    seen
}

fn is_within(grid: &impl Grid, a: Cell, b: Cell, radius: u8) -> bool {
    let (a, b, radius) = (grid.center(a), grid.center(b), i64::from(radius));
    let square = |length: i32| i64::from(length / 16).pow(2);
    square(a.x - b.x) + square(a.y - b.y) <= (64 * radius + 32).pow(2)
}

/// Whether a line that is moved a hair to one side or the other crosses none of `walls`.
fn is_clear(walls: &[[Spot; 2]], from: Spot, to: Spot) -> bool {
    let side = |a: Spot, b: Spot, spot: Spot| {
        (i64::from(b.x - a.x) * i64::from(spot.y - a.y)
            - i64::from(b.y - a.y) * i64::from(spot.x - a.x))
        .signum()
    };
    [0, 1].into_iter().any(|hair| {
        !walls.iter().any(|&[a, b]| {
            (side(from, to, a) < hair) != (side(from, to, b) < hair)
                && side(a, b, from) * side(a, b, to) < 0
        })
    })
}

#[test]
fn on_tiles_the_view_is_what_has_a_clear_line_either_way() {
    let mut hidden = 0;
    for seed in 0..600 {
        let rng = &mut SeededRng::new(seed);
        let tiles = scattered(
            1 + rng.below(30) as u16,
            8 + rng.below(20) as u16,
            rng.below(30),
            seed,
        );
        let (grid, eye, radius) = (tiles.grid(), any_cell(&tiles, rng), rng.below(24) as u8);
        // A blocked tile stops sight as a cross through its middle would.
        let crosses = |tile| {
            let Spot { x, y } = grid.center(tile);
            [
                [Spot::new(x - 512, y), Spot::new(x + 512, y)],
                [Spot::new(x, y - 512), Spot::new(x, y + 512)],
            ]
        };
        let walls: Vec<_> = grid
            .cells()
            .filter(|&tile| !tiles.contains(tile))
            .flat_map(crosses)
            .collect();
        let seen = view(&tiles, eye, radius);
        for tile in grid.cells() {
            let (has_line, is_near) = (
                line_of_sight(&tiles, eye, tile),
                is_within(&grid, eye, tile, radius),
            );
            if tiles.contains(tile) {
                assert_eq!(
                    has_line,
                    is_clear(&walls, grid.center(eye), grid.center(tile))
                );
                assert_eq!(
                    seen.contains(&tile),
                    has_line && is_near,
                    "seed {seed}, {eye} to {tile}"
                );
                hidden += u32::from(is_near && !has_line);
            } else {
                assert!(if seen.contains(&tile) {
                    is_near
                } else {
                    !(is_near && has_line)
                });
            }
        }
    }
    assert!(hidden > 10_000);
}

#[test]
fn every_wall_of_a_room_is_seen_from_anywhere_in_it() {
    let mut tiles = scattered(12, 7, 100, 0);
    for tile in Square::of::<10, 5>().cells() {
        tiles
            .set_blocked(tile.offset(1, 1).unwrap(), false)
            .unwrap();
    }
    for eye in tiles.cells() {
        assert_eq!(view(&tiles, eye, 20).len(), 12 * 7);
    }
}

#[test]
fn the_widest_view_is_a_disc() {
    let (field, eye) = (Square::of::<600, 600>(), Cell::new(300, 290));
    let disc = field
        .cells()
        .filter(|&tile| is_within(&field, eye, tile, 255));
    assert!(view(&field, eye, 255).into_iter().eq(disc));
}

#[test]
fn through_thin_walls_the_view_is_what_has_a_clear_line_on_every_grid() {
    for &kind in GridKind::ALL {
        let mut far_sightings = 0;
        for seed in 0..150 {
            let rng = &mut SeededRng::new(seed);
            let whole =
                AnyGrid::new(kind, 4 + rng.below(40) as u16, 2 + rng.below(10) as u16).unwrap();
            let mask = vec![if seed % 3 == 0 { 0xDF } else { 0xFF }; whole.sizes().mask_bytes()];
            let grid = whole.with_mask(&mask).unwrap();
            let maze = riddled(grid, [50, 80, 95, 100][seed as usize % 4], seed);
            let walls: Vec<_> = maze
                .walls()
                .map(|wall| [wall.start(), wall.end()])
                .collect();
            let (eye, radius) = (any_cell(&maze, rng), rng.below(24) as u8);
            let seen = view(&maze, eye, radius);
            for cell in grid.cells() {
                let has_line = is_clear(&walls, grid.center(eye), grid.center(cell));
                let case = format!("{kind:?}, seed {seed}, {eye} to {cell}");
                assert_eq!(line_of_sight(&maze, eye, cell), has_line, "{case}");
                assert_eq!(
                    seen.contains(&cell),
                    has_line && is_within(&grid, eye, cell, radius),
                    "{case}"
                );
                far_sightings += u32::from(has_line && !is_within(&grid, eye, cell, 2));
            }
        }
        assert!(far_sightings > 1000, "{kind:?}: {far_sightings}");
    }
}

#[test]
fn a_shut_door_is_seen_but_not_seen_through() {
    let maze = riddled(AnyGrid::from(Square::of::<5, 1>()), 100, 0);
    let cell = |x| Cell::new(x, 0);
    let shut = Blocked::new(&maze, |place| place == cell(2));
    assert!(view(&shut, cell(0), 9).into_iter().eq([0, 1, 2].map(cell)));
    assert!(line_of_sight(&shut, cell(4), cell(2)) && !line_of_sight(&shut, cell(4), cell(1)));
}

#[test]
fn fog_remembers_all_that_was_ever_in_view() {
    let (tiles, rng) = (scattered(31, 17, 20, 1), &mut SeededRng::new(1));
    let mut fog = Fog::new(&tiles, vec![0xFF; tiles.grid().sizes().fog_bytes()]).unwrap();
    let mut ever = BTreeSet::new();
    for _ in 0..6 {
        let [eye, lamp] = [(); 2].map(|()| any_cell(&tiles, rng));
        fog.look(&tiles, eye, 5).unwrap();
        fog.reveal(&tiles, lamp, 2).unwrap();
        let outside = Cell::new(31, 0);
        assert_eq!(fog.look(&tiles, outside, 5), Err(Error::Outside(outside)));
        let now = &view(&tiles, eye, 5) | &view(&tiles, lamp, 2);
        ever = &ever | &now;
        let saved = Fog::from_bytes(&tiles, fog.as_bytes()).unwrap();
        for tile in Square::of::<33, 19>().cells() {
            let expected = match (now.contains(&tile), ever.contains(&tile)) {
                (true, _) => Visibility::Visible,
                (_, true) => Visibility::Remembered,
                _ => Visibility::Unseen,
            };
            assert_eq!(saved.at(tile), expected);
        }
    }
}
