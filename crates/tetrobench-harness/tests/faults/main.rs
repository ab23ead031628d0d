//! Faulty solvers of every kind: the stress suite must expose each, and `judge` must name it.

mod catalogue;
mod guards;
mod scripted;
mod searches;
mod slowness;

use std::time::Duration;

use tetrobench_cases::{Case, stress_suite};
use tetrobench_core::{GridView, Size, Solver};
use tetrobench_diagnose::check::{Trial, search};
use tetrobench_diagnose::finding::{Cause, Probing};
use tetrobench_diagnose::{
    Budget, Counterexample, FailedCase, Finding, Subject, Verdict, counterexample, diagnose,
};
use tetrobench_harness::contestant::InProcess;
use tetrobench_harness::{Race, generate};

use catalogue::{Fault, catalogue};

const BUDGET: Budget = Budget::of_runs(1_000_000);

impl Solver for Fault {
    fn name(&self) -> &str {
        self.name
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        (self.solve)(grid)
    }
}

fn explain(contestant: &dyn Subject) -> (Counterexample, Vec<Finding>) {
    let failure = search(contestant, &Trial::default(), &|_| ()).unwrap().failure;
    let FailedCase { case, attempt } = failure.expect("the fault is exposed");
    let found = counterexample(contestant, &case, attempt, BUDGET);
    let findings = diagnose(contestant, &found, BUDGET);
    (found, findings)
}

/// The findings for one case, which the contestant must fail.
fn findings_on(contestant: &dyn Subject, case: &Case, budget: Budget) -> Vec<Finding> {
    let attempt = contestant.attempt(&case.grid).unwrap();
    assert!(!attempt.gives(case.answer));
    diagnose(contestant, &counterexample(contestant, case, attempt, budget), budget)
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

/// On the largest grids a fault may escape the short check, which is why `judge` exists.
#[test]
fn no_fault_that_small_grids_show_is_ranked_on_any_seed() {
    let faults: Vec<_> =
        catalogue().into_iter().filter(|fault| fault.largest_counterexample <= 50 * 50).collect();
    assert!(faults.len() > 35);
    let mut race = Race::new().solvers(faults.iter().map(|fault| fault as &dyn Solver));
    for seed in 0..3 {
        race = race.grid(generate("uniform", Size::new(30, 30).unwrap(), seed).unwrap());
    }
    let entries = race.threads([1]).budget(Duration::from_millis(1)).run().unwrap();
    let ranked = entries.iter().filter(|entry| entry.rank.is_some());
    assert_eq!(ranked.map(|entry| entry.solver.as_str()).collect::<Vec<_>>(), [""; 0]);
}

#[test]
#[ignore = "it takes many seconds"]
fn judge_names_every_fault_and_no_other() {
    let mut complaints = Vec::new();
    for fault in catalogue() {
        let (found, findings) = explain(&InProcess::serial(&fault));
        let told = |finding: &Finding| format!("{}: {}", finding.kind(), finding);
        let told: Vec<_> = findings.iter().map(told).collect();
        let causes: Vec<_> = findings.iter().filter_map(Finding::cause).collect();
        // Their order depends on which fault the counterexample shows.
        let is_told = |(kind, words): &(&str, &str)| {
            told.iter().any(|it| it.starts_with(kind) && it.contains(words))
        };
        let is_told_rightly =
            told.len() == fault.findings.len() && fault.findings.iter().all(is_told);
        let has_causes =
            causes.len() == fault.causes.len() && fault.causes.iter().all(|it| causes.contains(it));
        let (size, verdict) = (found.grid.size(), Verdict::of_failure(&found.attempt.outcome));
        let is_small =
            size.area() <= fault.largest_counterexample && found.grid.is_within_judge_limits();
        if !is_told_rightly
            || !has_causes
            || !is_small
            || verdict != fault.verdict
            || found.attempt.gives(found.expected)
        {
            complaints.push(format!("{}: {verdict:?} on {size}, {told:?} {causes:?}", fault.name));
        }
    }
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn the_first_finding_accounts_for_the_counterexample_or_says_that_none_does() {
    // It has no T, and a stray score that only the lowest grids show.
    let solver = tetrobench_harness::solver_fn("two slips", |grid| {
        let no_t = searches::without(grid, &["T0", "T90", "T180", "T270"]);
        no_t.max(9_u32.saturating_sub(2 * grid.at(1, 1)))
    });
    let first_for = |name: &str| {
        let case = stress_suite().into_iter().find(|case| case.name.contains(name)).unwrap();
        findings_on(&InProcess::serial(&solver), &case, BUDGET).swap_remove(0)
    };
    assert_eq!(first_for("T0-interior").kind(), "missing-shape");
    assert_eq!(first_for("all-ones-4x4"), Finding::Unexplained(Probing::OtherMistakes));
}

#[test]
fn mixed_up_sides_are_told_at_the_size_of_the_counterexample() {
    let fault = catalogue().into_iter().find(|it| it.name == "N bounds the columns").unwrap();
    let (found, findings) = explain(&InProcess::serial(&fault));
    let told = findings[0].to_string();
    assert!(told.ends_with(&format!("wrong on {}.", found.grid.size())), "{told}");
}

/// Every offset of every shape, one up and one down. An index outside the grid is guarded.
#[test]
#[ignore = "it takes many seconds"]
fn no_typo_in_a_guarded_table_is_blamed_on_anything_but_its_offsets() {
    let typos = (0..19).flat_map(|shape| (0..16).map(move |typo| (shape, typo)));
    let (count, mut named) = (typos.clone().count(), 0);
    for (index, typo) in typos {
        let shape = tetrobench_core::SHAPES[index];
        let mut offsets = shape.cells().map(|(row, col)| (row as isize, col as isize));
        let (cell, by) = (&mut offsets[typo / 4], [-1, 1][typo % 2]);
        *cell = if typo % 4 < 2 { (cell.0 + by, cell.1) } else { (cell.0, cell.1 + by) };
        let solver = tetrobench_harness::solver_fn("typo", move |grid| {
            searches::without(grid, &[shape.name()]).max(searches::pattern(
                grid,
                &offsets,
                |cell| searches::get(grid, cell),
            ))
        });
        let (_, findings) = explain(&InProcess::serial(&solver));
        let is_true = |finding: &Finding| match finding.kind() {
            "missing-shape" => finding.shapes() == [shape],
            "illegal-cells" => matches!(finding.cause(), None | Some(Cause::Offsets)),
            _ => false,
        };
        assert!(findings.iter().all(is_true), "{} as {offsets:?}: {findings:?}", shape.name());
        named += usize::from(findings.iter().any(|it| it.shapes() == [shape]));
    }
    assert!(10 * named >= 9 * count, "the lost shape was named for only {named} of {count} typos");
}
