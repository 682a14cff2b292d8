//! Grids of characters and digits, and arrays.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::maze(bytes, Some("grid"));
    hedgerow::fuzzing::maze(bytes, Some("array"));
});
