//! Gardens, whose streamed count must equal the flooded one.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::maze(bytes, Some("garden"));
});
