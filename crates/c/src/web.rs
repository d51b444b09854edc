//! Memory for JavaScript to put its arguments in, aligned for any of them.

use std::ptr;

const WORD_BYTES: usize = size_of::<u64>();

/// This allocator is smaller than the standard one, and it takes constant time.
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

/// Returns zeroed memory, which [`keyon_free`] takes back.
#[unsafe(no_mangle)]
pub extern "C" fn keyon_allocate(bytes: usize) -> *mut u64 {
    let words = vec![0_u64; bytes.div_ceil(WORD_BYTES)];
    Box::into_raw(words.into_boxed_slice()).cast()
}

/// Frees memory from [`keyon_allocate`].
///
/// # Safety
/// `memory` came from a call with the same `bytes`, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_free(memory: *mut u64, bytes: usize) {
    let words = ptr::slice_from_raw_parts_mut(memory, bytes.div_ceil(WORD_BYTES));
    // SAFETY: This is the very slice that `keyon_allocate` let go of.
    drop(unsafe { Box::from_raw(words) });
}
