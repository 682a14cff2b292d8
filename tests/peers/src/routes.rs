//! Finding the cheapest path by A*, and walking it. Both sides use the same estimate.

use std::fs;

use hedgerow_core::terrain::{Corners, TileMoves, Weighted, cheapest_path};
use hedgerow_core::{Cell, Graph, SeededRng, Sizes};

use crate::maps::{MOVES, Map, corners, crossable, exits, open, ways};
use crate::race::Race;

pub fn run(side: u16, filter: &str) {
    let maps = crossable(side);
    let ends = vec![corners(&maps[0]); maps.len()];
    if "route-4-way".contains(filter) {
        beside_a_star("route-4-way", &maps.iter().collect::<Vec<_>>(), &ends, 0);
    }
    if "route-8-way".contains(filter) {
        beside_a_star(
            "route-8-way",
            &maps
                .iter()
                .map(octile)
                .collect::<Vec<_>>()
                .iter()
                .collect::<Vec<_>>(),
            &ends,
            0,
        );
    }
    if "route-weighted".contains(filter) {
        let mut rng = SeededRng::new(1);
        let weights: Vec<u8> = (0..usize::from(side).pow(2))
            .map(|_| 1 + rng.below(9) as u8)
            .collect();
        let weighted: Vec<_> = maps
            .iter()
            .map(|map| Weighted::new(map, |_, to: Cell| Some(weights[to.index(side)].into())))
            .collect();
        beside_a_star(
            "route-weighted",
            &weighted.iter().collect::<Vec<_>>(),
            &ends,
            weights.len(),
        );
    }
}

/// Every fourth problem of each map in `../shared/data/movingai`.
pub fn run_moving_ai(filter: &str) {
    let jobs = ["16room_000", "maze512-8-0", "random512-25-0"];
    for job in jobs
        .into_iter()
        .filter(|job| format!("moving-ai {job}").contains(filter))
    {
        let read = |extension| {
            fs::read_to_string(format!("../../../shared/data/movingai/{job}.{extension}"))
        };
        let (Ok(drawing), Ok(problems)) = (read("map"), read("map.scen")) else {
            eprintln!("NOT RUN: the Moving AI map {job} is absent");
            continue;
        };
        let mut map = open(512);
        for (cell, mark) in map
            .grid()
            .cells()
            .zip(drawing.lines().skip(4).flat_map(str::chars))
        {
            map.set_blocked(cell, mark != '.').unwrap();
        }
        let ends = |problem: &str| {
            let numbers: Vec<u16> = problem
                .split('\t')
                .skip(4)
                .take(4)
                .map(|number| number.parse().unwrap())
                .collect();
            [
                Cell::new(numbers[0], numbers[1]),
                Cell::new(numbers[2], numbers[3]),
            ]
        };
        let ends: Vec<_> = problems.lines().skip(1).step_by(4).map(ends).collect();
        beside_a_star(job, &[&octile(&map)], &ends, 0);
        crate::jumps::race(
            job,
            &[map],
            &ends,
            if job.contains("room") { 5.0 } else { 1.0 },
        );
    }
}

fn octile(map: &Map) -> TileMoves<&Map> {
    TileMoves::diagonal(map, Corners::Avoid).with_costs(408, 577)
}

/// The cost of the path, and its last cell.
fn ours(map: &impl Graph, [start, goal]: [Cell; 2]) -> (u32, Option<Cell>) {
    let mut scratch = vec![0; Sizes::new(map.columns(), map.rows()).route_words()];
    let route = cheapest_path(map, start, goal, &mut scratch)
        .unwrap()
        .unwrap();
    (route.cost(), route.last())
}

/// Problem `n` is on map `n`, or all are on the only one. Both sides read the same `shared_bytes`.
fn beside_a_star(job: &'static str, maps: &[&impl Graph], ends: &[[Cell; 2]], shared_bytes: usize) {
    let (side, arrays): (_, Vec<_>) = (
        maps[0].columns(),
        maps.iter().map(|&map| exits(map)).collect(),
    );
    let input_bytes = [arrays[0].len() / 8, arrays[0].len()].map(|bytes| bytes + shared_bytes);
    let theirs = |input: usize| {
        let (map, exits, [start, goal]) = (
            maps[input % maps.len()],
            &arrays[input % maps.len()],
            ends[input],
        );
        let moves = |&cell: &Cell| {
            ways(exits[cell.index(side)]).map(move |way| {
                let next = Cell::new(
                    cell.x().wrapping_add(MOVES[way].0 as u16),
                    cell.y().wrapping_add(MOVES[way].1 as u16),
                );
                (next, map.cost(cell, next).unwrap())
            })
        };
        let (path, cost) = pathfinding::prelude::astar(
            &start,
            moves,
            |&cell| map.estimate(cell, goal),
            |&cell| cell == goal,
        )
        .unwrap();
        (cost, path.last().copied())
    };
    Race {
        job,
        side,
        peer: "pathfinding A*",
        target: 2.0,
        inputs: ends.len(),
        input_bytes,
    }
    .run(
        |input| ours(maps[input % maps.len()], ends[input]),
        theirs,
        |_, ours, theirs| assert_eq!(ours, theirs),
    );
}
