//! Filling a whole distance field from one corner.

use bracket_pathfinding::prelude::{BaseMap, DijkstraMap, SmallVec};
use hedgerow_core::Sizes;
use hedgerow_core::terrain::{Corners, DistanceField, TileMoves};
use hedgerow_core::{Cell, Graph};

use crate::maps::{MOVES, crossable, exits, ways};
use crate::race::Race;

pub fn run(side: u16, filter: &str) {
    let maps = crossable(side);
    if "field-4-way".contains(filter) {
        race("field-4-way", &maps, [1.0; 2]);
    }
    if "field-8-way".contains(filter) {
        let moves: Vec<_> = maps
            .iter()
            .map(|map| TileMoves::diagonal(map, Corners::Avoid).with_costs(10, 14))
            .collect();
        race("field-8-way", &moves, [10.0, 14.0]);
    }
}

fn race(job: &'static str, maps: &[impl Graph], costs: [f32; 2]) {
    let side = maps[0].columns();
    let (width, slots) = (usize::from(side), usize::from(side).pow(2));
    let steps = std::array::from_fn(|way| {
        (
            MOVES[way].0 as isize + MOVES[way].1 as isize * width as isize,
            costs[way / 4],
        )
    });
    let arrays: Vec<_> = maps
        .iter()
        .map(|map| Exits {
            exits: exits(map),
            steps,
        })
        .collect();
    let ours = |input: usize| {
        let mut field = DistanceField::new(vec![0_u16; slots]);
        field
            .fill(
                &maps[input],
                [Cell::new(0, 0)],
                None,
                &mut vec![0; Sizes::new(side, side).route_words()],
            )
            .unwrap();
        field
    };
    Race {
        job,
        side,
        peer: "bracket-pathfinding",
        target: 3.0,
        inputs: maps.len(),
        input_bytes: [slots / 8, slots],
    }
    .run(
        ours,
        |input| DijkstraMap::new(width, width, &[0], &arrays[input], f32::MAX),
        |input, ours, theirs| {
            // The peer gives its start the cost of a round trip.
            for cell in maps[input].cells().skip(1) {
                assert_eq!(
                    ours.distance(cell).map_or(f32::MAX, |cost| cost as f32),
                    theirs.map[cell.index(side)]
                );
            }
        },
    );
}

struct Exits {
    exits: Vec<u8>,
    /// The change of index and the cost of each move.
    steps: [(isize, f32); 8],
}

impl BaseMap for Exits {
    fn get_available_exits(&self, index: usize) -> SmallVec<[(usize, f32); 10]> {
        let mut exits = SmallVec::new();
        for (step, cost) in ways(self.exits[index]).map(|way| self.steps[way]) {
            exits.push((index.wrapping_add_signed(step), cost));
        }
        exits
    }
}
