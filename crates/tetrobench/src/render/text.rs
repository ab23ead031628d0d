//! Numbers for people to read, and users' text made harmless.

use textwrap::core::display_width;

/// Spells out whatever a terminal would obey instead of showing.
pub fn printable(text: &str) -> String {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// Fits a name into `width` columns by leaving out its start, which for a path says least.
pub fn elided(name: &str, width: usize) -> String {
    let name = printable(name);
    if display_width(&name) <= width {
        return name;
    }
    let tail =
        name.char_indices().map(|(at, _)| &name[at..]).find(|tail| display_width(tail) < width);
    format!("…{}", tail.unwrap_or_default())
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
    let gap = format!("… {} more …", counted(lines.len() - head.len() - tail.len(), "line"));
    head.iter().map(show).chain([gap]).chain(tail.iter().map(show)).collect()
}

pub use tetrobench_harness::internal::{counted, duration, margin, megabytes, rate, times};
pub fn listed(items: &[impl AsRef<str>]) -> String {
    tetrobench_harness::internal::listed(Default::default(), items)
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn output_is_escaped_and_shortened() {
        assert_eq!(printable("합\x1b[2J\r\u{202e}"), r"합\u{1b}[2J\r\u{202e}");
        assert_eq!(excerpt("1\n2\n3\n4\nabcdef\n", 2, 3), ["1", "… 3 lines more …", "abc…"]);
        assert_eq!(elided("풀이/테트로미노.py", 10), "…로미노.py");
    }
}
