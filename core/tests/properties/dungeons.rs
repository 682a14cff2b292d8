//! Caves, rooms and corridors, large bodies and wide doors.

use std::collections::HashSet;

use hedgerow_core::level::{Blocked, Room, doorways, farthest};
use hedgerow_core::terrain::Body;
use hedgerow_core::{Cell, Error, Graph, SeededRng, Tiles, count_regions, shortest_path};

use crate::support::{any_cell, dirty, scattered};

/// A cave for an even seed, and rooms for an odd one, dug in dirty buffers of the exact size.
fn dug(
    columns: u16,
    rows: u16,
    width: u8,
    seed: u64,
) -> Result<(Tiles<Vec<u8>>, Vec<Room>), Error> {
    let (mut tiles, mut rooms) = (scattered(columns, rows, 50, 3), Vec::new());
    let (scratch, rng) = (
        &mut dirty(tiles.grid().sizes().chokepoint_words()),
        &mut SeededRng::new(seed),
    );
    match seed % 2 {
        0 => tiles.dig_cave(width, scratch, rng)?,
        _ => tiles.dig_rooms(width, scratch, rng, |room| rooms.push(room))?,
    }
    Ok((tiles, rooms))
}

#[test]
fn a_body_of_the_chosen_width_gets_everywhere_inside_the_border() {
    for seed in 0..2000 {
        let rng = &mut SeededRng::new(!seed);
        let width = 1 + rng.below(4) as u8;
        let longest = if seed % 4 < 2 { 8 } else { 70 };
        let [columns, rows] = [(); 2].map(|()| u16::from(width) + 2 + rng.below(longest) as u16);
        let (tiles, rooms) = dug(columns, rows, width, seed).unwrap();
        let (body, scratch) = (
            Body::new(&tiles, width),
            &mut dirty(tiles.grid().sizes().search_words()),
        );
        assert_eq!(count_regions(&body, scratch), Ok(1), "seed {seed}");
        for tile in tiles.cells() {
            assert!((1..columns - 1).contains(&tile.x()) && (1..rows - 1).contains(&tile.y()));
            assert!(body.places_over(tile).next().is_some(), "seed {seed}");
        }
        let floors: Vec<Cell> = rooms.iter().flat_map(|room| room.cells()).collect();
        assert_eq!(rooms.is_empty(), seed % 2 == 0);
        assert!(floors.iter().all(|&tile| tiles.contains(tile)));
        assert_eq!(floors.iter().collect::<HashSet<_>>().len(), floors.len());
    }
}

#[test]
fn corridors_are_no_wider_than_asked() {
    for seed in (1..200).step_by(2) {
        let width = 1 + (seed % 3) as u8;
        let (tiles, rooms) = dug(80, 50, width, seed).unwrap();
        let corridors = Blocked::new(&tiles, |tile| rooms.iter().any(|room| room.contains(tile)));
        assert!(corridors.cells().count() > 100);
        assert_eq!(
            Body::new(&corridors, width + 1).cells().next(),
            None,
            "seed {seed}"
        );
    }
}

#[test]
fn a_width_that_does_not_fit_is_refused() {
    for seed in [0, 1] {
        for (columns, width, most) in [(9, 0, 7), (9, 8, 7), (2, 1, 0)] {
            assert_eq!(
                dug(columns, 20, width, seed).err(),
                Some(Error::BadWidth { most })
            );
        }
    }
}

#[test]
fn a_body_stands_where_all_its_tiles_are_open() {
    for side in 1..5_u8 {
        let tiles = scattered(19, 13, 8, side.into());
        let body = Body::new(&tiles, side);
        let under = |place: Cell| {
            let side = u16::from(side);
            (0..side * side)
                .map(move |nth| Cell::new(place.x() + nth % side, place.y() + nth / side))
        };
        let fits = |&place: &Cell| under(place).all(|tile| tiles.contains(tile));
        assert!(body.cells().eq(tiles.grid().cells().filter(fits)));
        for tile in tiles.grid().cells() {
            let covering = body
                .cells()
                .filter(|&place| under(place).any(|own| own == tile));
            assert!(body.places_over(tile).eq(covering));
        }
    }
}

#[test]
fn doorways_are_just_the_short_runs_that_bar_the_way() {
    let mut doors = 0;
    for seed in 0..300 {
        let rng = &mut SeededRng::new(seed);
        let tiles = match seed % 3 {
            0 => scattered(14, 11, 30, seed),
            _ => dug(30, 18, 1 + rng.below(2) as u8, seed).unwrap().0,
        };
        let ([start, goal], widest) = ([(); 2].map(|()| any_cell(&tiles, rng)), rng.below(6) as u8);
        let (scratch, mut found) = (
            &mut dirty(tiles.grid().sizes().chokepoint_words()),
            Vec::new(),
        );
        let add = |door: Room| found.push(door.cells().collect::<Vec<_>>());
        let has_route = doorways(&tiles, start, goal, widest, scratch, add).unwrap();
        let mut is_barred_by = |run: &[Cell]| {
            let shut = Blocked::new(&tiles, |tile| run.contains(&tile));
            shortest_path(&shut, start, goal, scratch)
                .unwrap()
                .is_none()
        };
        assert_eq!(has_route, !is_barred_by(&[]));
        let mut expected = Vec::new();
        for (right, down) in [(1, 0), (0, 1)] {
            let beside = |tile: Cell, sign| {
                tile.offset(sign * right, sign * down)
                    .filter(|&next| tiles.contains(next))
            };
            for first in tiles.cells().filter(|&tile| beside(tile, -1).is_none()) {
                let run: Vec<_> =
                    std::iter::successors(Some(first), |&tile| beside(tile, 1)).collect();
                let has_an_end = run.contains(&start) || run.contains(&goal);
                if has_route && run.len() <= widest.into() && !has_an_end && is_barred_by(&run) {
                    expected.push(run);
                }
            }
        }
        for doors in [&mut found, &mut expected] {
            doors.sort();
        }
        expected.dedup();
        found.dedup();
        assert_eq!(found, expected, "seed {seed}");
        doors += found.len();
    }
    assert!(doors > 500, "{doors}");
}

#[test]
fn nearly_every_cave_has_a_place_for_a_door() {
    let has_door = |seed: &u64| {
        let (tiles, _) = dug(48, 32, 1, 2 * seed).unwrap();
        let scratch = &mut dirty(tiles.grid().sizes().chokepoint_words());
        let start = tiles.cells().next().unwrap();
        let ((goal, moves), mut has_door) = (farthest(&tiles, start, scratch).unwrap(), false);
        // One that only shuts in a nook at either end is of no use.
        let mut doors = Vec::new();
        doorways(&tiles, start, goal, 4, scratch, |door| {
            doors.push(door.center())
        })
        .unwrap();
        for door in doors {
            let away = |end| {
                shortest_path(&tiles, end, door, scratch)
                    .unwrap()
                    .unwrap()
                    .moves()
            };
            has_door |= [start, goal]
                .map(away)
                .iter()
                .all(|&away| away >= moves / 10);
        }
        has_door
    };
    let caves = (0..200).filter(has_door).count();
    println!("{caves} caves of 200");
    assert!(caves >= 155, "{caves}");
}
