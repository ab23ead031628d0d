//! Tests each thing that the sanitizers see in C or C++, to tell a cause from a bystander.

use tetrobench_diagnose::Outcome;
use tetrobench_runner::source::{Code, pattern};
use tetrobench_runner::toolchain::Extras;

use super::arrays::{self, Subscripted};
use super::clue::{Clue, Observation};
use super::failure::{Effect, Failure};
use super::sanitizer::{self, Diagnostic};
use crate::edits::{Outline, Patch};
use crate::experiment::build_patched;

/// Each costs a run.
const MOST_GUARDED_LINES: usize = 24;

pub(super) fn clues(failure: &Failure<'_>) -> Vec<Clue> {
    let mut reports = sanitizer::reports(failure);
    reports.retain(|report| failure.code.line_bytes(report.line).is_some());
    let has_crashed = matches!(failure.attempt.outcome, Outcome::Crashed(_));
    let mut seen = Vec::new();
    for test in [missing_returns, stray_accesses, unset_variables] {
        seen.extend(test(failure, &reports));
        if seen.iter().any(|clue| clue.is_cause) {
            return seen;
        }
    }
    // After a stray write, the place where a program dies may be far from its mistake.
    let is_first = |death: &Diagnostic| seen.iter().all(|clue| clue.line == Some(death.line));
    if let Some(death) = reports.iter().find(|report| report.is_fatal && has_crashed) {
        let clue = Clue { is_cause: is_first(death), ..seen_at(death) };
        seen.retain(|other| other.line != clue.line);
        seen.push(clue);
    }
    let others =
        reports.iter().filter(|it| matches!(it.observation, Observation::Undefined { .. }));
    seen.extend(others.filter(|report| !report.is_fatal).map(seen_at));
    seen.dedup_by_key(|clue| clue.line);
    seen
}

fn seen_at(report: &Diagnostic) -> Clue {
    Clue::seen(report.observation.clone(), Some(report.line))
}

/// Mends each function by returning a value at its end.
fn missing_returns(failure: &Failure<'_>, reports: &[Diagnostic]) -> Vec<Clue> {
    let (code, outline) = (&failure.code, Outline::of(&failure.code));
    // Each function's name and closing brace.
    let functions: Vec<_> = (outline.functions())
        .map(|(function, name)| (name, outline[function].tokens.end - 1))
        .filter(|&(name, end)| code.word(name) != "main" && code.word(end) == "}")
        .collect();
    // A sanitizer points at a function's head, and a warning at its end.
    let reported = |report: &Diagnostic| {
        let is_on_line = |at: usize| code.tokens[at].line == report.line;
        let mut found =
            functions.iter().filter(|&&(name, end)| is_on_line(name) || is_on_line(end));
        found.next().filter(|_| found.next().is_none())
    };
    let reports =
        reports.iter().filter(|it| matches!(it.observation, Observation::MissingReturn { .. }));
    let reported: Vec<_> = reports.filter_map(reported).collect();
    let Some(&&(name, _)) = reported.first() else { return Vec::new() };

    // The sanitizer stops at the first such function, and there may be more.
    let number = pattern(r"^(int|long|short|char|bool|unsigned|double|float|ll|\w+_t|\*+)$");
    let returning = functions.iter().filter(|&&(name, _)| number.is_match(code.word_before(name)));
    let patches: Vec<_> =
        returning.map(|&(_, end)| Patch::of(code, &(end..end + 1), "return 0; }")).collect();
    let observation = Observation::MissingReturn { function: Some(code.word(name).to_owned()) };
    let clue = Clue::cause(observation, code, code.bytes(&(name..name + 1)));
    match failure.effect_of(&patches, &Extras::default()) {
        Effect::Mends => vec![Clue { is_cause: reported.len() == 1, ..clue }],
        Effect::SameAnswer => Vec::new(),
        Effect::CannotTell => vec![Clue { is_cause: false, ..clue }],
    }
}

/// Mends one line at a time by guarding its accesses, and else the arrays by enlarging them.
fn stray_accesses(failure: &Failure<'_>, reports: &[Diagnostic]) -> Vec<Clue> {
    use Observation::{BadAccess, IndexOutside};
    let code = &failure.code;
    let mut strays: Vec<&Diagnostic> = Vec::new();
    for report in reports {
        let is_stray = matches!(report.observation, IndexOutside { .. } | BadAccess { .. });
        if is_stray && strays.iter().all(|earlier| earlier.line != report.line) {
            strays.push(report);
        }
    }
    strays.truncate(MOST_GUARDED_LINES);
    let Some(&first) = strays.first() else { return Vec::new() };
    let cause = |report| vec![Clue { is_cause: true, ..stray_clue(failure, report) }];
    let enlarging = || {
        let accesses = strays.iter().filter_map(|report| access_at(code, report));
        let names: Vec<_> = accesses.map(|access| access.name).collect();
        let patches = arrays::enlarging(code, &names);
        (!patches.is_empty()).then(|| failure.effect_of(&patches, &Extras::default()))
    };

    // An array that is too small for its input shows first where it is filled.
    let is_write = first.observation == BadAccess { is_write: true }
        || access_at(code, first).is_some_and(|access| arrays::is_written(code, &access));
    if is_write && enlarging() == Some(Effect::Mends) {
        return cause(first);
    }
    match guard_each(failure, &strays) {
        Guarding::Mends(report) => cause(report),
        Guarding::Harmless if !is_write => Vec::new(),
        _ if !is_write && strays.len() == 1 && enlarging() == Some(Effect::Mends) => cause(first),
        _ => strays.iter().map(|report| stray_clue(failure, report)).collect(),
    }
}

enum Guarding<'a> {
    /// Guarding this line alone is enough.
    Mends(&'a Diagnostic),
    Harmless,
    CannotTell,
}

fn guard_each<'a>(failure: &Failure<'_>, strays: &[&'a Diagnostic]) -> Guarding<'a> {
    let code = &failure.code;
    let patches = arrays::guarding(code, strays.iter().map(|it| it.line));
    let files = [("guard.c", arrays::GUARD_SUPPORT)];
    let extras = Extras { flags: &["guard.c"], files: &files, ..Extras::default() };
    let Some(guarded) = build_patched(failure.program, &patches, &extras) else {
        return Guarding::CannotTell;
    };
    let effect_of_guarding = |line: &str| {
        let mut invocation = guarded.launcher().launch().invocation.clone();
        invocation.env.push(("GUARDED_LINE".to_owned(), line.to_owned()));
        failure.effect_of_running(&guarded.launcher().variant(invocation))
    };
    match effect_of_guarding("-1") {
        Effect::SameAnswer if strays.iter().all(|it| access_at(code, it).is_some()) => {
            Guarding::Harmless
        }
        // Unless it still fails with no line guarded, the new build alone has mended it.
        Effect::Mends if effect_of_guarding("0") != Effect::Mends => strays
            .iter()
            .find(|report| effect_of_guarding(&report.line.to_string()) == Effect::Mends)
            .map_or(Guarding::CannotTell, |report| Guarding::Mends(report)),
        _ => Guarding::CannotTell,
    }
}

/// The innermost access at the report's column, or the only one on its line.
fn access_at<'a>(code: &Code<'a>, report: &Diagnostic) -> Option<Subscripted<'a>> {
    let line = code.line_bytes(report.line)?;
    let mut accesses = arrays::subscripted(code, line.clone());
    match report.column {
        Some(column) => {
            accesses.into_iter().rfind(|it| it.span.contains(&(line.start + column - 1)))
        }
        None => accesses.pop().filter(|_| accesses.is_empty()),
    }
}

fn stray_clue(failure: &Failure<'_>, report: &Diagnostic) -> Clue {
    let code = &failure.code;
    let Some(access) = access_at(code, report) else { return seen_at(report) };
    let is_in_row = report.is_last_index
        && arrays::declaration(code, access.name).is_some_and(|it| it.indices.len() == 2);
    let observation = match report.observation {
        Observation::IndexOutside { index, length } if is_in_row && index > 0 => {
            Observation::RowOverrun { index, length }
        }
        ref other => other.clone(),
    };
    Clue { observation, span: Some(access.span), ..seen_at(report) }
}

/// Mends by having the compiler start every local variable at zero. A mere warning is no clue.
fn unset_variables(failure: &Failure<'_>, reports: &[Diagnostic]) -> Vec<Clue> {
    let mut unset: Vec<_> = reports
        .iter()
        .filter(|it| matches!(it.observation, Observation::Uninitialised { .. }))
        .collect();
    unset.dedup_by_key(|report| &report.observation);
    let extras = Extras { flags: &["-ftrivial-auto-var-init=zero"], ..Extras::default() };
    if unset.is_empty() || failure.effect_of(&[], &extras) != Effect::Mends {
        return Vec::new();
    }
    unset.iter().map(|report| Clue { is_cause: unset.len() == 1, ..seen_at(report) }).collect()
}
