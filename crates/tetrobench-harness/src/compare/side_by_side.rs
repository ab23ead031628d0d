//! What saved runs show together.
//!
//! Times from different runs do not compare: the machine, or its state, was another. Within one
//! run they do. So each time is taken over that of one contestant that all the runs share.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Serialize;

use crate::measure::{Clock, Interval, Samples, State, estimates};
use crate::run::{CaseResult, Role, Run, Standing, Statement, Status, Warning, Who};

/// An interval describes one run. The next on the same machine may find a ratio this far outside
/// it, since a neighbour on the host slows some code more than other.
const BETWEEN_RUNS: f64 = 1.3;

#[derive(Debug, Serialize)]
pub struct SideBySide {
    /// The contestant that every ratio is to. `None` if the runs share none.
    pub reference: Option<Who>,
    /// The grids that every run has timed.
    pub shared_cases: Vec<SharedCase>,
    pub changes: Vec<Statement<Change>>,
    /// The runs that may have counted the wait for a core, and so show no change.
    pub untrusted: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub struct SharedCase {
    pub grid: String,
    pub rows: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub struct Row {
    #[serde(flatten)]
    pub who: Who,
    /// To the reference, in each run.
    pub ratios: Vec<Option<Interval>>,
    /// `None` for a run that it was not in.
    pub statuses: Vec<Option<Status>>,
}

/// Runs are known by their places, from 0.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Change {
    /// It passes in one of the two runs, and fails in the other.
    StatusChanged { name: String, now_fails: bool, runs: [usize; 2] },
    /// The first is surely the faster in the first run, and the second in the second.
    ChangedPlaces { grid: String, pair: [Who; 2], runs: [usize; 2] },
    /// Its ratio to the reference differs by more than one machine's runs do.
    RatioChanged { grid: String, subject: Who, ratios: [f64; 2], runs: [usize; 2] },
}

impl SideBySide {
    pub fn of(runs: &mut [Run]) -> Self {
        runs.iter_mut().flat_map(|run| &mut run.cases).for_each(refit);
        let untrusted: Vec<_> = (0..runs.len()).filter(|&at| !is_trusted(&runs[at])).collect();
        let shared = shared_cases(runs);
        let reference = reference(&shared, runs[0].baseline.as_deref());
        let (mut shared_cases, mut changes) = (Vec::new(), status_changes(&shared));
        for (cases, reference) in shared.iter().zip(reference.iter().cycle()) {
            let is_shown = |it: &&Standing| it.estimate.is_some() || it.status != Status::Ok;
            let shown = cases.iter().flat_map(|case| case.standings()).filter(is_shown);
            let all: Vec<_> = shown.map(Standing::who).unique().collect();
            let row = |who: &Who| Row {
                ratios: cases.iter().map(|case| ratio(case, who, reference)).collect(),
                statuses: cases.iter().map(|case| Some(standing_of(case, who)?.status)).collect(),
                who: who.clone(),
            };
            shared_cases
                .push(SharedCase { grid: cases[0].label(), rows: all.iter().map(row).collect() });
            for pair in
                (0..runs.len()).filter(|run| !untrusted.contains(run)).tuple_windows::<(_, _)>()
            {
                changes.extend(changes_between(cases, &all, reference, pair.into()));
            }
        }
        Self { reference, shared_cases, changes: super::typed(changes), untrusted }
    }
}

/// Works the estimates out again from the saved samples, for the intervals of new ratios.
pub(super) fn refit(case: &mut CaseResult) {
    let samples = |standing: &Standing| {
        (standing.is_comparable() && !standing.rounds.is_empty()).then(|| Samples {
            nanos: standing.samples_ns.iter().map(|&nanos| nanos.max(1) as f64).collect(),
            rounds: standing.rounds.clone(),
            shows: Some(if standing.threads == 1 { State::Core } else { State::OtherCores }),
            ..Samples::default()
        })
    };
    let fitted = estimates(&[case.standings().map(samples).collect()]).concat();
    let standings = case.results.iter_mut().chain(&mut case.programs);
    standings.zip(fitted).for_each(|(standing, estimate)| standing.estimate = estimate);
}

/// On the wall clock, load bends ratios. Only a run that noticed none can be believed.
fn is_trusted(run: &Run) -> bool {
    let is_on_cpu = run.standings().any(|it| it.clock == Some(Clock::Cpu));
    is_on_cpu || run.warnings.iter().all(|it| it.typed() == Some(&Warning::WallClock))
}

/// For each grid that all runs have, its case in each.
fn shared_cases(runs: &[Run]) -> Vec<Vec<&CaseResult>> {
    // Other seeds of a family are the same workload, but another range of values is not.
    let key = |case: &CaseResult| match case
        .name
        .rsplit_once("-seed")
        .filter(|_| case.family.is_some())
    {
        Some((recipe, _)) => (recipe.to_owned(), 0),
        None => (case.name.clone(), case.answer),
    };
    let by_key: Vec<HashMap<_, _>> =
        runs.iter().map(|run| run.cases.iter().map(|case| (key(case), case)).collect()).collect();
    let in_all = |case| by_key.iter().map(|cases| cases.get(&key(case)).copied()).collect();
    runs[0].cases.iter().filter_map(in_all).collect()
}

/// The baseline, or else a built-in solver of steady work from the middle of the field.
fn reference(shared: &[Vec<&CaseResult>], baseline: Option<&str>) -> Option<Who> {
    let is_everywhere =
        |it: &Standing| shared.iter().flatten().all(|case| find(case, &it.who()).is_some());
    let candidates = shared.last()?[0].timed(is_everywhere);
    let preference = |it: &Standing| {
        let depends_on_values = it.work_data.is_some_and(|work| work.skipped.is_some());
        (it.threads > 1, Some(&*it.solver) != baseline, it.kind != Role::Solver, depends_on_values)
    };
    let best = candidates.iter().map(|(it, _)| preference(it)).min()?;
    let equals: Vec<_> = candidates.iter().filter(|(it, _)| preference(it) == best).collect();
    Some(equals[equals.len() / 2].0.who())
}

fn standing_of<'a>(case: &'a CaseResult, who: &Who) -> Option<&'a Standing> {
    case.standings().find(|it| it.solver == who.name && it.column() == who.threads)
}

fn find<'a>(case: &'a CaseResult, who: &Who) -> Option<&'a Standing> {
    standing_of(case, who).filter(|standing| standing.estimate.is_some())
}

/// A failure needs no reference and no trusted clock.
fn status_changes(shared: &[Vec<&CaseResult>]) -> Vec<Change> {
    let Some(cases) = shared.first() else { return Vec::new() };
    let mut changes = Vec::new();
    for (earlier, later) in (0..cases.len()).tuple_windows() {
        for row in cases[earlier].contestants().unique_by(|row| &row[0].solver) {
            let fails = |run: usize| {
                let all = shared.iter().flat_map(|cases| cases[run].standings());
                let same = all.filter(|it| it.solver == row[0].solver && it.kind == row[0].kind);
                same.map(|it| it.status != Status::Ok).max()
            };
            if let Some(now_fails) = fails(later).filter(|&now| Some(now) != fails(earlier)) {
                let name = row[0].solver.clone();
                changes.push(Change::StatusChanged { name, now_fails, runs: [earlier, later] });
            }
        }
    }
    changes
}

/// The quotient of the saved times, with the interval that their samples give.
fn ratio(case: &CaseResult, over: &Who, under: &Who) -> Option<Interval> {
    let (over, under) = (find(case, over)?, find(case, under)?);
    let (fitted, value) = (over.over(under)?, over.nanos()? / under.nanos()?);
    let [low, high] = [fitted.low, fitted.high].map(|end| end * value / fitted.value);
    Some(Interval { value, low, high, count: fitted.count })
}

/// Among serial searches, and among programs. What threads give depends on the moment.
fn changes_between(
    cases: &[&CaseResult],
    all: &[Who],
    reference: &Who,
    runs: [usize; 2],
) -> Vec<Change> {
    let serial = || all.iter().filter(|who| who.threads.is_none_or(|threads| threads == 1));
    let in_both = |over, under| {
        let [first, second] = runs.map(|run| ratio(cases[run], over, under));
        first.zip(second).filter(|(first, second)| second.is_known() && first.is_known())
    };
    let has_risen = |from: Interval, to: Interval| to.low > BETWEEN_RUNS * from.high;
    let (grid, mut changes) = (cases[0].label(), Vec::new());
    for (a, b) in serial().flat_map(|a| serial().map(move |b| (a, b))) {
        if let Some((first, second)) = in_both(a, b).filter(|_| a.threads == b.threads)
            && first.inverse().is_surely_above_one()
            && second.is_surely_above_one()
            && has_risen(first, second)
        {
            changes.push(Change::ChangedPlaces {
                grid: grid.clone(),
                pair: [a.clone(), b.clone()],
                runs,
            });
        }
    }
    // An older release marked no disturbed turn, so steady load may have bent its ratios unseen.
    let is_on_cpu = |who| {
        runs.iter().all(|&run| find(cases[run], who).is_some_and(|it| it.clock == Some(Clock::Cpu)))
    };
    for who in serial().filter(|who| who.threads == reference.threads && is_on_cpu(who)) {
        if let Some((first, second)) = in_both(who, reference)
            && (has_risen(first, second) || has_risen(second, first))
        {
            let ratios = [first.value, second.value];
            changes.push(Change::RatioChanged {
                grid: grid.clone(),
                subject: who.clone(),
                ratios,
                runs,
            });
        }
    }
    changes
}
