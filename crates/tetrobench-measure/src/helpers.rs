//! Times code that hands work to threads or processes of its own: its helpers.
//!
//! | The caller and its helpers | The time of a turn |
//! |---|---|
//! | work side by side | the wall clock, as for any threads |
//! | take turns | the caller's time, and at least the CPU time of them all |
//!
//! A helper that has ended takes its wait for a core with it. So the harness finds out for itself
//! whether there are cores to be had, and the turn is disturbed if there are not.

use std::thread;
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};

use crate::account::can_see_waits;
use crate::affinity::cores;
use crate::lap::{Clock, Lap, Usage};

/// A smaller share of a turn's CPU time, or of its whole time, is noise and not work.
const SLIGHT_SHARE: f64 = 0.05;
/// Helpers work beside the caller if each side does this share of the work, or if together they
/// keep this much more than one core busy.
const SHARE_OF_A_PARTNER: f64 = 0.25;
/// How long threads offer their cores to anything else that wants them.
const OFFER: Duration = Duration::from_millis(1);

#[derive(Clone, Copy, Debug)]
pub struct Helpers {
    /// If they work side by side: how many cores they keep busy.
    pub cores_busy: Option<f64>,
}

impl Usage {
    /// Of `work` in this process, where any other thread that runs meanwhile counts as a helper.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let (thread, process, start) = (ThreadTime::now(), ProcessTime::now(), Instant::now());
        let result = work();
        let (wall, all, caller) = (start.elapsed(), process.elapsed(), thread.elapsed());
        (result, Self { wall, caller, helpers: all.saturating_sub(caller) })
    }

    fn cpu(&self) -> Duration {
        self.caller + self.helpers
    }

    fn cores_busy(&self) -> f64 {
        self.cpu().div_duration_f64(self.wall)
    }

    /// The second bound is for a caller that mostly sleeps.
    pub fn shows_helpers(&self) -> bool {
        self.helpers > self.cpu().max(self.wall / 5).mul_f64(SLIGHT_SHARE)
    }
}

impl Helpers {
    /// From a few turns. `None` if the caller works alone in most of them.
    pub fn seen_in(turns: &[Usage]) -> Option<Self> {
        let is_usual = |is_so: fn(&Usage) -> bool| {
            2 * turns.iter().filter(|turn| is_so(turn)).count() > turns.len()
        };
        let are_partners =
            |turn: &Usage| turn.caller.min(turn.helpers) > turn.cpu().mul_f64(SHARE_OF_A_PARTNER);
        // Load can only lower it.
        let busy = turns.iter().map(Usage::cores_busy).fold(0.0, f64::max);
        let is_parallel = busy > 1.0 + SHARE_OF_A_PARTNER || is_usual(are_partners);
        let cores_busy = is_parallel.then(|| (busy.min(cores() as f64) * 100.0).round() / 100.0);
        is_usual(Usage::shows_helpers).then_some(Self { cores_busy })
    }

    pub fn threads(self) -> usize {
        self.cores_busy.map_or(1, |cores| (cores.round() as usize).max(2))
    }

    /// Takes a turn, whose lap is the calling thread's, and makes that the lap of them all.
    pub fn time<E, F>(
        self,
        turn: impl FnOnce() -> Result<Result<Lap, E>, F>,
    ) -> Result<Result<Lap, E>, F> {
        let had_cores = self.threads() <= cores() && are_cores_free(self.threads());
        Ok(turn()?.map(|lap| self.lap(lap, had_cores)))
    }

    fn lap(self, lap: Lap, had_cores: bool) -> Lap {
        let (wall, cpu) = (lap.usage.wall, lap.usage.cpu());
        if self.cores_busy.is_some() {
            let lost = wall.saturating_sub(lap.elapsed) / self.threads() as u32;
            let is_disturbed = !had_cores;
            return Lap { elapsed: wall, clock: Clock::Wall, is_disturbed, ..lap }
                .having_lost(lost);
        }
        // On a busy machine, helpers that work side by side can pass for taking turns.
        let is_disturbed = !had_cores || lap.usage.cores_busy() > 1.0 + SHARE_OF_A_PARTNER;
        Lap { elapsed: lap.elapsed.max(cpu), is_disturbed, ..lap }
    }
}

/// Whether so many threads that keep offering their cores to others still get most of their time.
fn are_cores_free(threads: usize) -> bool {
    let keeps_its_core = || {
        let (ran, start) = (ThreadTime::now(), Instant::now());
        while start.elapsed() < OFFER {
            thread::yield_now();
        }
        ran.elapsed() > start.elapsed().mul_f64(1.0 - SHARE_OF_A_PARTNER)
    };
    // Other systems' CPU clocks may be too coarse for this.
    !can_see_waits()
        || thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, keeps_its_core);
            let others: Vec<_> = (1..threads).map(spawn).collect();
            keeps_its_core()
                && others.into_iter().all(|it| it.is_ok_and(|it| it.join().unwrap_or(false)))
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usage(millis: [u64; 3]) -> Usage {
        let [wall, caller, helpers] = millis.map(Duration::from_millis);
        Usage { wall, caller, helpers }
    }

    #[test]
    fn helpers_make_threads_of_a_call_only_if_they_work_side_by_side() {
        let threads = |millis| Helpers::seen_in(&[usage(millis)]).map(Helpers::threads);
        assert_eq!(threads([100, 100, 1]), None);
        assert_eq!(threads([100, 1, 0]), None);
        assert_eq!(threads([100, 1, 40]), Some(1));
        assert_eq!(threads([100, 1, 190]), Some(2));
        assert_eq!(threads([400, 100, 100]), Some(2));
    }

    #[test]
    fn a_helper_that_may_have_waited_for_a_core_disturbs_the_turn() {
        let is_disturbed = |millis: [u64; 3], had_cores| {
            let lap = Lap { elapsed: usage(millis).wall, usage: usage(millis), ..Lap::default() };
            Helpers { cores_busy: None }.lap(lap, had_cores).is_disturbed
        };
        assert!(is_disturbed([300, 1, 100], false) && is_disturbed([100, 1, 190], true));
        assert!(!is_disturbed([300, 1, 100], true));
    }
}
