//! What a compiler's errors say about the other dialects.

use super::family::Family;
use super::language::Language;
use super::note::Note;
use crate::source::pattern;

/// False only if the errors show a mistake that is one in `language` too.
pub(super) fn may_help(language: &Language, code: &str, errors: &str) -> bool {
    if language.family != Family::Cpp {
        return true;
    }
    let first = pattern(r"error: .*").find(errors).map_or("", |found| found.as_str());
    let slip = pattern(concat!(
        r"^error: (expected (.,. or )?.;.|expected .\}. at end|stray |missing terminating",
        // The standard library has no names this short, and none in camel case.
        r"|(use of undeclared identifier )?[‘'](\w\w?|[a-z]+[A-Z]\w*)[’']( was not declared|$))",
    ));
    // To an older dialect, newer syntax looks like a slip.
    let new_syntax = pattern(r"\b(concept|requires|consteval|constinit|co_\w+|using enum)\b|<=>");
    !slip.is_match(first) || new_syntax.is_match(code)
}

pub(super) fn looks_like_cpp(code: &str) -> bool {
    pattern(r"#\s*include\s*<(\w+|bits/stdc\+\+\.h)>|\busing\s+namespace\b|\bstd::").is_match(code)
}

/// What to tell someone whose program builds as `used`, after `errors` in an earlier dialect.
pub(super) fn notes(
    default: &'static Language,
    used: &'static Language,
    errors: &str,
) -> Vec<Note> {
    let clash = clashing_name(errors).filter(|_| used.name == "cpp14");
    let clash = clash.map(|name| Note::NameClash { name });
    [Note::Dialect { default, used }].into_iter().chain(clash).collect()
}

fn clashing_name(errors: &str) -> Option<String> {
    let ambiguous = pattern(r"error: reference to [‘'](\w+)[’'] is ambiguous");
    ambiguous
        .captures_iter(errors)
        .map(|found| found[1].to_owned())
        .find(|name| pattern(&format!(r"note: .*\bstd::(__\w+::)?{name}\b")).is_match(errors))
}
