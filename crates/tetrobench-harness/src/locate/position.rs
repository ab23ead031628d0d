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
