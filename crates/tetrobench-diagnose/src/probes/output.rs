//! Mistakes in what is printed: no answer, or more than the answer.

use rayon::prelude::*;
use tetrobench_cases::canvas::size;
use tetrobench_core::{Grid, reference_answer};

use super::Counterexample;
use super::finding::{Cause, Clutter, Finding, RunResult};
use super::prober::{Prober, constant_grid};
use super::totals::assorted_grids;
use crate::attempt::{Attempt, Crash, Outcome};

/// If the answer is there among other output, also teaches `prober` where to find it.
pub(super) fn clutter(prober: &mut Prober<'_>, found: &Counterexample) -> Option<Finding> {
    if found.attempt.outcome != Outcome::NotANumber {
        return None;
    }
    let printed_for =
        |grid: &Grid| Some((reference_answer(grid.view()), prober.attempt(grid)?.stdout));
    let mut printed: Vec<_> = controls(prober).iter().map(printed_for).collect::<Option<_>>()?;
    // On a constant grid any sum of four cells is the answer, such as one that is printed on the way.
    let uneven: Vec<_> =
        prober.fitted(&assorted_grids()[4..10]).iter().filter_map(printed_for).collect();
    let extractors: [fn(&str) -> Option<i64>; 3] = [
        |text| numbers(text).next_back(),
        |text| numbers(text).next(),
        |text| numbers(text).nth_back(1),
    ];
    let finds = |extract: fn(&str) -> Option<i64>, (expected, output): &(u32, String)| {
        extract(output) == Some((*expected).into())
    };
    let extract = extractors.into_iter().find(|&extract| {
        printed.iter().all(|it| finds(extract, it))
            && uneven.iter().filter(|it| finds(extract, it)).count() >= 2
    })?;
    prober.extract = extract;

    // The counterexample is the better example, unless another mistake has changed its number.
    let is_right = |printed: &(u32, String)| finds(extract, printed);
    let own = Some((found.expected, found.attempt.stdout.clone())).filter(is_right);
    let (expected, output) = own.unwrap_or_else(|| printed.swap_remove(0));
    let output = output.trim_ascii().to_owned();
    let number = expected.to_string();
    let clutter = match (output.strip_prefix(&number), output.strip_suffix(&number)) {
        (Some(""), _) => return None,
        (Some(rest), _) if rest.trim_end_matches('0') == "." => Clutter::DecimalPoint,
        (_, Some(rest)) if rest.trim_start_matches(['+', '0']).is_empty() => Clutter::Padding,
        _ if ends_with_number(&output, &number) => Clutter::Before,
        _ => Clutter::Around,
    };
    Some(Finding::ExtraOutput { expected, output, clutter })
}

/// The right answer, followed by an exit code other than 0.
pub(super) fn exit_code(prober: &Prober<'_>, found: &Counterexample) -> Option<Finding> {
    let Outcome::Crashed(Crash::Code(code)) = found.attempt.outcome else { return None };
    // An uncaught error also ends in an exit code, but has its own message.
    let only_exits = |attempt: &Attempt, grid: &Grid| {
        attempt.stderr.is_empty()
            && attempt.stdout.trim() == reference_answer(grid.view()).to_string()
    };
    let is_right = |grid: &Grid| prober.attempt(grid).is_some_and(|it| only_exits(&it, grid));
    (only_exits(&found.attempt, &found.grid) && controls(prober).iter().all(is_right))
        .then_some(Finding::ExitCode { code })
}

/// A crash, or silence, whatever the grid.
pub(super) fn no_answer(prober: &Prober<'_>, found: &Counterexample) -> Option<Finding> {
    let grids = prober.fitted(assorted_grids());
    match found.attempt.outcome {
        Outcome::Crashed(_) => {
            let crashes = |grid: &Grid| prober.result(grid) == Some(RunResult::Crash);
            (grids.par_iter().all(crashes) && prober.confirms(&grids[0]))
                .then_some(Finding::AlwaysCrashes)
        }
        Outcome::NotANumber if found.attempt.stdout.trim().is_empty() => {
            let is_silent = |grid: &Grid| {
                prober.attempt(grid).is_some_and(|attempt| {
                    attempt.outcome == Outcome::NotANumber && attempt.stdout.trim().is_empty()
                })
            };
            let is_on_stderr = |grid: &Grid| {
                let attempt = prober.attempt(grid);
                attempt.is_some_and(|attempt| shows(&attempt.stderr, reference_answer(grid.view())))
            };
            grids.par_iter().all(is_silent).then(|| Finding::NoOutput {
                cause: controls(prober).iter().all(is_on_stderr).then_some(Cause::PrintsToStderr),
            })
        }
        _ => None,
    }
}

/// Whether there is any number to learn from.
pub(super) fn answers_at_all(prober: &Prober<'_>) -> bool {
    prober.fitted(assorted_grids()).iter().any(|grid| prober.answer(grid).is_some())
}

/// Any search gets a constant grid right, and these sums are unlikely to be printed by chance.
fn controls(prober: &Prober<'_>) -> Vec<Grid> {
    prober.fitted(&[constant_grid(size(4, 4), 29), constant_grid(size(5, 5), 23)])
}

fn shows(text: &str, answer: u32) -> bool {
    numbers(text).any(|number| number == i64::from(answer))
}

fn ends_with_number(text: &str, number: &str) -> bool {
    text.strip_suffix(number).is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_digit()))
}

/// The whole numbers in a text. `4.0` is one, and `4.5` is none.
fn numbers(text: &str) -> impl DoubleEndedIterator<Item = i64> {
    text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-').filter_map(|word| {
        let word = word.trim_matches('.');
        let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
        fraction.bytes().all(|digit| digit == b'0').then(|| whole.parse().ok())?
    })
}
