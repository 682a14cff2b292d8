//! Jump points: with diagonals beside a baseline, and in four directions beside our own A*.

use std::cell::RefCell;

use hedgerow_core::terrain::{JumpMap, cheapest_path};
use hedgerow_core::{Cell, Graph, SeededRng};

use crate::baseline::Baseline;
use crate::heap::peak_of;
use crate::maps::{Map, corners, crossable, dungeon};
use crate::race::{Race, batch_len};

pub fn run(side: u16, filter: &str) {
    if "jump-among-obstacles".contains(filter) {
        let maps = crossable(side);
        race(
            "jump-among-obstacles",
            &maps,
            &vec![corners(&maps[0]); maps.len()],
            1.0,
        );
    }
    for (job, is_cave) in [("jump-in-caves", true), ("jump-in-rooms", false)] {
        if job.contains(filter) {
            let (map, mut rng) = (dungeon(side, is_cave), SeededRng::new(0));
            let open: Vec<Cell> = map.cells().collect();
            let ends = |_| [(); 2].map(|()| open[rng.below(open.len() as u32) as usize]);
            let ends: Vec<_> = (0..batch_len(side).max(20)).map(ends).collect();
            race(job, &[map], &ends, 5.0);
        }
    }
}

/// Problem `n` is on map `n`, or all are on the only one. Each side keeps its buffers between searches.
pub fn race(job: &'static str, maps: &[Map], ends: &[[Cell; 2]], target_in_four: f64) {
    let sizes = maps[0].grid().sizes();
    let copy = |map: &Map| JumpMap::new(map.clone(), vec![0; sizes.tile_bytes()]).unwrap();
    let ours: Vec<_> = maps.iter().map(copy).collect();
    let table = RefCell::new(vec![0; sizes.jump_words()]);
    let jump = |input: usize, has_diagonals: bool| {
        let (map, [start, goal], table) = (
            &ours[input % maps.len()],
            ends[input],
            &mut table.borrow_mut(),
        );
        let route = match has_diagonals {
            true => map.diagonal_path(start, goal, table),
            false => map.straight_path(start, goal, table),
        };
        route.unwrap().map(|route| (route.cost(), route.last()))
    };
    let race = |peer, target, peer_bytes| Race {
        job,
        side: maps[0].columns(),
        peer,
        target,
        inputs: ends.len(),
        input_bytes: [2 * sizes.tile_bytes() + 4 * sizes.jump_words(), peer_bytes],
    };

    let (baselines, bytes) =
        peak_of(|| Vec::from_iter(maps.iter().map(Baseline::new).map(RefCell::new)));
    race("baseline jump points", 1.0, bytes / maps.len()).run(
        |input| jump(input, true),
        |input| baselines[input % maps.len()].borrow_mut().path(ends[input]),
        |_, ours, theirs| assert_eq!(ours.map(|route| route.0), theirs.map(|route| route.0)),
    );

    let scratch = RefCell::new(vec![0; sizes.route_words()]);
    race(
        "our A*, 4-way",
        target_in_four,
        sizes.tile_bytes() + 4 * sizes.route_words(),
    )
    .run(
        |input| jump(input, false),
        |input| {
            let ([start, goal], scratch) = (ends[input], &mut scratch.borrow_mut());
            let route = cheapest_path(&maps[input % maps.len()], start, goal, scratch).unwrap();
            route.map(|route| (route.cost(), route.last()))
        },
        |_, ours, theirs| assert_eq!(ours, theirs),
    );
}
