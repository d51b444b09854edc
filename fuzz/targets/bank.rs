//! Fuzzes the reading of banks. The input is a bank's file or its unpacked body, and gets the checksum that lets it in.

#![no_main]

const SIGNATURE_AND_VERSION: &[u8] = b"KOB\x1A\x01";
const CHECKSUM_BYTES: usize = 4;
/// The byte that starts a body which is packed with plain deflate.
const DEFLATED: u8 = 0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let packed = packed_body(bytes);
    let checksum = crc32fast::hash(&packed).to_le_bytes();
    keyon::fuzzing::open_file("a.kob", &[SIGNATURE_AND_VERSION, &checksum, &packed].concat());
});

fn packed_body(input: &[u8]) -> Vec<u8> {
    if let Some(rest) = input.strip_prefix(SIGNATURE_AND_VERSION)
        && let Some(packed) = rest.get(CHECKSUM_BYTES..)
    {
        return packed.to_vec();
    }

    let mut packed = vec![DEFLATED];
    packed.extend(miniz_oxide::deflate::compress_to_vec(input, 0));
    packed
}
