//! Whether the user's code is within its allowance. A gate passes only what it has shown to be.

use super::Rules;
use crate::measure::{Interval, NOISE_BAND, Plan, cores};
use crate::run::{CaseResult, Conclusion, Gate, Obstacle, Run, Standing, Status};

/// A gate that cannot tell measures on, for up to so many times the budget in all.
pub const MOST_GATE_BUDGETS: u32 = 16;
/// However slow the code, a gate tries so many grids of a family, so that a rare slow one shows.
pub const LEAST_GATE_GRIDS: usize = 32;

pub(super) struct Rule {
    max_ratio: f64,
    max_runs: usize,
    is_interrupted: bool,
    names_grid: bool,
}

impl Rule {
    pub(super) fn of(rules: &Rules, plan: &Plan, run: &Run) -> Option<Self> {
        Some(Self {
            max_ratio: rules.max_ratio?,
            max_runs: plan.max_runs,
            is_interrupted: run.interrupted,
            names_grid: run.cases.len() > 1,
        })
    }

    pub(super) fn decide(
        &self,
        case: &CaseResult,
        own: &Standing,
        baseline: &Standing,
    ) -> Conclusion {
        let gate = Gate {
            subject: own.who(),
            baseline: baseline.solver.clone(),
            // Code layout alone moves a time by as much, so a smaller limit would be a coin toss.
            max_ratio: self.max_ratio.max(1.0 + NOISE_BAND),
            has_margin: self.max_ratio < 1.0 + NOISE_BAND,
            has_no_time: own.status != Status::Ok,
            grid: self.names_grid.then(|| case.label()),
        };
        let times = own.estimate.as_ref().zip(baseline.estimate.as_ref());
        let ratio = times.map(|(own, baseline)| own.over(baseline).strict_interval());
        let has_max_runs = |it: &Standing| it.time.runs >= Some(self.max_runs);
        let obstacle = match (ratio.and_then(|ratio| is_within(ratio, gate.max_ratio)), ratio) {
            _ if gate.has_no_time => return Conclusion::GateFailed(gate),
            (Some(false), _) => return Conclusion::GateFailed(gate),
            _ if self.is_interrupted => Obstacle::Interrupted,
            (Some(true), _) => return Conclusion::GatePassed(Gate { grid: None, ..gate }),
            _ if baseline.nanos().is_none() => Obstacle::NoBaseline,
            _ if own.threads.max(baseline.threads) > cores() && ratio.is_none() => {
                Obstacle::TooFewCores
            }
            (None, None) => Obstacle::Disturbed,
            _ if has_max_runs(own) && has_max_runs(baseline) => Obstacle::MaxRuns,
            (None, Some(ratio)) => Obstacle::Noise(ratio),
        };
        Conclusion::GateCannotTell { gate, obstacle }
    }
}

/// Whether more rounds may decide a gate. A run that has failed stays failed.
pub(super) fn needs_more(run: &Run) -> bool {
    use Conclusion::{GateCannotTell, GateFailed};
    use Obstacle::{Disturbed, Noise};
    run.conclusions().any(|it| matches!(it, GateCannotTell { obstacle: Noise(_) | Disturbed, .. }))
        && !run.conclusions().any(|it| matches!(it, GateFailed(_)))
        && !run.has_failures()
}

/// Each contestant's worst outcome on any grid.
pub fn worst_outcomes(run: &Run) -> Vec<Conclusion> {
    worst_of(run.conclusions())
}

pub(super) fn worst_of<'a>(
    conclusions: impl IntoIterator<Item = &'a Conclusion>,
) -> Vec<Conclusion> {
    let mut worst: Vec<(&Gate, u8, &Conclusion)> = Vec::new();
    for conclusion in conclusions {
        let (gate, badness) = match conclusion {
            Conclusion::GatePassed(gate) => (gate, 0),
            Conclusion::GateCannotTell { gate, .. } => (gate, 1),
            Conclusion::GateFailed(gate) => (gate, 2),
            _ => continue,
        };
        match worst.iter_mut().find(|(known, ..)| known.subject.name == gate.subject.name) {
            Some(known) if known.1 < badness => *known = (gate, badness, conclusion),
            Some(_) => {}
            None => worst.push((gate, badness, conclusion)),
        }
    }
    worst.into_iter().map(|(.., conclusion)| conclusion.clone()).collect()
}

fn is_within(ratio: Interval, max_ratio: f64) -> Option<bool> {
    (ratio.is_above(max_ratio) || ratio.is_at_most(max_ratio)).then_some(ratio.value <= max_ratio)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_interval_decides() {
        let of = |low: f64, high, count| {
            is_within(Interval { value: low.midpoint(high), low, high, count }, 1.05)
        };
        assert_eq!([of(1.06, 1.3, 20), of(0.9, 1.05, 20)], [Some(false), Some(true)]);
        assert_eq!([of(1.045, 1.065, 20), of(1.035, 1.055, 20)], [None; 2]);
        assert_eq!([of(1.04, 1.3, 20), of(1.0, 1.0, 5), of(2.0, 2.0, 5)], [None; 3]);
    }
}
