//! Runs a subject on cases until one fails. Every verdict and every rank rests on this.

mod trial;

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use tetrobench_cases::Case;

use crate::attempt::{Attempt, FailedCase, Outcome};
use crate::subject::Subject;

pub use trial::{Progress, SMALL_CASES_TIME, Scope, Trial, search};

/// Jobs that share a core can nearly double each other's CPU time. So a run that used more than
/// this share of its limit is repeated alone before anything is said about its time.
const SHARE_WORTH_REPEATING: f64 = 0.7;
/// A run that timed out, and then takes under this share of the limit, was not merely slowed down.
const SHARE_OF_A_HANG: f64 = 0.3;
/// A warm failure is tried so often in a fresh process, or for so long, since it may hang on something
/// that only some processes have, such as a hash seed.
const FRESH_TRIES: (usize, Duration) = (60, Duration::from_secs(5));
/// Nothing that computes its way to an answer needs seconds for this many cells.
pub const TRIVIAL_AREA: usize = 2500;
/// On a grid of this many cells, a run's fixed cost no longer hides its cost for each cell.
const TELLING_AREA: usize = 2000;

/// What the cases run so far have shown.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// The one that failed included.
    pub cases_run: usize,
    /// Among the fresh processes that passed.
    pub worst_time: Option<Worst<Duration>>,
    pub peak_memory: Option<Worst<u64>>,
    pub failure: Option<FailedCase>,
    /// A failure in a warm worker that no fresh process repeated.
    pub unrepeated: Option<FailedCase>,
    /// The small cases that there was no time for.
    pub left_out: usize,
    /// How many small cases after the samples have passed, counted from the first.
    pub small_passed: usize,
}

#[derive(Clone, Debug)]
pub struct Worst<T> {
    pub value: T,
    pub case: String,
}

/// How a subject is started on a case.
#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Warm,
    Fresh,
}

/// The first of some small cases that a subject fails, if any.
pub fn first_failure(subject: &dyn Subject, cases: &[Case]) -> io::Result<Option<FailedCase>> {
    let mut checker = Checker::new(subject, &|_| ());
    checker.passes(cases, Start::Warm)?;
    Ok(checker.tally.failure)
}

pub struct Checker<'a> {
    subject: &'a dyn Subject,
    /// Told after each attempt how many cases have been run.
    progress: &'a (dyn Fn(usize) + Sync),
    trusts_warm: bool,
    /// After this, no further case is started.
    pub(crate) deadline: Option<Instant>,
    /// Once so many cases have been run, each gets only this long. One that needs more is no
    /// failure, but is put off with all that follow it.
    pub(crate) short_limit: Option<(usize, Duration)>,
    pub(crate) put_off: usize,
    /// The least time for each cell that a case of some size has taken.
    pub(crate) time_per_cell: Option<Duration>,
    pub(crate) has_passed_warm: bool,
    pub tally: Tally,
}

impl<'a> Checker<'a> {
    pub fn new(subject: &'a dyn Subject, progress: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self {
            subject,
            progress,
            trusts_warm: true,
            deadline: None,
            short_limit: None,
            put_off: 0,
            time_per_cell: None,
            has_passed_warm: false,
            tally: Tally::default(),
        }
    }

    /// Goes through the cases in order, as many at once as the current rayon pool has threads.
    /// Returns whether none has failed.
    pub fn passes(&mut self, cases: &[Case], start: Start) -> io::Result<bool> {
        let start = if self.trusts_warm { start } else { Start::Fresh };
        let run_before = self.tally.cases_run;
        let mut waiting = cases;
        while !waiting.is_empty() {
            let attempts = self.attempt_until_failure(waiting, start);
            if attempts.is_empty() {
                self.tally.left_out += waiting.len();
                break;
            }
            let (tried, later) = waiting.split_at(attempts.len());

            for (case, attempt) in tried.iter().zip(attempts) {
                let mut attempt = attempt?;
                if matches!(attempt.outcome, Outcome::TimedOut(_))
                    && self.short_limit_after(self.tally.cases_run).is_some()
                {
                    self.put_off = run_before + cases.len() - self.tally.cases_run;
                    return Ok(true);
                }
                let is_fresh = start == Start::Fresh || attempt.cpu_time.is_some();
                if !is_fresh && !attempt.gives(case.answer) {
                    if let Some(fresh) = self.fresh_failure(case)? {
                        attempt = fresh;
                    } else if self.subject.distrust_warm() {
                        self.tally.unrepeated = Some(FailedCase { case: case.clone(), attempt });
                        // The worker may have passed cases wrongly too.
                        (self.trusts_warm, self.tally.cases_run) = (false, run_before);
                        return self.passes(cases, Start::Fresh);
                    }
                } else if tried.len() > 1 {
                    attempt = self.repeated_alone_if_slow(case, attempt)?;
                }
                self.tally.cases_run += 1;
                if !attempt.gives(case.answer) {
                    self.tally.failure = Some(FailedCase { case: case.clone(), attempt });
                    return Ok(false);
                }
                if is_fresh {
                    self.tally.record(case, &attempt);
                }
                self.has_passed_warm |= !is_fresh;
                if let area @ TELLING_AREA.. = case.grid.size().area() {
                    let time = attempt.judged_time().div_f64(area as f64);
                    self.time_per_cell = Some(self.time_per_cell.map_or(time, |it| it.min(time)));
                }
            }
            waiting = later;
        }
        Ok(true)
    }

    /// The attempts at a prefix of `cases`, in order. Jobs take cases in turn until one fails.
    fn attempt_until_failure(&self, cases: &[Case], start: Start) -> Vec<io::Result<Attempt>> {
        let (next, done, has_failed) =
            (AtomicUsize::new(0), AtomicUsize::new(0), AtomicBool::new(false));
        let by_job = rayon::broadcast(|_| {
            let mut attempts = Vec::new();
            while !has_failed.load(Ordering::Relaxed)
                && self.deadline.is_none_or(|end| Instant::now() < end)
            {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(case) = cases.get(index) else { break };
                let attempt = match (self.short_limit_after(self.tally.cases_run + index), start) {
                    (Some(limit), _) => self.subject.attempt_warm_within(&case.grid, limit),
                    (None, Start::Warm) => self.subject.attempt_warm(&case.grid),
                    (None, Start::Fresh) => self.subject.attempt(&case.grid),
                };
                if !attempt.as_ref().is_ok_and(|attempt| attempt.gives(case.answer)) {
                    has_failed.store(true, Ordering::Relaxed);
                }
                attempts.push((index, attempt));
                (self.progress)(self.tally.cases_run + 1 + done.fetch_add(1, Ordering::Relaxed));
            }
            attempts
        });
        let mut attempts: Vec<_> = by_job.into_iter().flatten().collect();
        attempts.sort_by_key(|&(index, _)| index);
        attempts.into_iter().map(|(_, attempt)| attempt).collect()
    }

    fn short_limit_after(&self, cases_run: usize) -> Option<Duration> {
        self.short_limit.filter(|&(from, _)| cases_run >= from).map(|(_, limit)| limit)
    }

    fn fresh_failure(&self, case: &Case) -> io::Result<Option<Attempt>> {
        let start = Instant::now();
        for _ in (0..FRESH_TRIES.0).take_while(|&done| done == 0 || start.elapsed() < FRESH_TRIES.1)
        {
            let fresh = self.subject.attempt(&case.grid)?;
            if !fresh.gives(case.answer) {
                return Ok(Some(fresh));
            }
        }
        Ok(None)
    }

    /// Gives a run that came near its limit, or passed it, the machine to itself.
    fn repeated_alone_if_slow(&self, case: &Case, shared: Attempt) -> io::Result<Attempt> {
        let limit = match (&shared.outcome, self.subject.time_limit()) {
            (Outcome::TimedOut(timeout), _) => timeout.limit,
            (_, Some(limit)) if shared.gives(case.answer) => limit,
            _ => return Ok(shared),
        };
        let share = |attempt: &Attempt| attempt.judged_time().div_duration_f64(limit);
        let is_worst =
            self.tally.worst_time.as_ref().is_none_or(|worst| shared.judged_time() > worst.value);
        let is_slow = match shared.outcome {
            Outcome::TimedOut(_) => case.grid.size().area() > TRIVIAL_AREA,
            _ => is_worst && share(&shared) > SHARE_WORTH_REPEATING,
        };
        if !is_slow || rayon::current_num_threads() == 1 {
            return Ok(shared);
        }
        let alone = self.subject.attempt(&case.grid)?;
        let has_hung = !shared.gives(case.answer) && share(&alone) < SHARE_OF_A_HANG;
        Ok(if has_hung { shared } else { alone })
    }
}

impl Tally {
    /// Takes in the time and memory of a fresh attempt that passed.
    fn record(&mut self, case: &Case, attempt: &Attempt) {
        fn raise<T: PartialOrd>(worst: &mut Option<Worst<T>>, value: T, case: &Case) {
            if worst.as_ref().is_none_or(|worst| value > worst.value) {
                *worst = Some(Worst { value, case: case.name.clone() });
            }
        }
        raise(&mut self.worst_time, attempt.judged_time(), case);
        if let Some(bytes) = attempt.peak_memory {
            raise(&mut self.peak_memory, bytes, case);
        }
    }
}
