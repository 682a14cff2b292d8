//! Moving AI grids, and their problems.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::maze(bytes, Some("moving-ai"));
    hedgerow::fuzzing::scenarios(bytes);
});
