//! The second chance of a Python program that is right but slow.

use std::io;

use tetrobench_runner::toolchain::{BuildError, Language};
use tetrobench_runner::{BuildOptions, Program};

use crate::check::{TRIVIAL_AREA, Tally};
use crate::contestant::Outcome;

/// A faster interpreter is no cure for an endless loop or a wait. `--lang python` means CPython.
pub(crate) fn is_too_slow_for_cpython(program: &Program, tally: &Tally) -> bool {
    let is_slow = tally.failure.as_ref().is_some_and(|failed| {
        matches!(failed.attempt.outcome, Outcome::TimedOut(timeout) if !timeout.was_waiting)
            && failed.case.grid.size().area() > TRIVIAL_AREA
    });
    is_slow
        && program.options().language.is_none()
        && program.language().is_some_and(|language| language.name == "python")
}

/// `None` if PyPy is missing, or too old for this source.
pub(crate) fn as_pypy(program: &Program) -> io::Result<Option<Program>> {
    let pypy = Language::named("pypy").filter(|pypy| pypy.is_installed());
    let Some((pypy, source)) = pypy.zip(program.source()) else { return Ok(None) };
    let options = BuildOptions { language: Some(pypy), ..program.options().clone() };
    match Program::from_source(source.clone(), &options) {
        Err(BuildError::Io(error)) => Err(error),
        built => Ok(built.ok()),
    }
}
