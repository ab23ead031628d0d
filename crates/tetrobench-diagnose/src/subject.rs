//! Anything that can be tried on a grid: a solver, a function or a whole program.

use std::io;
use std::time::Duration;

use tetrobench_cases::Constraints;
use tetrobench_core::Grid;

use crate::attempt::Attempt;

pub trait Subject: Sync {
    /// The limits of the problem that it was written for. Cases and probes stay within them.
    fn constraints(&self) -> Constraints {
        Constraints::JUDGE
    }

    /// Answers a grid. An error is the harness's trouble, not the subject's.
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt>;

    /// Answers a grid as soon as it can, perhaps in a warm worker. Only the outcome and the output
    /// mean anything, and a failure counts once [`attempt`](Self::attempt) has confirmed it.
    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        self.attempt(grid)
    }

    /// A warm attempt that is given up after a short `limit`, which does not include starting up.
    fn attempt_warm_within(&self, grid: &Grid, _limit: Duration) -> io::Result<Attempt> {
        self.attempt_warm(grid)
    }

    /// Makes every later warm attempt a fresh one, because the two have disagreed. Returns whether
    /// any attempt so far may have been warm.
    fn distrust_warm(&self) -> bool {
        false
    }

    /// A run of its own, whose `elapsed` is from the end of the input to the start of the answer.
    /// `None` where that cannot be measured. The caller must check the answer, as a program may
    /// misread a pipe.
    fn time_after_input(&self, _grid: &Grid) -> io::Result<Option<Attempt>> {
        Ok(None)
    }

    /// The CPU time that one attempt may take, if it is a process that is held to one.
    fn time_limit(&self) -> Option<Duration> {
        None
    }
}
