//! `tetrobench compare`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ValueEnum, value_parser};
use tetrobench_core::{Solver, right_solvers};
use tetrobench_harness::internal::{
    Budget, Case, Contestant, InProcess, Plan, Standing, compare, explain,
};
use tetrobench_runner::Program;

use super::Status;
use crate::arguments::{self, GridArgs, LimitArgs, or_default};
use crate::environment::{self, Environment};
use crate::load::{self, Loaded};
use crate::programs::{self, Build};
use crate::render::comparison::{CaseReport, Report, Row};
use crate::render::judgement::Ruling;
use crate::terminal;

/// Unless a budget is given, many grids share this much time.
const BUDGET_FOR_ALL: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tetrobench compare
  tetrobench compare --size 10,100,1000 --solver unrolled,simd
  tetrobench compare --check-only tests
  tetrobench compare --program a.cpp --program b.py")]
pub struct Args {
    /// Grid files, folders of .in files, or - for stdin [default: one generated grid]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Strategies, as `list` describes them. Name one twice to see the noise [default: all the right ones]
    #[arg(long, value_delimiter = ',', value_name = "A,B", value_parser = arguments::solver(), hide_possible_values = true)]
    solver: Vec<&'static dyn Solver>,

    /// 1 is the plain serial call; more means rayon [default: 1 and all cores]
    #[arg(long, value_delimiter = ',', value_name = "N,M", value_parser = arguments::thread_count())]
    threads: Vec<usize>,

    /// Also race this executable or source file, as a whole process. May be repeated
    #[arg(long, value_name = "FILE")]
    program: Vec<PathBuf>,

    /// Cross-check the answers, and time nothing
    #[arg(long)]
    check_only: bool,

    /// Accept only what the judge would send: its limits, single spaces, LF
    #[arg(long)]
    strict: bool,

    /// How to print the results
    #[arg(long, default_value = "table")]
    format: Format,

    #[command(flatten)]
    grids: GridArgs,

    #[command(flatten)]
    timing: TimingArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Timing")]
struct TimingArgs {
    /// Untimed runs of each contestant
    #[arg(short, long, value_name = "N", default_value_t = Plan::default().warmup as u32, value_parser = value_parser!(u32).range(..=1_000_000))]
    warmup: u32,

    /// Exactly this many timed runs of each contestant
    #[arg(short, long, value_name = "N", value_parser = arguments::count(), conflicts_with_all = ["min_runs", "max_runs", "time_budget"])]
    runs: Option<usize>,

    /// At least this many runs, even past the budget [default: 10]
    #[arg(short, long, value_name = "N", value_parser = arguments::count())]
    min_runs: Option<usize>,

    /// At most this many runs [default: 1000]
    #[arg(short = 'M', long, value_name = "N", value_parser = arguments::count())]
    max_runs: Option<usize>,

    /// Time for each grid, shared by the contestants [default: 3, or 20 in all for many grids]
    #[arg(long, visible_alias = "max-time", value_name = "SECONDS", value_parser = arguments::seconds)]
    time_budget: Option<Duration>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

pub fn run(args: &Args) -> Result<Status> {
    let cases = gather_cases(args)?;
    let plan =
        (!args.check_only).then(|| args.timing.plan(cases.len(), args.grids.seed)).transpose()?;
    let Some(programs) = build_programs(args)? else { return Ok(Status::Rejected) };
    if !programs.is_empty() && cases.iter().any(|loaded| !loaded.case.grid.is_within_judge_limits())
    {
        terminal::note(
            "some grids are outside the judge's limits, so a sound program may fail on them",
        );
    }
    let environment = Environment::detect();
    if plan.is_some() && environment.profile != "release" {
        terminal::warning(
            "this is a debug build, so its times mean little; use `cargo run --release`",
        );
    }

    let threads = or_default(&args.threads, [1, environment::cores().max(2)]);
    let entrants = InProcess::every_pairing(&or_default(&args.solver, right_solvers()), &threads)?;
    let mut solvers = Field::new(&entrants, Budget::SOLVER);
    let mut programs = Field::new(&programs, Budget::PROGRAM);

    const STEPS: usize = 100;
    let fields = 1 + usize::from(!programs.contestants.is_empty());
    let bar = terminal::progress(
        if plan.is_some() { "timing" } else { "checking" },
        cases.len() * fields * STEPS,
    );
    let mut report = Report { environment, threads, is_timed: plan.is_some(), cases: Vec::new() };
    for (index, Loaded { case, wrong_answers }) in cases.into_iter().enumerate() {
        let advance =
            |done: f64| bar.set_position((((index * fields) as f64 + done) * STEPS as f64) as u64);
        let in_process = compare(&solvers.contestants, &case, plan.as_ref(), true, &advance)?;
        let whole = compare(&programs.contestants, &case, plan.as_ref(), false, &|done| {
            advance(1.0 + done)
        })?;
        advance(fields as f64);
        report.cases.push(CaseReport {
            solvers: solvers.explained(in_process.standings, &case),
            programs: programs.explained(whole.standings, &case),
            parsing: in_process.parsing,
            wrong_answers,
            size: case.grid.size(),
            answer: case.answer,
            name: case.name,
        });
    }
    drop(bar);
    print(&report, args.format)?;
    if !args.program.is_empty() && !report.has_failures() {
        terminal::note("programs were checked on these grids only; `judge` tests one in full");
    }
    Ok(if report.has_failures() { Status::Rejected } else { Status::AllWell })
}

fn gather_cases(args: &Args) -> Result<Vec<Loaded>> {
    let mut cases = load::cases(&args.paths, args.strict)?;
    if args.paths.is_empty() || args.grids.are_given() {
        let generated =
            args.grids.recipes()?.into_iter().map(|(family, recipe)| family.case(recipe));
        cases.extend(generated.map(|case| Loaded { case, wrong_answers: Vec::new() }));
    }
    Ok(cases)
}

/// `None` if one does not compile, which is then reported.
fn build_programs(args: &Args) -> Result<Option<Vec<Program>>> {
    let mut built = Vec::new();
    for path in &args.program {
        match programs::build(path, args.limits.limits())? {
            Build::Ready(program) => built.push(*program),
            Build::Failed(words) => {
                terminal::error(&format!("{} does not compile", path.display()));
                terminal::aside(&Ruling::NotBuilt(words).document().for_terminal());
                return Ok(None);
            }
        }
    }
    if !built.is_empty() {
        built.push(programs::own_solve(args.limits.limits())?);
    }
    Ok(Some(built))
}

fn print(report: &Report, format: Format) -> Result<()> {
    match format {
        Format::Table => terminal::emit_styled(&report.document().for_terminal())?,
        Format::Markdown => terminal::emit(&report.document().markdown())?,
        Format::Json => terminal::emit(&report.json()?)?,
        Format::Csv => terminal::emit(&report.csv()?)?,
    }
    if matches!(format, Format::Json | Format::Csv) {
        terminal::aside(&report.failures().for_terminal());
    }
    report.warnings().for_each(|warning| terminal::warning(&warning));
    Ok(())
}

impl TimingArgs {
    fn plan(&self, cases: usize, seed: u64) -> Result<Plan> {
        let usual = Plan::default();
        let (min_runs, max_runs) = match (self.runs.or(self.min_runs), self.runs.or(self.max_runs))
        {
            (Some(min), max) => (min, max.unwrap_or(usual.max_runs.max(min))),
            (None, Some(max)) => (usual.min_runs.min(max), max),
            (None, None) => (usual.min_runs, usual.max_runs),
        };
        ensure!(min_runs <= max_runs, "--min-runs {min_runs} is above --max-runs {max_runs}");
        let budget =
            self.time_budget.unwrap_or(usual.budget.min(BUDGET_FOR_ALL.div_f64(cases as f64)));
        Ok(Plan { warmup: self.warmup as usize, min_runs, max_runs, budget, seed })
    }
}

/// Contestants that are timed against each other.
struct Field<'a> {
    contestants: Vec<&'a dyn Contestant>,
    budget: Budget,
    already_explained: Vec<String>,
}

impl<'a> Field<'a> {
    fn new(contestants: &'a [impl Contestant], budget: Budget) -> Self {
        let contestants =
            contestants.iter().map(|contestant| contestant as &dyn Contestant).collect();
        Self { contestants, budget, already_explained: Vec::new() }
    }

    /// Only a contestant's first failure is explained: the rest would say the same.
    fn explained(&mut self, standings: Vec<Standing>, case: &Case) -> Vec<Row> {
        let rows = self.contestants.iter().zip(standings).map(|(&contestant, standing)| {
            let is_new_failure =
                !standing.is_right && !self.already_explained.contains(&standing.name);
            let explanation = is_new_failure.then(|| {
                self.already_explained.push(standing.name.clone());
                explain(contestant, case, standing.attempt.clone(), self.budget)
            });
            Row { standing, explanation }
        });
        rows.collect()
    }
}
