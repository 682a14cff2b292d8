//! A micromouse's saved map: whatever is restored must save again, and lead somewhere.

#![no_main]

use hedgerow_core::Square;
use hedgerow_core::mouse::{Action, Explorer, Reading};

const WORDS: usize = Square::of::<16, 16>().sizes().explorer_words();

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Without a right checksum, almost no input would get past it.
    let signed = [bytes, &checksum(bytes).to_le_bytes()].concat();
    let Ok(mut mouse) = Explorer::restore(&signed, [u32::MAX; WORDS]) else {
        return;
    };
    let mut saved = vec![0; signed.len()];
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
});

fn checksum(bytes: &[u8]) -> u16 {
    crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740).checksum(bytes)
}
