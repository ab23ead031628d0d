//! Reasons to be careful with a run's times.

use crate::measure::{Plan, can_see_waits};
use crate::run::{Run, Standing, Warning};

/// An interval wider than this fraction of its time says little.
pub(crate) const WIDE_MARGIN: f64 = 0.1;

pub(super) fn of(run: &Run, plan: &Plan) -> Vec<Warning> {
    let timed = || run.standings().filter(|standing| standing.estimate.is_some());
    let margin = |standing: &Standing| standing.interval()?.margin();
    let wide: Vec<_> = timed().filter(|it| margin(it).is_some_and(|it| it > WIDE_MARGIN)).collect();
    let at_most_runs = wide.iter().filter(|it| it.time.runs >= Some(plan.max_runs)).count();
    let (wide, of) = (wide.len(), timed().count());

    let cores = run.environment.cores;
    let threads = run.standings().filter(|it| it.nanos().is_some()).map(|it| it.threads).max();
    let disturbed = run.standings().filter(|it| it.disturbed && it.threads <= cores).count();
    [
        run.interrupted.then_some(Warning::Interrupted),
        (!run.interrupted && timed().any(|it| margin(it).is_none())).then_some(Warning::TooFewRuns),
        (!run.interrupted && 3 * wide > of).then_some(Warning::Noisy {
            wide,
            of,
            has_max_runs: 2 * at_most_runs > wide,
        }),
        (disturbed > 0).then_some(Warning::CoresSeemBusy { disturbed }),
        threads
            .filter(|&it| it > cores)
            .map(|threads| Warning::MoreThreadsThanCores { threads, cores }),
        (of > 0 && !can_see_waits()).then_some(Warning::WallClock),
    ]
    .into_iter()
    .flatten()
    .collect()
}
