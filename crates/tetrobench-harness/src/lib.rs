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
mod check;
mod compare;
mod contestant;
mod diagnose;
mod generate;
mod judge;
mod locate;
mod measure;
mod messages;
#[warn(missing_docs)]
mod race;
mod seeded_rng;
mod shrink;
mod suggest;

pub use generate::generate;
pub use race::{Entry, race};

/// What the `tetrobench` command and the benchmarks are built from. It is no part of this
/// crate's interface, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::case::*;
    pub use crate::check::{FailedCase, Tally, Worst};
    pub use crate::compare::*;
    pub use crate::contestant::*;
    pub use crate::diagnose::*;
    pub use crate::generate::*;
    pub use crate::judge::*;
    pub use crate::locate::*;
    pub use crate::measure::*;
    pub use crate::messages::*;
    pub use crate::suggest::*;
}
