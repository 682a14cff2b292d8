//! The three micromouse formats.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in ["drawing", "numbers", "binary"] {
        hedgerow::fuzzing::maze(bytes, Some(format));
    }
});
