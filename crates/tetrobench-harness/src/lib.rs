//! Generates grids, and cross-checks, diagnoses and times solvers of BOJ 14500.
//!
//! To race a solver of your own against the built-in ones, implement
//! [`Solver`](tetrobench_core::Solver) and hand it to [`race`]:
//!
//! ```no_run
#![doc = include_str!("../examples/own_solver.rs")]
//! ```
//!
//! This crate returns data and prints nothing.

mod case;
mod compare;
mod contestant;
mod diagnose;
mod dice;
mod generate;
mod in_process;
mod judge;
mod measure;
mod program;
#[warn(missing_docs)]
mod race;
mod shrink;

pub use generate::generate;
pub use race::{Entry, race};

/// What the `tetrobench` command and the benchmarks are built from. It is no part of this
/// crate's interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::case::{Case, text_of};
    pub use crate::compare::{Comparison, Standing, compare};
    pub use crate::contestant::{Attempt, Contestant, Outcome};
    pub use crate::diagnose::{Budget, Evidence, Explanation, Finding, Kind, explain};
    pub use crate::generate::{DEFAULT_SEED, FAMILIES, Family, Recipe, stress_suite};
    pub use crate::in_process::InProcess;
    pub use crate::judge::{Extreme, Judgement, Progress, Verdict, judge, judge_cases};
    pub use crate::measure::{
        Clock, Estimate, FEWEST_FOR_INTERVAL, NOISE_BAND, Plan, Runner, Samples, Timing, WallClock,
        measure, time_calls,
    };
    pub use crate::program::{
        BuildError, Limits, Program, Supervisor, serve_supervisor, stop_everything,
    };
}
