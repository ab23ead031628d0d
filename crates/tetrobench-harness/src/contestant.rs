//! Anything that answers a grid, or fails to: a solver at some thread count, or a whole program.

use std::io;
use std::time::Duration;

use tetrobench_core::Grid;

pub trait Contestant: Sync {
    fn name(&self) -> &str;

    /// 1 for a serial call or a program; more means rayon.
    fn threads(&self) -> usize {
        1
    }

    /// Answers a grid. An error is the harness's trouble, not the contestant's.
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt>;

    /// Answers `calls` times. Returns the first attempt that does not give `expected`, or else
    /// one with the total time.
    fn repeat(&self, grid: &Grid, expected: u32, calls: u32) -> io::Result<Attempt> {
        let mut total = self.attempt(grid)?;
        for _ in 1..calls {
            if !total.gives(expected) {
                break;
            }
            let earlier = std::mem::replace(&mut total, self.attempt(grid)?);
            total.elapsed += earlier.elapsed;
            total.peak_memory = total.peak_memory.max(earlier.peak_memory);
        }
        Ok(total)
    }
}

#[derive(Clone, Debug)]
pub struct Attempt {
    pub outcome: Outcome,
    pub elapsed: Duration,
    /// Resident bytes, for a program.
    pub peak_memory: Option<u64>,
    pub stdout: String,
    pub stderr: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answer(i64),
    /// It ended well, but what it printed is not one number.
    NotANumber,
    /// How it ended: a panic, a signal or an exit code.
    Crashed(String),
    /// The limit that it ran into.
    TimedOut(Duration),
    OutOfMemory,
    OutputFlood,
}

impl Attempt {
    /// An attempt that took no process and printed nothing.
    pub fn new(outcome: Outcome, elapsed: Duration) -> Self {
        Self { outcome, elapsed, peak_memory: None, stdout: String::new(), stderr: String::new() }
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
