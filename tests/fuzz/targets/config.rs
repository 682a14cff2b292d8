//! Config files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::config(bytes);
});
