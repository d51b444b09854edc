//! Packs bytes by predicting each bit from those before it: context mixing, with an arithmetic coder.
//!
//! Music repeats with changes, which deflate has to spell out and this only has to be less sure of.
//! Every number in this module and its children is part of the bank format.

mod coder;
mod model;

use coder::{BitDecoder, BitEncoder};
use model::BitModel;

pub fn pack(bytes: &[u8]) -> Vec<u8> {
    let mut model = BitModel::new(bytes.len());
    let mut encoder = BitEncoder::new();

    for (index, byte) in bytes.iter().enumerate() {
        model.code_byte(&bytes[..index], |chance, place| {
            let bit = (byte >> place) & 1 == 1;
            encoder.encode(chance, bit);
            bit
        });
    }
    encoder.finish()
}

/// Unpacks `length` bytes. Any input gives some bytes, so only a checksum can tell damage.
pub fn unpack(packed: &[u8], length: usize) -> Vec<u8> {
    let mut model = BitModel::new(length);
    let mut decoder = BitDecoder::new(packed);

    let mut bytes = Vec::with_capacity(length);
    for _ in 0..length {
        let byte = model.code_byte(&bytes, |chance, _place| decoder.decode(chance));
        bytes.push(byte);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::hash;

    const LENGTHS: [u32; 6] = [0, 1, 2, 3, 50, 3_000];
    const NO_REPEAT: u32 = u32::MAX;

    /// Packs random bytes that repeat after `period` and have only the bits of `mask`. Gives the packed length.
    fn assert_comes_back(length: u32, period: u32, mask: u8) -> usize {
        let bytes: Vec<_> = (0..length).map(|index| hash(index % period + length) as u8 & mask).collect();
        let packed = pack(&bytes);
        assert_eq!(unpack(&packed, bytes.len()), bytes);
        packed.len()
    }

    #[test]
    fn any_bytes_come_back() {
        for length in LENGTHS {
            assert_comes_back(length, NO_REPEAT, 0xFF);
            assert_comes_back(length, NO_REPEAT, 0x01);
        }
    }

    #[test]
    fn repeats_cost_little() {
        for length in LENGTHS {
            for (period, mask) in [(37, 0xFF), (1, 0)] {
                let packed_length = assert_comes_back(length, period, mask);
                assert!(packed_length < 70, "{packed_length} bytes");
            }
        }
    }
}
