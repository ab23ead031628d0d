//! How a time, a gain or a failure stands in a table's cell.

use tetrobench_harness::measure::Interval;
use tetrobench_harness::run::{Standing, Status};
use tetrobench_locale::units::{duration, duration_range, times};

use crate::messages;

/// Beyond this, an interval is too lopsided for `±`.
const WIDEST_MARGIN: f64 = 0.3;

/// A time and its margin, or the range of one that is far from sure.
pub(super) fn estimated(nanos: &Interval) -> String {
    match nanos.margin() {
        None => duration(nanos.value),
        Some(margin) if margin > WIDEST_MARGIN => duration_range(nanos.low, nanos.high),
        Some(margin) => {
            format!("{} {:>4}", duration(nanos.value), format!("±{}%", (margin * 100.0).ceil()))
        }
    }
}

/// The rank, the time and its margin, each in a column of its own.
pub fn ranked_time(rank: Option<usize>, nanos: &Interval) -> String {
    format!(
        "{:<3} {:>11}",
        rank.map(|rank| format!("#{rank}")).unwrap_or_default(),
        estimated(nanos)
    )
}

/// Its time as `shown`, or why it has none to compare.
pub(super) fn time_or_reason(standing: &Standing, shown: impl Fn(&Interval) -> String) -> String {
    match (standing.status, standing.interval()) {
        (Status::Ok, None) => String::new(),
        (Status::Ok, Some(time)) if standing.is_comparable() => shown(&time),
        (Status::Ok, _) if standing.disturbed => messages::disturbed_cell(),
        (Status::Ok, _) => messages::unsplit_cell(),
        (Status::Wrong, _) => messages::wrong_cell(),
        (Status::Crashed, _) => messages::crashed_cell(),
        (Status::TimeLimit, _) => messages::time_limit_cell(),
        (Status::MemoryLimit, _) => messages::memory_limit_cell(),
        (Status::OutputLimit, _) => messages::output_limit_cell(),
        (Status::CompileError, _) if standing.build.note.is_some() => messages::not_raced_cell(),
        (Status::CompileError, _) => messages::not_built_cell(),
        (Status::Remembers, _) => messages::remembers_cell(),
    }
}

/// A speed-up with its limit. One above the number of threads is not theirs alone, and has none.
pub(super) fn gain(standing: &Standing) -> Option<String> {
    let speed_up = standing.speed_up.filter(|_| standing.is_comparable())?;
    Some(match standing.speed_up_limit.filter(|_| speed_up <= standing.threads as f64) {
        // What was gained was possible, though the limit's own noise may put it a little lower.
        Some(limit) => messages::gain_of(times(speed_up), times(limit.max(speed_up))),
        None => times(speed_up),
    })
}
