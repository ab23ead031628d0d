//! The user's own frame in what a runtime prints when a program dies.

use std::ops::Range;

use regex_lite::{Captures, escape};
use tetrobench_diagnose::Outcome;
use tetrobench_runner::source::pattern;
use tetrobench_runner::toolchain::Family;

use super::clue::{Clue, Observation};
use super::failure::Failure;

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
    let (Failure { source, code, attempt, .. }, family) = (failure, failure.code.family);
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
    lines.retain(|&line| code.line_bytes(line).is_some());
    let says = |words| pattern(words).is_match(&format!("{name}: {message}"));
    if says("RecursionError|StackOverflow|SystemStackError|Maximum call stack|stack overflow") {
        let name = if is_exception_class(&name) { name } else { "stack overflow".to_owned() };
        let clue = Clue::seen(Observation::TooDeep { name }, recursing_line(&lines));
        return Some(Clue { is_cause: true, ..clue });
    }
    let observation = match says("^(File|Directory)NotFound|NoSuchFile|ENOENT|(?i:no such file)") {
        true => Observation::OpensFile { path: path_named_in(&message, failure) },
        false => Observation::Exception { name, message },
    };
    let line = lines.first().copied();
    let span = line
        .filter(|_| family == Family::Python)
        .and_then(|line| python_span(&attempt.stderr, &file, &source.text, code.line_bytes(line)?));
    Some(Clue { span, is_cause: true, ..Clue::seen(observation, line) })
}

/// Rust and Go name no class, only `abort` or `fatal error`.
fn is_exception_class(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}

/// The line that stands in most frames. The innermost is only where the stack happened to end.
pub(super) fn recursing_line(lines: &[usize]) -> Option<usize> {
    let count = |line: &usize| lines.iter().filter(|other| *other == line).count();
    lines.iter().copied().max_by_key(count).filter(|line| count(line) > 1)
}

/// The literal of the source that ends the path in an error's message.
fn path_named_in(message: &str, failure: &Failure<'_>) -> Option<String> {
    let literals = failure.code.literals().map(|span| &failure.source.text[span]);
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

#[cfg(test)]
mod tests {
    use super::*;

    const PYTHON: &str = "Traceback (most recent call last):\n  File \"a.py\", line 3, in <module>\n    \
        f()\n  File \"a.py\", line 2, in f\n    print(a[0] + a[1])\n                 ~^^^\n\
        IndexError: list index out of range\n";

    #[test]
    fn the_error_and_the_users_frames_are_read_from_each_runtime() {
        let java = "Exception in thread \"main\" java.lang.NumberFormatException: For input string\n\
            \tat java.base/java.lang.Integer.parseInt(Integer.java:668)\n\
            \tat Main.f(a.java:2)\n\tat Main.main(a.java:3)\n";
        let node = "a.js:2\n  x.y;\n    ^\n\nTypeError: Cannot read properties\n    at f (a.js:2:5)\n    \
            at Object.<anonymous> (a.js:3:1)\n    at Module._compile (node:internal/loader:1521:14)\n";
        let ruby =
            "a.rb:2:in `Integer': invalid value (ArgumentError)\n\tfrom a.rb:3:in `<main>'\n";
        let go = "panic: runtime error: index out of range\n\ngoroutine 1 [running]:\nmain.f(...)\n\
            \ta.go:2\nmain.main()\n\ta.go:3 +0x1d\n";
        let saved = [
            (Family::Python, PYTHON, "IndexError"),
            (Family::Java, java, "NumberFormatException"),
            (Family::JavaScript, node, "TypeError"),
            (Family::Ruby, ruby, "ArgumentError"),
            (Family::Go, go, "panic"),
        ];
        for (family, stderr, name) in saved {
            let death = death(family, stderr, r"a\.\w+").unwrap();
            assert_eq!((&*death.name, &*death.lines), (name, &[2, 3][..]), "{family:?}");
        }
    }

    #[test]
    fn pythons_marks_become_a_span_only_under_the_same_line() {
        let span = |text: &'static str| {
            python_span(PYTHON, "a.py", text, 0..text.len()).map(|span| &text[span])
        };
        assert_eq!(span("\tprint(a[0] + a[1])"), Some("a[1]"));
        assert_eq!(span("\tprint(a[1] + a[0])"), None);
    }
}
