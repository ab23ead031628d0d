//! Counts the heap that one call holds, for the memory of the built-in solvers.
//!
//! The crates that do this either count on every allocation or route `calloc` through `malloc`.
//! Either would move a solver's time. Outside [`peak_during`] this only reads a thread-local flag.

#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// The bytes that are held, and the most so far, while this thread is counting.
    static COUNT: Cell<Option<(isize, isize)>> = const { Cell::new(None) };
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

/// The most bytes that `work` holds at once on this thread.
pub fn peak_during(work: impl FnOnce()) -> u64 {
    COUNT.set(Some((0, 0)));
    work();
    COUNT.take().map_or(0, |(_, peak)| peak as u64)
}

fn count(change: isize) {
    if let Some((held, peak)) = COUNT.get() {
        COUNT.set(Some((held + change, peak.max(held + change))));
    }
}

// SAFETY: each method hands its arguments to the system's allocator, whose contract is the same.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    fn the_peak_is_the_most_that_is_held_at_once() {
        let peak = peak_during(|| {
            let kept = black_box(vec![0_u8; 1000]);
            (0..3).for_each(|_| drop(black_box(vec![1_u8; 500])));
            drop(kept);
        });
        assert_eq!(peak, 1500);
    }
}
