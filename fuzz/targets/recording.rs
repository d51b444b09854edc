//! Fuzzes the import of recordings: EFF, and by their signatures WAV, FLAC and Ogg.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.pcm", bytes));
