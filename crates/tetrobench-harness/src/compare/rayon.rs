//! Whom threads help, and from which size.

use itertools::Itertools;
use tetrobench_core::Size;

use crate::measure::{Interval, NOISE_BAND};
use crate::run::{
    CaseResult, Conclusion, Crossover, Gain, Payoff, Run, Standing, Statement, rounded,
};

/// If whole searches at once gain less, the machine had no second core to give. That no gain was
/// seen then says nothing of the solver.
const LEAST_LIMIT: f64 = 1.15;

/// What rayon gives, what it could give at most where it had no cores, and any gain that threads
/// alone cannot explain.
pub(super) fn conclusions(case: &CaseResult, grid: Option<String>) -> Vec<Conclusion> {
    let superlinear = case.contestants().flat_map(speed_ups).filter(is_superlinear);
    let superlinear = superlinear.map(gain).map(Conclusion::SuperlinearSpeedUp);
    tally(case, grid.clone()).into_iter().chain(bounded(case, grid)).chain(superlinear).collect()
}

fn tally(case: &CaseResult, grid: Option<String>) -> Option<Conclusion> {
    let [mut pays, mut does_not_pay, mut cannot_tell] = [const { Vec::new() }; 3];
    let (mut sure, mut losses) = (Vec::new(), Vec::new());
    for row in own_first(case) {
        // The surest gain, since the largest estimate of several is likely to be a lucky one.
        let Some(best) = speed_ups(row).max_by(|a, b| a.1.low.total_cmp(&b.1.low)) else {
            continue;
        };
        let is_loss = best.1.inverse().is_surely_above_one() && gains_nothing(&row[0], best.0);
        let names = match rayon_pays(row) {
            Some(true) => {
                sure.push(best);
                &mut pays
            }
            _ if is_loss => {
                losses.push(gain(best));
                &mut does_not_pay
            }
            Some(false) => &mut does_not_pay,
            None => &mut cannot_tell,
        };
        names.push(row[0].solver.clone());
    }
    let gains = sure.iter().copied().filter(|(it, _)| is_of_note(it)).map(gain).collect_vec();
    let usual = sure.into_iter().filter(|it| gains.is_empty() && !is_superlinear(it));
    let best = usual.max_by(|a, b| a.1.low.total_cmp(&b.1.low)).map(gain);
    let has_any = pays.len() + does_not_pay.len() + cannot_tell.len() > 0;
    has_any.then_some(Conclusion::Rayon {
        grid,
        pays,
        does_not_pay,
        cannot_tell,
        best,
        gains,
        losses,
    })
}

/// At the most threads that had no cores of their own.
fn bounded(case: &CaseResult, grid: Option<String>) -> Option<Conclusion> {
    let disturbed = own_first(case).flatten().filter(|it| it.disturbed);
    let mut all = disturbed.filter_map(|it| Some((it, it.speed_up_bound?))).collect_vec();
    let threads = all.iter().map(|(it, _)| it.threads).max()?;
    all.retain(|(it, _)| it.threads == threads);
    if all.iter().any(|(it, _)| is_of_note(it)) {
        all.retain(|(it, _)| is_of_note(it));
    }
    let split_work = all.iter().filter_map(|(it, _)| it.split_work).reduce(f64::max)?;
    let bounds = all.into_iter().map(|(it, bound)| (it.solver.clone(), bound)).collect();
    Some(Conclusion::Bounded { grid, threads, bounds, split_work })
}

/// The user's code and then the solvers, each from the fastest, as the tables have them.
fn own_first(case: &CaseResult) -> impl Iterator<Item = &[Standing]> {
    // The bits of a positive float sort as the float does.
    let order = |it: &Standing| (!it.kind.is_users_own(), it.nanos().map(f64::to_bits));
    case.contestants().sorted_by_key(|row| order(&row[0]))
}

/// Whether a sentence gives its figure, which for the others only the table does.
fn is_of_note(standing: &Standing) -> bool {
    standing.kind.is_users_own() || standing.is_classic()
}

fn is_superlinear((standing, gain): &(&Standing, Interval)) -> bool {
    gain.is_above(standing.threads as f64 * (1.0 + NOISE_BAND))
}

fn gain((standing, speed_up): (&Standing, Interval)) -> Gain {
    // As it is saved, so that a sentence rounds it as the table does.
    Gain {
        subject: standing.who(),
        speed_up: rounded(speed_up.value),
        limit: standing.speed_up_limit,
    }
}

pub(super) fn crossovers(run: &Run) -> Vec<Payoff> {
    let mut payoffs = Vec::new();
    for (family, cases) in run.size_sweeps() {
        for (index, row) in cases[0].contestants().enumerate() {
            let pays_on = |case: &&CaseResult| {
                let row = case.contestants().nth(index)?;
                let has_both = row[0].threads == 1 && row.get(1)?.nanos().is_some();
                has_both.then(|| (case.size(), rayon_pays(row)))
            };
            let by_size: Vec<_> = cases.iter().filter_map(pays_on).collect();
            let largest = cases.last().and_then(|case| case.contestants().nth(index));
            let unsplit = largest
                .is_some_and(|row| row[1..].iter().all(|it| it.unsplit && it.nanos().is_some()));
            payoffs.extend((!by_size.is_empty()).then(|| Payoff {
                solver: row[0].solver.clone(),
                family: family.to_owned(),
                crossover: Statement::Typed(crossover(&by_size, unsplit)),
            }));
        }
    }
    payoffs
}

/// For each thread count at which it split the grid and had its cores.
fn speed_ups(row: &[Standing]) -> impl Iterator<Item = (&Standing, Interval)> {
    let threaded = row[1..].iter().filter(|_| row[0].threads == 1);
    threaded.filter_map(|standing| Some((standing, row[0].over(standing)?)))
}

/// Whether any of one contestant's speed-ups is a gain, or `None` if the run cannot tell.
fn rayon_pays(row: &[Standing]) -> Option<bool> {
    match speed_ups(row).any(|(_, gain)| gain.is_surely_above_one()) {
        true => Some(true),
        false => row[1..].iter().all(|it| gains_nothing(&row[0], it)).then_some(false),
    }
}

fn gains_nothing(serial: &Standing, threaded: &Standing) -> bool {
    threaded.unsplit
        || serial.over(threaded).is_some_and(|gain| gain.is_at_most(1.0 + NOISE_BAND))
            && threaded.speed_up_limit.is_some_and(|limit| limit >= LEAST_LIMIT)
}

/// Takes, from the smallest size, whether rayon surely pays there or surely does not.
fn crossover(by_size: &[(Size, Option<bool>)], unsplit: bool) -> Crossover {
    let is = |wanted: bool| move |(_, pays): &&(Size, Option<bool>)| *pays == Some(wanted);
    match (by_size.iter().rfind(is(false)), by_size.iter().find(is(true))) {
        (Some(&(no_gain_at, _)), Some(&(gain_at, _))) if no_gain_at.area() < gain_at.area() => {
            Crossover::Between { no_gain_at, gain_at }
        }
        (Some(_), Some(_)) => Crossover::Uneven,
        (Some(&(no_gain_at, _)), None) => Crossover::Above { no_gain_at, unsplit },
        (None, Some(&(gain_at, _))) => Crossover::AtMost { gain_at },
        (None, None) => Crossover::CannotTell,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_crossover_spans_every_size_that_cannot_be_told() {
        let sizes = [10, 100, 1000].map(|side| Size::new(side, side).unwrap());
        let of =
            |pays: [Option<bool>; 3]| crossover(&sizes.into_iter().zip(pays).collect_vec(), false);
        let between = |to: usize| Crossover::Between { no_gain_at: sizes[0], gain_at: sizes[to] };
        assert_eq!(of([Some(false), None, Some(true)]), between(2));
        assert_eq!(of([Some(false), Some(true), None]), between(1));
        assert_eq!(of([None, Some(true), Some(true)]), Crossover::AtMost { gain_at: sizes[1] });
        assert_eq!(
            of([Some(false), Some(false), None]),
            Crossover::Above { no_gain_at: sizes[1], unsplit: false }
        );
        assert_eq!(of([Some(true), None, Some(false)]), Crossover::Uneven);
        assert_eq!(of([None; 3]), Crossover::CannotTell);
    }
}
