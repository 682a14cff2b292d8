//! Flooding a tile map from one corner, and counting what was flooded.

use hedgerow_core::{Cell, Graph, Sizes, flood_fill};

use crate::maps::{Map, crossable, open};
use crate::race::{Race, batch_len};

pub fn run(side: u16, filter: &str) {
    if "flood-open".contains(filter) {
        race("flood-open", 8.0, &vec![open(side); batch_len(side)]);
    }
    if "flood-among-obstacles".contains(filter) {
        race("flood-among-obstacles", 4.0, &crossable(side));
    }
}

fn race(job: &'static str, target: f64, maps: &[Map]) {
    let (side, arrays): (_, Vec<_>) = (maps[0].columns(), maps.iter().map(padded).collect());
    let input_bytes = [maps[0].grid().sizes().tile_bytes(), arrays[0].len()];
    let ours = |input: usize| {
        flood_fill(
            &maps[input],
            Cell::new(0, 0),
            &mut vec![0; Sizes::new(side, side).search_words()],
        )
        .unwrap()
        .size()
    };
    Race {
        job,
        side,
        peer: "stack flood",
        target,
        inputs: maps.len(),
        input_bytes,
    }
    .run(
        ours,
        |input| stack_flood(arrays[input].clone(), u32::from(side) + 2),
        |_, ours, theirs| assert_eq!(ours, theirs),
    );
}

/// Whether each tile is open, inside a blocked border that saves testing for the edge.
fn padded(map: &Map) -> Vec<bool> {
    let width = map.columns() + 2;
    let mut is_open = vec![false; usize::from(width) * usize::from(map.rows() + 2)];
    map.cells()
        .for_each(|cell| is_open[cell.offset(1, 1).unwrap().index(width)] = true);
    is_open
}

fn stack_flood(mut is_dry: Vec<bool>, width: u32) -> u32 {
    let (mut stack, mut size) = (vec![width + 1], 0);
    is_dry[width as usize + 1] = false;
    while let Some(tile) = stack.pop() {
        size += 1;
        for next in [tile + width, tile - 1, tile - width, tile + 1] {
            if is_dry[next as usize] {
                is_dry[next as usize] = false;
                stack.push(next);
            }
        }
    }
    size
}
