//! Finds a grid that a solver or a program fails, shrinks it, and names the mistake.
//!
//! ```text
//! check --fails--> counterexample --> diagnose --> findings
//! ```
//!
//! All it needs is a [`Subject`], which can be tried on a grid. `tetrobench-harness` re-exports
//! [`Finding`] and [`finding`], which are stable. The rest may change in any release.

mod attempt;
pub mod check;
mod messages;
mod probes;
mod subject;
mod verdict;

pub use attempt::{Attempt, Crash, FailedCase, Outcome, Timeout};
pub use probes::{
    Budget, Counterexample, Evidence, Finding, FindingKind, counterexample, diagnose, finding,
};
pub use subject::Subject;
pub use verdict::Verdict;
