//! Keeps serial turns on one core, on Linux. Elsewhere threads run where the system puts them.
//!
//! Cores differ: some are built to be slow, and some share a real core with a busy neighbour. A
//! process stays where it is, so taking turns would not even that out.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;

/// Read before any thread is confined, which would change the answer.
static CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));

/// The system's number for a thread, of this process or another.
#[derive(Clone, Copy, Debug)]
pub struct ThreadId(pub i32);

/// How many this process may use.
pub fn cores() -> usize {
    *CORES
}

impl ThreadId {
    /// Lets it run just where the calling thread may.
    pub fn follow_caller(self) {
        system::copy_to(self);
    }
}

/// For starting a thread or a process, which would inherit a turn's one core.
pub fn on_any_core<T>(work: impl FnOnce() -> T) -> T {
    system::with(None, work)
}

pub(crate) fn on_core<T>(core: Option<usize>, work: impl FnOnce() -> T) -> T {
    LazyLock::force(&CORES);
    system::with(core, work)
}

pub(crate) use system::current_core;

#[cfg(target_os = "linux")]
mod system {
    use std::sync::LazyLock;

    use nix::sched::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
    use nix::unistd::Pid;

    const CALLER: Pid = Pid::from_raw(0);
    static ALL: LazyLock<Option<CpuSet>> = LazyLock::new(|| sched_getaffinity(CALLER).ok());

    /// Gives the calling thread its cores back, after a panic too.
    struct Restore(CpuSet);

    impl Drop for Restore {
        fn drop(&mut self) {
            let _ = sched_setaffinity(CALLER, &self.0);
        }
    }

    pub(crate) fn current_core() -> Option<usize> {
        sched_getcpu().ok()
    }

    pub(super) fn copy_to(thread: super::ThreadId) {
        let _ = sched_getaffinity(CALLER)
            .and_then(|cores| sched_setaffinity(Pid::from_raw(thread.0), &cores));
    }

    pub(super) fn with<T>(core: Option<usize>, work: impl FnOnce() -> T) -> T {
        let (all, mut one) = (*ALL, CpuSet::new());
        let cores = core.and_then(|core| one.set(core).ok()).map(|()| one).or(all);
        let _restore = sched_getaffinity(CALLER).map(Restore);
        cores.inspect(|cores| _ = sched_setaffinity(CALLER, cores));
        work()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub(crate) fn current_core() -> Option<usize> {
        None
    }

    pub(super) fn copy_to(_: super::ThreadId) {}

    pub(super) fn with<T>(_: Option<usize>, work: impl FnOnce() -> T) -> T {
        work()
    }
}
