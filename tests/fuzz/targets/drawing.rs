//! Drawings in boxes and underscores, and gardens with no header.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::maze(bytes, Some("boxes"));
    hedgerow::fuzzing::maze(bytes, Some("underscores"));
    hedgerow::fuzzing::maze(bytes, Some("slashes"));
});
