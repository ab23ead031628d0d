//! One contestant on one case.

use serde::{Deserialize, Serialize};
use tetrobench_core::internal::{BuiltIn, Work, built_in};

use super::{Bilingual, Failed, Failure, Nanos, SavedCounterexample, SavedFinding, Who};
use crate::contestant::Outcome;
use crate::measure::{Clock, Estimate, Interval, Samples, median};

#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    pub solver: String,
    #[serde(default)]
    pub kind: Role,
    /// The column that it is ranked in: 1 for serial, more for those with threads.
    pub threads: usize,
    pub status: Status,
    pub answer: Option<i64>,
    #[serde(flatten)]
    pub time: Time,
    pub clock: Option<Clock>,
    /// Its threads had no cores of their own, so its time supports no rank and no conclusion.
    #[serde(default)]
    pub disturbed: bool,
    /// It has threads, but makes the serial call on a grid so small.
    #[serde(default)]
    pub unsplit: bool,
    pub rank: Option<usize>,
    /// Where an older release saved the rank.
    #[serde(skip_serializing)]
    pub(crate) own_rank: Option<usize>,
    pub ratio: Option<f64>,
    pub ratio_interval: Option<[f64; 2]>,
    pub speed_up: Option<f64>,
    pub speed_up_interval: Option<[f64; 2]>,
    /// The gain from a whole search on each of its threads at once.
    pub speed_up_limit: Option<f64>,
    /// The CPU time of its bands, one after another, over the serial time.
    pub split_work: Option<f64>,
    /// The most that these bands can gain on so many threads, whatever the machine.
    pub speed_up_bound: Option<f64>,
    /// The most that one serial search holds beside the grid.
    pub extra_memory_bytes: Option<u64>,
    pub over_bare_read: Option<f64>,
    pub start_and_read_ns: Option<u64>,
    pub after_input_ns: Option<u64>,
    pub cells_per_second: Option<u64>,
    #[serde(default)]
    pub samples_ns: Vec<u64>,
    #[serde(default)]
    pub rounds: Vec<usize>,
    #[serde(flatten)]
    pub build: Build,
    pub peak_memory_bytes: Option<u64>,
    pub work: Option<String>,
    pub work_data: Option<Work>,
    pub failed_case: Option<String>,
    pub failure_data: Option<Failure>,
    pub counterexample: Option<SavedCounterexample>,
    #[serde(default)]
    pub findings: Vec<SavedFinding>,
    /// The contestant's first failure, for whoever made the run to explain.
    #[doc(hidden)]
    #[serde(skip)]
    pub failed: Option<Box<Failed>>,
    /// What ratios to it are derived from. Only a time that may be concluded from has one.
    #[serde(skip)]
    pub(crate) estimate: Option<Estimate>,
    #[serde(skip)]
    pub(crate) after_input: Option<Estimate>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A built-in solver.
    #[default]
    Solver,
    /// The user's own search. It is ranked with the solvers.
    Function,
    /// The user's whole program, from start to exit.
    Program,
    /// `tetrobench solve`, which shows how fast a whole program can be.
    Yardstick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Ok,
    Wrong,
    Crashed,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
    Remembers,
}

/// Empty for whatever was not timed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Time {
    pub time_ns: Option<Nanos>,
    pub time_interval_ns: Option<[Nanos; 2]>,
    pub median_ns: Option<u64>,
    pub runs: Option<usize>,
    /// The median's interval, which is the only one that the first releases saved.
    #[serde(skip_serializing)]
    pub(super) interval_ns: Option<[Nanos; 2]>,
}

/// How the user's code was built and prepared.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Build {
    pub flags: Option<String>,
    pub compiler: Option<String>,
    pub warm_up: Option<WarmUp>,
    /// If it works on threads or processes of its own: how many cores they kept busy.
    pub cores_busy: Option<f64>,
    /// Why it does not build. The `note`, if there is one, is its first line.
    pub compiler_output: Option<String>,
    /// One thing that a reader must know of it, such as why it has no time under rayon.
    pub note: Option<Bilingual>,
}

/// The calls that a JIT was given before the race.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct WarmUp {
    pub calls: usize,
    pub has_settled: bool,
}

impl Standing {
    /// The time of a call, even if it is `disturbed`.
    pub fn nanos(&self) -> Option<f64> {
        Some(self.interval()?.value)
    }

    pub fn interval(&self) -> Option<Interval> {
        self.time.interval()
    }

    /// Whether it has a time of its own that can be set against others.
    pub fn is_comparable(&self) -> bool {
        self.nanos().is_some() && !self.disturbed && !(self.unsplit && self.speed_up.is_some())
    }

    /// The threads of a search, or `None` for a whole program.
    pub fn column(&self) -> Option<usize> {
        (!self.kind.is_process()).then_some(self.threads)
    }

    /// `None` for the user's code, even if it has the name of a built-in solver.
    #[doc(hidden)]
    pub fn built_in(&self) -> Option<&'static dyn BuiltIn> {
        built_in(&self.solver).filter(|_| self.kind == Role::Solver)
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.built_in().is_some_and(BuiltIn::is_classic)
    }

    pub(crate) fn who(&self) -> Who {
        let has_own_threads = self.build.cores_busy.is_some();
        Who { name: self.solver.clone(), threads: self.column(), has_own_threads }
    }

    /// Its time over another's.
    pub(crate) fn over(&self, other: &Self) -> Option<Interval> {
        Some(self.estimate.as_ref()?.over(other.estimate.as_ref()?).interval())
    }
}

impl Role {
    /// Whether it is timed as a whole process, and so ranked apart from the searches.
    pub fn is_process(self) -> bool {
        matches!(self, Self::Program | Self::Yardstick)
    }

    pub fn is_users_own(self) -> bool {
        matches!(self, Self::Function | Self::Program)
    }
}

impl Status {
    pub(crate) fn of_failure(outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Answer(_) | Outcome::NotANumber => Self::Wrong,
            Outcome::Crashed(_) => Self::Crashed,
            Outcome::TimedOut(_) => Self::TimeLimit,
            Outcome::OutOfMemory => Self::MemoryLimit,
            Outcome::OutputFlood => Self::OutputLimit,
        }
    }
}

impl Time {
    pub(crate) fn of(samples: &Samples, estimate: &Estimate) -> Self {
        let time = estimate.interval();
        Self {
            time_ns: Some(Nanos::of(time.value)),
            time_interval_ns: Some([time.low, time.high].map(Nanos::of)),
            median_ns: Some(median(samples.nanos.clone()).round() as u64),
            runs: Some(time.count),
            interval_ns: None,
        }
    }

    pub fn interval(&self) -> Option<Interval> {
        let (value, [low, high]) = (self.time_ns?.0, self.time_interval_ns?.map(|end| end.0));
        (value > 0.0).then_some(Interval { value, low, high, count: self.runs.unwrap_or(0) })
    }
}
