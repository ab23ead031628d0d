//! The machine that is measured on, behind a trait so that tests can simulate one.

use std::fs::File;
use std::hint::black_box;
use std::io::{BufRead, BufReader};
use std::time::{Duration, Instant};

use crate::affinity::{cores, current_core, on_core};

/// Idle rayon workers spin for some tens of microseconds before they sleep.
pub(crate) const THREADS_SETTLING: Duration = Duration::from_micros(300);
/// Linux counts stolen time in these.
const TICK: Duration = Duration::from_millis(10);
/// A host is busy if it takes more than this share of the time of the machine's cores.
const MOST_STOLEN_SHARE: f64 = 0.025;

pub trait Machine {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;

    fn wait(&self, duration: Duration);

    /// For how long the host of a virtual machine has kept one of its cores waiting, on average.
    fn stolen(&self) -> Duration;

    /// The core that the system has chosen for the caller.
    fn current_core(&self) -> Option<usize>;

    /// Keeps the caller on that core during `work`.
    fn on_core(&self, core: Option<usize>, work: &mut dyn FnMut());
}

pub struct ThisMachine(Instant);

/// Notices a busy host. No thread is seen to wait there, but a core that has been idle starts late.
pub struct HostWatch<'a> {
    machine: &'a dyn Machine,
    since: Duration,
    stolen: Duration,
}

impl<'a> HostWatch<'a> {
    pub fn start(machine: &'a dyn Machine) -> Self {
        Self { machine, since: machine.now(), stolen: machine.stolen() }
    }

    /// The count moves in whole ticks, so one of them shows nothing.
    pub fn was_busy(&self) -> bool {
        let allowed = (self.machine.now() - self.since).mul_f64(MOST_STOLEN_SHARE) + TICK;
        self.machine.stolen() > self.stolen + allowed
    }
}

impl ThisMachine {
    pub fn start() -> Self {
        keep_freed_memory();
        Self(Instant::now())
    }
}

impl Machine for ThisMachine {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    /// Spins, because a core that has slept is slow to start on the next turn.
    fn wait(&self, duration: Duration) {
        let start = Instant::now();
        while start.elapsed() < duration {
            std::hint::spin_loop();
        }
    }

    fn stolen(&self) -> Duration {
        const STEAL_COLUMN: usize = 8;
        let lines = File::open("/proc/stat").into_iter().flat_map(|it| BufReader::new(it).lines());
        let of_each = lines.map_while(Result::ok).skip(1).take_while(|it| it.starts_with("cpu"));
        let ticks: Vec<u32> =
            of_each.filter_map(|it| it.split(' ').nth(STEAL_COLUMN)?.parse().ok()).collect();
        let stolen: Duration = ticks.iter().map(|&ticks| TICK * ticks).sum();
        stolen / ticks.len().max(cores()) as u32
    }

    fn current_core(&self) -> Option<usize> {
        current_core()
    }

    fn on_core(&self, core: Option<usize>, work: &mut dyn FnMut()) {
        on_core(core, work);
    }
}

pub fn let_threads_sleep() {
    ThisMachine(Instant::now()).wait(THREADS_SETTLING);
}

/// Makes the process warm: memory that a call frees stays with the allocator for the next call.
///
/// glibc gives memory back to the system when more than twice the largest block yet freed lies
/// idle, and the next call then pays for every page again. Whether that happens depends on what
/// else is on the heap. It takes note of blocks of under 32 MB.
pub fn keep_freed_memory() {
    let mut block = Vec::<u8>::new();
    let _ = block.try_reserve_exact(31 << 20);
    black_box(block);
}
