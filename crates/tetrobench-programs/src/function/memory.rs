//! The memory that one call holds: the pages that this process has come to own while it ran.
//!
//! That counts the heap, the stack and static arrays alike, and only what is touched. The allocator
//! keeps what is freed, so the pages are still there to be counted afterwards. Only Linux tells.

use std::fs;

use super::library::release_free_memory;

pub(super) fn held_by(call: impl FnOnce()) -> Option<u64> {
    // A huge page would count as 2 MB, however little of it is touched.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_thp_disable(true).ok()?;
    release_free_memory();
    // This starts the peak again from the present size.
    fs::write("/proc/self/clear_refs", "5").ok()?;
    let before = bytes("smaps_rollup", "Anonymous:")?;
    call();
    let kept = bytes("smaps_rollup", "Anonymous:")?.saturating_sub(before);
    // The largest blocks go straight back to the system, and show only in the rougher peak.
    Some(kept + bytes("status", "VmHWM:")?.saturating_sub(bytes("status", "VmRSS:")?))
}

fn bytes(file: &str, label: &str) -> Option<u64> {
    let text = fs::read_to_string(format!("/proc/self/{file}")).ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix(label))?;
    line.split_whitespace().next()?.parse().ok().map(|kilobytes: u64| kilobytes << 10)
}
