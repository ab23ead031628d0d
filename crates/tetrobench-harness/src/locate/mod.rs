//! Finds the line of the user's source where a failure happens.

mod clue;
mod position;
mod traceback;

use tetrobench_core::Grid;
use tetrobench_runner::Program;

pub use clue::{Clue, Observation};

use crate::contestant::Attempt;
use crate::diagnose::Finding;

/// What can be said of the source of a program that made `attempt` on `grid`. Causes come first.
pub fn locate(
    program: &Program,
    grid: &Grid,
    attempt: &Attempt,
    findings: &[Finding],
) -> Vec<Clue> {
    prepare(program, grid, attempt).clues(findings)
}

/// The slow part of [`locate`], which needs no findings and so can run beside the probes.
pub fn prepare(program: &Program, _grid: &Grid, attempt: &Attempt) -> Sightings {
    Sightings(Vec::from_iter(traceback::clue(program, attempt)))
}

/// Clues that have yet to be matched with findings.
pub struct Sightings(Vec<Clue>);

impl Sightings {
    pub fn clues(self, _findings: &[Finding]) -> Vec<Clue> {
        self.0
    }
}
