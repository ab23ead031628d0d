//! Times calls on one thread, without the time that other processes took from them.
//!
//! | The calls | Their time |
//! |---|---|
//! | only computed | the thread's CPU clock |
//! | also slept or waited | the wall clock, less the wait for a core |
//!
//! A long call is always interrupted on a busy machine, and a short one seldom. So the wall clock
//! would bend their ratio, however the turns were interleaved.

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;

use crate::account::Account;
use crate::lap::{Lap, Usage};

/// Filling the caches again after a preemption takes tens of microseconds, which shows in less.
const SHORT: Duration = Duration::from_micros(200);

thread_local! {
    static ACCOUNT: Account = Account::open();
}

/// Adds up the parts of a turn that count.
#[derive(Default)]
pub struct Stopwatch {
    lap: Lap,
}

impl Stopwatch {
    /// Runs `turn`, which prepares calls and times them. If they were short and were preempted,
    /// they ran on cold caches, and it is run once more.
    pub fn serial<E>(mut turn: impl FnMut(&mut Self) -> Result<(), E>) -> Result<Lap, E> {
        let (before, mut watch) = (ACCOUNT.with(Account::read), Self::default());
        turn(&mut watch)?;
        let was_preempted = before.zip(ACCOUNT.with(Account::read)).is_some_and(|(then, now)| {
            now.preempted > then.preempted && now.blocked == then.blocked
        });
        if was_preempted && watch.lap.elapsed < SHORT {
            watch = Self::default();
            turn(&mut watch)?;
        }
        Ok(watch.lap)
    }

    pub fn elapsed(&self) -> Duration {
        self.lap.elapsed
    }

    /// The account is slow to read, so it is read outside the wall clock. The wall clock is then
    /// the smaller of the two, unless the thread lost its core.
    pub fn time<T>(&mut self, calls: impl FnOnce() -> T) -> T {
        let (outer, before) = (Instant::now(), ACCOUNT.with(Account::read));
        let (ran, start) = (before.is_none().then(ThreadTime::now), Instant::now());
        let result = calls();
        let wall = start.elapsed();
        let lap = match before.zip(ACCOUNT.with(Account::read)) {
            None => {
                let caller = ran.map_or(wall, |ran| ran.elapsed());
                Lap {
                    usage: Usage { wall, caller, ..Usage::default() },
                    ..Lap::on_wall_clock(wall)
                }
            }
            Some((before, after)) => {
                let caller = wall.min(after.ran - before.ran);
                let unqueued = outer.elapsed().saturating_sub(after.waited - before.waited);
                let has_blocked = after.blocked > before.blocked;
                let elapsed = if has_blocked { unqueued.clamp(caller, wall) } else { caller };
                Lap { elapsed, usage: Usage { wall, caller, ..Usage::default() }, ..Lap::default() }
            }
        };
        self.lap = self.lap + lap;
        result
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleeping_counts_in_full() {
        let (nap, mut watch) = (Duration::from_millis(5), Stopwatch::default());
        watch.time(|| std::thread::sleep(nap));
        assert!(watch.elapsed() >= nap / 2);
    }
}
