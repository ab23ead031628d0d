use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering};

use tetrobench_cases::{Case, Family, Recipe};
use tetrobench_core::{GridView, Size, Solver, find_solver, reference_answer};

use super::*;
use crate::contestant::{Crash, InProcess, Outcome};
use crate::measure::{Samples, State, estimates, ranks};
use crate::run::{CaseResult, Conclusion, Role, Status, Warning};
use crate::{Race, solver_fn};

fn uniform(rows: usize, cols: usize, seed: u64) -> Case {
    Family::named("uniform").case(Recipe {
        size: Size::new(rows, cols).unwrap(),
        seed,
        ..Recipe::default()
    })
}

fn run(solvers: &[&dyn Solver], cases: &[Case], runs: usize, baseline: Option<&str>) -> Run {
    let rows = InProcess::rows(solvers, &[1, 2]).unwrap();
    let mut lineup = Lineup::default();
    rows.iter().for_each(|row| _ = lineup.add_solver(Role::Solver, row));
    let workloads: Vec<_> = cases.iter().cloned().map(Workload::given).collect();
    let plan = Some(Plan { min_runs: runs, max_runs: runs, ..Plan::default() });
    let baseline = baseline.map(String::from);
    compare(&lineup, &workloads, &Rules { plan, baseline, ..Rules::default() }, &|_| {
        ControlFlow::Continue(())
    })
    .unwrap()
}

fn ranked(grid: &CaseResult) -> Vec<bool> {
    grid.standings().map(|standing| standing.nanos().is_some()).collect()
}

/// On grids 37 wide, which the fixed check has none of, it is right so many times and then panics.
struct Tires(AtomicU32);

impl Solver for Tires {
    fn name(&self) -> &str {
        "tires"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        let tire = |left: u32| left.checked_sub(1);
        assert!(
            grid.cols() != 37
                || self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, tire).is_ok(),
            "worn out"
        );
        reference_answer(grid)
    }
}

#[test]
fn a_wrong_solver_has_no_rank_even_where_it_answers_rightly() {
    let solvers = ["table", "dfs-no-t"].map(|name| find_solver(name).unwrap());
    let mut grids = (0..).map(|seed| uniform(30, 30, seed));
    let lucky = grids.find(|case| solvers[1].solve(case.grid.view()) == case.answer).unwrap();
    let comparison = run(&solvers, &[lucky], 6, None);

    assert_eq!(ranked(&comparison.cases[0]), [true, true, false, false]);
    let wrong = &comparison.cases[0].results[2];
    assert_eq!(
        (wrong.status, wrong.answer),
        (Status::Wrong, Some(comparison.cases[0].answer.into()))
    );
    let failed: Vec<_> = comparison.standings().filter_map(|it| it.failed.as_ref()).collect();
    assert_eq!((failed.len(), failed[0].contestant, failed[0].workload), (1, (1, 0), None));
}

#[test]
fn failing_in_a_timed_call_takes_away_the_ranks_on_earlier_grids() {
    let tires = Tires(20.into());
    let comparison = run(
        &[find_solver("table").unwrap(), &tires],
        &[uniform(8, 8, 0), uniform(40, 37, 0)],
        30,
        None,
    );
    for grid in &comparison.cases {
        assert_eq!(ranked(grid), [true, true, false, false]);
    }
    let panic = Outcome::Crashed(Crash::Panic(Some("worn out".to_owned())));
    let failed = comparison.standings().find_map(|it| it.failed.as_ref()).unwrap();
    assert_eq!((failed.workload, &failed.case.attempt.outcome), (Some(1), &panic));
}

#[test]
fn one_run_supports_no_conclusion() {
    let solvers = ["dfs", "simd"].map(|name| find_solver(name).unwrap());
    let comparison = run(&solvers, &[uniform(30, 30, 0)], 1, None);
    for conclusion in comparison.conclusions() {
        let is_open = |names: [&Vec<String>; 2]| names.iter().all(|it| it.is_empty());
        assert!(
            matches!(conclusion, Conclusion::Rayon { pays, does_not_pay, .. } if is_open([pays, does_not_pay]))
                || *conclusion == Conclusion::TooFewRuns
        );
    }
    assert_eq!(comparison.warnings[0], Statement::Typed(Warning::TooFewRuns));
}

#[test]
fn every_ratio_is_to_the_baseline() {
    let solvers = ["dfs", "simd"].map(|name| find_solver(name).unwrap());
    let comparison = run(&solvers, &[uniform(30, 30, 0)], 6, Some("dfs"));
    let [dfs, _, simd, _] = &comparison.cases[0].results[..] else { panic!() };
    assert_eq!(dfs.ratio, Some(1.0));
    assert!(
        (simd.ratio.unwrap() * dfs.nanos().unwrap() / simd.nanos().unwrap() - 1.0).abs() < 1e-3
    );
}

#[test]
fn a_generated_case_is_many_grids_and_everyone_meets_the_same() {
    let seen = [Mutex::new(HashSet::new()), Mutex::new(HashSet::new())];
    let solvers = seen.each_ref().map(|seen| {
        solver_fn("table", move |grid| {
            if grid.cols() == 37 {
                seen.lock().unwrap().insert(grid.row(0).to_vec());
            }
            // Long enough for one call to be a turn.
            std::thread::sleep(Duration::from_micros(if grid.cols() == 37 { 300 } else { 0 }));
            reference_answer(grid)
        })
    });
    let pairings = solvers.each_ref().map(|solver| [InProcess::serial(solver)]);
    let mut lineup = Lineup::default();
    pairings.iter().for_each(|row| _ = lineup.add_solver(Role::Solver, row));
    let recipe = Recipe { size: Size::new(5, 37).unwrap(), ..Recipe::default() };
    let workloads = [Workload::usual(Family::named("uniform"), recipe)];
    let plan = Some(Plan { min_runs: 20, max_runs: 20, budget: Duration::ZERO, ..Plan::default() });
    compare(&lineup, &workloads, &Rules { plan, ..Rules::default() }, &|_| {
        ControlFlow::Continue(())
    })
    .unwrap();
    let [first, second] = seen.each_ref().map(|seen| seen.lock().unwrap().clone());
    assert!(first.len() == 20 && first == second);
}

#[test]
fn a_solver_that_remembers_its_answer_gets_no_time() {
    let last = Mutex::new((Vec::new(), 0));
    let remembers = |grid: GridView<'_>| {
        let (cells, mut last) =
            (grid.iter_rows().collect::<Vec<_>>().concat(), last.lock().unwrap());
        if grid.size().area() < 1000 {
            return reference_answer(grid);
        } else if last.0 != cells {
            std::thread::sleep(Duration::from_millis(400));
            *last = (cells, reference_answer(grid));
        }
        last.1
    };
    // The name of a built-in solver excuses nothing.
    let race = Race::new().closure("table", remembers).closure("plain", reference_answer);
    let entries =
        race.grid(uniform(70, 70, 1).grid).budget(Duration::from_millis(10)).run().unwrap();
    assert!(entries[0].time.is_none() && entries[0].mistakes[0].contains("remembers"));
    assert_eq!(entries[1].rank, Some(1));
}

#[test]
fn a_solver_that_does_not_split_has_no_second_rank_and_no_gain() {
    for (name, side) in [("simd", 30), ("dfs", 9)] {
        let comparison = run(&[find_solver(name).unwrap()], &[uniform(side, side, 0)], 6, None);
        let [serial, unsplit] = &comparison.cases[0].results[..] else { panic!() };
        assert_eq!((unsplit.unsplit, unsplit.rank, unsplit.nanos()), (true, None, serial.nanos()));
        assert!(!comparison.conclusions().any(|it| matches!(it, Conclusion::Rayon { .. })));
    }
}

/// Replaces the serial times on one grid. Each solver goes round its cycle of times.
fn set_serial_times(grid: &mut CaseResult, cycles: [&[f64]; 3]) {
    let samples = cycles.map(|cycle| {
        let nanos = cycle.iter().copied().cycle().take(12).collect();
        let (rounds, shows) = ((0..12).collect(), Some(State::Core));
        Some(Samples { nanos, rounds, shows, ..Samples::default() })
    });
    let times: Vec<_> = estimates(&[samples.into()]).into_iter().flatten().flatten().collect();
    let ranks = ranks(&times.iter().collect::<Vec<_>>());
    let serial = grid.results.iter_mut().step_by(2);
    for (standing, (time, rank)) in serial.zip(times.into_iter().zip(ranks)) {
        (standing.estimate, standing.rank) = (Some(time), Some(rank));
    }
}

#[test]
fn a_leader_alone_in_the_first_rank_is_not_said_to_share_it() {
    let solvers = ["simd", "table", "dfs"].map(|name| find_solver(name).unwrap());
    let mut comparison = run(&solvers, &[0, 1, 2].map(|seed| uniform(8, 8, seed)), 6, None);
    let [won, tied, unsure] = &mut comparison.cases[..] else { panic!() };
    set_serial_times(won, [&[100.0], &[200.0], &[300.0]]);
    set_serial_times(tied, [&[100.0], &[100.0], &[300.0]]);
    set_serial_times(unsure, [&[100.0], &[200.0], &[3.0, 30_000.0]]);
    assert_eq!([0, 2, 4].map(|index| unsure.results[index].rank), [1, 2, 2].map(Some));
    assert_eq!(
        *sweep::summary(&comparison).last().unwrap(),
        Conclusion::Leaders {
            threads: Some(1),
            wins: vec![("simd".into(), 1)],
            shared: 1,
            grids: 3
        }
    );
}

/// Takes so many microseconds a call on the gate's grid.
fn napping(name: &str, micros: u64) -> impl Solver + use<> {
    solver_fn(name, move |grid| {
        std::thread::sleep(Duration::from_micros(if grid.cols() == 37 { micros } else { 0 }));
        reference_answer(grid)
    })
}

/// The kinds of a gate's outcomes, for a function at these thread counts against a solver at those.
fn gate_sentences(threads: [&[usize]; 2], stops_after: usize) -> Vec<String> {
    let (own, baseline) = (napping("own", 0), napping("baseline", 20_000));
    let [own, baseline] = [(&own, threads[0]), (&baseline, threads[1])]
        .map(|(solver, threads)| InProcess::rows(&[solver], threads).unwrap().remove(0));
    let mut lineup = Lineup::default();
    lineup.add_solver(Role::Function, &own);
    lineup.add_solver(Role::Solver, &baseline);
    let rules = Rules {
        plan: Some(Plan { min_runs: 8, max_runs: 8, ..Plan::default() }),
        baseline: Some("baseline".into()),
        max_ratio: Some(1.1),
        asks_for_threads: true,
        ..Rules::default()
    };
    let rounds = std::cell::Cell::new(0);
    let progress = |_: Progress<'_>| match rounds.replace(rounds.get() + 1) < stops_after {
        true => ControlFlow::Continue(()),
        false => ControlFlow::Break(()),
    };
    let run = compare(&lineup, &[Workload::given(uniform(4, 37, 0))], &rules, &progress).unwrap();
    let gates = run.conclusions().map(ToString::to_string);
    gates.filter(|sentence| sentence.starts_with("The gate")).collect()
}

#[test]
fn a_gate_that_is_cut_short_does_not_pass() {
    assert!(gate_sentences([&[1], &[1]], usize::MAX)[0].starts_with("The gate passes"));
    assert!(gate_sentences([&[1], &[1]], 7)[0].ends_with("The run was cut short."));
}

#[test]
fn a_serial_call_is_not_held_against_a_baseline_on_threads() {
    let outcomes = gate_sentences([&[1, 2], &[2]], usize::MAX);
    assert!(outcomes.len() == 1 && outcomes[0].contains("own (2 threads)"), "{outcomes:?}");
}

#[test]
fn a_baseline_with_no_time_leaves_the_gate_undecided_and_a_wrong_subject_fails_it() {
    let outcome = |own: &str, baseline: &str| {
        let rows =
            InProcess::rows(&[own, baseline].map(|it| find_solver(it).unwrap()), &[1]).unwrap();
        let mut lineup = Lineup::default();
        rows.iter().for_each(|row| _ = lineup.add_solver(Role::Function, row));
        let plan = Some(Plan { min_runs: 6, max_runs: 6, ..Plan::default() });
        let (baseline, max_ratio) = (Some(baseline.into()), Some(100.0));
        let rules = Rules { plan, baseline, max_ratio, ..Rules::default() };
        let grids = [Workload::given(uniform(8, 8, 0))];
        let run = compare(&lineup, &grids, &rules, &|_| ControlFlow::Continue(())).unwrap();
        gate_outcomes(&run)[0].to_string()
    };
    assert!(outcome("dfs", "dfs-no-t").ends_with("The baseline could not be timed."));
    assert!(outcome("dfs-no-t", "dfs").starts_with("The gate fails: dfs-no-t has failed"));
}

#[test]
fn a_wrong_answer_in_a_turn_for_the_limit_counts() {
    let caller = std::thread::current().id();
    // The check calls it from rayon's own pool, on other grids. Bands have fewer rows.
    let solver = solver_fn("mine", move |grid| {
        let is_helper = std::thread::current().id() != caller;
        reference_answer(grid) + u32::from(is_helper && (grid.rows(), grid.cols()) == (40, 37))
    });
    let race = Race::new().solver(&solver).grid(uniform(40, 37, 0).grid).threads([1, 2]);
    let run = race.budget(Duration::from_millis(10)).measure().unwrap();
    let statuses: Vec<_> = run.standings().map(|it| (it.status, it.rank)).collect();
    // With one core there are no such turns.
    assert!(statuses[1] == (Status::Wrong, None) || run.environment.cores == 1, "{statuses:?}");
}

#[test]
fn more_threads_than_cores_get_a_bound_and_no_gain() {
    let threads = crate::measure::cores() + 1;
    let race = Race::new().solver(find_solver("table").unwrap()).grid(uniform(200, 20, 0).grid);
    let run = race.threads([1, threads]).budget(Duration::from_millis(10)).measure().unwrap();
    let result = &run.cases[0].results[1];
    assert_eq!((result.disturbed, result.time.runs, result.speed_up), (true, Some(1), None));
    let (work, bound) = (result.split_work.unwrap(), result.speed_up_bound.unwrap());
    assert!((1.0..=threads as f64 + 0.01).contains(&(work * bound)), "{work} {bound}");
}
