//! Asks a subject about grids until a deadline, remembers its replies, and sorts them.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use tetrobench_cases::canvas::Canvas;
use tetrobench_core::{Grid, Size, reference_answer};

use super::finding::{Finding, Probing, RunResult};
use super::shrink::shrink;
use crate::attempt::{Attempt, Outcome};
use crate::subject::Subject;

/// A grid of up to this many cells gets a short time limit, so that a hang costs little.
const SHORT_LIMIT_AREA: usize = 400;
const SHORTEST_LIMIT: Duration = Duration::from_millis(400);
/// After this many probes that hit a limit, the rest are given up.
const MOST_UNFINISHED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Right,
    Low,
    High,
    NotANumber,
    Crashed,
    /// It hit a limit, or the budget was spent.
    Unknown,
}

impl Reply {
    pub(super) fn is_wrong(self) -> bool {
        !matches!(self, Self::Right | Self::Unknown)
    }
}

pub(super) struct Prober<'a> {
    pub(super) subject: &'a dyn Subject,
    /// Picks the answer out of output that has more in it, so other mistakes can be seen too.
    pub(super) extract: fn(&str) -> Option<i64>,
    deadline: Instant,
    /// See [`Budget::runs`](super::Budget::runs).
    runs_left: AtomicUsize,
    quick_limit: Duration,
    /// By the hash of the grid, which may be large.
    results: Mutex<HashMap<u64, RunResult>>,
    hasher: RandomState,
    runs: AtomicUsize,
    unfinished: AtomicUsize,
    is_cut_short: AtomicBool,
    is_cancelled: AtomicBool,
    disagreement: OnceLock<Finding>,
}

pub(super) fn constant_grid(size: Size, value: u16) -> Grid {
    Canvas::filled(size, value).into_grid()
}

impl<'a> Prober<'a> {
    /// `failed` is an attempt of this subject, which shows how long one may take.
    pub(super) fn new(
        subject: &'a dyn Subject,
        failed: &Attempt,
        time: Duration,
        runs: usize,
    ) -> Self {
        Self {
            subject,
            extract: |_| None,
            deadline: Instant::now() + time,
            runs_left: AtomicUsize::new(runs),
            quick_limit: SHORTEST_LIMIT.max(2 * failed.judged_time()),
            results: Mutex::default(),
            hasher: RandomState::new(),
            runs: AtomicUsize::new(0),
            unfinished: AtomicUsize::new(0),
            is_cut_short: AtomicBool::new(false),
            is_cancelled: AtomicBool::new(false),
            disagreement: OnceLock::new(),
        }
    }

    /// For probes that serve as well with smaller sides and values.
    pub(super) fn fitted(&self, grids: &[Grid]) -> Vec<Grid> {
        grids.iter().map(|grid| self.subject.constraints().fit(grid)).collect()
    }

    /// Makes a run unless probing is over.
    pub(super) fn run<T>(&self, run: impl FnOnce() -> io::Result<T>) -> Option<T> {
        if self.is_over() {
            self.is_cut_short.store(true, Relaxed);
            return None;
        }
        self.runs.fetch_add(1, Relaxed);
        run().inspect_err(|error| self.note_error(error)).ok()
    }

    /// A warm attempt that finished, if one of two does: a hang may be a rare one. A grid
    /// outside the subject's limits is never run, and so proves nothing.
    pub(super) fn attempt(&self, grid: &Grid) -> Option<Attempt> {
        if self.subject.constraints().forbid(grid) {
            return None;
        }
        let is_quick = grid.size().area() <= SHORT_LIMIT_AREA;
        let cost = grid.size().area().div_ceil(SHORT_LIMIT_AREA);
        self.runs_left.update(Relaxed, Relaxed, |left| left.saturating_sub(cost));
        for _ in 0..if is_quick { 2 } else { 1 } {
            let attempt = self.run(|| match is_quick {
                true => self.subject.attempt_warm_within(grid, self.quick_limit),
                false => self.subject.attempt_warm(grid),
            })?;
            if !matches!(self.result_of(&attempt), RunResult::TimeOut | RunResult::OverLimit) {
                return Some(attempt);
            }
            // A whole limit is worth several short ones.
            self.unfinished.fetch_add(if is_quick { 1 } else { MOST_UNFINISHED / 2 }, Relaxed);
        }
        self.is_cut_short.store(true, Relaxed);
        None
    }

    pub(super) fn result(&self, grid: &Grid) -> Option<RunResult> {
        let key = self.hasher.hash_one((grid.size(), grid.cells()));
        let results = || self.results.lock().expect("no probe panics");
        if let Some(&known) = results().get(&key) {
            return Some(known);
        }
        let result = self.result_of(&self.attempt(grid)?);
        results().insert(key, result);
        Some(result)
    }

    pub(super) fn answer(&self, grid: &Grid) -> Option<i64> {
        match self.result(grid)? {
            RunResult::Answer(answer) => Some(answer),
            _ => None,
        }
    }

    pub(super) fn reply(&self, grid: &Grid) -> Reply {
        let reply = |result| reply_of(result, reference_answer(grid.view()));
        self.result(grid).map_or(Reply::Unknown, reply)
    }

    pub(super) fn is_right(&self, grid: &Grid) -> bool {
        self.reply(grid) == Reply::Right
    }

    /// Runs a grid that a finding rests on again, in a fresh process. Returns whether
    /// that ends alike. It runs past the deadline too, so that work already done is not lost.
    pub(super) fn confirms(&self, grid: &Grid) -> bool {
        let Some(warm) = self.result(grid).filter(|_| !self.is_cancelled()) else { return false };
        let fresh = self.subject.attempt(grid).inspect_err(|error| self.note_error(error));
        fresh.is_ok_and(|fresh| self.agree(grid, warm, self.result_of(&fresh)))
    }

    /// Whether two results for one grid are the same. If not, probing is over.
    pub(super) fn agree(&self, grid: &Grid, first: RunResult, second: RunResult) -> bool {
        if first != second {
            let results = [first, second];
            self.disagreement.get_or_init(|| Finding::Flaky { size: grid.size(), results });
        }
        first == second
    }

    pub(super) fn disagreement(&self) -> Option<Finding> {
        self.disagreement.get().cloned()
    }

    /// The first of `grids` that draws the `wanted` reply.
    pub(super) fn first_with(&self, wanted: Reply, grids: Vec<Grid>) -> Option<Grid> {
        grids.into_par_iter().by_exponential_blocks().find_first(|grid| self.reply(grid) == wanted)
    }

    /// Shrinks a grid through `allowed` ones that draw the same `failure`.
    pub(super) fn shrink(
        &self,
        grid: Grid,
        failure: Reply,
        allowed: impl Fn(&Grid) -> bool,
    ) -> Grid {
        shrink(grid, |candidate| {
            (!self.is_over()).then(|| allowed(candidate) && self.reply(candidate) == failure)
        })
    }

    pub(super) fn classify(&self, attempt: &Attempt, expected: u32) -> Reply {
        reply_of(self.result_of(attempt), expected)
    }

    pub(super) fn result_of(&self, attempt: &Attempt) -> RunResult {
        match attempt.outcome {
            Outcome::Answer(answer) => RunResult::Answer(answer),
            Outcome::NotANumber => {
                (self.extract)(&attempt.stdout).map_or(RunResult::NoNumber, RunResult::Answer)
            }
            Outcome::Crashed(_) => RunResult::Crash,
            Outcome::TimedOut(_) => RunResult::TimeOut,
            Outcome::OutOfMemory | Outcome::OutputFlood => RunResult::OverLimit,
        }
    }

    pub(super) fn progress(&self) -> Probing {
        match (self.runs.load(Relaxed), self.is_cut_short.load(Relaxed)) {
            (0, _) => Probing::NotRun,
            (_, true) => Probing::CutShort,
            (_, false) => Probing::Complete,
        }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    fn is_over(&self) -> bool {
        self.is_cancelled()
            || self.disagreement.get().is_some()
            || self.unfinished.load(Relaxed) >= MOST_UNFINISHED
            || self.runs_left.load(Relaxed) == 0 && Instant::now() >= self.deadline
    }

    fn note_error(&self, error: &io::Error) {
        self.is_cut_short.store(true, Relaxed);
        self.unfinished.fetch_add(1, Relaxed);
        self.is_cancelled.fetch_or(error.kind() == io::ErrorKind::Interrupted, Relaxed);
    }
}

fn reply_of(result: RunResult, expected: u32) -> Reply {
    match result {
        RunResult::Answer(answer) if answer < i64::from(expected) => Reply::Low,
        RunResult::Answer(answer) if answer > i64::from(expected) => Reply::High,
        RunResult::Answer(_) => Reply::Right,
        RunResult::NoNumber => Reply::NotANumber,
        RunResult::Crash => Reply::Crashed,
        RunResult::TimeOut | RunResult::OverLimit => Reply::Unknown,
    }
}
