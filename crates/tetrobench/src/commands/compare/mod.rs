//! `tetrobench compare`

mod args;
mod contestants;
mod revision;
mod roster;

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use anyhow::Result;
use tetrobench_core::Size;
use tetrobench_harness::compare::{Progress, Rules, compare, gate_outcomes};
use tetrobench_harness::run::{
    self, Conclusion, Environment, Role, Run, Standing, StoredAnswer, usual_threads,
};
use tetrobench_harness::workload::Workload;
use tetrobench_locale::units::duration;
use tetrobench_runner::process::{defer_interrupt, was_interrupted};

use super::{Status, report};
use crate::arguments::or_default;
use crate::load::{self, Loaded};
use crate::messages::notes;
use crate::{environment, terminal};
use contestants::Contestants;
use roster::Roster;

pub use args::Args;

/// For each cell of the grid being checked: a solver's tables, twice over for threads' heaps.
const BYTES_TO_CHECK: usize = 2 * 2;
/// For timing there are also the grid's text, and a growing copy that is parsed from it.
const BYTES_TO_TIME: usize = BYTES_TO_CHECK + 6 + 2 * 2;

pub fn run(args: &Args) -> Result<Status> {
    let roster = Roster::of(args)?;
    let (workloads, wrong_answers): (Vec<_>, Vec<_>) = gather(args)?.into_iter().unzip();
    let plan = args.plan(workloads.len())?;
    let threads =
        Vec::from_iter(BTreeSet::from_iter(or_default(&args.threads, [1, usual_threads()])));
    let timed = if plan.is_some() { &workloads[..] } else { &[] };
    let contestants = Contestants::build(&roster, args, &threads, timed)?;
    if roster.has(Role::Program)
        && workloads.iter().any(|it| !it.case(0).grid.is_within_judge_limits())
    {
        terminal::note(&notes::grids_outside_limits());
    }
    if plan.is_some() && Environment::detect().profile != "release" {
        terminal::warning(&notes::debug_build());
    }
    // Again, now that the threads have taken their share.
    ensure_memory(args, workloads.iter().map(Workload::size), 0)?;

    let rules = Rules {
        baseline: roster.baseline,
        asks_for_threads: !args.threads.is_empty(),
        max_ratio: args.max_slowdown.map(|percent| 1.0 + percent / 100.0),
        with_context: true,
        skips_check: false,
        plan,
    };
    let lineup = contestants.lineup(&rules);
    let activity = if args.check_only { notes::checking() } else { notes::timing() };
    let mut run = compare(&lineup, &workloads, &rules, &show_progress(activity, true))?;
    defer_interrupt(false);
    contestants.weigh(&mut run, &workloads)?;
    contestants.explain(&lineup, &mut run, &workloads)?;
    run.command = Some(environment::command_line());
    for (case, wrong_answer) in run.cases.iter_mut().zip(wrong_answers) {
        case.wrong_stored_answers.extend(wrong_answer);
    }
    report::print(&run, args.format, None)?;
    // A job that gates on this may have sent the report elsewhere.
    let unpassed =
        gate_outcomes(&run).into_iter().filter(|it| !matches!(it, Conclusion::GatePassed(_)));
    unpassed.for_each(|outcome| terminal::error(&outcome.to_string()));
    Ok(status_of(&run))
}

/// A bar, which goes when the function is dropped. If the timing `may_be_cut_short`, the first
/// Ctrl-C ends only that.
pub(super) fn show_progress(
    activity: String,
    may_be_cut_short: bool,
) -> impl Fn(Progress<'_>) -> ControlFlow<()> {
    const STEPS: usize = 1000;
    let bar = terminal::progress(activity, STEPS);
    move |progress| {
        match progress {
            Progress::Done(done) => {
                defer_interrupt(may_be_cut_short);
                bar.set_position((done * STEPS as f64) as u64);
            }
            Progress::Overrun { time, slowest } => {
                let time = duration(time.as_nanos() as f64);
                let note = slowest
                    .map_or_else(|| notes::many_grids(&time), |name| notes::overrun(name, &time));
                bar.suspend(|| terminal::note(&note));
            }
        }
        if was_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

fn status_of(run: &Run) -> Status {
    let has = |is_it: fn(&Conclusion) -> bool| run.conclusions().any(is_it);
    let is_undecided = has(|it| matches!(it, Conclusion::GateCannotTell { .. }));
    // A baseline that cannot be timed is no fault of the change that is gated.
    let is_excused = |it: &Standing| is_undecided && run.baseline.as_ref() == Some(&it.solver);
    let has_failures = run.standings().any(|it| it.status != run::Status::Ok && !is_excused(it))
        || run.cases.iter().any(|case| !case.wrong_stored_answers.is_empty());
    if run.interrupted || was_interrupted() {
        Status::Interrupted
    } else if has_failures || has(|it| matches!(it, Conclusion::GateFailed(_))) {
        Status::Rejected
    } else if is_undecided {
        Status::Trouble
    } else {
        Status::AllWell
    }
}

fn gather(args: &Args) -> Result<Vec<(Workload, Option<StoredAnswer>)>> {
    let given = |Loaded { case, wrong_answer }| (Workload::given(case), wrong_answer);
    let mut workloads: Vec<_> =
        load::cases(&args.paths, args.strict)?.into_iter().map(given).collect();
    if args.paths.is_empty() || args.grids.are_given() {
        let recipes = args.grids.recipes()?;
        let count =
            |size| if args.check_only { 1 } else { Workload::count_for(size, recipes.len()) };
        let sizes = recipes.iter().map(|(_, recipe)| recipe.size);
        let cells: usize = sizes.clone().map(|size| count(size) * size.area()).sum();
        ensure_memory(args, sizes, size_of::<u16>() * cells)?;
        workloads.extend(recipes.iter().map(|&(family, recipe)| {
            (Workload::generated(family, recipe, count(recipe.size)), None)
        }));
    }
    Ok(workloads)
}

/// For the work on the largest of `sizes`, and so many bytes `besides`.
fn ensure_memory(args: &Args, sizes: impl Iterator<Item = Size>, besides: usize) -> Result<()> {
    let Some(largest) = sizes.max_by_key(|size| size.area()) else { return Ok(()) };
    let per_cell = if args.check_only { BYTES_TO_CHECK } else { BYTES_TO_TIME };
    environment::ensure_memory(besides + per_cell * largest.area(), largest)
}
