//! Fuzzes the import of FamiTracker's binary files and its text.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.ftm", bytes));
