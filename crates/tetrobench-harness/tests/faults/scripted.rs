//! Stand-ins for programs that print oddly, hang now and then, or differ when they are warm.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use tetrobench_cases::Case;
use tetrobench_core::{Grid, GridView, Size, reference_answer};
use tetrobench_diagnose::finding::{Cause, Clutter, Probing, RunResult};
use tetrobench_diagnose::{
    Attempt, Budget, Finding, Outcome, Subject, Timeout, counterexample, diagnose,
};
use tetrobench_harness::generate;

use crate::{BUDGET, explain, findings_on, searches};

pub const LIMIT: Duration = Duration::from_secs(2);

/// Stands in for a program, given the grid and its right answer.
pub struct Scripted<F>(pub F);

impl<F: Fn(&Grid, u32) -> Attempt + Sync> Subject for Scripted<F> {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(self.0(grid, reference_answer(grid.view())))
    }
}

pub fn answer(answer: u32) -> Attempt {
    Attempt::new(Outcome::Answer(answer.into()), Duration::from_millis(1))
}

pub fn timed_out() -> Attempt {
    Attempt::new(Outcome::TimedOut(Timeout { limit: LIMIT, was_waiting: false }), LIMIT)
}

pub fn case(family: &str, side: usize) -> Case {
    Case::new(family, generate(family, Size::new(side, side).unwrap(), 1).unwrap())
}

fn printed(stdout: String) -> Attempt {
    Attempt { stdout, ..Attempt::new(Outcome::NotANumber, Duration::ZERO) }
}

fn no_t(grid: GridView<'_>) -> u32 {
    searches::without(grid, &["T0", "T90", "T180", "T270"])
}

fn kinds(findings: &[Finding]) -> Vec<&'static str> {
    findings.iter().map(Finding::kind).collect()
}

#[test]
fn differing_answers_are_flaky() {
    let calls = AtomicU32::new(0);
    let unsteady = Scripted(|_: &Grid, right| {
        answer(right + u32::from(calls.fetch_add(1, Relaxed).is_multiple_of(7)))
    });
    assert_eq!(kinds(&findings_on(&unsteady, &case("uniform", 4), BUDGET)), ["flaky"]);
}

#[test]
fn a_time_out_that_does_not_repeat_is_flaky() {
    for side in [4, 200] {
        let has_run = AtomicBool::new(false);
        let hiccup = Scripted(|_: &Grid, right| match has_run.swap(true, Relaxed) {
            true => answer(right),
            false => timed_out(),
        });
        let findings = findings_on(&hiccup, &case("uniform", side), BUDGET);
        assert!(
            matches!(findings[..], [Finding::Flaky { results: [RunResult::TimeOut, _], .. }]),
            "{findings:?}"
        );
    }
}

#[test]
fn a_hang_among_the_probes_changes_no_finding() {
    let calls = AtomicU32::new(1);
    let hangs = Scripted(|grid: &Grid, _| match calls.fetch_add(1, Relaxed) {
        20 | 100 | 200 | 300 => timed_out(),
        _ => answer(no_t(grid.view())),
    });
    let findings = findings_on(&hangs, &case("checkerboard", 4), BUDGET);
    assert!(matches!(findings[..], [Finding::MissingShapes { is_partial: false, .. }]));
    assert_eq!(findings[0].shapes().len(), 4);
}

#[test]
fn a_list_of_shapes_that_the_budget_has_cut_short_says_so() {
    let walks = Scripted(|grid: &Grid, _| answer(no_t(grid.view())));
    // On one thread the shapes are probed in turn, so some budget ends among the Ts.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let mut short_lists = 0;
    for runs in (100..700).step_by(40) {
        let findings =
            pool.install(|| findings_on(&walks, &case("checkerboard", 4), Budget::of_runs(runs)));
        for finding in findings.iter().filter(|it| (1..4).contains(&it.shapes().len())) {
            assert!(matches!(finding, Finding::MissingShapes { is_partial: true, .. }), "{runs}");
            short_lists += 1;
        }
    }
    assert!(short_lists > 0);
}

#[test]
fn probes_that_all_hang_are_soon_given_up() {
    let (case, calls) = (case("uniform", 4), AtomicU32::new(0));
    let hangs = Scripted(|grid: &Grid, _| {
        calls.fetch_add(1, Relaxed);
        if *grid == case.grid { answer(1) } else { timed_out() }
    });
    let findings = findings_on(&hangs, &case, BUDGET);
    assert_eq!(findings, [Finding::Unexplained(Probing::CutShort)]);
    assert!(calls.into_inner() < 60 + 4 * rayon::current_num_threads() as u32);
}

#[test]
fn no_budget_means_no_probes() {
    let budget = Budget::of_runs(0);
    let findings = findings_on(&Scripted(|_: &Grid, _| answer(1)), &case("uniform", 4), budget);
    assert_eq!(findings, [Finding::Unexplained(Probing::NotRun)]);
}

#[test]
fn what_is_printed_beside_the_answer_is_named() {
    let forms = [
        ("#.0\n", Clutter::DecimalPoint),
        ("#.000000\n", Clutter::DecimalPoint),
        ("00#\n", Clutter::Padding),
        ("N M: #\n", Clutter::Before),
        ("# is the best of 19 shapes\n", Clutter::Around),
        ("case 1: # in 0 ms\n", Clutter::Around),
    ];
    for (form, wanted) in forms {
        let chatty =
            Scripted(|_: &Grid, right: u32| printed(form.replace('#', &right.to_string())));
        let (_, findings) = explain(&chatty);
        assert!(
            matches!(findings[..], [Finding::ExtraOutput { clutter, .. }] if clutter == wanted),
            "{form}: {findings:?}"
        );
    }
}

#[test]
fn debug_lines_do_not_hide_a_missing_shape() {
    let chatty = Scripted(|grid: &Grid, _| {
        printed(format!("read {}\n{}\n", grid.size(), no_t(grid.view())))
    });
    assert_eq!(kinds(&explain(&chatty).1), ["extra-output", "missing-shape"]);
}

#[test]
fn an_answer_on_stderr_is_noticed() {
    for (is_there, cause) in [(true, Some(Cause::PrintsToStderr)), (false, None)] {
        let silent = Scripted(|_: &Grid, right: u32| Attempt {
            stderr: if is_there { right.to_string() } else { String::new() },
            ..printed(String::new())
        });
        let (_, findings) = explain(&silent);
        assert_eq!((kinds(&findings), findings[0].cause()), (vec!["no-output"], cause));
    }
}

/// Lacks the T, and when warm also answers one too few.
#[derive(Default)]
struct LeakyWorker {
    is_distrusted: AtomicBool,
}

impl Subject for LeakyWorker {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(answer(no_t(grid.view())))
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(answer(no_t(grid.view()) - u32::from(!self.is_distrusted.load(Relaxed))))
    }

    fn distrust_warm(&self) -> bool {
        !self.is_distrusted.swap(true, Relaxed)
    }
}

#[test]
fn only_fresh_runs_are_believed() {
    let case = case("checkerboard", 6);
    let attempt = LeakyWorker::default().attempt(&case.grid).unwrap();
    let found = counterexample(&LeakyWorker::default(), &case, attempt, BUDGET);
    assert!(found.is_shrunk && no_t(found.grid.view()) < found.expected);
    let findings = diagnose(&LeakyWorker::default(), &found, BUDGET);
    assert_eq!(kinds(&findings), ["missing-shape"]);
}

#[test]
fn a_cancelled_run_ends_shrinking_and_probing() {
    struct Cancelled(AtomicU32);
    impl Subject for Cancelled {
        fn attempt(&self, _: &Grid) -> io::Result<Attempt> {
            self.0.fetch_add(1, Relaxed);
            Err(io::ErrorKind::Interrupted.into())
        }
    }
    let (cancelled, case) = (Cancelled(AtomicU32::new(0)), case("uniform", 9));
    let found = counterexample(&cancelled, &case, answer(1), BUDGET);
    assert!(!found.is_shrunk);
    let findings = diagnose(&cancelled, &found, BUDGET);
    assert_eq!(findings, [Finding::Unexplained(Probing::CutShort)]);
    assert!(cancelled.0.into_inner() as usize <= 1 + rayon::current_num_threads());
}
