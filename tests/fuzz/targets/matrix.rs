//! Mouse matrices, and telling formats apart.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::maze(bytes, Some("matrix"));
    hedgerow::fuzzing::maze(bytes, None);
});
