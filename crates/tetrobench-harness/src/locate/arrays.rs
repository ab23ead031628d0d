//! Finds array accesses in C and C++ text, and rewrites them so that they stay in bounds.

use std::ops::Range;

use super::position::{closing_bracket, pattern};

/// Linked into a guarded program. It takes the line to guard from its environment.
pub(super) const GUARD_SUPPORT: &str = r#"#include <stdlib.h>
int tetrobench_line;
long long tetrobench_spare[32];
__attribute__((constructor)) static void choose(void) { tetrobench_line = atoi(getenv("GUARDED_LINE")); }
"#;
const GUARD_DECLARATIONS: &str =
    "extern int tetrobench_line; extern long long tetrobench_spare[32];\n";
/// Room for the largest grid, whatever the array had.
const EXTRA_LENGTH: usize = 504;

/// A name with subscripts, such as `a[y][x]`.
pub(super) struct Subscripted<'a> {
    pub name: &'a str,
    pub span: Range<usize>,
    /// What stands between each pair of brackets.
    pub indices: Vec<Range<usize>>,
}

/// All within `range` of `code`, each before those nested in it. Members are left out.
pub(super) fn subscripted(code: &str, range: Range<usize>) -> Vec<Subscripted<'_>> {
    let part = &code[..range.end];
    let read = |name: regex_lite::Match<'_>| {
        let (start, mut end) = (range.start + name.start(), range.start + name.end() - 1);
        let name = code[start..end].trim_end();
        let mut indices = Vec::new();
        while part[end..].trim_start().starts_with('[') {
            let open = end + part[end..].find('[')?;
            end = closing_bracket(part, open)? + 1;
            indices.push(open + 1..end - 1);
        }
        let is_member = code[..start].ends_with('.') || code[..start].ends_with("->");
        (!is_member).then_some(Subscripted { name, span: start..end, indices })
    };
    pattern(r"\b[A-Za-z_]\w*\s*\[").find_iter(&code[range.clone()]).filter_map(read).collect()
}

/// The first mention of an array, if that declares it and gives all its lengths.
pub(super) fn declaration<'a>(code: &'a str, name: &str) -> Option<Subscripted<'a>> {
    let first = subscripted(code, 0..code.len()).into_iter().find(|it| it.name == name)?;
    let statement = code[..first.span.start].rsplit(';').next()?;
    let follows_type =
        pattern(r"(?s)\b(int|long|short|char|bool|unsigned|ll|\w+_t)\s+([^()]*,\s*)?$");
    let has_lengths = first.indices.iter().all(|length| !code[length.clone()].trim().is_empty());
    (follows_type.is_match(statement) && has_lengths).then_some(first)
}

/// Whether the access stores a value: an assignment, or the reading of input.
pub(super) fn is_written(code: &str, access: &Subscripted<'_>) -> bool {
    let (before, after) =
        (code[..access.span.start].trim_end(), code[access.span.end..].trim_start());
    before.ends_with(">>")
        || (before.ends_with('&') && !before.ends_with("&&"))
        || (after.starts_with('=') && !after.starts_with("=="))
}

/// `text` with more room in these arrays, or `None` if none of them can have more.
pub(super) fn enlarged(text: &str, code: &str, names: &[&str]) -> Option<String> {
    let declarations = names.iter().filter_map(|name| declaration(code, name));
    let mut lengths: Vec<_> =
        declarations.filter(|it| it.indices.len() <= 2).flat_map(|it| it.indices).collect();
    lengths.sort_by_key(|length| length.start);
    lengths.dedup();
    let mut text = text.to_owned();
    for length in lengths.iter().rev() {
        let more = format!("({}) + {EXTRA_LENGTH}", &text[length.clone()]);
        text.replace_range(length.clone(), &more);
    }
    (!lengths.is_empty()).then_some(text)
}

/// `text` in which an access out of bounds on the chosen one of `lines`, or on all of them if the
/// choice is negative, finds a zero of its own. `lines` ascend.
pub(super) fn guarded(text: &str, code: &str, lines: &[(usize, Range<usize>)]) -> String {
    let mut guarded = text.to_owned();
    for (line, range) in lines.iter().rev() {
        guarded.replace_range(range.clone(), &guard_within(text, code, *line, range.clone()));
    }
    GUARD_DECLARATIONS.to_owned() + &guarded
}

fn guard_within(text: &str, code: &str, line: usize, range: Range<usize>) -> String {
    let (mut result, mut done) = (String::new(), range.start);
    for access in subscripted(code, range.clone()) {
        if access.span.start < done {
            continue;
        }
        let Some(lengths) = lengths_for(code, &access) else { continue };
        let (mut element, mut checks) = (access.name.to_owned(), Vec::new());
        for (index, length) in access.indices.iter().zip(lengths) {
            let index = guard_within(text, code, line, index.clone());
            let length = length.map_or(format!("{element}.size()"), |it| text[it].to_owned());
            checks.push(format!("(unsigned long long)({index}) < (unsigned long long)({length})"));
            element += &format!("[{index}]");
        }
        let (before, checks) = (&text[done..access.span.start], checks.join(" && "));
        result += &format!(
            "{before}(*((tetrobench_line >= 0 && tetrobench_line != {line}) || ({checks}) \
             ? &{element} : (__typeof__(&{element}))__builtin_memset(tetrobench_spare, 0, 256)))"
        );
        done = access.span.end;
    }
    result + &text[done..range.end]
}

/// The declared length for each index, or `None` in its place for a vector's.
fn lengths_for(code: &str, access: &Subscripted<'_>) -> Option<Vec<Option<Range<usize>>>> {
    // The guard evaluates each index twice.
    if pattern(r"\+\+|--|=|\w\s*\(").is_match(&code[access.span.clone()]) {
        return None;
    }
    if let Some(declared) = declaration(code, access.name) {
        let is_use = declared.span != access.span && declared.indices.len() == access.indices.len();
        return is_use.then(|| declared.indices.into_iter().map(Some).collect());
    }
    let depth = access.indices.len();
    let vector =
        format!(r"((std::)?vector<\s*){{{depth}}}(int|long long)[\s>]+&?\s*{}\b", access.name);
    pattern(&vector).is_match(code).then(|| vec![None; depth])
}
