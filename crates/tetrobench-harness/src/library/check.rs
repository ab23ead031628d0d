//! `judge`, for a solver.

use std::error;

use tetrobench_core::{Grid, Solver};
use tetrobench_diagnose::check::{Trial, search};
use tetrobench_diagnose::{Budget, Counterexample, Finding, counterexample, diagnose};

use crate::contestant::{Crash, FailedCase, InProcess, Outcome};

/// A grid that a solver gets wrong, and what is wrong with the solver. It displays as a few
/// lines of English.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Failure {
    /// The smallest such grid that was found.
    pub counterexample: Grid,
    /// The right answer for it.
    pub expected: u32,
    /// What the solver answered, or `None` if it panicked.
    pub answer: Option<u32>,
    /// The message that it panicked with.
    pub panic: Option<String>,
    /// The mistakes that probes have confirmed.
    pub findings: Vec<Finding>,
}

/// Runs a solver on every case that `tetrobench judge` has, and explains the first that it fails.
///
/// ```
/// use tetrobench_harness::{check, find_solver};
///
/// let failure = check(find_solver("dfs-no-t").unwrap()).unwrap_err();
/// assert_eq!(failure.findings[0].kind(), "missing-shape");
/// ```
///
/// # Errors
///
/// If the solver gives a wrong answer or panics. Its panic is caught and not printed; panics on
/// your own threads still reach your panic hook.
pub fn check(solver: &dyn Solver) -> Result<(), Failure> {
    let contestant = InProcess::serial(solver);
    let tally =
        search(&contestant, &Trial::default(), &|_| ()).expect("calling a solver does no I/O");
    match tally.failure {
        Some(FailedCase { case, attempt }) => {
            let found = counterexample(&contestant, &case, attempt, Budget::SOLVER);
            Err(Failure::of(&found, diagnose(&contestant, &found, Budget::SOLVER)))
        }
        None => Ok(()),
    }
}

impl Failure {
    pub(super) fn of(counterexample: &Counterexample, findings: Vec<Finding>) -> Self {
        Self {
            counterexample: counterexample.grid.clone(),
            expected: counterexample.expected,
            answer: counterexample.attempt.answer().and_then(|answer| answer.try_into().ok()),
            panic: match &counterexample.attempt.outcome {
                Outcome::Crashed(Crash::Panic(message)) => message.clone(),
                _ => None,
            },
            findings,
        }
    }
}

impl error::Error for Failure {}
