//! Fuzzes the reading of project files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.keyon", bytes));
