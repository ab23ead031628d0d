//! Says what is wrong with the cells that make up an answer, and tests why.

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_cases::{Family, Recipe, illegal_sum_traps};
use tetrobench_core::{Grid, Shape, reference_answer};

use super::finding::{Cause, Evidence, Finding, Flaw};
use super::limits::Scope;
use super::prober::{Prober, Reply};
use super::trace::{Cell, Sum, Trace, trace};
use super::wrapping::{are_joined, wrap_of};

/// A sum of more terms than this is not listed term by term.
const MOST_TERMS: i64 = 10_000;

/// `suspect` is a shrunk grid within `scope` that was answered wrongly, if there is one. Otherwise
/// it looks for a grid whose answer is too high. `missing` are the shapes that were ever missed.
pub(super) fn find(
    prober: &Prober<'_>,
    scope: &Scope,
    suspect: Option<&Grid>,
    missing: &[Shape],
) -> Option<Finding> {
    let take_apart = |grid: &Grid| take_apart(prober, scope, grid, missing);
    suspect.and_then(take_apart).or_else(|| take_apart(&too_high(prober, scope, missing)?))
}

fn too_high(prober: &Prober<'_>, scope: &Scope, missing: &[Shape]) -> Option<Grid> {
    // A wrong offset trades one shape for one illegal pattern, which takes more luck to hit.
    let count = if (1..=2).contains(&missing.len()) { 24 } else { 3 };
    let decoys = (0..count).map(|seed| {
        let side = 6 + seed as usize % 7;
        Family::named("decoys").grid(Recipe { size: size(side, side), min: 1, max: 9, seed })
    });
    let traps = illegal_sum_traps().into_iter().map(|case| case.grid).chain(decoys);
    let grid = prober.first_with(Reply::High, traps.filter(|grid| scope.holds(grid)).collect())?;
    Some(prober.shrink(grid, Reply::High, |grid| scope.holds(grid)))
}

fn take_apart(
    prober: &Prober<'_>,
    scope: &Scope,
    grid: &Grid,
    missing: &[Shape],
) -> Option<Finding> {
    let sum = match trace(prober, grid, scope.largest_value)? {
        Trace::Sum(sum) => sum,
        Trace::Growing { grid, cell, rise, doubled_rise } => {
            if !prober.confirms(&grid) {
                return None;
            }
            let evidence = Evidence { grid, cells: vec![cell] };
            return Some(Finding::NotASum { evidence, rise, doubled_rise });
        }
    };
    if sum.weights.iter().any(|&(_, weight)| weight.abs() > MOST_TERMS / sum.weights.len() as i64) {
        return None;
    }
    let (cells, subtracted) = (terms(&sum, 1), terms(&sum, -1));
    let flaw = match cells.len() {
        0 => return None,
        _ if !subtracted.is_empty() && sum.constant != 0 => return None,
        _ if !subtracted.is_empty() => Flaw::Subtracts(subtracted),
        _ if sum.constant != 0 => Flaw::Constant(sum.constant),
        4 if sum.weights.len() < 4 => Flaw::Repeated,
        4 if are_joined(&cells) => return None,
        4 => Flaw::Disconnected,
        _ => Flaw::Count,
    };
    // The shrunk grid is easier to read than the one that the sum was measured on.
    let shows_it = |grid: &&Grid| {
        let answer = sum.on(grid);
        answer != i64::from(reference_answer(grid.view())) && prober.answer(grid) == Some(answer)
    };
    let grid = [grid, &sum.grid].into_iter().find(shows_it)?.clone();
    if !prober.confirms(&grid) {
        return None;
    }
    let cause = match flaw {
        Flaw::Repeated if missing.is_empty() && steps_back(prober) => Some(Cause::StepsBack),
        Flaw::Repeated | Flaw::Disconnected if repeats_inside(prober, scope, &sum) => {
            Some(Cause::Offsets)
        }
        Flaw::Repeated | Flaw::Disconnected | Flaw::Count => wrap_of(prober, scope, &sum),
        Flaw::Subtracts(_) | Flaw::Constant(_) => None,
    };
    Some(Finding::IllegalCells {
        answer: sum.on(&grid),
        evidence: Evidence { grid, cells },
        flaw,
        cause,
    })
}

/// The cells whose weight has this sign, each as often as it is counted.
fn terms(sum: &Sum, sign: i64) -> Vec<Cell> {
    sum.weights.iter().flat_map(|&(cell, weight)| (0..sign * weight).map(move |_| cell)).collect()
}

/// Whether the same pattern is added away from every edge, on grids of two other widths.
fn repeats_inside(prober: &Prober<'_>, scope: &Scope, sum: &Sum) -> bool {
    let side = sum.grid.size().rows().max(sum.grid.size().cols());
    side <= 12
        && [(2, 3), (4, 1)].into_iter().zip([side + 5, side + 6]).all(|((down, right), side)| {
            let moved = |(row, col): Cell| (row + down, col + right);
            scope.fits(size(side, side))
                && sum.survives(prober, size(side, side), moved) == Some(true)
        })
}

/// Whether a peak is counted twice along with any two of its neighbours.
fn steps_back(prober: &Prober<'_>) -> bool {
    const AROUND: [Cell; 4] = [(2, 3), (3, 4), (4, 3), (3, 2)];
    let mut pairs = (0..4).flat_map(|first| (0..first).map(move |second| (first, second)));
    pairs.all(|(first, second)| {
        let mut canvas = Canvas::filled(size(7, 7), 1);
        (canvas[(3, 3)], canvas[AROUND[first]], canvas[AROUND[second]]) = (30, 20, 20);
        prober.answer(&canvas.into_grid()).is_some_and(|answer| answer >= 2 * 30 + 2 * 20)
    })
}
