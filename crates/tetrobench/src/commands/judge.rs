//! `tetrobench judge`

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, ValueEnum};
use rayon::ThreadPoolBuilder;
use tetrobench_harness::internal::{
    Case, DEFAULT_SEED, Explanation, Judgement, Progress, judge, judge_cases,
};
use tetrobench_runner::Program;

use super::Status;
use crate::arguments::{self, LimitArgs};
use crate::programs::{self, Build};
use crate::render::judgement::Ruling;
use crate::store::{self, Pair};
use crate::{environment, load, terminal};

#[derive(clap::Args)]
#[command(group = ArgGroup::new("program").required(true), after_help = "\
Examples:
  tetrobench judge main.cpp
  tetrobench judge Main.java --save failures
  tetrobench judge --time-limit 8 -- pypy3 main.py

The program runs with your rights. This is no sandbox.")]
pub struct Args {
    /// An executable, or source in C, C++, Rust, Go, Java, C#, Python or JavaScript
    #[arg(group = "program")]
    file: Option<PathBuf>,

    // Caught here to explain `--`, which clap's own error would not.
    #[arg(hide = true)]
    stray: Vec<OsString>,

    /// Any other program and its arguments, run with no shell
    #[arg(last = true, group = "program")]
    command: Vec<OsString>,

    /// How many cases run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count())]
    jobs: Option<usize>,

    /// The seed of the random cases
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,

    /// Run the .in files of this folder instead of the built-in cases
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,

    /// With --cases, accept only what the judge would send: single spaces, LF
    #[arg(long, requires = "cases")]
    strict: bool,

    /// Keep the counterexample here, as NAME.in and NAME.out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    /// How to print the verdict
    #[arg(long, default_value = "table")]
    format: Format,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Json,
}

pub fn run(args: Args) -> Result<Status> {
    ensure!(
        args.stray.is_empty(),
        "judge takes one file; put `--` before a command, as in `judge -- python3 main.py`"
    );
    let cases = args.cases.as_deref().map(|folder| legal_cases(folder, args.strict)).transpose()?;
    args.save.as_deref().map(store::make_folder).transpose()?;
    let build = match &args.file {
        Some(file) => programs::build(file, args.limits.limits())?,
        None => {
            Build::Ready(Box::new(programs::command(args.command.clone(), args.limits.limits())?))
        }
    };
    let ruling = match build {
        Build::Failed(words) => Ruling::NotBuilt(words),
        Build::Ready(program) => Ruling::Ran(Box::new(search(&program, cases, &args)?)),
    };
    match args.format {
        Format::Table => terminal::emit_styled(&ruling.document().for_terminal())?,
        Format::Json => terminal::emit(&ruling.json()?)?,
    }
    if let Some((folder, explanation)) = args.save.as_deref().zip(ruling.explanation()) {
        save(folder, explanation)?;
    }
    Ok(if ruling.is_accepted() { Status::AllWell } else { Status::Rejected })
}

fn search(program: &Program, cases: Option<Vec<Case>>, args: &Args) -> Result<Judgement> {
    let bar = terminal::progress("judging", 1);
    let observer = |progress: Progress| match progress {
        Progress::Searching { done, total } => {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
        Progress::Explaining => bar.set_message("found a failure; shrinking and probing"),
    };
    let jobs = ThreadPoolBuilder::new()
        .num_threads(args.jobs.unwrap_or_else(environment::cores))
        .build()?;
    Ok(jobs.install(|| match cases {
        Some(cases) => judge_cases(program, cases, &observer),
        None => judge(program, args.seed, &observer),
    })?)
}

/// A solution must not be failed on a grid that the judge would never send.
fn legal_cases(folder: &Path, is_strict: bool) -> Result<Vec<Case>> {
    let check = |load::Loaded { case, wrong_answers }| {
        if let Some(stored) = wrong_answers.first() {
            bail!("{}; correct or remove that file", stored.complaint(case.answer));
        }
        ensure!(
            case.grid.is_within_judge_limits(),
            "{}: the grid is outside the judge's limits (sides 4 to 500, values 1 to 1000); \
             remove it, or run it with `compare --check-only --program FILE`",
            case.name
        );
        Ok(case)
    };
    load::cases(&[folder.to_owned()], is_strict)?.into_iter().map(check).collect()
}

/// Takes the first name that is free, or already holds this very case.
fn save(folder: &Path, explanation: &Explanation) -> Result<()> {
    let mut case = Case::new("counterexample", explanation.grid.clone());
    let mut number = 1;
    while Pair::new(folder, &case).clash().is_some() {
        number += 1;
        case.name = format!("counterexample-{number}");
    }
    let pair = Pair::new(folder, &case);
    pair.write(false)?;
    terminal::note(&format!("saved the counterexample as {}", pair.input_path().display()));
    Ok(())
}
