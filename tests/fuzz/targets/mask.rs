//! Masks, as text and PNG.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::mask(bytes);
});
