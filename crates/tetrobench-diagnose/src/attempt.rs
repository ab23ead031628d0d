//! One run on one grid, and how it ended.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetrobench_cases::Case;

/// A case, and the attempt that failed it.
#[derive(Clone, Debug)]
pub struct FailedCase {
    pub case: Case,
    pub attempt: Attempt,
}

impl FailedCase {
    pub fn boxed(case: &Case, attempt: Attempt) -> Box<Self> {
        Box::new(Self { case: case.clone(), attempt })
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub outcome: Outcome,
    /// On the wall clock.
    pub elapsed: Duration,
    /// For a fresh run of a program.
    pub cpu_time: Option<Duration>,
    /// Resident bytes, for a program.
    pub peak_memory: Option<u64>,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Answer(i64),
    /// It ended well, but what it printed is not one number.
    NotANumber,
    Crashed(Crash),
    TimedOut(Timeout),
    OutOfMemory,
    OutputFlood,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Crash {
    Panic(Option<String>),
    /// What the system calls its signal or exit code, such as `SIGSEGV`.
    Named(String),
    Code(i32),
    Signal(i32),
}

/// A limit that the subject itself ran into. A run that a busy machine starves is never one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeout {
    pub limit: Duration,
    /// It was asleep or blocked, and not computing.
    pub was_waiting: bool,
}

impl Attempt {
    /// An attempt that took no process and printed nothing.
    pub fn new(outcome: Outcome, elapsed: Duration) -> Self {
        Self {
            outcome,
            elapsed,
            cpu_time: None,
            peak_memory: None,
            stdout: String::new(),
            stderr: String::new(),
        }
    }

    /// The time that a judge holds against the limit.
    pub fn judged_time(&self) -> Duration {
        self.cpu_time.unwrap_or(self.elapsed)
    }

    pub fn answer(&self) -> Option<i64> {
        match self.outcome {
            Outcome::Answer(answer) => Some(answer),
            _ => None,
        }
    }

    pub fn gives(&self, expected: u32) -> bool {
        self.answer() == Some(i64::from(expected))
    }
}
