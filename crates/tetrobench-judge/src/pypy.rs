//! Tries a Python program again under PyPy when CPython is too slow for it.

use std::io;

use tetrobench_diagnose::check::{TRIVIAL_AREA, Tally, Trial, first_failure};
use tetrobench_diagnose::{Outcome, Verdict};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::toolchain::{BuildError, Language};
use tetrobench_runner::{BuildOptions, Program};

pub(crate) enum Retry {
    NotNeeded,
    /// PyPy is missing, or too old for this source.
    Unavailable,
    Failed(Verdict),
    Passed(Box<Solution>),
}

/// `--lang python` means CPython, and rules a retry out.
pub(crate) fn may_retry(program: &Program) -> bool {
    program.options().language.is_none() && program.language() == Language::named("python")
}

/// Calls `search` on the solution, and if that is too slow, on its PyPy build for the cases that are left.
/// The tally is PyPy's only if that passed.
pub(crate) fn search_with_retry(
    solution: &Solution,
    trial: &Trial,
    may_retry: bool,
    search: impl Fn(&Solution, &Trial) -> io::Result<Tally>,
    on_retry: impl FnOnce(),
) -> io::Result<(Tally, Retry)> {
    let mut tally = search(solution, trial)?;
    if !may_retry || !is_too_slow(&tally) {
        return Ok((tally, Retry::NotNeeded));
    }
    let Some(pypy) = as_pypy(solution)? else { return Ok((tally, Retry::Unavailable)) };
    on_retry();
    let again = search(&pypy, &Trial { small_passed: tally.small_passed, ..trial.clone() })?;
    let Some(failed) = &again.failure else { return Ok((again, Retry::Passed(Box::new(pypy)))) };
    let verdict = Verdict::of_failure(&failed.attempt.outcome);
    // A wrong answer to a small case that CPython had put off comes before its time-out.
    if verdict != Verdict::TimeLimit && failed.case.grid.size().area() <= TRIVIAL_AREA {
        let own = first_failure(solution, std::slice::from_ref(&failed.case))?;
        if let Some(own) = own.filter(|it| Verdict::of_failure(&it.attempt.outcome) == verdict) {
            tally.failure = Some(own);
            return Ok((tally, Retry::NotNeeded));
        }
    }
    Ok((tally, Retry::Failed(verdict)))
}

/// A faster interpreter does not help an endless loop or a wait.
fn is_too_slow(tally: &Tally) -> bool {
    tally.failure.as_ref().is_some_and(|failed| {
        matches!(failed.attempt.outcome, Outcome::TimedOut(timeout) if !timeout.was_waiting)
            && failed.case.grid.size().area() > TRIVIAL_AREA
    })
}

fn as_pypy(program: &Program) -> io::Result<Option<Solution>> {
    let pypy = Language::named("pypy").filter(|pypy| pypy.is_installed());
    let Some((pypy, source)) = pypy.zip(program.source()) else { return Ok(None) };
    let options = BuildOptions { language: Some(pypy), ..program.options().clone() };
    match Program::from_source(source.clone(), &options) {
        Err(BuildError::Io(error)) => Err(error),
        built => Ok(built.ok().map(Solution)),
    }
}
