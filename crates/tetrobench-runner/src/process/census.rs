//! Counts a program's threads that are ready to run, again and again.
//!
//! A busy machine keeps a thread from running, but not from being ready. So this shows how many
//! cores a program asks for, whatever it gets.

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use super::platform::ThreadUsage;

/// A program is parallel if several threads are ready for this share of the time that any is.
const PARALLEL_SHARE: f64 = 0.25;
/// The CPU time that a program must get: of what its first ready thread asks for, and of what the
/// others do. The counts are rough, and helpers start late even on an idle machine.
const LEAST_SHARES: (f64, f64) = (0.85, 0.65);
/// Below this many ready threads beside the first, on average, they only hand work over.
const LEAST_OVERLAP: f64 = 0.1;

/// For how long none, one or several were ready. A JVM's own threads keep it awake, and no more.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Census {
    asleep: Duration,
    busy: Duration,
    several: Duration,
    /// The core time that was asked for beyond one core, and that the machine has.
    beyond_one: Duration,
}

impl Census {
    pub(super) fn asleep(&self) -> Duration {
        self.asleep
    }

    fn watched(&self) -> Duration {
        self.asleep + self.busy
    }

    pub(super) fn is_parallel(&self) -> bool {
        self.several > self.busy.mul_f64(PARALLEL_SHARE)
    }

    /// Whether a run that asks for cores as this one did got them, if it took these times.
    pub(super) fn had_its_cores(&self, wall: Duration, cpu: Duration) -> bool {
        let share = |time: Duration| time.div_duration_f64(self.watched());
        let cores = match (share(self.busy), share(self.beyond_one)) {
            (first, ..LEAST_OVERLAP) => LEAST_SHARES.0 * first,
            (first, others) => first + LEAST_SHARES.1 * others,
        };
        cpu.div_duration_f64(wall) >= cores
    }

    /// Takes it that the threads have been like this for the last `gap`.
    pub(super) fn record(&mut self, threads: &[ThreadUsage], gap: Duration) {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        let ready = || threads.iter().filter(|thread| thread.is_ready);
        let own = ready().filter(|thread| !thread.is_runtimes).count();
        *if ready().count() == 0 { &mut self.asleep } else { &mut self.busy } += gap;
        if own > 1 {
            self.several += gap;
            self.beyond_one += gap * (own.min(*CORES) - 1) as u32;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAUSE: Duration = Duration::from_micros(300);

    #[test]
    fn only_the_programs_own_threads_make_it_parallel() {
        let is_parallel = |is_runtimes| {
            let ready = ThreadUsage { is_ready: true, ..ThreadUsage::default() };
            let mut census = Census::default();
            census.record(&[ready, ThreadUsage { is_runtimes, ..ready }], PAUSE);
            census.is_parallel()
        };
        assert_eq!([false, true].map(is_parallel), [true, false]);
    }

    #[test]
    fn two_threads_that_shared_one_core_did_not_have_theirs() {
        let census = Census { busy: PAUSE, beyond_one: PAUSE / 4, ..Census::default() };
        assert_eq!([1, 2].map(|cores| census.had_its_cores(PAUSE, PAUSE * cores)), [false, true]);
    }
}
