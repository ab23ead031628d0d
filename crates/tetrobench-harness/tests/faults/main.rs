//! Faulty solvers of every kind: the stress suite must expose each, and `judge` must name it.

mod catalogue;
mod searches;

use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use tetrobench_core::{Grid, GridView, Solver, find_solver, reference_answer};
use tetrobench_harness::internal::{
    Attempt, Contestant, Explanation, InProcess, Kind, Outcome, Timeout, Verdict, judge,
    judge_cases, stress_suite,
};

use catalogue::{Fault, catalogue};

impl Solver for Fault {
    fn name(&self) -> &str {
        self.name
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        (self.solve)(grid)
    }
}

/// Stands in for a program, given the grid and its right answer.
struct Scripted<F>(F);

impl<F: Fn(&Grid, u32) -> Attempt + Sync> Contestant for Scripted<F> {
    fn name(&self) -> &str {
        "scripted"
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(self.0(grid, reference_answer(grid.view())))
    }
}

fn answer(answer: u32) -> Attempt {
    Attempt::new(Outcome::Answer(answer.into()), Duration::from_millis(1))
}

fn failure_of(contestant: &dyn Contestant) -> (Verdict, Explanation) {
    let judgement = judge(contestant, 1, &|_| ()).unwrap();
    (
        judgement.verdict(),
        judgement.failure.unwrap_or_else(|| panic!("{} was accepted", contestant.name())).1,
    )
}

fn kinds(explanation: &Explanation) -> Vec<Kind> {
    explanation.findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn the_suite_exposes_every_fault() {
    let suite = stress_suite();
    for fault in catalogue() {
        let contestant = InProcess::serial(&fault);
        let is_exposed =
            suite.iter().any(|case| !contestant.attempt(&case.grid).unwrap().gives(case.answer));
        assert!(is_exposed, "{}", fault.name);
    }
}

#[test]
fn the_suite_exposes_any_one_shape_missed_at_any_edge_corner_or_inside() {
    let suite: Vec<_> =
        stress_suite().into_iter().filter(|case| case.grid.size().area() <= 100).collect();
    for shape in tetrobench_core::SHAPES {
        for (place, is_there) in searches::PLACES {
            let solve = |grid| {
                searches::placements(grid, |at| {
                    at.shape != shape || !is_there(searches::gaps(grid, at))
                })
            };
            assert!(
                suite.iter().any(|case| solve(case.grid.view()) != case.answer),
                "{} {place}",
                shape.name()
            );
        }
    }
}

#[test]
fn judge_names_every_fault_and_no_other() {
    let mut complaints = Vec::new();
    for fault in catalogue() {
        let (verdict, explanation) = failure_of(&InProcess::serial(&fault));
        let told: Vec<_> = explanation
            .findings
            .iter()
            .map(|finding| format!("{}: {}", finding.kind.name(), finding.message))
            .collect();
        let is_told_rightly = told.len() == fault.findings.len()
            && told
                .iter()
                .zip(fault.findings)
                .all(|(told, (kind, words))| told.starts_with(kind.name()) && told.contains(words));
        let size = explanation.grid.size();
        let is_small = size.area() <= fault.largest_counterexample
            && explanation.grid.is_within_judge_limits();
        if !is_told_rightly
            || !is_small
            || verdict != fault.verdict
            || explanation.attempt.gives(explanation.expected)
        {
            complaints.push(format!("{}: {verdict:?} on {size}, {told:?}", fault.name));
        }
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn a_right_solver_is_accepted_on_legal_grids_only() {
    let simd = find_solver("simd").unwrap();
    let checked = Scripted(|grid: &Grid, _| {
        assert!(grid.is_within_judge_limits());
        answer(simd.solve(grid.view()))
    });
    let judgement = judge(&checked, 1, &|_| ()).unwrap();
    assert_eq!(judgement.verdict(), Verdict::Accepted);
    assert_eq!(judgement.cases_run, 2000 + stress_suite().len());
    assert!(judge_cases(&checked, Vec::new(), &|_| ()).is_err());
}

#[test]
fn differing_answers_are_flaky() {
    let calls = AtomicU32::new(0);
    let unsteady = Scripted(|_: &Grid, right| {
        answer(right + u32::from(calls.fetch_add(1, Ordering::Relaxed) % 7 == 6))
    });
    assert_eq!(kinds(&failure_of(&unsteady).1), [Kind::Flaky]);
}

#[test]
fn debug_lines_do_not_hide_a_missing_shape() {
    let no_t = find_solver("dfs-no-t").unwrap();
    let chatty = Scripted(|grid: &Grid, _| Attempt {
        stdout: format!("read {}\n{}\n", grid.size(), no_t.solve(grid.view())),
        ..Attempt::new(Outcome::NotANumber, Duration::ZERO)
    });
    assert_eq!(kinds(&failure_of(&chatty).1), [Kind::ExtraOutput, Kind::MissingShape]);
}

#[test]
fn a_slow_worst_case_is_named_beside_a_uniform_grid() {
    let timed_out = || {
        Attempt::new(
            Outcome::TimedOut(Timeout { limit: Duration::from_secs(2), was_waiting: false }),
            Duration::from_secs(2),
        )
    };
    let is_spike =
        |grid: &Grid| grid.cells().iter().filter(|&&value| value == 1).count() == 500 * 500 - 1;
    let (verdict, explanation) =
        failure_of(&Scripted(
            |grid: &Grid, right| if is_spike(grid) { timed_out() } else { answer(right) },
        ));
    assert_eq!((verdict, kinds(&explanation)), (Verdict::TimeLimit, vec![Kind::TooSlow]));
    assert!(
        explanation.findings[0]
            .message
            .ends_with("spike-500x500, against 0.00 s on a uniform 500x500 grid.")
    );

    let calls = AtomicU32::new(0);
    let hiccup = Scripted(|_: &Grid, right| {
        if calls.fetch_add(1, Ordering::Relaxed) == 50 { timed_out() } else { answer(right) }
    });
    assert_eq!(
        judge(&hiccup, 1, &|_| ()).unwrap().verdict(),
        Verdict::Accepted,
        "a time-out must be confirmed"
    );
}
