//! Mistakes that have nothing to do with the search: unsteady, constant or cluttered output.

use rayon::prelude::*;
use tetrobench_core::{Grid, reference_answer};

use super::prober::{Prober, constant_grid};
use super::{Finding, Kind};
use crate::contestant::{Attempt, Outcome};
use crate::generate::samples;

/// Runs one grid again and again, looking for anything but the `first` result.
pub(super) fn flaky(prober: &Prober<'_>, grid: &Grid, first: &Attempt) -> Option<Finding> {
    let describe = |attempt: &Attempt| match attempt.outcome {
        Outcome::Answer(answer) => Some(answer.to_string()),
        Outcome::NotANumber => Some("no number".to_owned()),
        Outcome::Crashed(_) => Some("a crash".to_owned()),
        _ => None,
    };
    let first = describe(first)?;
    let repeats = match (grid.size().area(), prober.is_quick()) {
        (..=10_000, true) => 40,
        (..=10_000, false) => 10,
        _ => 2,
    };
    let other = (0..repeats)
        .into_par_iter()
        .find_map_any(|_| describe(&prober.attempt(grid)?).filter(|again| *again != first))?;
    let message =
        format!("One {} grid gave {first} on one run and {other} on another.", grid.size());
    Some(
        Finding::new(Kind::Flaky, message).with_hint(
            "Look for an uninitialised variable, a read outside an array, or randomness.",
        ),
    )
}

pub(super) fn ignores_input(prober: &Prober<'_>, grid: &Grid) -> Option<Finding> {
    let answer = prober.answer(grid)?;
    let others = [1, 2, 30, 1000]
        .map(constant_grid)
        .into_iter()
        .chain(samples().into_iter().map(|case| case.grid));
    others.collect::<Vec<_>>().par_iter().all(|other| prober.answer(other) == Some(answer)).then(
        || {
            Finding::new(Kind::IgnoresInput, format!("It answers {answer} whatever the grid."))
                .with_hint(
                    "Check that it reads standard input, and prints the variable that it updates.",
                )
        },
    )
}

/// If the answer is there among other output, also teaches `prober` where to find it.
pub(super) fn extra_output(
    prober: &mut Prober<'_>,
    grid: &Grid,
    attempt: &Attempt,
) -> Option<Finding> {
    let shows_answer = |attempt: &Attempt, grid: &Grid| {
        let answer = i64::from(reference_answer(grid.view()));
        numbers(&attempt.stdout).any(|number| number == answer)
    };
    if attempt.outcome != Outcome::NotANumber {
        return None;
    }
    // Any search gets a constant grid right, and this sum is unlikely to be printed by chance.
    let (control_grid, control_sum) = (constant_grid(29), Some(4 * 29));
    let control = prober.attempt(&control_grid)?;
    let is_cluttered =
        |attempt: &Attempt| attempt.stdout.trim().contains(|c: char| !c.is_ascii_digit());
    let is_confirmed = match control.outcome {
        Outcome::NotANumber => is_cluttered(&control) && shows_answer(&control, &control_grid),
        _ => control.answer() == control_sum && shows_answer(attempt, grid),
    };
    if !is_confirmed {
        return None;
    }
    let extractors: [fn(&str) -> Option<i64>; 2] =
        [|text| numbers(text).last(), |text| numbers(text).next()];
    if let Some(extract) =
        extractors.into_iter().find(|extract| extract(&control.stdout) == control_sum)
    {
        prober.extract = extract;
    }
    let finding = Finding::new(Kind::ExtraOutput, "It prints the answer, but other text as well.");
    Some(finding.with_hint("The judge compares all of standard output. Remove prompts and debug lines, or send them to standard error."))
}

fn numbers(text: &str) -> impl Iterator<Item = i64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}
