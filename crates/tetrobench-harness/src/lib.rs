//! Generates grids, and cross-checks, diagnoses and times solvers of BOJ 14500.
//!
//! [`check`] tests a solver of your own and explains its mistake. [`Race`] times it beside the
//! built-in ones, once it is found right:
//!
//! ```no_run
#![doc = include_str!("../examples/check_and_race.rs")]
//! ```
//!
//! This crate returns data and prints nothing.

mod build_failure;
mod case;
mod check;
mod compare;
mod contestant;
mod diagnose;
mod explain;
mod generate;
mod judge;
#[warn(missing_docs)]
mod library;
mod locate;
mod measure;
mod messages;
mod seeded_rng;
mod shrink;
mod suggest;

pub use diagnose::{Finding, finding};
pub use generate::generate;
pub use library::{Entry, Failure, Race, check, race, solver_fn};
pub use tetrobench_core::{
    Grid, GridError, GridView, Placement, ReadError, SHAPES, Shape, Size, Solver, find_solver,
    read_grid, reference_answer, right_solvers,
};

/// What the `tetrobench` command and the benchmarks are built from. It is no part of this
/// crate's interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::build_failure::*;
    pub use crate::case::*;
    pub use crate::check::{FailedCase, Tally, Worst};
    pub use crate::compare::*;
    pub use crate::contestant::*;
    pub use crate::diagnose::*;
    pub use crate::explain::{Explanation, explain};
    pub use crate::generate::*;
    pub use crate::judge::*;
    pub use crate::locate::*;
    pub use crate::measure::*;
    pub use crate::messages::*;
    pub use crate::suggest::*;
}
