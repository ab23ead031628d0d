//! Which cases a solution is judged on, and in what order.
//!
//! ```text
//! samples --> small cases --> large cases --> any small cases that were put off
//! ```
//!
//! Small cases come first, so that a wrong answer shows before a time-out. The last few dozen of them
//! have thousands of cells, and a program that is far too slow would spend a minute there. So they
//! get a short limit, and are put off from the first that passes it.

use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use tetrobench_cases::{Case, DEFAULT_SEED, large_cases, random_cases, samples, small_cases_for};

use super::{Checker, SHARE_WORTH_REPEATING, Start, Tally};
use crate::subject::Subject;

/// A program with a fixed cost of a second would need most of an hour for the small cases.
pub const SMALL_CASES_TIME: Duration = Duration::from_secs(60);
/// One in so many of the cases that passed in a warm worker is run again fresh.
const FRESH_SAMPLE: usize = 128;
/// A case of up to this many cells is never put off.
const TINY_AREA: usize = 20 * 20;
/// The short limit, as a share of the time limit. No small case has a twentieth of a large one's cells.
const SHORT_SHARE: f64 = 0.05;

#[derive(Clone, Debug)]
pub struct Trial {
    /// For the random ones among the small cases.
    pub seed: u64,
    pub scope: Scope,
    /// How many more random cases to run, for a subject whose runs cost little.
    pub extra: usize,
    /// Run before all others, as the likeliest to fail.
    pub first: Vec<Case>,
    /// Run instead of the built-in cases.
    pub given: Option<Vec<Case>>,
    /// The [`Tally::small_passed`] of the same source under another interpreter. Those cases count,
    /// and are not run again.
    pub small_passed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The small cases only.
    Quick,
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// So many cases of the current stage have been run, of those that there will be time for.
    Running { done: usize, total: usize },
    /// At its pace only about so many of the small cases will run. It is said once.
    TooSlowForAll { expected: usize, total: usize },
    /// This many small cases have passed, and the large ones are next.
    SmallCasesPassed(usize),
}

impl Default for Trial {
    fn default() -> Self {
        Self {
            seed: DEFAULT_SEED,
            scope: Scope::Full,
            extra: 0,
            first: Vec::new(),
            given: None,
            small_passed: 0,
        }
    }
}

/// Looks for a case that the subject fails, cheapest first, and explains nothing. It runs as
/// many cases at once as the current rayon pool has threads.
pub fn search(
    subject: &dyn Subject,
    trial: &Trial,
    observer: &(dyn Fn(Progress) + Sync),
) -> io::Result<Tally> {
    let stage = Mutex::new(Stage::new(0, 0, None));
    let progress = |run: usize| stage.lock().expect("no observer panics").report(run, observer);
    let passes = |checker: &mut Checker<'_>, cases: &[Case], start: Start| {
        // A solver in this process is never cut short, since `check` could not say so.
        let has_deadline = start == Start::Warm && subject.time_limit().is_some();
        let time = has_deadline.then_some(SMALL_CASES_TIME);
        checker.deadline = time.map(|time| Instant::now() + time);
        *stage.lock().expect("no observer panics") =
            Stage::new(checker.tally.cases_run, cases.len(), time);
        checker.passes(cases, start)
    };
    let mut checker = Checker::new(subject, &progress);
    if !passes(&mut checker, &trial.first, Start::Fresh)? {
        return Ok(checker.tally);
    }
    if let Some(mut cases) = trial.given.clone() {
        cases.sort_by_key(|case| case.grid.size().area());
        passes(&mut checker, &cases, Start::Fresh)?;
        return Ok(checker.tally);
    }
    let within = subject.constraints();
    let fitted = |cases: Vec<Case>| Vec::from_iter(cases.into_iter().map(|it| within.fit_case(it)));
    let mut small = small_cases_for(trial.seed);
    let tiny =
        small.iter().rposition(|it| it.grid.size().area() <= TINY_AREA).map_or(0, |at| at + 1);
    // These have seeds of their own, far from those of the usual ones.
    small.splice(tiny..tiny, random_cases(trial.seed.wrapping_add(1 << 32)).take(trial.extra));
    let small = fitted(small);
    let limit = subject.time_limit().filter(|_| trial.scope == Scope::Full);
    let first_not_tiny = checker.tally.cases_run + tiny + trial.extra;

    // The samples run fresh, so that a fault which only a real process has cannot hide in a worker.
    let (samples, small) = small.split_at(samples().len());
    if !passes(&mut checker, samples, Start::Fresh)? {
        return Ok(checker.tally);
    }
    let before_small = checker.tally.cases_run;
    checker.tally.cases_run += trial.small_passed;
    checker.short_limit = limit.map(|limit| (first_not_tiny, limit.mul_f64(SHORT_SHARE)));
    // The first interpreter has had the time for small cases, so the second starts with the large ones.
    let is_resumed = trial.small_passed > 0 && limit.is_some();
    checker.put_off = if is_resumed { small.len() - trial.small_passed } else { 0 };
    let has_failed =
        !is_resumed && !passes(&mut checker, &small[trial.small_passed..], Start::Warm)?;
    checker.short_limit = None;
    checker.tally.small_passed = checker.tally.cases_run - before_small - usize::from(has_failed);
    if has_failed {
        return Ok(checker.tally);
    }
    if checker.has_passed_warm && checker.trusts_warm {
        let passed = &small[trial.small_passed..checker.tally.small_passed];
        let (sample, count): (Vec<_>, _) =
            (passed.iter().step_by(FRESH_SAMPLE).cloned().collect(), checker.tally.cases_run);
        if !passes(&mut checker, &sample, Start::Fresh)? {
            // The worker is unlike a real process, and would mislead the probes too.
            subject.distrust_warm();
        }
        checker.tally.cases_run = count;
    }
    if checker.tally.failure.is_some() || trial.scope == Scope::Quick {
        return Ok(checker.tally);
    }

    observer(Progress::SmallCasesPassed(checker.tally.cases_run));
    let (large, put_off) = (fitted(large_cases()), &small[small.len() - checker.put_off..]);
    // A slow run beside other jobs would have to be repeated, so one that is foreseen runs alone.
    let is_slow = |(per_cell, limit): (Duration, Duration)| {
        per_cell.mul_f64(large[0].grid.size().area() as f64) > limit.mul_f64(SHARE_WORTH_REPEATING)
    };
    let seems_slow = !put_off.is_empty() || checker.time_per_cell.zip(limit).is_some_and(is_slow);
    let (alone, together) = large.split_at(usize::from(seems_slow));
    if passes(&mut checker, alone, Start::Fresh)? && passes(&mut checker, together, Start::Fresh)? {
        passes(&mut checker, put_off, Start::Warm)?;
    } else {
        checker.tally.left_out += put_off.len();
    }
    Ok(checker.tally)
}

/// Turns the count of cases run into progress through one list of them.
struct Stage {
    run_before: usize,
    length: usize,
    started: Instant,
    time: Option<Duration>,
    /// More than the cases done, if they have had to start again.
    attempts: usize,
    has_warned: bool,
}

impl Stage {
    fn new(run_before: usize, length: usize, time: Option<Duration>) -> Self {
        Self { run_before, length, started: Instant::now(), time, attempts: 0, has_warned: false }
    }

    fn report(&mut self, run: usize, observer: &dyn Fn(Progress)) {
        let (done, elapsed) = (run.saturating_sub(self.run_before), self.started.elapsed());
        // The first moments, in which workers start, say little of the pace.
        let time = self.time.filter(|&time| elapsed > time / 10);
        self.attempts += 1;
        let still_to_come = |time: Duration| {
            self.attempts as f64 * time.saturating_sub(elapsed).div_duration_f64(elapsed)
        };
        let in_time = time.map(|time| done + still_to_come(time) as usize);
        let total = in_time.unwrap_or(self.length).max(done).min(self.length);
        if 2 * total < self.length && !std::mem::replace(&mut self.has_warned, true) {
            observer(Progress::TooSlowForAll { expected: total, total: self.length });
        }
        observer(Progress::Running { done, total });
    }
}
