//! Runs as CSV: a line for each contestant on each case.

use serde::Serialize;
use tetrobench_harness::measure::Clock;
use tetrobench_harness::run::{CaseResult, Nanos, Role, Run, Standing, Status, Time};

use crate::text::as_spreadsheet_text;

/// The columns, in their order. A new one goes at the end.
#[derive(Serialize)]
struct Record {
    case: String,
    rows: usize,
    cols: usize,
    kind: Role,
    solver: String,
    threads: usize,
    status: Status,
    answer: Option<i64>,
    expected: u32,
    median_ns: Option<u64>,
    runs: Option<usize>,
    rank: Option<usize>,
    ratio: Option<f64>,
    speed_up: Option<f64>,
    cells_per_second: Option<u64>,
    peak_memory_bytes: Option<u64>,
    parse_ns: Option<u64>,
    after_input_ns: Option<u64>,
    bare_read_ns: Option<u64>,
    checked_grids: Option<usize>,
    time_ns: Option<Nanos>,
    time_low_ns: Option<Nanos>,
    time_high_ns: Option<Nanos>,
    unsplit: bool,
    speed_up_limit: Option<f64>,
    disturbed: bool,
    clock: Option<Clock>,
    date: Option<String>,
    cpu: Option<String>,
    version: String,
    extra_memory_bytes: Option<u64>,
    split_work: Option<f64>,
    speed_up_bound: Option<f64>,
    family: Option<String>,
    ratio_low: Option<f64>,
    ratio_high: Option<f64>,
}

/// Excel reads text beyond ASCII as UTF-8 only after a byte-order mark. Other text gets none.
pub fn csv_of(records: impl IntoIterator<Item = impl Serialize>) -> String {
    let mut bytes = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut bytes);
    records.into_iter().for_each(|record| writer.serialize(record).expect("a record is flat"));
    drop(writer);
    format!("{}{}", if bytes.is_ascii() { "" } else { "\u{feff}" }, String::from_utf8_lossy(&bytes))
}

pub(crate) fn of_runs(runs: &[Run]) -> String {
    let cases = runs.iter().flat_map(|run| run.cases.iter().map(move |case| (run, case)));
    csv_of(cases.flat_map(|(run, case)| case.standings().map(move |it| record(run, case, it))))
}

fn record(run: &Run, case: &CaseResult, standing: &Standing) -> Record {
    // A pivot table would average a disturbed time with the others.
    let time = if standing.disturbed { &Time::default() } else { &standing.time };
    Record {
        case: as_spreadsheet_text(&case.name),
        rows: case.rows,
        cols: case.cols,
        kind: if standing.kind.is_process() { Role::Program } else { standing.kind },
        solver: as_spreadsheet_text(&standing.solver),
        threads: standing.threads,
        status: standing.status,
        answer: standing.answer,
        expected: case.answer,
        median_ns: time.median_ns,
        runs: time.runs,
        rank: standing.rank,
        ratio: standing.ratio,
        speed_up: standing.speed_up,
        cells_per_second: standing.cells_per_second,
        peak_memory_bytes: standing.peak_memory_bytes,
        parse_ns: case.parsing.as_ref().and_then(|it| it.median_ns),
        after_input_ns: standing.after_input_ns,
        bare_read_ns: case.bare_read.as_ref().and_then(|it| it.median_ns),
        checked_grids: run.check.as_ref().map(|it| it.fixed_grids.saturating_add(it.given_grids)),
        time_ns: time.time_ns,
        time_low_ns: time.time_interval_ns.map(|ends| ends[0]),
        time_high_ns: time.time_interval_ns.map(|ends| ends[1]),
        unsplit: standing.unsplit,
        speed_up_limit: standing.speed_up_limit,
        disturbed: standing.disturbed,
        clock: standing.clock,
        date: run.date.as_deref().map(as_spreadsheet_text),
        cpu: run.environment.cpu.as_deref().map(as_spreadsheet_text),
        version: as_spreadsheet_text(&run.environment.version),
        extra_memory_bytes: standing.extra_memory_bytes,
        split_work: standing.split_work,
        speed_up_bound: standing.speed_up_bound,
        family: case.family.as_deref().map(as_spreadsheet_text),
        ratio_low: standing.ratio_interval.map(|ends| ends[0]),
        ratio_high: standing.ratio_interval.map(|ends| ends[1]),
    }
}
