//! Fuzzes the import of FM patches. They have no signature, so each input is tried as each kind.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.tfi", "a.dmp", "a.opm"] {
        keyon::fuzzing::open_file(name, bytes);
    }
});
