//! Fuzzes the import of compiled VGS songs.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.bgm", bytes));
