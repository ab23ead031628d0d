//! JSON and CSV, for other programs to read.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use tetrobench_harness::internal::Estimate;

use super::{CaseReport, Report, Row};
use crate::render::explanation::{CounterexampleJson, FindingJson};
use crate::render::text::printable;
use crate::render::{JSON_FORMAT, json_line};

#[derive(Serialize)]
struct ResultJson<'a> {
    solver: &'a str,
    threads: usize,
    status: &'static str,
    answer: Option<i64>,
    #[serde(flatten)]
    timing: Option<TimingJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    peak_memory_bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counterexample: Option<CounterexampleJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    findings: Vec<FindingJson<'a>>,
}

#[derive(Serialize)]
struct TimingJson<'a> {
    #[serde(flatten)]
    time: TimeJson,
    rank: usize,
    ratio: f64,
    ratio_interval: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    speed_up: Option<f64>,
    cells_per_second: u64,
    samples_ns: Vec<u64>,
    rounds: &'a [usize],
}

#[derive(Serialize)]
struct TimeJson {
    median_ns: u64,
    interval_ns: [u64; 2],
}

#[derive(Serialize)]
struct CsvRecord {
    case: String,
    rows: usize,
    cols: usize,
    kind: &'static str,
    solver: String,
    threads: usize,
    status: &'static str,
    answer: Option<i64>,
    expected: u32,
    median_ns: Option<u64>,
    low_ns: Option<u64>,
    high_ns: Option<u64>,
    runs: Option<usize>,
    rank: Option<usize>,
    ratio: Option<f64>,
    speed_up: Option<f64>,
    cells_per_second: Option<u64>,
    peak_memory_bytes: Option<u64>,
    parse_ns: Option<u64>,
}

impl Report {
    pub fn json(&self) -> Result<String> {
        let case_json = |case: &CaseReport| {
            json!({
                "name": case.name,
                "rows": case.size.rows(),
                "cols": case.size.cols(),
                "answer": case.answer,
                "results": results(case, self.by_solver(case)),
                "programs": results(case, case.programs.chunks(1)),
                "parsing": case.parsing.map(TimeJson::from),
                "wrong_stored_answers": case.wrong_answers,
            })
        };
        let cases: Vec<_> = self.cases.iter().map(case_json).collect();
        json_line(&json!({"format": JSON_FORMAT, "environment": self.environment, "cases": cases}))
    }

    pub fn csv(&self) -> Result<String> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        for case in &self.cases {
            for (kind, results) in [
                ("solver", results(case, self.by_solver(case))),
                ("program", results(case, case.programs.chunks(1))),
            ] {
                results
                    .iter()
                    .try_for_each(|result| writer.serialize(record(case, kind, result)))?;
            }
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

/// Takes one contestant's rows at a time, as a speed-up is between two of them.
fn results<'a>(case: &CaseReport, groups: impl Iterator<Item = &'a [Row]>) -> Vec<ResultJson<'a>> {
    let result = |rows: &[Row], row: &'a Row| ResultJson {
        solver: &row.standing.name,
        threads: row.standing.threads,
        status: row.status(),
        answer: row.standing.attempt.answer(),
        timing: row.timing().map(|timing| TimingJson {
            time: timing.nanos.into(),
            rank: timing.rank,
            ratio: rounded(timing.ratio.median),
            ratio_interval: [timing.ratio.low, timing.ratio.high].map(rounded),
            speed_up: Report::speed_up(rows, row).map(|estimate| rounded(estimate.median)),
            cells_per_second: whole(case.cells_per_second(timing)),
            samples_ns: timing.samples.nanos.iter().copied().map(whole).collect(),
            rounds: &timing.samples.rounds,
        }),
        peak_memory_bytes: row.standing.attempt.peak_memory,
        counterexample: row.explanation.as_ref().map(CounterexampleJson::from),
        findings: row
            .explanation
            .iter()
            .flat_map(|explanation| &explanation.findings)
            .map(FindingJson::from)
            .collect(),
    };
    groups.flat_map(|rows| rows.iter().map(move |row| result(rows, row))).collect()
}

fn record(case: &CaseReport, kind: &'static str, result: &ResultJson<'_>) -> CsvRecord {
    let timing = result.timing.as_ref();
    CsvRecord {
        case: as_spreadsheet_text(&case.name),
        rows: case.size.rows(),
        cols: case.size.cols(),
        kind,
        solver: as_spreadsheet_text(result.solver),
        threads: result.threads,
        status: result.status,
        answer: result.answer,
        expected: case.answer,
        median_ns: timing.map(|timing| timing.time.median_ns),
        low_ns: timing.map(|timing| timing.time.interval_ns[0]),
        high_ns: timing.map(|timing| timing.time.interval_ns[1]),
        runs: timing.map(|timing| timing.samples_ns.len()),
        rank: timing.map(|timing| timing.rank),
        ratio: timing.map(|timing| timing.ratio),
        speed_up: timing.and_then(|timing| timing.speed_up),
        cells_per_second: timing.map(|timing| timing.cells_per_second),
        peak_memory_bytes: result.peak_memory_bytes,
        parse_ns: case.parsing.map(|parsing| whole(parsing.median)),
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_spreadsheet_text(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", printable(name))
}

impl From<Estimate> for TimeJson {
    fn from(nanos: Estimate) -> Self {
        Self { median_ns: whole(nanos.median), interval_ns: [nanos.low, nanos.high].map(whole) }
    }
}

fn whole(value: f64) -> u64 {
    value.round() as u64
}

fn rounded(ratio: f64) -> f64 {
    (ratio * 1e4).round() / 1e4
}
