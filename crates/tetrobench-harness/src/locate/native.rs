//! Tests each thing that the sanitizers see in C or C++, to tell a cause from a bystander.

use std::ops::Range;

use tetrobench_runner::toolchain::Extras;

use super::arrays::{self, Subscripted};
use super::clue::{Clue, Observation};
use super::failure::{Effect, Failure};
use super::position::{closing_bracket, line_at, line_range, pattern};
use super::sanitizer::{self, Report};
use crate::contestant::Outcome;

/// Each costs a run.
const MOST_GUARDED_LINES: usize = 24;

pub(super) fn clues(failure: &Failure<'_>) -> Vec<Clue> {
    let mut reports = sanitizer::reports(failure);
    reports.retain(|report| line_range(&failure.code, report.line).is_some());
    let has_crashed = matches!(failure.attempt.outcome, Outcome::Crashed(_));
    let mut seen = Vec::new();
    for test in [missing_returns, stray_accesses, unset_variables] {
        seen.extend(test(failure, &reports));
        if seen.iter().any(|clue| clue.is_cause) {
            return seen;
        }
    }
    // After a stray write, the place where a program dies may be far from its mistake.
    let is_first = |death: &Report| seen.iter().all(|clue| clue.line == Some(death.line));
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

fn seen_at(report: &Report) -> Clue {
    Clue::seen(report.observation.clone(), Some(report.line))
}

/// Mends each function by returning a value at its end.
fn missing_returns(failure: &Failure<'_>, reports: &[Report]) -> Vec<Clue> {
    let (text, code) = (&failure.source.text, &failure.code);
    let reports =
        reports.iter().filter(|it| matches!(it.observation, Observation::MissingReturn { .. }));
    let functions: Vec<_> = reports.filter_map(|report| function_at(code, report)).collect();
    let Some((name, _)) = functions.first() else { return Vec::new() };
    // The sanitizer stops at the first such function, and there may be more.
    let mut mended = text.clone();
    for (_, end) in functions_in(code).iter().rev().filter(|(name, _)| returns_number(code, name)) {
        mended.insert_str(*end, "return 0;");
    }
    let observation = Observation::MissingReturn { function: Some(code[name.clone()].to_owned()) };
    let clue = Clue::cause(observation, text, name.clone());
    match failure.effect_of(mended, &Extras::default()) {
        Effect::Mends => vec![Clue { is_cause: functions.len() == 1, ..clue }],
        Effect::SameAnswer => Vec::new(),
        Effect::CannotTell => vec![Clue { is_cause: false, ..clue }],
    }
}

/// The name and the closing brace of each function, in order.
fn functions_in(code: &str) -> Vec<(Range<usize>, usize)> {
    let head = pattern(r"(\w+)\s*\([^(){};]*\)\s*(?:const\s*)?\{");
    let read = |found: regex_lite::Captures<'_>| {
        let is_statement = ["if", "for", "while", "switch", "catch"].contains(&&found[1]);
        let end = closing_bracket(code, found.get(0)?.end() - 1).filter(|_| !is_statement)?;
        Some((found.get(1)?.range(), end))
    };
    let mut functions: Vec<_> = head.captures_iter(code).filter_map(read).collect();
    functions.sort_by_key(|&(_, end)| end);
    functions
}

/// A sanitizer points at a function's head, and a warning at its end.
fn function_at(code: &str, report: &Report) -> Option<(Range<usize>, usize)> {
    let is_on_line = |offset| line_at(code, offset) == report.line;
    let mut found = functions_in(code).into_iter().filter(|(name, end)| {
        &code[name.clone()] != "main" && (is_on_line(name.start) || is_on_line(*end))
    });
    found.next().filter(|_| found.next().is_none())
}

fn returns_number(code: &str, name: &Range<usize>) -> bool {
    let type_name = code[..name.start].split_whitespace().next_back().unwrap_or_default();
    pattern(r"^(int|long|short|char|bool|unsigned|double|float|ll|\w+_t)$|\*$").is_match(type_name)
}

/// Mends one line at a time by guarding its accesses, and else the arrays by enlarging them.
fn stray_accesses(failure: &Failure<'_>, reports: &[Report]) -> Vec<Clue> {
    use Observation::{BadAccess, IndexOutside};
    let (text, code) = (&failure.source.text, &failure.code);
    let mut strays: Vec<&Report> = Vec::new();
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
        let mended = arrays::enlarged(text, code, &names)?;
        Some(failure.effect_of(mended, &Extras::default()))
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
    Mends(&'a Report),
    Harmless,
    CannotTell,
}

fn guard_each<'a>(failure: &Failure<'_>, strays: &[&'a Report]) -> Guarding<'a> {
    let (text, code) = (&failure.source.text, &failure.code);
    let mut lines: Vec<_> =
        strays.iter().filter_map(|it| Some((it.line, line_range(code, it.line)?))).collect();
    lines.sort_by_key(|&(line, _)| line);
    let files = [("guard.c", arrays::GUARD_SUPPORT)];
    let extras = Extras { flags: &["guard.c"], files: &files, ..Extras::default() };
    let Ok(guarded) = failure.program.rebuild(arrays::guarded(text, code, &lines), &extras) else {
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
fn access_at<'a>(code: &'a str, report: &Report) -> Option<Subscripted<'a>> {
    let line = line_range(code, report.line)?;
    let mut accesses = arrays::subscripted(code, line.clone());
    match report.column {
        Some(column) => {
            accesses.into_iter().rfind(|it| it.span.contains(&(line.start + column - 1)))
        }
        None => accesses.pop().filter(|_| accesses.is_empty()),
    }
}

fn stray_clue(failure: &Failure<'_>, report: &Report) -> Clue {
    let code = &failure.code;
    let Some(access) = access_at(code, report) else { return seen_at(report) };
    let column = line_range(code, report.line).zip(report.column).map(|(it, at)| it.start + at - 1);
    // GCC points at a subscript's opening bracket in C, and at its closing one in C++.
    let is_in_row = arrays::declaration(code, access.name).is_some_and(|it| it.indices.len() == 2)
        && access.indices.get(1).is_some_and(|index| column >= Some(index.start - 1));
    let observation = match report.observation {
        Observation::IndexOutside { index, length } if is_in_row && index > 0 => {
            Observation::RowOverrun { index, length }
        }
        ref other => other.clone(),
    };
    Clue { observation, span: Some(access.span), ..seen_at(report) }
}

/// Mends by having the compiler start every local variable at zero. A mere warning is no clue.
fn unset_variables(failure: &Failure<'_>, reports: &[Report]) -> Vec<Clue> {
    let mut unset: Vec<_> = reports
        .iter()
        .filter(|it| matches!(it.observation, Observation::Uninitialised { .. }))
        .collect();
    unset.dedup_by_key(|report| &report.observation);
    let extras = Extras { flags: &["-ftrivial-auto-var-init=zero"], ..Extras::default() };
    if unset.is_empty() || failure.effect_of(failure.source.text.clone(), &extras) != Effect::Mends
    {
        return Vec::new();
    }
    unset.iter().map(|report| Clue { is_cause: unset.len() == 1, ..seen_at(report) }).collect()
}
