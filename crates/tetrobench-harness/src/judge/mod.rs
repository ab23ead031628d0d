//! Searches for a case that a contestant fails, cheapest first, and gives a verdict.

mod trial;
mod verdict;

pub use trial::{Progress as SearchProgress, Scope, Trial, search};
pub use verdict::Verdict;

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use crate::case::Case;
use crate::contestant::{Attempt, Contestant, Outcome};
use crate::diagnose::{Budget, Explanation, explain};
use crate::generate::{samples, small_cases, stress_suite};

/// The time that each job may spend starting the contestant on the extra small cases.
const SMALL_CASE_SECONDS: f64 = 10.0;
/// Never fewer than every 4×4 placement and some more; at most all 1,044 placements and
/// about as many random grids.
const SMALL_CASE_COUNT: (usize, usize) = (200, 2000);

#[derive(Debug, Default)]
pub struct Judgement {
    pub cases_run: usize,
    /// Among the cases that passed.
    pub slowest: Option<Extreme<Duration>>,
    pub hungriest: Option<Extreme<u64>>,
    /// The name of the first case that failed, and what came of it.
    pub failure: Option<(String, Explanation)>,
}

#[derive(Clone, Debug)]
pub struct Extreme<T> {
    pub value: T,
    pub case: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress {
    Searching { done: usize, total: usize },
    Explaining,
}

type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

/// Runs the samples, the stress suite, and as many small cases as the contestant's start-up cost
/// allows. It runs as many at once as the current rayon pool has threads.
pub fn judge(
    contestant: &dyn Contestant,
    seed: u64,
    observer: Observer<'_>,
) -> io::Result<Judgement> {
    let mut search = Search::new(contestant, observer);
    search.run(&samples())?;
    if search.judgement.failure.is_none() {
        let jobs = rayon::current_num_threads() as f64;
        let affordable = SMALL_CASE_SECONDS * jobs / search.quickest.as_secs_f64();
        let count = (affordable as usize).clamp(SMALL_CASE_COUNT.0, SMALL_CASE_COUNT.1);
        let suite = stress_suite().into_iter().filter(|case| !case.name.contains("sample"));
        let mut cases: Vec<_> = small_cases(seed).take(count).chain(suite).collect();
        cases.sort_by_key(|case| case.grid.size().area());
        search.run(&cases)?;
    }
    Ok(search.judgement)
}

/// Runs these cases and no others, smallest first.
pub fn judge_cases(
    contestant: &dyn Contestant,
    mut cases: Vec<Case>,
    observer: Observer<'_>,
) -> io::Result<Judgement> {
    if cases.is_empty() {
        return Err(io::Error::new(io::ErrorKind::InvalidInput, "there are no cases to run"));
    }
    cases.sort_by_key(|case| case.grid.size().area());
    let mut search = Search::new(contestant, observer);
    search.run(&cases)?;
    Ok(search.judgement)
}

impl Judgement {
    pub fn verdict(&self) -> Verdict {
        self.failure.as_ref().map_or(Verdict::Accepted, |(_, explanation)| {
            Verdict::of_failure(&explanation.attempt.outcome)
        })
    }
}

struct Search<'a> {
    contestant: &'a dyn Contestant,
    observer: Observer<'a>,
    judgement: Judgement,
    quickest: Duration,
}

impl<'a> Search<'a> {
    fn new(contestant: &'a dyn Contestant, observer: Observer<'a>) -> Self {
        Self { contestant, observer, judgement: Judgement::default(), quickest: Duration::MAX }
    }

    /// Goes through the cases in order, and explains the first that fails.
    fn run(&mut self, mut cases: &[Case]) -> io::Result<()> {
        while !cases.is_empty() {
            let attempts = self.attempt_until_failure(cases);
            let (tried, rest) = cases.split_at(attempts.len());
            for (case, attempt) in tried.iter().zip(attempts) {
                let mut attempt = attempt?;
                // It shared the machine with the other jobs, so it gets a second run by itself.
                if matches!(attempt.outcome, Outcome::TimedOut(_)) {
                    attempt = self.contestant.attempt(&case.grid)?;
                }
                self.judgement.cases_run += 1;
                if !attempt.gives(case.answer) {
                    (self.observer)(Progress::Explaining);
                    let explanation = explain(self.contestant, case, attempt, Budget::PROGRAM);
                    self.judgement.failure = Some((case.name.clone(), explanation));
                    return Ok(());
                }
                self.record_pass(case, &attempt);
            }
            cases = rest;
        }
        Ok(())
    }

    /// The attempts at a prefix of `cases`, in order. Jobs take cases in turn until one fails.
    fn attempt_until_failure(&self, cases: &[Case]) -> Vec<io::Result<Attempt>> {
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let attempts = Mutex::new(Vec::new());
        let earlier = self.judgement.cases_run;
        rayon::broadcast(|_| {
            while !has_failed.load(Ordering::Relaxed) {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(case) = cases.get(index) else { break };
                let attempt = self.contestant.attempt(&case.grid);
                if !attempt.as_ref().is_ok_and(|attempt| attempt.gives(case.answer)) {
                    has_failed.store(true, Ordering::Relaxed);
                }
                let mut attempts = attempts.lock().expect("no job panics");
                attempts.push((index, attempt));
                (self.observer)(Progress::Searching {
                    done: earlier + attempts.len(),
                    total: earlier + cases.len(),
                });
            }
        });
        let mut attempts = attempts.into_inner().expect("no job panics");
        attempts.sort_by_key(|&(index, _)| index);
        attempts.into_iter().map(|(_, attempt)| attempt).collect()
    }

    fn record_pass(&mut self, case: &Case, attempt: &Attempt) {
        fn raise<T: PartialOrd>(extreme: &mut Option<Extreme<T>>, value: T, case: &Case) {
            if extreme.as_ref().is_none_or(|extreme| value > extreme.value) {
                *extreme = Some(Extreme { value, case: case.name.clone() });
            }
        }
        self.quickest = self.quickest.min(attempt.elapsed);
        raise(&mut self.judgement.slowest, attempt.elapsed, case);
        if let Some(bytes) = attempt.peak_memory {
            raise(&mut self.judgement.hungriest, bytes, case);
        }
    }
}
