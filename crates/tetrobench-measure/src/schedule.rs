//! Shares the budget out, and says who takes part in which round.
//!
//! A slow runner sits most rounds out. Each round has a ticket, and a runner with n runs takes the
//! rounds with the n lowest. So everyone is in the rounds of the slowest, and any runner's rounds
//! are spread evenly over the run.

use std::time::Duration;

use crate::plan::Plan;
use crate::runner::{Kind, Runner};

/// Multiples of it, modulo 1, are as evenly spread as can be, however few are taken.
const GOLDEN_RATIO: f64 = 1.618_033_988_749_895;
/// Where the fewest runs of slow runners fill the budget, the others get this much more of it.
const LEAST_SPARE: f64 = 0.3;

pub(crate) struct Schedule {
    /// For each round, its ticket and the seconds that it should take.
    rounds: Vec<(usize, f64)>,
    /// Rounds with a lower ticket are played whatever they cost.
    least_runs: usize,
    next: usize,
    /// Of all rounds so far, and of those that may be left out.
    planned: f64,
    planned_optional: f64,
    spent_optional: f64,
    /// When the round under way began, if it is optional.
    optional_since: Option<f64>,
}

impl Schedule {
    /// Sets each runner's number of further runs. Of each group's budget, `spent` is gone.
    pub(crate) fn new(
        groups: &mut [Vec<Option<Runner<'_>>>],
        plan: &Plan,
        budget: Duration,
        spent: Duration,
    ) -> Self {
        let (left, budget) = (budget.saturating_sub(spent).as_secs_f64(), budget.as_secs_f64());
        for group in groups.iter_mut() {
            let runners: Vec<_> = group.iter_mut().flatten().collect();
            let required: f64 =
                runners.iter().map(|it| it.cost() * it.least_runs(plan) as f64).sum();
            share_out(runners, left.max(required + LEAST_SPARE * budget), plan);
        }

        let runners = || groups.iter().flatten().flatten();
        let mut costs = vec![0.0; runners().map(|runner| runner.runs).max().unwrap_or(0)];
        runners().for_each(|it| costs[..it.runs].iter_mut().for_each(|cost| *cost += it.cost()));
        let mut rounds: Vec<_> = costs.into_iter().enumerate().collect();
        let place = |ticket: usize| (ticket as f64 * GOLDEN_RATIO).fract();
        rounds.sort_by(|a, b| place(a.0).total_cmp(&place(b.0)));
        let [planned, planned_optional, spent_optional] = [0.0; 3];
        Self {
            rounds,
            least_runs: runners().map(|runner| runner.least_runs(plan)).max().unwrap_or(0),
            next: 0,
            planned,
            planned_optional,
            spent_optional,
            optional_since: None,
        }
    }

    /// The next round's ticket. On a machine that has slowed down it leaves out
    /// optional rounds, all through the run and not only at its end.
    pub(crate) fn next_round(&mut self, elapsed: Duration) -> Option<usize> {
        let now = elapsed.as_secs_f64();
        self.spent_optional += self.optional_since.take().map_or(0.0, |since| now - since);
        loop {
            let &(ticket, cost) = self.rounds.get(self.next)?;
            self.next += 1;
            self.planned += cost;
            if ticket < self.least_runs {
                return Some(ticket);
            }
            self.planned_optional += cost;
            if now < self.planned || self.spent_optional < self.planned_optional / 2.0 {
                self.optional_since = Some(now);
                return Some(ticket);
            }
        }
    }

    pub(crate) fn fraction_done(&self) -> f64 {
        self.next as f64 / self.rounds.len() as f64
    }
}

/// Gives rivals the same inputs: all of the group's, or else the first half, quarter and so on,
/// whichever the slowest have time to meet once. Of the group's budget, `spent` is gone.
pub(crate) fn choose_inputs(group: &mut [Option<Runner<'_>>], plan: &Plan, spent: Duration) {
    let seconds = |runner: &Runner<'_>, inputs: usize| {
        let calls = runner.least_runs_for(inputs, plan) * runner.lots.batch;
        runner.cost_per_call * calls as f64
    };
    let required: f64 = group.iter().flatten().map(|runner| seconds(runner, 1)).sum();
    let left = plan.budget.saturating_sub(spent).as_secs_f64();
    let spare = (left - required).max(LEAST_SPARE * plan.budget.as_secs_f64());

    let (processes, others): (Vec<_>, Vec<_>) =
        group.iter_mut().flatten().partition(|runner| runner.kind == Kind::Process);
    let spare = if processes.is_empty() || others.is_empty() { spare } else { spare / 2.0 };
    for rivals in [processes, others] {
        let Some(all) = rivals.first().map(|runner| runner.lots.inputs) else { continue };
        let fits = |&inputs: &usize| {
            rivals.iter().all(|it| it.least_runs_for(inputs, plan) <= plan.max_runs)
                && rivals.iter().map(|it| seconds(it, inputs) - seconds(it, 1)).sum::<f64>()
                    <= spare
        };
        let least = plan.min_runs.max(plan.min_inputs).min(plan.max_runs).min(all);
        let halves = std::iter::successors(Some(all), |inputs| Some(inputs / 2));
        let inputs = halves.take_while(|&inputs| inputs > least).find(fits).unwrap_or(least);
        rivals.into_iter().for_each(|runner| runner.lots.inputs = inputs);
    }
}

/// Gives each runner time in proportion to its weight, within the plan's limits on runs.
fn share_out(mut runners: Vec<&mut Runner<'_>>, mut seconds: f64, plan: &Plan) {
    // The dearest first, since what they take beyond their share is lost to the others.
    runners.sort_by(|a, b| (b.cost() / b.weight).total_cmp(&(a.cost() / a.weight)));
    let mut weights: f64 = runners.iter().map(|runner| runner.weight).sum();
    for runner in runners {
        let share = seconds * runner.weight / weights;
        let affordable = (share / runner.cost()) as usize;
        runner.runs = affordable.max(runner.least_runs(plan)).min(runner.runs_left(plan));
        seconds -= runner.runs as f64 * runner.cost();
        weights -= runner.weight;
    }
}
