//! Users' text, made harmless and made to fit.

use std::collections::{HashMap, HashSet};

use crate::messages;
use crate::messages::{Noun, counted};

/// Spells out whatever a terminal would obey instead of showing.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// At least one line, and none wider than `columns`.
pub fn wrapped(text: &str, columns: usize) -> Vec<String> {
    textwrap::wrap(&printable(text), columns).into_iter().map(String::from).collect()
}

/// Whether a page must break this within a word, as it may a file's name but never a solver's.
pub fn has_long_word(text: &str) -> bool {
    text.split(' ').any(|word| textwrap::core::display_width(word) > 16)
}

/// Each path without its folders, as far as that leaves different paths different.
pub fn short_names<'a>(paths: &[&'a str]) -> Vec<String> {
    let tail = |path: &'a str, parts: usize| {
        path.rmatch_indices(['/', '\\']).nth(parts - 1).map_or(path, |(at, _)| &path[at + 1..])
    };
    let (mut names, mut open) = (HashMap::new(), HashSet::<_>::from_iter(paths.iter().copied()));
    let mut parts = 0;
    while !open.is_empty() {
        parts += 1;
        let mut uses = HashMap::new();
        open.iter().for_each(|path| *uses.entry(tail(path, parts)).or_insert(0) += 1);
        let settled = open.extract_if(|path| uses[tail(path, parts)] == 1);
        names.extend(settled.map(|path| (path, tail(path, parts))));
    }
    paths.iter().map(|path| names[path].to_owned()).collect()
}

/// The first and last of a program's lines, each cut to `width` characters.
pub fn excerpt(output: &str, most_lines: usize, width: usize) -> Vec<String> {
    let show = |line: &&str| {
        let line =
            printable(&line.chars().take(width + 1).collect::<String>().replace('\t', "    "));
        match line.char_indices().nth(width) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        }
    };
    let lines: Vec<_> = output.trim_end().lines().collect();
    if lines.len() <= most_lines {
        return lines.iter().map(show).collect();
    }
    let (head, tail) = (&lines[..most_lines / 2], &lines[lines.len() - most_lines / 2..]);
    let gap = messages::more_lines(counted(lines.len() - head.len() - tail.len(), Noun::Line));
    head.iter().map(show).chain([gap]).chain(tail.iter().map(show)).collect()
}

pub fn as_markdown(text: &str) -> String {
    // A cell that opens with a rank has it as code, which GitHub does not link either.
    let is_rank = |word: &str| word.strip_prefix('#').is_some_and(|it| it.parse::<u32>().is_ok());
    if let Some((rank, rest)) = text.split_once(' ').filter(|(word, _)| is_rank(word)) {
        return format!("`{rank}` {}", as_markdown(rest.trim_start()));
    }
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => format!("\\{c}"),
        // GitHub links `#1` and `@name` even after a backslash, but not across a zero-width space.
        '#' => "\\#&#8203;".to_owned(),
        '@' => "@&#8203;".to_owned(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
pub fn as_spreadsheet_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_names_stay_apart() {
        assert_eq!(short_names(&["some/folder/a.py", "b/c.py"]), ["a.py", "c.py"]);
        assert_eq!(
            short_names(&["week3/kim/Main.java", "week3/lee/Main.java"]),
            ["kim/Main.java", "lee/Main.java"]
        );
    }

    #[test]
    fn markdown_names_no_issue_and_no_person() {
        assert_eq!(as_markdown("#1  a@b #2"), r"`#1` a@&#8203;b \#&#8203;2");
    }

    #[test]
    fn output_is_escaped_and_shortened() {
        assert_eq!(printable("합\x1b[2J\r\u{202e}"), r"합\u{1b}[2J\r\u{202e}");
        assert_eq!(
            excerpt("1\n2\n3\n4\nabcdef\n", 2, 3),
            ["1", &messages::more_lines(counted(3, Noun::Line)), "abc…"]
        );
    }
}
