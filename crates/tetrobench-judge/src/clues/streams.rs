//! Programs that leave standard input unread, or end with a stray exit code.

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_cases::text_of;
use tetrobench_diagnose::{Crash, Outcome};
use tetrobench_programs::solution::constraints_of;
use tetrobench_runner::source::pattern;
use tetrobench_runner::toolchain::{Extras, Family};

use super::clue::{Clue, Observation};
use super::failure::{Effect, Failure, run};
use crate::edits::Patch;

/// Needs both a source that shows it, and the same output with no input at all.
pub(super) fn unread_input(failure: &Failure<'_>) -> Option<Clue> {
    let replacing = pattern(
        r"(?m)^sys\.stdin\s*=\s*(io\.)?StringIO|System\.setIn\(\s*new\s+ByteArrayInputStream",
    );
    let clue = match replacing.find(&failure.code.blanked) {
        Some(found) => Clue::cause(Observation::ReplacesInput, &failure.code, found.range()),
        None if may_read_stdin(failure) => return None,
        None => Clue { is_cause: true, ..Clue::seen(Observation::NoInput, None) },
    };
    if !matches!(failure.attempt.outcome, Outcome::Answer(_) | Outcome::NotANumber) {
        return None;
    }
    let unfed = run(failure.program.launcher(), "")?;
    (unfed.outcome == failure.attempt.outcome && unfed.stdout == failure.attempt.stdout)
        .then_some(clue)
}

/// A program that gives one answer for two grids, and for their first line alone. Unless that answer is
/// a sum of cells of its own, it may just be a starting value that is never replaced.
pub(super) fn ignored_cells(failure: &Failure<'_>) -> Option<Clue> {
    let answer_to = |input: &str| run(failure.program.launcher(), input)?.answer();
    let largest = constraints_of(failure.program).max_value;
    let answer =
        answer_to("4 4\n").filter(|answer| (4..4 * i64::from(largest)).contains(answer))?;
    let grid_of = |value: u16| text_of(&Canvas::filled(size(4, 4), value).into_grid());
    let is_ignored =
        [1, largest].into_iter().all(|value| answer_to(&grid_of(value)) == Some(answer));
    is_ignored
        .then(|| Clue { is_cause: true, ..Clue::seen(Observation::IgnoresCells { answer }, None) })
}

/// `void main`, whose exit code is whatever was left in a register.
pub(super) fn void_main(failure: &Failure<'_>) -> Option<Clue> {
    let is_exit_code = matches!(failure.attempt.outcome, Outcome::Crashed(Crash::Code(_)));
    let found = pattern(r"\bvoid\s+main\b")
        .find(&failure.code.blanked)
        .filter(|_| is_exit_code && failure.code.family == Family::C)?;
    let patch = Patch { bytes: found.range(), text: "int main".to_owned() };
    (failure.effect_of(&[patch], &Extras::default()) == Effect::Mends)
        .then(|| Clue::cause(Observation::VoidMain, &failure.code, found.range()))
}

/// Errs towards yes. Literals count, since they can hold code and device names.
fn may_read_stdin(failure: &Failure<'_>) -> bool {
    let reading = match failure.code.family {
        Family::C | Family::Cpp => r#"scanf|cin|get|read|mmap|syscall|include\s*""#,
        Family::Python => r"input|open|read|__import__",
        Family::Java | Family::Kotlin => r"System\s*\.\s*(`?in|console|\*)|FileDescriptor|read[lL]",
        Family::JavaScript => r"read|open",
        Family::Ruby => r"gets|read|ARGF|\$<|\bdd\b|IO\b",
        Family::Rust => r"read|from_raw_fd|mmap",
        Family::Go => r"Scan|Read",
        Family::CSharp => r"Read|Console\.In|OpenStandardInput",
    };
    pattern(&format!("{reading}|(?i:stdin)|/dev/|/proc/")).is_match(&failure.source.text)
}
