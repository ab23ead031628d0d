//! What one grid's intervals support, and no more.

use itertools::Itertools;
use tetrobench_core::internal::built_ins;

use super::{Rules, gate, rayon};
use crate::measure::{Estimate, Interval};
use crate::run::{CaseResult, Conclusion, Role, Standing, Status, Versus};

/// With more functions or programs than this, the table says it better than a sentence each.
const MOST_DESCRIBED: usize = 4;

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
    let baseline = rules.baseline.as_ref().and_then(|name| case.contestant(name));
    let mut conclusions =
        baseline.map(|baseline| against_baseline(case, baseline, rules, gate)).unwrap_or_default();
    for (function, time) in described(Role::Function) {
        if has_solvers && rules.baseline.as_ref() != Some(&function.solver) {
            conclusions.extend(place(case, (function, time)));
        }
        // One that is surely faster has been named with the place.
        let nearest = nearest_solver(case, time, function.threads)
            .filter(|(_, ratio)| baseline.is_none() && !ratio.is_surely_above_one());
        conclusions.extend(nearest.map(|(solver, ratio)| versus(function, solver, ratio)));
    }
    if baseline.is_none() {
        // Otherwise the winner of their column says the same.
        if let [(first, _), (second, _), ..] = of_role(Role::Function)[..]
            && (has_solvers || first.threads != second.threads)
        {
            conclusions.extend(first.over(second).map(|ratio| versus(first, second, ratio)));
        }
        conclusions.extend(winner(case, None).filter(|_| of_role(Role::Program).len() > 1));
    }
    conclusions.extend(described(Role::Program).into_iter().map(program_time));
    let classic = classic_order(case, None);
    // With only functions and a baseline, all has been said.
    let searches = case.columns().into_iter().filter(Option::is_some);
    let winners = searches.filter(|_| has_solvers || rules.baseline.is_none());
    let winners = winners.filter_map(|column| winner(case, column));
    let winners = winners
        .filter(|it| !conclusions.iter().chain(&classic).any(|said| repeats(it, said)))
        .collect_vec();
    // The gains follow the sentence that introduces the solvers.
    let (before, after) =
        if classic.is_some() { (Vec::new(), winners) } else { (winners, Vec::new()) };
    conclusions.extend(classic.into_iter().chain(before));
    conclusions.extend(rayon::conclusions(case, None).into_iter().chain(after));
    conclusions.dedup();
    conclusions
}

/// Whether a winner's lead over the runner-up has been `said` already.
fn repeats(conclusion: &Conclusion, said: &Conclusion) -> bool {
    let Conclusion::Fastest { threads, winner, runner_up, .. } = conclusion else { return false };
    match said {
        Conclusion::Faster(it) => {
            it.subject == *winner && it.other.name == *runner_up && it.other.threads == *threads
        }
        Conclusion::ClassicOrder { order, .. } => {
            *threads == Some(1) && order[0].0 == winner.name && order[1].0 == *runner_up
        }
        _ => false,
    }
}

fn place(case: &CaseResult, (own, time): Timed<'_>) -> Option<Conclusion> {
    // A disturbed rival has no rank, and might be ahead.
    rivals(case, own.column()).filter(|_| time.interval().is_known())?;
    let column = case.timed(|it| it.column() == own.column());
    let next =
        column.iter().rfind(|(it, other)| it.kind == Role::Solver && time.is_surely_above(other));
    let nearest_ahead = next.map_or(time, |(_, time)| time);
    let gap = |(it, other): &Timed<'_>| (it.solver.clone(), time.over(other).interval());
    (column.len() > 1).then_some(Conclusion::Place {
        subject: own.who(),
        rank: own.rank?,
        of: column.len(),
        is_shared: column.iter().filter(|(it, _)| it.rank == own.rank).count() > 1,
        next: next.map(gap),
        fastest: column.first().filter(|(_, best)| nearest_ahead.is_surely_above(best)).map(gap),
    })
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
    let is_its_own_time = |it: &&Standing| it.is_comparable() || !it.unsplit;
    let is_own = |row: &&[Standing]| row[0].kind.is_users_own() && !std::ptr::eq(*row, baseline);
    for row in case.contestants().filter(is_own) {
        let alike = |own: &Standing| {
            baseline
                .iter()
                .filter(is_its_own_time)
                .find(|it| it.threads == own.threads && own.build.cores_busy.is_none())
        };
        let is_asked = rules.asks_for_threads && row[0].status == Status::Ok;
        let threaded: Vec<_> =
            row[1..].iter().filter(|it| is_asked && is_its_own_time(it)).collect();
        // A baseline that has run only on threads is no match for a serial call.
        let is_outmatched =
            baseline[0].threads > 1 && threaded.iter().any(|it| alike(it).is_some());
        let mut outcomes = Vec::new();
        for own in row[..1].iter().filter(|_| !is_outmatched).chain(threaded) {
            let other = alike(own).unwrap_or(&baseline[0]);
            conclusions.extend(own.over(other).map(|ratio| versus(own, other, ratio)));
            outcomes.extend(gate.map(|gate| gate.decide(case, own, other)));
        }
        conclusions.extend(gate::worst_of(&outcomes));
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

pub(super) fn classic_order(case: &CaseResult, grid: Option<String>) -> Option<Conclusion> {
    let serial = case.timed(|it| it.column() == Some(1));
    let classic = serial.iter().filter(|(it, _)| it.is_classic());
    let classic = classic.unique_by(|(it, _)| &it.solver).collect_vec();
    let is_whole = classic.len() == built_ins().filter(|it| it.is_classic()).count();
    if !is_whole || classic.iter().any(|(_, time)| !time.interval().is_known()) {
        return None;
    }
    let order = classic.iter().enumerate().map(|(place, (standing, time))| {
        let is_behind = classic[..place].iter().all(|(_, before)| time.is_surely_above(before));
        (standing.solver.clone(), time.over(serial[0].1).value(), is_behind)
    });
    Some(Conclusion::ClassicOrder {
        grid,
        fastest: serial[0].0.solver.clone(),
        order: order.collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::compare::side_by_side::refit;
    use crate::run::{Environment, Nanos, Run, Time};

    /// One whose every sample is so many nanoseconds. Any name but a solver's is a function's.
    fn standing(name: &str, threads: usize, nanos: u64) -> Standing {
        let (mut time, value) = (Time::default(), Nanos(nanos as f64));
        (time.time_ns, time.time_interval_ns) = (Some(value), Some([value; 2]));
        Standing {
            solver: name.into(),
            kind: if built_ins().any(|it| it.name() == name) {
                Role::Solver
            } else {
                Role::Function
            },
            threads,
            time,
            samples_ns: vec![nanos; 12],
            rounds: (0..12).collect(),
            speed_up_limit: Some(2.0).filter(|_| threads > 1),
            ..Standing::default()
        }
    }

    fn sentences(mut results: Vec<Standing>) -> Vec<String> {
        let times = results.iter().map(|it| (it.threads, it.nanos())).collect_vec();
        for it in &mut results {
            let ahead = times
                .iter()
                .filter(|(threads, nanos)| *threads == it.threads && *nanos < it.nanos());
            it.rank = Some(ahead.count() + 1);
        }
        let mut case = CaseResult { results, ..CaseResult::default() };
        refit(&mut case);
        draw(&case, &Rules::default(), None).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn the_classic_four_come_first_and_then_their_gains() {
        let times = [
            ("unrolled", 800, 400),
            ("table", 8000, 5000),
            ("dfs", 9000, 5000),
            ("prefix", 200, 160),
            ("simd", 10, 25),
        ];
        let both = times.map(|(name, serial, threaded)| {
            [standing(name, 1, serial), standing(name, 2, threaded)]
        });
        let said = sentences(both.into_iter().flatten().collect());
        assert_eq!(
            said[..2],
            [
                "Of the four classic strategies, prefix is the fastest: unrolled takes 4.00× as long, table 40.0× and dfs 45.0×.",
                "On 2 threads, rayon makes prefix 1.25× faster, unrolled 2.00×, table 1.60× and dfs 1.80×. rayon makes simd 2.50× slower.",
            ]
        );
    }

    #[test]
    fn the_four_alone_are_compared_once() {
        let times = [("unrolled", 800), ("table", 8000), ("dfs", 9000), ("prefix", 200)];
        assert_eq!(sentences(times.map(|(name, nanos)| standing(name, 1, nanos)).into()).len(), 1);
    }

    #[test]
    fn own_code_gets_its_rank_and_a_next_step_and_no_lead_is_told_twice() {
        let with = |nanos| {
            sentences(vec![
                standing("simd", 1, 10),
                standing("prefix", 1, 200),
                standing("dfs", 1, 9000),
                standing("mine", 1, nanos),
            ])
        };
        let third = &with(400)[0];
        assert!(
            third.starts_with(
                "On one thread, mine is 3rd of 4. The next built-in solver to beat is prefix ("
            ),
            "{third}"
        );
        assert!(
            third.ends_with("which is 2.00× faster. The fastest, simd, is 40.0× faster."),
            "{third}"
        );
        assert_eq!(
            with(5),
            [
                "On one thread, mine is 1st of 4.",
                "mine is 2.00× (2.00× to 2.00×) faster than simd."
            ]
        );
        assert_eq!(
            with(10)[..2],
            ["On one thread, mine is tied for 1st of 4.", "mine is about as fast as simd."]
        );
    }

    #[test]
    fn a_cell_that_gets_cheaper_is_not_called_steady() {
        let empty =
            serde_json::json!({"format": 1, "environment": Environment::detect(), "cases": []});
        let mut run: Run = serde_json::from_value(empty).unwrap();
        for (side, times) in [(10, [400, 900, 100]), (100, [41_000, 41_400, 30_000])] {
            let results = ["table", "prefix", "mine"].into_iter().zip(times);
            let results = results.map(|(name, nanos)| standing(name, 1, nanos)).collect();
            let family = Some("uniform".to_owned());
            run.cases.push(CaseResult {
                rows: side,
                cols: side,
                family,
                results,
                ..CaseResult::default()
            });
        }
        run.cases.iter_mut().for_each(refit);
        assert_eq!(
            crate::compare::growth::conclusion(&run).unwrap().to_string(),
            "From 10×10 to 100×100, the time for a cell rises for mine (3.00×). It is steady for table. It falls for prefix (-54%)."
        );
    }

    #[test]
    fn a_bound_is_never_a_gain_or_a_win() {
        let (speed_up_bound, split_work) = (Some(7.31), Some(1.08));
        let busy =
            Standing { disturbed: true, speed_up_bound, split_work, ..standing("dfs", 8, 10) };
        assert_eq!(
            sentences(vec![standing("dfs", 1, 9000), busy]),
            [
                "On one thread, dfs takes 9.00µs.",
                "Too few cores were free to time 8 threads, which could make dfs at most 7.3× faster; splitting the grid adds up to 8% to the work.",
            ]
        );
    }
}
