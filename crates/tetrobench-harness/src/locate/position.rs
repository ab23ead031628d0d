//! From the lines and columns that tools print to bytes of the source.

use std::ops::Range;

use regex_lite::Regex;

/// Compiles a regular expression that is written in this module.
pub(super) fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

/// The bytes of a line, counted from 1, without its ending.
pub(super) fn line_range(text: &str, line: usize) -> Option<Range<usize>> {
    let mut lines = text.split_inclusive('\n');
    let start = lines.by_ref().take(line.checked_sub(1)?).map(str::len).sum();
    Some(start..start + lines.next()?.trim_end_matches(['\r', '\n']).len())
}

/// The line, from 1, that holds this byte.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// Where the bracket at `open` is closed, in code without comments or literals.
pub(super) fn closing_bracket(code: &str, open: usize) -> Option<usize> {
    let mut depth = 0;
    let distance = code[open..].bytes().position(|byte| {
        depth += i32::from(b"([{".contains(&byte)) - i32::from(b")]}".contains(&byte));
        depth == 0
    });
    Some(open + distance?)
}

/// What stands between the quotes of each one-line literal. In `code` that is blank.
pub(super) fn literals(code: &str) -> Vec<Range<usize>> {
    let literal = pattern(r#"" *"|' *'|` *`"#);
    literal.find_iter(code).map(|found| found.start() + 1..found.end() - 1).collect()
}
