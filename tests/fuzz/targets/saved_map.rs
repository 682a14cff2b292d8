//! A micromouse's saved map: whatever is restored must save again, and lead somewhere.

#![no_main]

use hedgerow_core::mouse::race::{Racer, Robot, Style};
use hedgerow_core::mouse::{Action, Explorer, Position, Reading, center_goals};
use hedgerow_core::{Direction, Square};

const WORDS: usize = Square::of::<8, 8>().sizes().explorer_words();

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    restore(bytes);
    if let [columns, rows, damage @ ..] = bytes {
        restore(&forged(columns % 8 + 1, rows % 8 + 1, damage));
    }
});

/// A real map with bits flipped and the checksum put right, which raw bytes would never pass.
fn forged(columns: u8, rows: u8, damage: &[u8]) -> Vec<u8> {
    let grid = Square::new(columns.into(), rows.into()).unwrap();
    let mouse = Explorer::new(
        grid,
        Position::new(0, 0),
        Direction::North,
        center_goals(grid),
        [0; WORDS],
    );
    let mut map = vec![0; grid.sizes().saved_map_bytes()];
    mouse.unwrap().save(&mut map).unwrap();
    let (body, checksum) = map.split_last_chunk_mut().unwrap();
    body.iter_mut()
        .rev()
        .zip(damage)
        .for_each(|(byte, flips)| *byte ^= flips);
    *checksum = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740)
        .checksum(body)
        .to_le_bytes();
    map
}

fn restore(map: &[u8]) {
    let buffer = [u32::MAX; Square::of::<8, 8>().sizes().racer_words()];
    if let Ok(mut racer) = Racer::restore(map, Robot::HALF_SIZE, buffer) {
        assert!(
            (0..1_000_000)
                .any(|_| matches!(racer.next_action(), Action::Done | Action::Unreachable))
        );
        racer.run(Style::Fastest).unwrap();
    }
    let Ok(mut mouse) = Explorer::restore(map, [u32::MAX; WORDS]) else {
        return;
    };
    let mut saved = vec![0; map.len()];
    let saved = mouse.save(&mut saved).expect("it fitted before");
    assert!(Explorer::restore(saved, [0; WORDS]).is_ok());

    let open = Reading {
        left: false,
        front: false,
        right: false,
    };
    let ends = (0..100_000).any(|_| {
        mouse.sense(open);
        matches!(mouse.next_action(), Action::Done | Action::Unreachable)
    });
    assert!(ends);
}
