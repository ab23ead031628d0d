//! A contestant whose problem has smaller limits is never given a grid outside them.

use std::io;
use std::time::Duration;

use tetrobench_cases::Constraints;
use tetrobench_cases::mistakes::{Variant, find_variant};
use tetrobench_core::Grid;
use tetrobench_diagnose::check::{Trial, search};
use tetrobench_diagnose::{
    Attempt, Budget, Crash, Finding, Outcome, Subject, counterexample, diagnose,
};

struct Mistaken(&'static Variant, Constraints);

impl Subject for Mistaken {
    fn constraints(&self) -> Constraints {
        self.1
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        assert!(self.1.allow(grid), "{grid:?}");
        let answer = self.0.answer(grid.view()).map(|answer| Outcome::Answer(answer.into()));
        Ok(Attempt::new(answer.unwrap_or(Outcome::Crashed(Crash::Code(1))), Duration::ZERO))
    }
}

#[test]
fn mistakes_are_found_and_named_within_the_limits() {
    for (max_side, max_value) in [(10, 9), (50, 30)] {
        let with =
            |name| Mistaken(find_variant(name).unwrap(), Constraints { max_side, max_value });
        for (name, kind) in [
            ("omitted-shape:S0", "missing-shape"),
            ("misses-bottom:T90", "missed-placement"),
            ("window-corners", "illegal-cells"),
            ("bound-from-start", "incomplete-search"),
        ] {
            let (contestant, budget) = (with(name), Budget::of_runs(5000));
            let failed = search(&contestant, &Trial::default(), &|_| ()).unwrap().failure.unwrap();
            let found = counterexample(&contestant, &failed.case, failed.attempt, budget);
            let kinds: Vec<_> =
                diagnose(&contestant, &found, budget).iter().map(Finding::kind).collect();
            assert_eq!(kinds, [kind], "{name}, {}", contestant.1);
        }
        assert!(search(&with("byte-cells"), &Trial::default(), &|_| ()).unwrap().failure.is_none());
    }
}
