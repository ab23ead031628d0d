//! One copy of a C, C++ or Rust function, loaded from the library that its binding makes.
//!
//! The function may do anything at all, so only the [host](super::host) process loads it.

#![allow(unsafe_code, reason = "loading a library and calling into it has no safe wrapper")]

use std::error::Error;
use std::ffi::c_void;
use std::path::Path;
use std::{io, ptr};

use tetrobench_core::GridView;

pub(super) struct Library {
    load: unsafe extern "C" fn(*mut c_void, *const u16, usize, usize) -> *mut c_void,
    call: unsafe extern "C" fn(*mut c_void, usize, usize) -> i64,
    drop: Option<unsafe extern "C" fn(*mut c_void)>,
    pub(super) takes_by_value: bool,
}

/// A grid in the form that the function takes. Its memory is reused, and never freed.
pub(super) struct Slot {
    grid: *mut c_void,
    rows: usize,
    cols: usize,
}

// SAFETY: a slot is plain memory, and the host gives each to one thread at a time.
unsafe impl Send for Slot {}
// SAFETY: as above.
unsafe impl Sync for Slot {}

impl Library {
    /// It stays loaded, as threads that the function has started may outlive any call.
    pub(super) fn open(path: &Path) -> io::Result<Self> {
        // SAFETY: the bindings define these names with these types.
        let open = || unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(path)?));
            Ok(Self {
                load: *library.get("tetrobench_load")?,
                call: *library.get("tetrobench_call")?,
                drop: library.get("tetrobench_drop").ok().map(|symbol| *symbol),
                takes_by_value: library
                    .get::<extern "C" fn() -> bool>("tetrobench_takes_by_value")
                    .is_ok_and(|ask| ask()),
            })
        };
        open().map_err(|error: libloading::Error| {
            io::Error::other(error.source().unwrap_or(&error).to_string())
        })
    }

    /// Converts the grids into the first of `slots`, and returns those.
    pub(super) fn load<'s>(&self, grids: &[GridView<'_>], slots: &'s mut Vec<Slot>) -> &'s [Slot] {
        let empty = || Slot { grid: ptr::null_mut(), rows: 0, cols: 0 };
        slots.resize_with(slots.len().max(grids.len()), empty);
        let mut cells = Vec::new();
        for (slot, grid) in slots.iter_mut().zip(grids) {
            cells.clear();
            grid.iter_rows().for_each(|row| cells.extend_from_slice(row));
            let (rows, cols) = (grid.rows(), grid.cols());
            // SAFETY: the slot is null or came from `load`, and there are so many cells.
            let grid = unsafe { (self.load)(slot.grid, cells.as_ptr(), rows, cols) };
            *slot = Slot { grid, rows, cols };
        }
        &slots[..grids.len()]
    }

    pub(super) fn call(&self, slot: &Slot) -> i64 {
        // SAFETY: the slot came from `load` in a copy of this same library.
        unsafe { (self.call)(slot.grid, slot.rows, slot.cols) }
    }

    /// Frees the grid, as a call does that takes it by value.
    pub(super) fn drop_argument(&self, slot: &Slot) {
        // SAFETY: as for `call`.
        self.drop.inspect(|drop| unsafe { drop(slot.grid) });
    }
}

/// Ends the process, and runs none of a library's code.
pub(super) fn exit_at_once() -> ! {
    // SAFETY: it takes a plain number, and does not return.
    unsafe { libc::_exit(0) }
}

/// Its major and minor number, if this process runs on glibc.
pub(super) fn glibc_version() -> Option<(u32, u32)> {
    cfg_select! {
        all(target_os = "linux", target_env = "gnu") => {
            // SAFETY: it returns a constant string.
            let text = unsafe { std::ffi::CStr::from_ptr(libc::gnu_get_libc_version()) };
            let mut numbers = text.to_str().ok()?.split('.').map(|it| it.parse().ok());
            numbers.next()?.zip(numbers.next()?)
        }
        _ => None,
    }
}

/// Gives the heap's free pages back to the system.
pub(super) fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes a plain number, and touches no block that is in use.
    let _ = unsafe { libc::malloc_trim(0) };
}
