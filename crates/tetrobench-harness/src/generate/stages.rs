//! The cases that are run, stage by stage: before a race, and in the judge's two stages.

use std::sync::LazyLock;

use super::{samples, small_cases, stress_suite};
use crate::case::Case;

/// The most cells in a case of the judge's first stage.
const SMALL_AREA: usize = 3000;

/// The short fixed check that a contestant passes before it is ranked, smallest first.
pub fn check_cases() -> &'static [Case] {
    static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
        stress_suite().into_iter().filter(|case| case.grid.size().area() <= 2000).collect()
    });
    &CASES
}

/// The judge's first stage: the samples, then smallest first.
pub fn small_cases_for(seed: u64) -> Vec<Case> {
    let suite = stress_suite()
        .into_iter()
        .filter(|case| case.grid.size().area() <= SMALL_AREA && !case.name.contains("sample"));
    let mut cases: Vec<_> = small_cases(seed).take(2000).chain(suite).collect();
    cases.sort_by_key(|case| case.grid.size().area());
    samples().into_iter().chain(cases).collect()
}

/// The judge's second stage.
pub fn large_cases() -> Vec<Case> {
    stress_suite().into_iter().filter(|case| case.grid.size().area() > SMALL_AREA).collect()
}
