//! How a time, a gain or a failure stands in a table's cell.

use tetrobench_harness::measure::Interval;
use tetrobench_harness::run::{Standing, Status};
use tetrobench_locale::units::{duration, duration_range, rough_times, times};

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
    if standing.status == Status::CompileError && standing.build.note.is_some() {
        return messages::not_raced_cell();
    }
    failure_cell(standing.status).unwrap_or_else(|| match standing.interval() {
        None => String::new(),
        Some(time) if standing.is_comparable() => shown(&time),
        _ if standing.disturbed => messages::disturbed_cell(),
        _ => messages::unsplit_cell(),
    })
}

pub(crate) fn failure_cell(status: Status) -> Option<String> {
    Some(match status {
        Status::Ok => return None,
        Status::Wrong => messages::wrong_cell(),
        Status::Crashed => messages::crashed_cell(),
        Status::TimeLimit => messages::time_limit_cell(),
        Status::MemoryLimit => messages::memory_limit_cell(),
        Status::OutputLimit => messages::output_limit_cell(),
        Status::CompileError => messages::not_built_cell(),
        Status::Remembers => messages::remembers_cell(),
    })
}

/// A measured speed-up.
pub(super) fn gain(standing: &Standing) -> Option<String> {
    standing.speed_up.filter(|_| standing.is_comparable()).map(times)
}

/// What stands in for a speed-up where the threads had no cores: its bound, and the split's cost.
pub(super) fn bound(standing: &Standing) -> Option<String> {
    let bound =
        messages::at_most(rough_times(standing.speed_up_bound.filter(|_| standing.disturbed)?));
    let extra = standing.split_work.map(|work| ((work - 1.0) * 100.0).round() as i64);
    Some(bound + &extra.map(|percent| format!(" ({percent:+}%)")).unwrap_or_default())
}
