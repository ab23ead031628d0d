//! Shrinks a failure, then names the mistake by experiment.
//!
//! Each probe is a grid that only one kind of mistake can get wrong, beside a control that the
//! contestant must get right. Limits are found first, and later probes stay inside them. A probe
//! that times out, or is cut off by the budget, proves nothing.

mod finding;
mod illegal;
mod limits;
mod output;
mod prober;
mod regions;
mod shapes;
mod speed;

use std::time::Duration;

use tetrobench_core::{Grid, reference_answer};

pub use finding::{Evidence, Finding, Kind};
use prober::{Prober, Reply};

use crate::case::Case;
use crate::contestant::{Attempt, Contestant, Outcome};
use crate::generate::{DEFAULT_SEED, small_cases};

/// A counterexample of more cells than this is worth trying to replace.
const SMALL_AREA: usize = 4 * 5;

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub shrinking: Duration,
    pub probing: Duration,
}

impl Budget {
    pub const SOLVER: Self =
        Self { shrinking: Duration::from_secs(1), probing: Duration::from_secs(5) };
    pub const PROGRAM: Self =
        Self { shrinking: Duration::from_secs(15), probing: Duration::from_secs(90) };
}

#[derive(Debug)]
pub struct Explanation {
    /// The smallest failing grid found, its right answer, and what the contestant did with it.
    pub grid: Grid,
    pub expected: u32,
    pub attempt: Attempt,
    pub findings: Vec<Finding>,
}

/// The smallest failing grid found, its right answer, and what a fresh run did with it.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub grid: Grid,
    pub expected: u32,
    pub attempt: Attempt,
    /// Whether it differs from the case that failed.
    pub is_shrunk: bool,
}

/// Shrinks a failed `attempt` at `case`.
pub fn counterexample(
    contestant: &dyn Contestant,
    case: &Case,
    attempt: Attempt,
    budget: Budget,
) -> Counterexample {
    let (grid, attempt) = match attempt.outcome {
        // Each try at shrinking these would cost a whole limit.
        Outcome::TimedOut(_) | Outcome::OutOfMemory | Outcome::OutputFlood => {
            (case.grid.clone(), attempt)
        }
        _ => smallest_failure(&Prober::new(contestant, budget.shrinking), case, &attempt),
    };
    let (expected, is_shrunk) = (reference_answer(grid.view()), grid != case.grid);
    Counterexample { grid, expected, attempt, is_shrunk }
}

/// Names the mistakes behind a counterexample. Probes run on the current rayon pool.
pub fn diagnose(
    contestant: &dyn Contestant,
    case: &Case,
    Counterexample { grid, attempt, .. }: &Counterexample,
    budget: Budget,
) -> Vec<Finding> {
    let mut findings = match attempt.outcome {
        Outcome::TimedOut(timeout) => vec![speed::too_slow(contestant, case, timeout.limit)],
        Outcome::OutOfMemory | Outcome::OutputFlood => Vec::new(),
        _ => {
            let prober = Prober::new(contestant, budget.probing);
            let flaky = output::flaky(&prober, grid, attempt);
            let failure = &mut (grid.clone(), attempt.clone());
            flaky.map_or_else(|| probe(prober, failure), |finding| vec![finding])
        }
    };
    if findings.is_empty() {
        findings.push(Finding::new(Kind::Unexplained, "No probe confirmed a known mistake."));
    }
    findings
}

/// Both steps in one call.
pub fn explain(
    contestant: &dyn Contestant,
    case: &Case,
    attempt: Attempt,
    budget: Budget,
) -> Explanation {
    let found = counterexample(contestant, case, attempt, budget);
    let findings = diagnose(contestant, case, &found, budget);
    Explanation { grid: found.grid, expected: found.expected, attempt: found.attempt, findings }
}

fn smallest_failure(prober: &Prober<'_>, case: &Case, attempt: &Attempt) -> (Grid, Attempt) {
    let shrunk = prober.shrink(case.grid.clone(), attempt.clone(), |_| true);
    if shrunk.0.size().area() <= SMALL_AREA {
        return shrunk;
    }
    // Shrinking can get stuck on a grid that is larger than the fault needs.
    let failure = prober.classify(attempt, case.answer);
    let small = small_cases(DEFAULT_SEED).map(|case| case.grid);
    let tiny = small.filter(|grid| grid.size().area() <= SMALL_AREA);
    let count = if prober.is_quick() { 1000 } else { 200 };
    let found = prober.first_with(failure, tiny.take(count).collect());
    found.map_or(shrunk, |(grid, attempt)| prober.shrink(grid, attempt, |_| true))
}

/// Bisection may come upon a smaller counterexample, which then replaces the one given.
fn probe(mut prober: Prober<'_>, (grid, attempt): &mut (Grid, Attempt)) -> Vec<Finding> {
    let mut findings = Vec::from_iter(output::extra_output(&mut prober, grid, attempt));
    if let Some(finding) = output::ignores_input(&prober, grid) {
        findings.push(finding);
        return findings;
    }
    if !prober.answers_at_all() {
        return findings;
    }
    let (scope, limits) = limits::find(&prober, grid);
    findings.extend(limits);
    if let Some(smaller) =
        scope.first_too_large.as_ref().filter(|probe| probe.size().area() < grid.size().area())
        && let Some(again) = prober.attempt(smaller)
        && prober.classify(&again, reference_answer(smaller.view())).is_wrong()
    {
        (*grid, *attempt) = (smaller.clone(), again);
    }
    let grid = &*grid;
    let failure =
        scope.holds(grid).then(|| prober.classify(attempt, reference_answer(grid.view())));
    if scope.largest_value >= shapes::LARGEST_PROBE_VALUE {
        findings.extend(shapes::find(
            &prober,
            &scope,
            (failure == Some(Reply::Low)).then_some(grid),
        ));
        findings.extend(illegal::find(
            &prober,
            &scope,
            (failure == Some(Reply::High)).then_some(grid),
        ));
    }
    findings
}
