//! The hash that noise and the variants of a sound are made from.

/// Gives 32 random-looking bits for each index: MurmurHash3's finaliser, over a Weyl sequence.
#[inline]
pub fn hash(index: u32) -> u32 {
    let mut bits = index.wrapping_add(1).wrapping_mul(0x9E37_79B9);
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x85EB_CA6B);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0xC2B2_AE35);
    bits ^ (bits >> 16)
}
