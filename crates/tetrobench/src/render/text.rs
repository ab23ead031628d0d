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

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn duration(nanos: f64) -> String {
    scaled(nanos, &["ns", "µs", "ms", "s"])
}

pub fn rate(per_second: f64) -> String {
    scaled(per_second, &["", "k", "M", "G", "T"])
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", three_digits(bytes as f64 / f64::from(1 << 20)))
}

pub fn times(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

/// Half the width of an interval, rounded up to a whole percent.
pub fn margin(fraction: f64) -> String {
    match (fraction * 100.0).ceil() {
        percent @ ..=99.0 => format!("±{percent}%"),
        _ => format!("±{:.0}×", (1.0 + fraction).min(99.0)),
    }
}

fn scaled(mut value: f64, units: &[&str]) -> String {
    let mut unit = 0;
    while value >= 999.5 && unit + 1 < units.len() {
        (value, unit) = (value / 1000.0, unit + 1);
    }
    three_digits(value) + units[unit]
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_across_units() {
        let shown = [7.0, 99.96, 999.6, 24_140.0, 3.5e12].map(duration);
        assert_eq!(shown, ["7.00ns", "100ns", "1.00µs", "24.1µs", "3500s"]);
    }

    #[test]
    fn output_is_escaped_and_shortened() {
        assert_eq!(printable("합\x1b[2J\r\u{202e}"), r"합\u{1b}[2J\r\u{202e}");
        assert_eq!(excerpt("1\n2\n3\n4\nabcdef\n", 2, 3), ["1", "… 3 lines more …", "abc…"]);
        assert_eq!(elided("풀이/테트로미노.py", 10), "…로미노.py");
    }
}
