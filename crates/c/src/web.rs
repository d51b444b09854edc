//! Memory for JavaScript to put its arguments in, aligned for any of them.

use std::ptr;

/// Smaller than the standard one, and it takes constant time.
#[global_allocator]
static ALLOCATOR: rlsf::SmallGlobalTlsf = rlsf::SmallGlobalTlsf::new();

#[unsafe(no_mangle)]
pub extern "C" fn keyon_allocate(bytes: usize) -> *mut u64 {
    Box::into_raw(vec![0_u64; bytes.div_ceil(8)].into_boxed_slice()).cast()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn keyon_free(memory: *mut u64, bytes: usize) {
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(memory, bytes.div_ceil(8))) });
}
