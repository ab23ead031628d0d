//! What a process needs that runs someone's code inside itself.

use std::time::Duration;

pub use super::platform::{stack_bytes, take_over_streams, with_large_stack};

#[derive(Clone, Copy, Debug, Default)]
pub struct CpuTimes {
    /// Of the calling thread.
    pub thread: Duration,
    pub process: Duration,
    /// Of those that have been waited for.
    pub children: Duration,
}

impl CpuTimes {
    pub fn now() -> Self {
        super::platform::cpu_times().unwrap_or_default()
    }

    pub fn since(self, before: Self) -> Self {
        Self {
            thread: self.thread.saturating_sub(before.thread),
            process: self.process.saturating_sub(before.process),
            children: self.children.saturating_sub(before.children),
        }
    }
}
