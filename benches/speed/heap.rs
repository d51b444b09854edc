//! Counts the memory that is in use.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering};

const MIB: f64 = 1024.0 * 1024.0;

static BYTES_IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

struct CountingAllocator;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn count_allocation(bytes: usize) {
    let in_use = BYTES_IN_USE.fetch_add(bytes, Ordering::Relaxed) + bytes;
    PEAK_BYTES.fetch_max(in_use, Ordering::Relaxed);
}

fn count_release(bytes: usize) {
    BYTES_IN_USE.fetch_sub(bytes, Ordering::Relaxed);
}

// SAFETY: Each call goes to the system's allocator unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size());
        // SAFETY: The caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size());
        // SAFETY: The caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count_release(layout.size());
        count_allocation(new_size);
        // SAFETY: The caller keeps the same contract, and the memory came from the system's allocator.
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count_release(layout.size());
        // SAFETY: The caller keeps the same contract, and the memory came from the system's allocator.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Returns the most that the work has had allocated at once.
pub fn peak_mib<T>(work: impl FnOnce() -> T) -> f64 {
    let bytes_before = BYTES_IN_USE.load(Ordering::Relaxed);
    PEAK_BYTES.store(bytes_before, Ordering::Relaxed);
    black_box(work());
    (PEAK_BYTES.load(Ordering::Relaxed) - bytes_before) as f64 / MIB
}
