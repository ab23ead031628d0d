//! The user's own frame in what a runtime prints when a program dies.

use std::ops::Range;

use regex_lite::{Captures, escape};
use tetrobench_runner::toolchain::Family;

use super::clue::{Clue, Observation};
use super::failure::Failure;
use super::position::{line_range, literals, pattern};
use crate::contestant::Outcome;

/// How one runtime reports an uncaught error.
struct Format {
    /// Captures `name` and perhaps `message`.
    error: &'static str,
    /// A frame in `{file}`. Captures `line`.
    frame: &'static str,
}

struct Death {
    name: String,
    message: String,
    /// The lines of the user's frames, innermost first.
    lines: Vec<usize>,
}

pub(super) fn clue(failure: &Failure<'_>) -> Option<Clue> {
    let &Failure { source, family, attempt, .. } = failure;
    let has_crashed = matches!(attempt.outcome, Outcome::Crashed(_));
    // A thread may die and leave the program to end well, with nothing printed.
    let has_lost_thread = attempt.stdout.trim().is_empty()
        && attempt.outcome == Outcome::NotANumber
        && attempt.stderr.contains("Exception in thread");
    if !has_crashed && !has_lost_thread {
        return None;
    }
    let file = escape(&source.path.display().to_string());
    let Death { name, message, mut lines } = death(family, &attempt.stderr, &file)?;
    // Kotlin numbers inlined code from beyond the file's end.
    lines.retain(|&line| line_range(&source.text, line).is_some());
    let says = |words| pattern(words).is_match(&format!("{name}: {message}"));
    if says("RecursionError|StackOverflow|SystemStackError|Maximum call stack|stack overflow") {
        let name = if name.contains(['E', 'S']) { name } else { "stack overflow".to_owned() };
        let clue = Clue::seen(Observation::TooDeep { name }, recursing_line(&lines));
        return Some(Clue { is_cause: true, ..clue });
    }
    let observation = match says("^(File|Directory)NotFound|NoSuchFile|ENOENT|(?i:no such file)") {
        true => Observation::OpensFile { path: path_named_in(&message, failure) },
        false => Observation::Exception { name, message },
    };
    let line = lines.first().copied();
    let span = line.filter(|_| family == Family::Python).and_then(|line| {
        python_span(&attempt.stderr, &file, &source.text, line_range(&source.text, line)?)
    });
    Some(Clue { span, is_cause: true, ..Clue::seen(observation, line) })
}

/// The line that stands in most frames. The innermost is only where the stack happened to end.
pub(super) fn recursing_line(lines: &[usize]) -> Option<usize> {
    let count = |line: &usize| lines.iter().filter(|other| *other == line).count();
    lines.iter().copied().max_by_key(count).filter(|line| count(line) > 1)
}

/// The literal of the source that ends the path in an error's message.
fn path_named_in(message: &str, failure: &Failure<'_>) -> Option<String> {
    let literals = literals(&failure.code).into_iter().map(|span| &failure.source.text[span]);
    let named =
        literals.filter(|text| text.contains('.') && text.len() > 2 && message.contains(text));
    named.max_by_key(|text| text.len()).map(str::to_owned)
}

fn format_of(family: Family) -> Option<Format> {
    let (error, frame) = match family {
        Family::C | Family::Cpp => return None,
        Family::Python => (
            r"(?m)^  .*\n(?<name>[A-Za-z_][\w.]*)(?:: (?<message>.*))?$",
            r#"(?m)^  File "{file}", line (?<line>\d+)"#,
        ),
        Family::Java | Family::Kotlin => (
            r#"(?m)^(?:Exception in thread ".*?"|Caused by:) (?:[\w$]+\.)*(?<name>[\w$]+)(?:: (?<message>.*))?$"#,
            r"(?m)^\s+at [^/(\n]*\({file}:(?<line>\d+)\)",
        ),
        Family::JavaScript => (
            r"(?m)^(?<name>\w*Error)(?: \[\w+\])?(?:: (?<message>.*))?$",
            r"(?m)^\s+at (?:.*\()?{file}:(?<line>\d+):\d+\)?$",
        ),
        Family::Ruby => (
            r"(?m)^[^\t\n].*?:\d+:in [`'].*?': (?<message>.*) \((?<name>[A-Z][\w:]*)\)$",
            r"(?m)^(?:\tfrom )?{file}:(?<line>\d+):in ",
        ),
        Family::Rust => (
            r"(?m)^(?:thread .* (?<name>panic)ked at .*\n|fatal runtime error: )(?<message>.*)",
            r"(?m)^thread .* panicked at {file}:(?<line>\d+):",
        ),
        Family::Go => {
            (r"(?m)^(?<name>panic|fatal error): (?<message>.*)", r"(?m)^\t{file}:(?<line>\d+)")
        }
        Family::CSharp => (
            r"Unhandled [Ee]xception[.:]\s+(?:\w+\.)*(?<name>\w+)(?:: (?<message>.*))?",
            r"(?m)^\s+at .* in {file}:(?:line )?(?<line>\d+)",
        ),
    };
    Some(Format { error, frame })
}

/// `file` is a pattern for the name of the user's file.
fn death(family: Family, stderr: &str, file: &str) -> Option<Death> {
    let Format { error, frame } = format_of(family)?;
    let stderr = stderr.replace("\r\n", "\n");
    let errors: Vec<_> = pattern(error).captures_iter(&stderr).collect();
    // Anything earlier may be an error that the program caught and printed itself.
    let last = errors.last()?;
    let whole = |error: &Captures<'_>| error.get(0).map_or(0..0, |found| found.range());
    let frames = match family {
        Family::Python => {
            let before = &stderr[..whole(last).end];
            &before[before.rfind("Traceback (most recent call last)")?..]
        }
        _ => &stderr[whole(last).start..],
    };
    let frame = pattern(&frame.replace("{file}", file));
    let mut lines: Vec<usize> =
        frame.captures_iter(frames).filter_map(|found| found["line"].parse().ok()).collect();
    if family == Family::Python {
        lines.reverse();
    }
    let part = |name| last.name(name).map(|found| found.as_str().trim().to_owned());
    let name = part("name").unwrap_or_else(|| "abort".to_owned());
    Some(Death { name, message: part("message").unwrap_or_default(), lines })
}

/// From 3.11 on, Python prints the line of a frame with marks under the part that failed.
fn python_span(stderr: &str, file: &str, text: &str, line: Range<usize>) -> Option<Range<usize>> {
    let frame = pattern(&format!(r#"File "{file}", line .*\n    (.*)\n(?:    ( *)([~^]+)\n)?"#));
    let found = frame.captures_iter(stderr).last()?;
    let written = &text[line.clone()];
    // The marks count columns, which are bytes only in ASCII.
    let code = written.split('#').next()?;
    let start = written.len() - written.trim_start().len() + found.get(2)?.len();
    let end = start + found.get(3)?.len();
    (written.trim() == found[1].trim() && code.is_ascii() && end <= code.len())
        .then_some(line.start + start..line.start + end)
}
