//! Numbers and lists, for people to read.

use crate::tr;

/// An English count, such as `1 case` or `2 cases`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest @ [_, ..])) => {
            let rest = rest.join(", ");
            tr!("{rest} and {last}", "{rest}, {last}")
        }
        _ => items.concat(),
    }
}

pub fn duration(nanos: f64) -> String {
    // The fastest solver spends far less than a nanosecond on a cell.
    if 0.0 < nanos && nanos < 0.9995 {
        return three_digits(nanos * 1000.0) + "ps";
    }
    scaled(nanos, &["ns", "µs", "ms", "s"])
}

/// `18–51µs`, or with both units if they differ.
pub fn duration_range(low: f64, high: f64) -> String {
    let [low, high] = [low, high].map(duration);
    let unit = high.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let bare =
        low.strip_suffix(unit).filter(|number| number.ends_with(|c: char| c.is_ascii_digit()));
    format!("{}–{high}", bare.unwrap_or(&low))
}

/// A round value on an axis: `10µs` for `10.0µs`.
pub fn without_zeros(amount: &str) -> String {
    let (number, unit) = amount
        .split_at(amount.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(amount.len()));
    let number = if number.contains('.') {
        number.trim_end_matches('0').trim_end_matches('.')
    } else {
        number
    };
    format!("{number}{unit}")
}

pub fn megabytes(bytes: u64) -> String {
    format!("{} MB", three_digits(bytes as f64 / f64::from(1 << 20)))
}

/// `0 B`, `490 KB` or `3.00 MB`.
pub fn bytes(bytes: u64) -> String {
    match bytes {
        ..1000 => format!("{bytes} B"),
        1000..1_023_488 => format!("{} KB", three_digits(bytes as f64 / 1024.0)),
        _ => megabytes(bytes),
    }
}

/// A ratio that was worked out and not measured, and so gets one decimal.
pub fn rough_times(ratio: f64) -> String {
    format!("{ratio:.1}×")
}

pub fn times(ratio: f64) -> String {
    // Against a slow baseline a ratio can be tiny, and must not read as zero.
    let decimals = (1.0 - ratio.log10().floor()).clamp(0.0, 9.0) as usize;
    if 0.0 < ratio && ratio < 0.1 {
        format!("{ratio:.decimals$}×")
    } else {
        format!("{}×", three_digits(ratio))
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
        assert_eq!([0.00052, 0.95, 1043.2].map(times), ["0.00052×", "0.95×", "1043×"]);
        assert_eq!(
            [duration_range(18e3, 51e3), duration_range(9e8, 2e9)],
            ["18.0–51.0µs", "900ms–2.00s"]
        );
        let sizes = [0, 502_002, 1_023_488, 3 << 20].map(bytes);
        assert_eq!(sizes, ["0 B", "490 KB", "0.98 MB", "3.00 MB"]);
        assert_eq!(["10.0µs", "1.50×", "100"].map(without_zeros), ["10µs", "1.5×", "100"]);
    }
}
