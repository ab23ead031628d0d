//! The one path from a failed case to its counterexample, its findings and their lines.

use std::thread;

use tetrobench_diagnose::finding::Cause;
use tetrobench_diagnose::{
    Budget, Counterexample, FailedCase, Finding, FindingKind, Subject, counterexample, diagnose,
};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::source::Source;

use crate::clues::{Clue, Observation, collect_clues};
use crate::faulty_lines::FaultyLines;

#[derive(Debug)]
pub struct Explanation {
    pub counterexample: Counterexample,
    /// What experiments have shown.
    pub findings: Vec<Finding>,
    /// What the source, a sanitizer or a traceback has shown. Causes come first.
    pub clues: Vec<Clue>,
    /// What experiments on the source have shown. It is empty until they are asked for.
    pub faulty: FaultyLines,
    /// What the clues and lines point into.
    pub source: Option<Source>,
}

/// For a contestant whose source is not looked at.
pub fn explain(contestant: &dyn Subject, failed: &FailedCase, budget: Budget) -> Explanation {
    let counterexample = counterexample(contestant, &failed.case, failed.attempt.clone(), budget);
    let findings = diagnose(contestant, &counterexample, budget);
    Explanation { findings, ..Explanation::of(counterexample) }
}

/// `on_counterexample` is called before the probes run, so that it can be shown at once.
pub fn explain_solution(
    solution: &Solution,
    FailedCase { case, attempt }: &FailedCase,
    on_counterexample: &dyn Fn(&Counterexample),
) -> Explanation {
    let counterexample = counterexample(solution, case, attempt.clone(), Budget::PROGRAM);
    on_counterexample(&counterexample);
    // A build with sanitizers takes about as long as the probes do.
    let (mut findings, collected) = thread::scope(|scope| {
        let collected =
            scope.spawn(|| collect_clues(solution, &counterexample.grid, &counterexample.attempt));
        let findings = diagnose(solution, &counterexample, Budget::PROGRAM);
        (findings, collected.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let clues = collected.matched_with(&findings);
    if clues.iter().any(|clue| clue.is_cause) {
        findings.retain(|finding| !matches!(finding, Finding::Unexplained(_)));
    }
    let source = solution.source().cloned();
    Explanation { findings, clues, source, ..Explanation::of(counterexample) }
}

impl Explanation {
    /// The failure as it is, with nothing found out about it.
    pub fn bare(FailedCase { case, attempt }: &FailedCase) -> Self {
        let (grid, expected, attempt) = (case.grid.clone(), case.answer, attempt.clone());
        Self::of(Counterexample { grid, expected, attempt, is_shrunk: false })
    }

    fn of(counterexample: Counterexample) -> Self {
        let (findings, clues, faulty, source) = Default::default();
        Self { counterexample, findings, clues, faulty, source }
    }

    /// The line that a clue has confirmed for a finding.
    pub fn line_of(&self, finding: &Finding) -> Option<usize> {
        self.clues.iter().find(|clue| clue.supports() == Some(FindingKind::of(finding)))?.line
    }

    /// False where the program lacks a whole part, or follows a method that cannot be right.
    pub fn may_yield_to_an_edit(&self) -> bool {
        let is_hopeless = |finding: &Finding| match finding {
            Finding::WrongMethod { cause, .. } => {
                !matches!(cause, Cause::FloodFill | Cause::FromLargest)
            }
            _ => FindingKind::of(finding) == FindingKind::NoOutput,
        };
        let ignores_input = |clue: &Clue| clue.observation == Observation::NoInput;
        !self.faulty.lacks_t_code
            && !self.findings.iter().any(is_hopeless)
            && !self.clues.iter().any(ignores_input)
    }
}
