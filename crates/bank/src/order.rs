use std::collections::BinaryHeap;

/// The indices of the keys from the lowest key up, and equal keys in their own order.
///
/// A heap takes a tenth of the code of the standard sorts, which counts in the browser player.
pub fn ascending(keys: impl Iterator<Item = (u64, u32)>) -> impl Iterator<Item = usize> {
    BinaryHeap::from_iter(keys.zip(0..)).into_sorted_vec().into_iter().map(|(_, index)| index)
}
