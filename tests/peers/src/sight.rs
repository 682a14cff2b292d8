//! A field of view, as a list of its tiles. The peer's is not symmetric, so the two differ at the edges of shadows.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, Point, field_of_view_set};
use hedgerow_core::sight::field_of_view;
use hedgerow_core::{Cell, Graph};

use crate::maps::{Map, crossable, dungeon, open};
use crate::race::Race;

const SIDE: u16 = 64;

struct Opaque(Vec<bool>);

impl BaseMap for Opaque {
    fn is_opaque(&self, index: usize) -> bool {
        self.0[index]
    }
}

impl Algorithm2D for Opaque {
    fn dimensions(&self) -> Point {
        Point::new(SIDE, SIDE)
    }
}

pub fn run(filter: &str) {
    for (job, map) in [
        ("sight-open", open(SIDE)),
        ("sight-in-caves", dungeon(SIDE, true)),
        ("sight-among-obstacles", crossable(SIDE).remove(0)),
    ] {
        if job.contains(filter) {
            race(job, &map);
        }
    }
}

fn race(job: &'static str, map: &Map) {
    let opaque = Opaque(map.grid().cells().map(|tile| !map.contains(tile)).collect());
    let eyes: Vec<Cell> = map.cells().step_by(3).collect();
    Race {
        job,
        side: SIDE,
        peer: "bracket-pathfinding",
        target: 2.0,
        inputs: eyes.len(),
        input_bytes: [opaque.0.len() / 8, opaque.0.len()],
    }
    .run(
        |input| {
            let mut seen = Vec::new();
            field_of_view(map, eyes[input], 8, |tile| seen.push(tile)).unwrap();
            seen
        },
        |input| field_of_view_set(Point::new(eyes[input].x(), eyes[input].y()), 8, &opaque),
        |_, ours, theirs| {
            let shared = ours
                .iter()
                .filter(|tile| theirs.contains(&Point::new(tile.x(), tile.y())));
            assert!(2 * shared.count() >= ours.len().min(theirs.len()));
        },
    );
}
