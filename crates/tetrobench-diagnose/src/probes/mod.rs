//! Shrinks a failure, then names the mistake by experiment.
//!
//! Each probe is a grid that only one kind of mistake can get wrong, beside a control that the
//! subject must get right. Mistakes that spoil every answer are looked for first, and end the
//! search. Then come limits, and later probes stay inside them. A probe that times out, or is cut
//! off by the budget, proves nothing.

mod counterexample;
pub mod finding;
mod flaky;
mod illegal;
mod kind;
mod limits;
mod methods;
mod order;
mod output;
mod places;
mod planting;
mod prober;
mod shapes;
mod shrink;
mod sizes;
mod speed;
mod totals;
mod trace;
mod uncleared_marks;
mod wrapping;

use std::time::Duration;

use tetrobench_cases::canvas::size;

use crate::attempt::Outcome;
use crate::subject::Subject;
use finding::Probing;
use prober::{Prober, Reply, constant_grid};

pub use counterexample::{Counterexample, counterexample};
pub use finding::{Evidence, Finding};
pub use kind::FindingKind;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub shrinking: Duration,
    pub probing: Duration,
    /// Each step makes so many runs on small grids however long they take, so that a busy machine
    /// changes no finding. A large grid counts as several.
    pub runs: usize,
}

impl Budget {
    pub const SOLVER: Self =
        Self { shrinking: Duration::from_secs(1), probing: Duration::from_secs(5), runs: 5000 };
    pub const PROGRAM: Self =
        Self { shrinking: Duration::from_secs(15), probing: Duration::from_secs(45), runs: 0 };

    /// A budget in which the clock plays no part.
    pub const fn of_runs(runs: usize) -> Self {
        Self { shrinking: Duration::ZERO, probing: Duration::ZERO, runs }
    }
}

/// Names the mistakes behind a counterexample. There is always at
/// least one finding. Probes run on the current rayon pool.
pub fn diagnose(subject: &dyn Subject, found: &Counterexample, budget: Budget) -> Vec<Finding> {
    match found.attempt.outcome {
        Outcome::TimedOut(timeout) => {
            // These runs are few, and a deadline would let a busy machine change the finding.
            let prober = Prober::new(subject, &found.attempt, budget.probing, usize::MAX);
            let too_slow = speed::find(&prober, &found.grid, timeout);
            return vec![prober.disagreement().unwrap_or(too_slow)];
        }
        // Each probe might fill the memory or the pipe again.
        Outcome::OutOfMemory | Outcome::OutputFlood => {
            return vec![Finding::Unexplained(Probing::NotRun)];
        }
        _ => {}
    }
    let mut prober = Prober::new(subject, &found.attempt, budget.probing, budget.runs);
    let mut findings = probe(&mut prober, found);
    if prober.disagreement().is_some() && subject.distrust_warm() {
        prober = Prober::new(subject, &found.attempt, budget.probing, budget.runs);
        findings = probe(&mut prober, found);
    }
    if let Some(flaky) = prober.disagreement() {
        return vec![flaky];
    }
    if findings.is_empty() {
        findings.push(Finding::Unexplained(prober.progress()));
    }
    findings
}

fn probe(prober: &mut Prober<'_>, found: &Counterexample) -> Vec<Finding> {
    if !flaky::is_steady(prober, found) {
        return Vec::new();
    }
    let mut findings = Vec::from_iter(output::clutter(prober, found));
    let prober = &*prober;
    let spoiler = output::exit_code(prober, found).or_else(|| output::no_answer(prober, found));
    let spoiler = spoiler.or_else(|| totals::find(prober, found));
    if spoiler.is_some() || !output::answers_at_all(prober) {
        findings.extend(spoiler);
        return findings;
    }

    let (mut scope, limits) = limits::find(prober, &found.grid);
    findings.extend(limits);
    findings.extend(sizes::find(prober, &mut scope, found.grid.size()));
    let reply = scope.holds(&found.grid).then(|| prober.classify(&found.attempt, found.expected));
    let failing = |wanted: Reply| (reply == Some(wanted)).then_some(&found.grid);

    // Any four cells are right on a constant grid. If that fails, a planted shape tells nothing.
    let control = constant_grid(size(6, 6), planting::values(prober).largest);
    if scope.holds(&control) && prober.is_right(&control) {
        findings.extend(shapes::find(prober, &scope, failing(Reply::Low)));
    }
    let missing: Vec<_> = findings.iter().flat_map(Finding::shapes).collect();
    // A low answer is worth taking apart only if nothing else accounts for it.
    let suspect = failing(Reply::High).or(failing(Reply::Low).filter(|_| findings.is_empty()));
    findings.extend(illegal::find(prober, &scope, suspect, &missing));

    let mut findings = order::with_cause_first(
        findings,
        found,
        prober.classify(&found.attempt, found.expected),
        &scope,
    );
    if let Some(method) = methods::find(prober, found) {
        // The method is the one cause of them all.
        findings.retain(|finding| !matches!(finding, Finding::Unexplained(_)));
        findings.truncate(1 + usize::from(FindingKind::ExtraOutput.is_among(&findings)));
        findings.push(method);
    }
    findings
}
