//! The harness's words, in English and in Korean.

mod conclusions;
mod library;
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
        Some(1) => tr!("Serially", "단일 스레드에서"),
        Some(threads) => tr!("On {threads} threads", "스레드 {threads}개에서"),
    }
}
