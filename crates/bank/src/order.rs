//! The one sort that the bank and the engine use.
//!
//! It is a heap sort, which takes a tenth of the code of the standard sorts. That counts in the browser player.

use std::collections::BinaryHeap;

/// Gives the indices of the keys, from the lowest key up. Equal keys keep their order.
///
/// Keys are compared by their first number, and then by their second.
pub fn ascending(keys: impl Iterator<Item = (u64, u32)>) -> impl Iterator<Item = usize> {
    let keys_with_indices: BinaryHeap<_> = keys.zip(0..).collect();
    keys_with_indices.into_sorted_vec().into_iter().map(|(_key, index)| index)
}
