//! Generates grids, and cross-checks, diagnoses and times solvers of BOJ 14500.
//!
//! [`check`] tests a solver of your own and explains its mistake. [`Race`] times it beside the
//! built-in ones, once it is found right:
//!
//! ```no_run
#![doc = include_str!("../examples/check_and_race.rs")]
//! ```
//!
//! This crate prints nothing and starts no process.

// The hidden modules are what the command and the benchmarks are built from. They are no part of
// this crate's interface, and may change in any release.
#[doc(hidden)]
pub mod compare;
#[doc(hidden)]
pub mod contestant;
#[warn(missing_docs)]
mod library;
mod messages;
pub mod run;
#[doc(hidden)]
pub mod workload;

pub use library::{Entry, Failure, Race, check, measure_solvers, race, solver_fn, solver_rows};
#[doc(inline)]
pub use run::Run;
#[doc(inline)]
pub use tetrobench_cases::generate;
pub use tetrobench_core::{
    Grid, GridError, GridView, Placement, ReadError, SHAPES, Shape, Size, Solver, find_solver,
    read_grid, reference_answer, right_solvers,
};
#[doc(inline)]
pub use tetrobench_diagnose::{Finding, finding};
#[doc(hidden)]
pub use tetrobench_measure as measure;
