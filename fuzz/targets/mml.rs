//! Fuzzes the import of MML for VGS.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.mml", bytes));
