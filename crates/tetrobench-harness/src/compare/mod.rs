//! Checks contestants, times the right ones against each other, and draws the conclusions.
//!
//! ```text
//! lineup --> check --> timed rounds --> standings --> conclusions, gate, sweep, warnings --> Run
//!                           ^-------- while a gate cannot tell --------'
//! ```

mod check;
mod conclusions;
mod gate;
mod growth;
mod lineup;
mod rayon;
mod remembering;
mod rounds;
pub mod side_by_side;
mod standings;
mod sweep;
#[cfg(test)]
mod tests;
mod threads;
mod warnings;

use std::cell::RefCell;
use std::io;
use std::ops::ControlFlow;
use std::time::{Duration, SystemTime};

use tetrobench_cases::check_cases;
use tetrobench_locale::in_english;

pub use gate::{LEAST_GATE_GRIDS, MOST_GATE_BUDGETS, worst_outcomes as gate_outcomes};
pub use lineup::Lineup;
pub use remembering::Remembering;
pub use rounds::bare_reading;
pub(crate) use warnings::WIDE_MARGIN;

use crate::measure::{Plan, Rounds, ThisMachine};
use crate::messages::checked;
use crate::run::{Check, Environment, JSON_FORMAT, Run, Statement};
use crate::workload::Workload;
use check::Record;
use rounds::Measurement;

/// Unless a budget is given, many grids share this much time.
pub const BUDGET_FOR_ALL: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Without a plan it only checks.
    pub plan: Option<Plan>,
    /// The name of the contestant that ratios are relative to, instead of the fastest.
    pub baseline: Option<String>,
    /// For a gate: the ratio to the baseline that the user's own code is allowed.
    pub max_ratio: Option<f64>,
    /// Whether the user's code is held against the baseline under rayon too.
    pub asks_for_threads: bool,
    /// Whether to also measure what explains the times: parsing, a bare read, rayon's fixed cost
    /// and its limit, and each solver's work.
    pub with_context: bool,
    /// For contestants that have just passed the whole judge.
    pub skips_check: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// The fewest runs will take about so long, far beyond the budget. Most of that is the time of
    /// the `slowest` contestant, if one is named, and else due to the number of grids.
    Overrun { time: Duration, slowest: Option<&'a str> },
    /// This fraction of the timing is done. To break here ends it with the finished rounds.
    Done(f64),
}

pub type OnProgress<'a> = &'a dyn Fn(Progress<'_>) -> ControlFlow<()>;

/// Failures are left in the run's standings, for the caller to explain.
pub fn compare(
    lineup: &Lineup<'_>,
    workloads: &[Workload],
    rules: &Rules,
    progress: OnProgress<'_>,
) -> io::Result<Run> {
    let mut records = check::check_all(lineup, workloads, rules, progress)?;
    let Some(plan) = &rules.plan else {
        let run = conclude(lineup, &records, workloads, &[], rules, false);
        return Ok(without_withdrawn(run, &records));
    };
    let machine = ThisMachine::start();
    remembering::look_for_remembering(lineup, &mut records, workloads, &machine)?;

    let records = RefCell::new(records);
    let (slots, runners) = rounds::runners(lineup, &records, workloads, rules)?;
    let mut rounds = Rounds::calibrate(runners, plan, &machine)?;
    let mut budgets = 0;
    let run = loop {
        // Each look at a gate is a chance to be wrong, so the time doubles and the looks stay few.
        let more = budgets.max(1);
        let is_interrupted =
            rounds.run(plan.budget * more, &|done| progress(Progress::Done(done)))?.is_break();
        budgets += more;
        // A failure in a timed call takes away the ranks on the other grids too.
        check::share_failures(lineup, &mut records.borrow_mut())?;
        let measured = Measurement::all(&slots, rounds.samples());
        let run = conclude(lineup, &records.borrow(), workloads, &measured, rules, is_interrupted);
        if budgets >= MOST_GATE_BUDGETS || !gate::needs_more(&run) {
            break run;
        }
    };
    Ok(without_withdrawn(run, &records.borrow()))
}

/// Until now each case has had a standing for every member of the lineup.
fn without_withdrawn(mut run: Run, records: &[Record]) -> Run {
    for case in &mut run.cases {
        let mut records = records.iter();
        case.results.retain(|_| records.next().is_some_and(|record| !record.is_withdrawn));
    }
    run
}

fn conclude(
    lineup: &Lineup<'_>,
    records: &[Record],
    workloads: &[Workload],
    measured: &[Measurement],
    rules: &Rules,
    interrupted: bool,
) -> Run {
    let fixed_grids = check_cases().len();
    let message = in_english(|| checked(fixed_grids, rules.plan.is_some()));
    let mut run = Run {
        format: JSON_FORMAT,
        command: None,
        date: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
        environment: Environment::detect(),
        check: Some(Check { fixed_grids, given_grids: workloads.len(), message }),
        baseline: rules.baseline.clone(),
        cases: standings::cases(lineup, records, workloads, measured, rules),
        summary: Vec::new(),
        warnings: Vec::new(),
        growth: Vec::new(),
        crossovers: Vec::new(),
        family_effects: Vec::new(),
        rayon_fixed_costs: measured.first().map(Measurement::fixed_costs).unwrap_or_default(),
        interrupted,
    };
    let Some(plan) = &rules.plan else { return run };
    let gate = gate::Rule::of(rules, plan, &run);
    for (case, workload) in run.cases.iter_mut().zip(workloads) {
        let drawn = conclusions::draw(case, rules, gate.as_ref());
        case.conclusions = typed(drawn.into_iter().chain(standings::spreads(case, workload)));
    }
    run.family_effects = sweep::family_effects(&run);
    (run.growth, run.crossovers) = (growth::of(&run), rayon::crossovers(&run));
    run.summary = typed(sweep::summary(&run));
    run.warnings = typed(warnings::of(&run, plan));
    run
}

fn typed<T>(all: impl IntoIterator<Item = T>) -> Vec<Statement<T>> {
    all.into_iter().map(Statement::Typed).collect()
}
