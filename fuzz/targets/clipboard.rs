//! Fuzzes pasting text into the editor.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| keyon::fuzzing::paste(&String::from_utf8_lossy(bytes)));
