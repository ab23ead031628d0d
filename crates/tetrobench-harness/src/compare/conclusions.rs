//! What one grid's intervals support, and no more.

use super::{Rules, gate, rayon};
use crate::measure::{Estimate, Interval};
use crate::run::{CaseResult, Conclusion, Role, Standing, Versus};

/// With more functions or programs than this, the table says it better than a sentence each.
const MOST_DESCRIBED: usize = 4;
/// The ways in which the problem is usually solved.
const CLASSIC: [&str; 4] = ["unrolled", "table", "dfs", "prefix"];

type Timed<'a> = (&'a Standing, &'a Estimate);

/// Like is compared with like: searches at one thread count, or whole programs.
pub(super) fn draw(case: &CaseResult, rules: &Rules, gate: Option<&gate::Rule>) -> Vec<Conclusion> {
    let of_role = |role: Role| {
        let is_first = |it: &Standing| case.contestants().any(|row| std::ptr::eq(&row[0], it));
        case.timed(|standing| standing.kind == role && is_first(standing))
    };
    let described =
        |role| Some(of_role(role)).filter(|it| it.len() <= MOST_DESCRIBED).unwrap_or_default();
    let has_solvers = !of_role(Role::Solver).is_empty();
    let mut conclusions = Vec::new();
    if let Some(baseline) = rules.baseline.as_ref().and_then(|name| case.contestant(name)) {
        conclusions.extend(against_baseline(case, baseline, rules, gate));
    } else {
        conclusions.extend(described(Role::Function).into_iter().filter_map(|(function, time)| {
            let (solver, ratio) = nearest_solver(case, time, function.threads)?;
            Some(versus(function, solver, ratio))
        }));
        // Otherwise the winner of their column says the same.
        if let [(first, _), (second, _), ..] = of_role(Role::Function)[..]
            && (has_solvers || first.threads != second.threads)
        {
            conclusions.extend(first.over(second).map(|ratio| versus(first, second, ratio)));
        }
        conclusions.extend(winner(case, None).filter(|_| of_role(Role::Program).len() > 1));
    }
    conclusions.extend(described(Role::Program).into_iter().map(program_time));
    // With only functions and a baseline, all has been said.
    if has_solvers || rules.baseline.is_none() {
        let searches = case.columns().into_iter().filter(Option::is_some);
        conclusions.extend(searches.filter_map(|column| winner(case, column)));
    }
    conclusions.extend(classic_order(case));
    conclusions.extend(rayon::conclusions(case, None));
    conclusions.dedup();
    conclusions
}

/// The rivals of one column, fastest first. `None` if one of them is disturbed, and might lead.
///
/// A solver that does not split the grid stands there with its serial time.
pub(super) fn rivals(case: &CaseResult, column: Option<usize>) -> Option<Vec<Timed<'_>>> {
    let mut rivals = Vec::new();
    for row in case.contestants().filter(|row| row[0].kind != Role::Yardstick) {
        let Some(standing) = row.iter().find(|it| it.column() == column) else { continue };
        let standing =
            if standing.unsplit && standing.nanos().is_some() { &row[0] } else { standing };
        if standing.disturbed {
            return None;
        }
        rivals.extend(standing.estimate.as_ref().map(|time| (standing, time)));
    }
    rivals.sort_by(|a, b| a.1.value().total_cmp(&b.1.value()));
    Some(rivals)
}

/// Who is fastest in one column.
pub(super) fn winner(case: &CaseResult, threads: Option<usize>) -> Option<Conclusion> {
    let rivals = rivals(case, threads)?;
    // If nobody has split the grid, the serial column has said it all.
    rivals.iter().find(|(standing, _)| standing.column() == threads)?;
    let (first, best) = rivals[0];
    let close: Vec<_> = rivals.iter().filter(|(_, time)| !time.is_surely_above(best)).collect();
    Some(match rivals[..] {
        [_] => Conclusion::OnlyOne { subject: first.who(), nanos: best.value() },
        _ if rivals.iter().any(|(_, time)| !time.interval().is_known()) => Conclusion::TooFewRuns,
        [_, (second, next), ..] if close.len() == 1 => Conclusion::Fastest {
            threads,
            winner: first.who(),
            runner_up: second.solver.clone(),
            ratio: next.over(best).interval(),
        },
        _ => Conclusion::NoClearWinner {
            threads,
            names: close.iter().map(|(standing, _)| standing.solver.clone()).collect(),
        },
    })
}

fn versus(subject: &Standing, other: &Standing, ratio: Interval) -> Conclusion {
    let versus = Versus { subject: subject.who(), other: other.who(), ratio };
    match (ratio.is_surely_above_one(), ratio.inverse().is_surely_above_one()) {
        (true, _) => Conclusion::Slower(versus),
        (_, true) => Conclusion::Faster(versus),
        _ => Conclusion::CannotTell(versus),
    }
}

/// Each of the user's contestants, against the baseline on as many threads if it has run on them.
fn against_baseline(
    case: &CaseResult,
    baseline: &[Standing],
    rules: &Rules,
    gate: Option<&gate::Rule>,
) -> Vec<Conclusion> {
    let mut conclusions = Vec::new();
    if baseline[0].estimate.is_none() {
        conclusions.push(Conclusion::NoBaseline { baseline: baseline[0].solver.clone() });
    }
    let is_own = |row: &&[Standing]| row[0].kind.is_users_own() && !std::ptr::eq(*row, baseline);
    for row in case.contestants().filter(is_own) {
        let alike = |own: &Standing| {
            let has_time = |it: &&Standing| it.is_comparable() || it.disturbed;
            baseline
                .iter()
                .filter(has_time)
                .find(|it| it.threads == own.threads && own.build.cores_busy.is_none())
        };
        let is_asked =
            |it: &&Standing| rules.asks_for_threads && (it.is_comparable() || it.disturbed);
        let threaded: Vec<_> = row[1..].iter().filter(is_asked).collect();
        // A baseline that has run only on threads is no match for a serial call.
        let is_outmatched =
            baseline[0].threads > 1 && threaded.iter().any(|it| alike(it).is_some());
        for own in row[..1].iter().filter(|_| !is_outmatched).chain(threaded) {
            let other = alike(own).unwrap_or(&baseline[0]);
            conclusions.extend(own.over(other).map(|ratio| versus(own, other, ratio)));
            conclusions.extend(gate.and_then(|gate| gate.decide(case, own, other)));
        }
    }
    conclusions
}

/// The solver of that column whose time is closest, which says most about what kind of search it is.
fn nearest_solver<'a>(
    case: &'a CaseResult,
    time: &Estimate,
    threads: usize,
) -> Option<(&'a Standing, Interval)> {
    let solvers = case.timed(|it| it.kind == Role::Solver && it.threads == threads);
    let ratios = solvers.into_iter().map(|(solver, other)| (solver, time.over(other).interval()));
    ratios.min_by(|a, b| a.1.value.ln().abs().total_cmp(&b.1.value.ln().abs()))
}

fn program_time((program, time): Timed<'_>) -> Conclusion {
    let part = program.after_input.as_ref();
    Conclusion::ProgramTime {
        subject: program.solver.clone(),
        nanos: time.value(),
        reading_share: part.map(|part| 1.0 - part.over(time).value()),
    }
}

fn classic_order(case: &CaseResult) -> Option<Conclusion> {
    let serial = case.timed(|it| it.column() == Some(1));
    let is_classic =
        |(it, _): &&Timed<'_>| it.kind == Role::Solver && CLASSIC.contains(&&*it.solver);
    let classic: Vec<_> = serial.iter().filter(is_classic).collect();
    let is_whole = CLASSIC.iter().all(|name| classic.iter().any(|(it, _)| it.solver == *name));
    if !is_whole || classic.len() > CLASSIC.len() || !classic[0].1.interval().is_known() {
        return None;
    }
    let order = classic.iter().enumerate().map(|(place, (standing, time))| {
        let is_behind = classic[..place].iter().all(|(_, before)| time.is_surely_above(before));
        (standing.solver.clone(), time.over(serial[0].1).value(), is_behind)
    });
    Some(Conclusion::ClassicOrder { fastest: serial[0].0.solver.clone(), order: order.collect() })
}
