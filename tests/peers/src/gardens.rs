//! Counting a garden's regions. Both sides read the same rows, which count toward neither's memory.

use hedgerow_core::garden::{GardenCounter, Hedge};
use hedgerow_core::rand_core::Rng;
use hedgerow_core::{SeededRng, Sizes};

use crate::race::{Race, batch_len};

pub fn run(side: u16, filter: &str) {
    let inputs = batch_len(side);
    let race = Race {
        job: "garden-regions",
        side,
        peer: "union-find",
        target: 2.0,
        inputs,
        input_bytes: [0; 2],
    };
    if !race.job.contains(filter) {
        return;
    }
    let mut rng = SeededRng::new(0);
    let mut hedge = || [Hedge::None, Hedge::Slash, Hedge::Backslash][rng.next_u32() as usize % 3];
    let gardens: Vec<Vec<Hedge>> = (0..inputs)
        .map(|_| (0..usize::from(side).pow(2)).map(|_| hedge()).collect())
        .collect();
    race.run(
        |input| streamed(&gardens[input], side),
        |input| by_union_find(&gardens[input], side.into()),
        |_, ours, theirs| assert_eq!(ours, theirs),
    );
}

fn streamed(garden: &[Hedge], side: u16) -> u64 {
    let mut counter =
        GardenCounter::new(side, vec![0; Sizes::new(side, 1).counter_words()]).unwrap();
    garden
        .chunks(side.into())
        .for_each(|row| counter.push_row(row.iter().copied()));
    counter.finish()
}

/// Each hedge between two corners that are already joined encloses one more region.
fn by_union_find(garden: &[Hedge], side: usize) -> u64 {
    let corner = |x: usize, y: usize| y * (side + 1) + x;
    let mut parents: Vec<u32> = (0..=corner(side, side) as u32).collect();
    for along in 0..=side {
        for (x, y) in [(along, 0), (along, side), (0, along), (side, along)] {
            parents[corner(x, y)] = 0;
        }
    }
    let mut regions = 1;
    for (y, row) in garden.chunks(side).enumerate() {
        for (x, hedge) in row.iter().enumerate() {
            let ends = match hedge {
                Hedge::None => continue,
                Hedge::Backslash => [corner(x, y), corner(x + 1, y + 1)],
                Hedge::Slash => [corner(x + 1, y), corner(x, y + 1)],
            };
            let [upper, lower] = ends.map(|end| root(&mut parents, end));
            regions += u64::from(upper == lower);
            parents[lower] = upper as u32;
        }
    }
    regions
}

fn root(parents: &mut [u32], mut corner: usize) -> usize {
    while parents[corner] as usize != corner {
        parents[corner] = parents[parents[corner] as usize];
        corner = parents[corner] as usize;
    }
    corner
}
