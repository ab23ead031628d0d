//! Ends a search on time, by failing whatever it tries to start afterwards.

use std::io;
use std::time::{Duration, Instant};

use tetrobench_cases::Constraints;
use tetrobench_core::Grid;
use tetrobench_diagnose::{Attempt, Subject};
use tetrobench_programs::solution::Solution;

#[derive(Clone, Copy)]
pub struct Deadline {
    start: Instant,
    budget: Duration,
}

#[derive(Debug, thiserror::Error)]
#[error("the time budget is spent")]
struct Passed;

struct Limited<'a> {
    program: &'a Solution,
    deadline: Deadline,
}

impl Deadline {
    pub fn after(budget: Duration) -> Self {
        Self { start: Instant::now(), budget }
    }

    pub fn remaining(self) -> Duration {
        self.budget.saturating_sub(self.start.elapsed())
    }

    pub fn check(self) -> io::Result<()> {
        if self.remaining().is_zero() { Err(io::Error::other(Passed)) } else { Ok(()) }
    }

    pub fn is_cause_of(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Passed>())
    }

    /// The program, as a contestant whose attempts are errors once the time is up.
    pub fn limit(self, program: &Solution) -> impl Subject {
        Limited { program, deadline: self }
    }
}

impl Subject for Limited<'_> {
    fn constraints(&self) -> Constraints {
        self.program.constraints()
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        self.deadline.check()?;
        self.program.attempt(grid)
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        self.deadline.check()?;
        self.program.attempt_warm(grid)
    }

    fn distrust_warm(&self) -> bool {
        self.program.distrust_warm()
    }

    fn time_limit(&self) -> Option<Duration> {
        self.program.time_limit()
    }
}
