//! How time grows with the number of cells: a fixed cost, a cost for each cell, and an exponent.

use crate::measure::{Estimate, Interval, NOISE_BAND, exponent};
use crate::run::{CaseResult, Conclusion, Growth, Nanos, Role, Run, rounded};

/// Between sizes that are closer in their number of cells, noise and the ends of rows, which
/// vectors do not fill, would pass for growth.
const LEAST_STEP: f64 = 4.0;
/// Caches and the ends of rows alone move the time for a cell about this much.
const LEAST_CHANGE: f64 = 1.1;
/// A time for a cell that may have moved more is not called steady.
const MOST_STEADY: f64 = 1.2;

pub(super) fn of(run: &Run) -> Vec<Growth> {
    let mut all = Vec::new();
    for (family, cases) in run.size_sweeps() {
        for (index, standing) in cases[0].standings().enumerate() {
            let points = well_apart(&cases, index);
            let Some((exponent, (cells, time))) = exponent(&points).zip(points.last()) else {
                continue;
            };
            all.push(Growth {
                solver: standing.solver.clone(),
                threads: standing.threads,
                family: family.to_owned(),
                exponent: rounded(exponent.value),
                exponent_interval: [exponent.low, exponent.high].map(rounded),
                fixed_ns: Some(Nanos::of(fixed_cost(points[0], points[1]))),
                ns_per_cell: Some(rounded(time.value() / cells)),
            });
        }
    }
    all
}

/// Over the last step of the first family that was swept, in each contestant's first column.
pub(super) fn conclusion(run: &Run) -> Option<Conclusion> {
    let (_, cases) = run.size_sweeps().next()?;
    let large = cases.last()?;
    let step_from = |case: &CaseResult| large.size().area() as f64 / case.size().area() as f64;
    let small = cases.iter().rfind(|case| step_from(case) >= LEAST_STEP)?;
    let (mut steady, mut falling, mut rising) = (Vec::new(), Vec::new(), Vec::new());
    for (before, after) in small.contestants().zip(large.contestants()) {
        let ratio = after[0].over(&before[0]).filter(|_| after[0].kind != Role::Yardstick);
        let Some(ratio) = ratio else { continue };
        let [value, low, high] =
            [ratio.value, ratio.low, ratio.high].map(|it| it / step_from(small));
        let (change, name) = (Interval { value, low, high, ..ratio }, after[0].solver.clone());
        if change.is_above(LEAST_CHANGE) {
            rising.push((name, value));
        } else if change.inverse().is_above(LEAST_CHANGE) {
            falling.push((name, value));
        } else if change.is_at_most(MOST_STEADY) && change.inverse().is_at_most(MOST_STEADY) {
            steady.push(name);
        }
    }
    let has_any = steady.len() + falling.len() + rising.len() > 0;
    has_any.then_some(Conclusion::Growth {
        from: small.size(),
        up_to: large.size(),
        steady,
        falling,
        rising,
    })
}

/// One contestant's cells and times, from the smallest, without sizes too close to a larger one.
fn well_apart<'a>(cases: &[&'a CaseResult], index: usize) -> Vec<(f64, &'a Estimate)> {
    let point = |case: &&'a CaseResult| {
        Some((case.size().area() as f64, case.standings().nth(index)?.estimate.as_ref()?))
    };
    let mut points: Vec<_> = cases.iter().rev().filter_map(point).collect();
    points.dedup_by(|smaller, larger| smaller.0 * LEAST_STEP > larger.0);
    points.reverse();
    points
}

/// Where the line through the two smallest sizes meets no cells. It is 0 unless a cell surely
/// costs more in the smaller.
fn fixed_cost((few, short): (f64, &Estimate), (many, long): (f64, &Estimate)) -> f64 {
    let is_sure = short.over(long).interval().is_above(few / many * (1.0 + NOISE_BAND));
    let per_cell = (long.value() - short.value()).max(0.0) / (many - few);
    if is_sure { short.value() - few * per_cell } else { 0.0 }
}
