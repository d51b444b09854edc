//! Fuzzes the import of MOD, XM, S3M and IT modules.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.mod", bytes));
