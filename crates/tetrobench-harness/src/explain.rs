//! The one path from a failed case to its counterexample, its findings and their lines.

use std::thread;

use tetrobench_runner::toolchain::Source;

use crate::check::FailedCase;
use crate::contestant::Contestant;
use crate::diagnose::{Budget, Counterexample, Finding, counterexample, diagnose};
use crate::locate::{Clue, prepare};
use crate::suggest::wrong_entry;

#[derive(Debug)]
pub struct Explanation {
    pub counterexample: Counterexample,
    /// What experiments have shown.
    pub findings: Vec<Finding>,
    /// What the source, a sanitizer or a traceback has shown. Causes come first.
    pub clues: Vec<Clue>,
    /// What the clues point into.
    pub source: Option<Source>,
}

/// `on_counterexample` is called before the probes run, so that it can be shown at once.
pub fn explain(
    contestant: &dyn Contestant,
    FailedCase { case, attempt }: &FailedCase,
    budget: Budget,
    on_counterexample: &dyn Fn(&Counterexample),
) -> Explanation {
    let counterexample = counterexample(contestant, case, attempt.clone(), budget);
    on_counterexample(&counterexample);
    let probe = || diagnose(contestant, &counterexample, budget);
    let Some(program) = contestant.program() else {
        return Explanation { findings: probe(), counterexample, clues: Vec::new(), source: None };
    };
    // A build with sanitizers takes about as long as the probes do.
    let (mut findings, sightings) = thread::scope(|scope| {
        let sightings =
            scope.spawn(|| prepare(program, &counterexample.grid, &counterexample.attempt));
        (probe(), sightings.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let mut clues = Vec::from_iter(wrong_entry(program, &counterexample, &findings));
    clues.extend(sightings.clues(&findings));
    if clues.iter().any(|clue| clue.is_cause) {
        findings.retain(|finding| finding.kind() != "unexplained");
    }
    Explanation { counterexample, findings, clues, source: program.source().cloned() }
}

impl Explanation {
    /// The failure as it is, with nothing found out about it.
    pub(crate) fn bare(FailedCase { case, attempt }: &FailedCase) -> Self {
        let counterexample = Counterexample {
            grid: case.grid.clone(),
            expected: case.answer,
            attempt: attempt.clone(),
            is_shrunk: false,
        };
        Self { counterexample, findings: Vec::new(), clues: Vec::new(), source: None }
    }

    /// The line that a clue has confirmed for a finding.
    pub fn line_of(&self, finding: &Finding) -> Option<usize> {
        self.clues.iter().find(|clue| clue.supports() == Some(finding.kind()))?.line
    }

    /// The lines that clues point at.
    pub fn suspected_lines(&self) -> Vec<usize> {
        self.clues.iter().filter_map(|clue| clue.line).collect()
    }
}
