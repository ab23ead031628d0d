//! One run: what the harness returns, what JSON saves, and what every report draws.
//!
//! Each field is the JSON field of its name, which the manual's page on formats describes. What
//! an older release did not save is optional.

mod conclusion;
mod environment;
mod failure;
mod json;
mod open;
mod standing;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tetrobench_core::Size;

use crate::measure::Estimate;

#[doc(hidden)]
pub use crate::messages::checked;
pub use conclusion::{
    Conclusion, Crossover, FamilyEffect, Gain, Gate, Obstacle, RatioRange, Spread, Statement,
    Versus, Warning, Who,
};
pub use environment::{Environment, MOST_THREADS, usual_threads};
pub use failure::{Bilingual, Failed, Failure, SavedCounterexample, SavedFinding, SavedLine};
pub(crate) use json::rounded;
pub use json::{JSON_FORMAT, Nanos, json_line};
pub use open::OpenError;
pub use standing::{Build, Role, Standing, Status, Time, WarmUp};
pub use tetrobench_measure::cores;

/// Everything that a race found: times, ranks, conclusions, warnings and failures.
///
/// [`json`](Self::json) saves it, [`open`](Self::open) reads it back, and the `tetrobench-report`
/// crate draws it.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    pub format: u32,
    pub command: Option<String>,
    /// In RFC 3339, and UTC.
    pub date: Option<String>,
    pub environment: Environment,
    pub check: Option<Check>,
    pub baseline: Option<String>,
    /// Never empty. Each has the same contestants, in the same order.
    pub cases: Vec<CaseResult>,
    #[serde(default)]
    pub summary: Vec<Statement<Conclusion>>,
    #[serde(default)]
    pub warnings: Vec<Statement<Warning>>,
    #[serde(default)]
    pub growth: Vec<Growth>,
    #[serde(default)]
    pub crossovers: Vec<Payoff>,
    #[serde(default)]
    pub family_effects: Vec<FamilyEffect>,
    #[serde(default)]
    pub rayon_fixed_costs: Vec<FixedCost>,
    #[serde(default)]
    pub interrupted: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Check {
    pub fixed_grids: usize,
    pub given_grids: usize,
    pub message: String,
}

/// The results on one workload. The name and the answer are those of its first grid.
#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseResult {
    pub name: String,
    pub rows: usize,
    pub cols: usize,
    pub answer: u32,
    pub family: Option<String>,
    /// How many grids were timed.
    pub grids: Option<usize>,
    /// How many of those the whole programs met, if it was another number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program_grids: Option<usize>,
    /// The searches. One contestant's thread counts follow each other, from the fewest.
    #[serde(serialize_with = "json::without_blanks")]
    pub results: Vec<Standing>,
    #[serde(serialize_with = "json::without_blanks")]
    pub programs: Vec<Standing>,
    pub parsing: Option<Time>,
    pub bare_read: Option<Time>,
    #[serde(default)]
    pub wrong_stored_answers: Vec<StoredAnswer>,
    /// Those about the user's own code come first.
    #[serde(default)]
    pub conclusions: Vec<Statement<Conclusion>>,
}

/// What a file of answers holds.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredAnswer {
    pub file: String,
    pub text: String,
}

/// How one contestant's time grows over the sizes of one family.
#[derive(Debug, Serialize, Deserialize)]
pub struct Growth {
    pub solver: String,
    pub threads: usize,
    pub family: String,
    pub exponent: f64,
    pub exponent_interval: [f64; 2],
    /// What a call costs before any cell.
    pub fixed_ns: Option<Nanos>,
    /// On the largest grid.
    pub ns_per_cell: Option<f64>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Payoff {
    pub solver: String,
    pub family: String,
    #[serde(flatten)]
    pub crossover: Statement<Crossover>,
}

/// The time of a call on so many threads that has nothing to search.
#[derive(Debug, Serialize, Deserialize)]
pub struct FixedCost {
    pub threads: usize,
    pub time_ns: Nanos,
    /// What a call takes beyond that if it has to wake them.
    pub waking_ns: Option<Nanos>,
}

impl Run {
    /// One line, as `compare --format json` prints it.
    pub fn json(&self) -> String {
        json_line(self)
    }

    /// Whether a contestant has failed, or a stored answer is wrong.
    pub fn has_failures(&self) -> bool {
        self.cases.iter().any(|case| !case.wrong_stored_answers.is_empty())
            || self.standings().any(|standing| standing.status != Status::Ok)
    }

    pub fn is_timed(&self) -> bool {
        self.standings().any(|standing| standing.nanos().is_some())
    }

    pub fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.cases.iter().flat_map(CaseResult::standings)
    }

    pub fn standings_mut(&mut self) -> impl Iterator<Item = &mut Standing> {
        self.cases.iter_mut().flat_map(|case| case.results.iter_mut().chain(&mut case.programs))
    }

    /// The conclusions of every case.
    pub fn conclusions(&self) -> impl Iterator<Item = &Conclusion> {
        self.cases.iter().flat_map(|case| &case.conclusions).filter_map(Statement::typed)
    }

    /// The case that a reader asks about first: the largest, and of those the first.
    pub fn main_case(&self) -> &CaseResult {
        let largest = self.cases.iter().rev().max_by_key(|case| case.size().area());
        largest.expect("a run has a case")
    }

    /// Each family that was timed at several sizes, with one case for each from the smallest.
    pub fn size_sweeps(&self) -> impl Iterator<Item = (&str, Vec<&CaseResult>)> {
        self.cases.chunk_by(|a, b| a.family == b.family).filter_map(|cases| {
            let (family, mut by_size) = (cases[0].family.as_deref()?, Vec::from_iter(cases));
            by_size.sort_by_key(|case| case.size().area());
            by_size.dedup_by_key(|case| case.size().area());
            (by_size.len() > 1).then_some((family, by_size))
        })
    }
}

impl CaseResult {
    pub fn size(&self) -> Size {
        Size::new(self.rows, self.cols).expect("a run's sizes are checked when it is opened")
    }

    /// Its name without the seed, which is the same for every generated grid of a run.
    pub fn label(&self) -> String {
        let generated = |family| format!("{family} {:#}", self.size());
        self.family.as_ref().map_or_else(|| self.name.clone(), generated)
    }

    pub fn standings(&self) -> impl Iterator<Item = &Standing> + Clone {
        self.results.iter().chain(&self.programs)
    }

    /// Each contestant at all its thread counts: the searches, and then the programs.
    pub fn contestants(&self) -> impl Iterator<Item = &[Standing]> + Clone {
        let is_same = |a: &Standing, b: &Standing| a.solver == b.solver && a.threads < b.threads;
        self.results.chunk_by(is_same).chain(self.programs.chunks(1))
    }

    /// The first contestant of this name.
    pub fn contestant(&self, name: &str) -> Option<&[Standing]> {
        self.contestants().find(|row| row[0].solver == name)
    }

    /// The thread counts of the searches from the fewest, and `None` if there are programs.
    pub fn columns(&self) -> Vec<Option<usize>> {
        let columns = self.standings().map(Standing::column).unique();
        columns.sorted_by_key(|column| column.unwrap_or(usize::MAX)).collect()
    }

    /// Those that are wanted and have a time to conclude from, fastest first.
    pub(crate) fn timed(
        &self,
        is_wanted: impl Fn(&Standing) -> bool,
    ) -> Vec<(&Standing, &Estimate)> {
        let wanted = self.standings().filter(|standing| is_wanted(standing));
        let mut timed: Vec<_> = wanted.filter_map(|it| Some((it, it.estimate.as_ref()?))).collect();
        timed.sort_by(|a, b| a.1.value().total_cmp(&b.1.value()));
        timed
    }
}
