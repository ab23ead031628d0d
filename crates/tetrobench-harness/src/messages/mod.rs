//! The harness's words, in English and in Korean.

mod conclusions;
mod library;
mod rayon;
mod run;
mod sweep;

use std::fmt;

use tetrobench_locale::{tr, units};

use crate::measure::Interval;
use crate::run::Who;

pub(crate) use run::TooSlowToCheck;
pub use run::checked;

impl fmt::Display for Who {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        f.write_str(&match self.threads {
            None => tr!("{name} (a whole program)", "{name}(프로그램 전체)"),
            Some(1) => tr!("{name} (serial)", "{name}(단일 스레드)"),
            Some(_) if self.has_own_threads => {
                tr!("{name} (its own threads)", "{name}(직접 만든 스레드)")
            }
            Some(threads) => tr!("{name} ({threads} threads)", "{name}(스레드 {threads}개)"),
        })
    }
}

/// A ratio, as a sentence says it.
fn times(ratio: f64) -> String {
    units::times(ratio).replace('×', &tr!("×", "배"))
}

/// A ratio, with its interval if it has one.
fn factor(ratio: &Interval) -> String {
    let [value, low, high] = [ratio.value, ratio.low, ratio.high].map(times);
    if ratio.is_known() { tr!("{value} ({low} to {high})", "{value}({low}~{high})") } else { value }
}

/// Opens a sentence about one column.
fn among(threads: Option<usize>) -> String {
    match threads {
        None => tr!("As a whole program", "프로그램 전체로 볼 때"),
        Some(1) => tr!("On one thread", "단일 스레드에서"),
        Some(threads) => tr!("On {threads} threads", "스레드 {threads}개에서"),
    }
}

/// Opens a sentence of a sweep that is about one of its grids.
fn on_grid(grid: Option<&str>) -> String {
    grid.map(|grid| format!("{grid}: ")).unwrap_or_default()
}

/// Names with their figures, of which only the first has the words that explain it:
/// `a takes 2× as long, b 3× and c 4×`. Korean puts those words after the whole list.
fn figures(all: &[(&str, String)], explained: impl Fn(&str, &str) -> String) -> String {
    let each = all.iter().enumerate().map(|(at, (name, figure))| {
        let bare = format!("{name} {figure}");
        let english = if at == 0 { explained(name, figure) } else { bare.clone() };
        tr!("{english}", "{bare}")
    });
    units::listed(&each.collect::<Vec<_>>())
}
