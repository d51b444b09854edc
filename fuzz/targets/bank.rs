//! The input is a bank's file or its unpacked body. Either gets the checksum that lets it in.

#![no_main]

const HEAD: &[u8] = b"KOB\x1A\x01";

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packed = match bytes.strip_prefix(HEAD).and_then(|rest| rest.get(4..)) {
        Some(packed) => packed.to_vec(),
        None => [vec![0], miniz_oxide::deflate::compress_to_vec(bytes, 0)].concat(),
    };
    keyon::fuzzing::open_file("a.kob", &[HEAD, &crc32fast::hash(&packed).to_le_bytes(), &packed].concat());
});
