//! Fuzzes the import of MIDI files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.mid", bytes));
