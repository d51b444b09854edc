//! The C library's memory functions, for the Ogg encoder. They use Rust's allocator, as two would claim the same memory.

#![expect(unsafe_code, reason = "C calls these functions")]

use std::alloc::{self, Layout};
use std::ptr;

/// Each block starts with its size, in room that keeps the rest aligned for any type.
const HEADER_BYTES: usize = 16;

fn layout_for(bytes: usize) -> Option<Layout> {
    Layout::from_size_align(bytes.checked_add(HEADER_BYTES)?, HEADER_BYTES).ok()
}

/// The size that a block was asked for with.
///
/// # Safety
/// `memory` came from [`malloc`], and has not been freed.
unsafe fn size_of_block(memory: *mut u8) -> usize {
    // SAFETY: Such a block has its header before it.
    unsafe { memory.sub(HEADER_BYTES).cast::<usize>().read() }
}

#[unsafe(no_mangle)]
extern "C" fn malloc(bytes: usize) -> *mut u8 {
    // SAFETY: The layout is never empty, as it has the header.
    let block = layout_for(bytes).map_or(ptr::null_mut(), |layout| unsafe { alloc::alloc_zeroed(layout) });
    if block.is_null() {
        return block;
    }

    // SAFETY: The block has room for the header.
    unsafe {
        block.cast::<usize>().write(bytes);
        block.add(HEADER_BYTES)
    }
}

#[unsafe(no_mangle)]
extern "C" fn calloc(count: usize, size: usize) -> *mut u8 {
    malloc(count.saturating_mul(size))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn realloc(memory: *mut u8, bytes: usize) -> *mut u8 {
    let moved = malloc(bytes);
    if !memory.is_null() && !moved.is_null() {
        // SAFETY: C passes only live blocks from `malloc`, and both blocks have the bytes that are copied.
        unsafe {
            moved.copy_from_nonoverlapping(memory, size_of_block(memory).min(bytes));
            free(memory);
        }
    }
    moved
}

#[unsafe(no_mangle)]
unsafe extern "C" fn free(memory: *mut u8) {
    if !memory.is_null() {
        // SAFETY: C passes only live blocks from `malloc`, which made this same layout.
        unsafe {
            let layout = layout_for(size_of_block(memory)).expect("it was allocated with this layout");
            alloc::dealloc(memory.sub(HEADER_BYTES), layout);
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn exit(status: i32) -> ! {
    panic!("the Ogg encoder has given up with status {status}")
}
