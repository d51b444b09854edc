//! Fuzzes the import of sfxr, jfxr and Bfxr sounds: JSON, lists, share strings, `.sfs` and `.rfx`, all known by their content.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::open_file("a.txt", bytes));
