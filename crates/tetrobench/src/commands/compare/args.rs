//! The flags of `tetrobench compare`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use tetrobench_core::Solver;
use tetrobench_harness::compare::{BUDGET_FOR_ALL, LEAST_GATE_GRIDS, MOST_GATE_BUDGETS};
use tetrobench_harness::measure::{FEWEST_FOR_INTERVAL, Plan};
use tetrobench_report::Format;
use tetrobench_runner::toolchain::Compiler;

use crate::arguments::{self, GridArgs, ProgramArgs};
use crate::messages::{errors, help};

/// The user's code gets as much time again as the solvers have.
const BUDGET_WITH_OWN_CODE: Duration = Duration::from_secs(6);

const EXAMPLES: &str = "  tetrobench compare
  tetrobench compare --size 10,100,1000 --solver classic
  tetrobench compare --function mine.cpp --family all
  tetrobench compare --function mine.cpp --format html > report.html
  tetrobench compare --function mine.cpp --build 'g++ -O2' --build 'clang++ -O3'
  tetrobench compare --program a.cpp --program b.py --solver none
  tetrobench compare --function new.rs --baseline old.rs --max-slowdown 5";

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\n{}", help::reading_the_table(), help::examples(EXAMPLES)))]
pub struct Args {
    #[arg(value_name = "PATH", help = help::compare_paths())]
    pub(super) paths: Vec<PathBuf>,

    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = arguments::solvers(), hide_possible_values = true, help = help::solvers())]
    pub(super) solver: Vec<Solvers>,

    #[arg(long, value_delimiter = ',', value_name = "N,M", value_parser = arguments::thread_count(), help = help::thread_counts())]
    pub(super) threads: Vec<usize>,

    #[arg(long, value_name = "FILE", help = help::function())]
    pub(super) function: Vec<PathBuf>,

    #[arg(long, value_name = "FILE|DIR", help = help::program())]
    pub(super) program: Vec<PathBuf>,

    #[arg(long, value_name = "'COMPILER FLAGS'", allow_hyphen_values = true, value_parser = arguments::compiler, help = help::build())]
    pub(super) build: Vec<Compiler>,

    #[arg(long, value_name = "NAME|FILE", conflicts_with = "check_only", help = help::baseline())]
    pub(super) baseline: Option<PathBuf>,

    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = arguments::percent, help = help::max_slowdown())]
    pub(super) max_slowdown: Option<f64>,

    #[arg(long, help = help::check_only())]
    pub(super) check_only: bool,

    #[arg(long, help = help::strict())]
    pub(super) strict: bool,

    #[arg(long, default_value = "table", value_parser = arguments::run_format(), help = help::format())]
    pub(super) format: Format,

    #[command(flatten)]
    pub(super) grids: GridArgs,

    #[command(flatten)]
    timing: TimingArgs,

    #[command(flatten)]
    pub(super) programs: ProgramArgs,
}

/// Named, since clap gives a written-out `Vec<Vec<_>>` a meaning of its own.
type Solvers = Vec<&'static dyn Solver>;

#[derive(clap::Args)]
#[command(next_help_heading = help::timing_heading())]
struct TimingArgs {
    #[arg(short, long, value_name = "N", default_value_t = Plan::default().warmup, value_parser = arguments::whole(0..=1_000_000_usize), help = help::warmup())]
    warmup: usize,

    #[arg(short, long, value_name = "N", value_parser = arguments::count(), conflicts_with_all = ["min_runs", "max_runs", "time_budget"], help = help::runs())]
    runs: Option<usize>,

    #[arg(short, long, value_name = "N", value_parser = arguments::count(), help = help::min_runs())]
    min_runs: Option<usize>,

    #[arg(short = 'M', long, value_name = "N", value_parser = arguments::count(), help = help::max_runs())]
    max_runs: Option<usize>,

    #[arg(long, visible_alias = "max-time", value_name = "SECONDS", value_parser = arguments::seconds, help = help::time_budget())]
    time_budget: Option<Duration>,
}

impl Args {
    /// How to time each of so many grids, or `None` to only check.
    pub(super) fn plan(&self, grids: usize) -> Result<Option<Plan>> {
        let (mut usual, timing) = (Plan::default(), &self.timing);
        if self.max_slowdown.is_some() {
            usual.max_runs *= MOST_GATE_BUDGETS as usize;
            usual.min_inputs = LEAST_GATE_GRIDS;
        }
        let (min_runs, max_runs) =
            match (timing.runs.or(timing.min_runs), timing.runs.or(timing.max_runs)) {
                (Some(min), max) => (min, max.unwrap_or(usual.max_runs.max(min))),
                (None, Some(max)) => (usual.min_runs.min(max), max),
                (None, None) => (usual.min_runs, usual.max_runs),
            };
        ensure!(
            self.check_only || min_runs <= max_runs,
            errors::min_runs_above_max(min_runs, max_runs)
        );
        ensure!(
            self.max_slowdown.is_none() || max_runs >= FEWEST_FOR_INTERVAL,
            errors::too_few_runs_to_gate(FEWEST_FOR_INTERVAL)
        );
        // A small budget must not leave a gate without an interval either.
        let min_runs =
            if self.max_slowdown.is_some() { min_runs.max(FEWEST_FOR_INTERVAL) } else { min_runs };
        // A gate goes on by itself if it needs to.
        let has_own_code = !self.function.is_empty() || !self.program.is_empty();
        let for_one = if has_own_code && self.max_slowdown.is_none() {
            BUDGET_WITH_OWN_CODE
        } else {
            usual.budget
        };
        let budget =
            timing.time_budget.unwrap_or(for_one.min(BUDGET_FOR_ALL.div_f64(grids as f64)));
        let plan = Plan {
            warmup: timing.warmup,
            min_runs,
            max_runs,
            budget,
            seed: self.grids.seed,
            ..usual
        };
        Ok((!self.check_only).then_some(plan))
    }
}
