//! Reads a run back from its JSON, and refuses whatever is no run.

use serde::Deserialize;
use serde::de::IgnoredAny;
use tetrobench_cases::Family;
use tetrobench_core::Size;
use tetrobench_locale::tr;

use super::{CaseResult, JSON_FORMAT, Nanos, Role, Run, Standing};

/// What the first release called its yardstick, with no `kind` to tell it by.
const YARDSTICK: &str = "tetrobench solve";
/// Far more than a run has. Memory for the rounds is set aside by their highest number.
const MOST_ROUNDS: usize = 10_000_000;

#[derive(Debug, PartialEq)]
#[non_exhaustive]
pub enum OpenError {
    Empty,
    /// The text ends in the middle of the JSON.
    Cut,
    NotJson {
        line: usize,
        column: usize,
    },
    NewerFormat(u64),
    /// It is the JSON of `judge`, or of something else.
    NotARun,
    /// It looks like a run, but for this.
    Damaged(String),
}

impl std::error::Error for OpenError {}

/// Enough of the JSON to tell what it is.
#[derive(Deserialize)]
struct Outline {
    format: u64,
    cases: Option<IgnoredAny>,
    environment: Option<IgnoredAny>,
}

impl Run {
    /// Reads what [`json`](Self::json) or any release of the command has saved.
    ///
    /// # Errors
    ///
    /// If the bytes are no such run.
    pub fn open(bytes: &[u8]) -> Result<Self, OpenError> {
        let text = Self::json_in(bytes);
        let outline: Outline =
            serde_json::from_str(&text).map_err(|error| match error.is_eof() {
                true if text.trim().is_empty() => OpenError::Empty,
                true => OpenError::Cut,
                false if error.is_data() => OpenError::NotARun,
                false => OpenError::NotJson { line: error.line(), column: error.column() },
            })?;
        if outline.format > JSON_FORMAT.into() {
            return Err(OpenError::NewerFormat(outline.format));
        }
        outline.cases.and(outline.environment).ok_or(OpenError::NotARun)?;
        let mut run: Self =
            serde_json::from_str(&text).map_err(|error| OpenError::Damaged(error.to_string()))?;
        run.cases.iter_mut().for_each(migrate);
        check_shape(&run.cases).map_err(OpenError::Damaged)?;
        Ok(run)
    }

    /// The text of a saved run. PowerShell's `>` writes UTF-16.
    #[doc(hidden)]
    pub fn json_in(bytes: &[u8]) -> String {
        encoding_rs::UTF_8.decode(bytes).0.into_owned()
    }
}

fn check_shape(cases: &[CaseResult]) -> Result<(), String> {
    let first = cases
        .first()
        .filter(|it| it.standings().count() > 0)
        .ok_or_else(|| tr!("it has no results", "결과가 하나도 없습니다"))?;
    let is_same = |(a, b): (&Standing, &Standing)| a.solver == b.solver && a.column() == b.column();
    for case in cases {
        if (case.results.len(), case.programs.len()) != (first.results.len(), first.programs.len())
            || !case.standings().zip(first.standings()).all(is_same)
            || case.results.iter().any(|it| it.kind.is_process())
        {
            return Err(tr!(
                "its cases have different contestants",
                "케이스마다 비교한 풀이가 다릅니다"
            ));
        }
        if case.standings().any(|it| {
            it.samples_ns.len() != it.rounds.len() || it.rounds.iter().any(|&at| at > MOST_ROUNDS)
        }) {
            return Err(tr!(
                "`samples_ns` and `rounds` do not match",
                "`samples_ns`와 `rounds`가 서로 맞지 않습니다"
            ));
        }
        Size::new(case.rows, case.cols).map_err(|_| {
            tr!("a case has an impossible size", "격자 크기가 올바르지 않은 케이스가 있습니다")
        })?;
    }
    Ok(())
}

/// Brings what an older release saved into today's form.
fn migrate(case: &mut CaseResult) {
    for standing in case.programs.iter_mut().filter(|it| !it.kind.is_process()) {
        standing.kind = if standing.solver == YARDSTICK { Role::Yardstick } else { Role::Program };
    }
    for standing in case.results.iter_mut().chain(&mut case.programs) {
        let rank = standing.own_rank.take().or(standing.rank);
        standing.rank = rank.filter(|_| standing.kind != Role::Yardstick);
        standing.time.runs =
            standing.time.runs.or(standing.time.median_ns.map(|_| standing.rounds.len()));
    }
    let times = case.results.iter_mut().chain(&mut case.programs).map(|it| &mut it.time);
    for time in times.chain(&mut case.parsing).chain(&mut case.bare_read) {
        time.time_ns = time.time_ns.or(time.median_ns.map(|median| Nanos(median as f64)));
        time.time_interval_ns = time.time_interval_ns.or(time.interval_ns.take());
    }
    // Thread counts were in the order in which they were named.
    for same_name in case.results.chunk_by_mut(|a, b| a.solver == b.solver) {
        let repeat = same_name.iter().skip(1).position(|it| it.threads == same_name[0].threads);
        let counts = repeat.map_or(same_name.len(), |at| at + 1);
        same_name.chunks_mut(counts).for_each(|row| row.sort_by_key(|it| it.threads));
    }
    if case.grids.is_none() {
        let family = case.name.split_once(&format!("-{}x{}-", case.rows, case.cols));
        let family =
            family.filter(|(family, rest)| Family::find(family).is_some() && !rest.contains('.'));
        case.family = family.map(|(family, _)| family.to_owned());
    }
}
