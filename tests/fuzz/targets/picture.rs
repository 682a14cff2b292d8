//! Pictures: as files, and as raw pixels, which a checksum would otherwise keep from the reader.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    hedgerow::fuzzing::maze(bytes, Some("png"));
    hedgerow::fuzzing::pixels(bytes);
});
