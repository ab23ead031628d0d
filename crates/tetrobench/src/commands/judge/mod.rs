//! `tetrobench judge`

mod group;
mod single;
mod watch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ArgGroup;
use rayon::ThreadPoolBuilder;
use tetrobench_cases::{Case, DEFAULT_SEED};
use tetrobench_diagnose::check::{Scope, Trial};
use tetrobench_harness::run::cores;

use super::Status;
use crate::arguments::{self, ConstraintArgs, Format, ProgramArgs};
use crate::messages::{errors, help};
use crate::programs::Builder;
use crate::solutions::Solutions;
use crate::{load, store};
use single::Subject;

const EXAMPLES: &str = "  tetrobench judge main.cpp
  tetrobench judge main.py --watch --quick
  tetrobench judge Main.java --suggest --save failures
  tetrobench judge week3 --format csv
  tetrobench judge --time-limit 8 -- perl main.pl";

#[derive(clap::Args)]
#[command(group = ArgGroup::new("program").required(true))]
#[command(after_help = help::examples(EXAMPLES) + "\n\n" + &help::no_sandbox())]
pub struct Args {
    #[arg(group = "program", value_name = "FILE|DIR", help = help::files())]
    files: Vec<PathBuf>,

    #[arg(last = true, group = "program", conflicts_with_all = ["watch", "suggest"], help = help::command())]
    command: Vec<OsString>,

    #[arg(long, conflicts_with = "cases", help = help::quick())]
    quick: bool,

    #[arg(long, help = help::watch())]
    watch: bool,

    #[arg(long, help = help::suggest())]
    suggest: bool,

    #[arg(long, value_name = "N", value_parser = arguments::thread_count(), help = help::jobs())]
    jobs: Option<usize>,

    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, value_parser = arguments::whole(0..=u64::MAX), help = help::case_seed())]
    seed: u64,

    #[arg(long, value_name = "DIR|ZIP", help = help::cases())]
    cases: Option<PathBuf>,

    #[arg(long, requires = "cases", help = help::strict())]
    strict: bool,

    #[arg(long, value_name = "DIR", help = help::save())]
    save: Option<PathBuf>,

    #[arg(long, default_value = "table", help = help::format())]
    format: Format,

    #[command(flatten)]
    programs: ProgramArgs,

    #[command(flatten)]
    constraints: ConstraintArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    if let [first, _, ..] = &args.files[..] {
        ensure!(
            first.exists() || first.extension().is_some(),
            errors::command_without_dashes(first.display())
        );
    }
    let trial = Trial {
        seed: args.seed,
        scope: if args.quick { Scope::Quick } else { Scope::Full },
        given: args.cases.as_deref().map(|folder| legal_cases(folder, args)).transpose()?,
        ..Trial::default()
    };
    let solutions = Solutions::under(&args.files)?;
    args.save.as_deref().map(store::make_folder).transpose()?;
    let jobs = ThreadPoolBuilder::new().num_threads(args.jobs.unwrap_or_else(cores)).build()?;
    let alone = |subject: Subject<'_>| {
        let builder = Builder::new(&args.programs, 1)?.within(args.constraints.constraints());
        jobs.install(|| single::report(subject, &builder, &trial, args)).map(|(status, _)| status)
    };
    match &args.files[..] {
        [] => alone(Subject::Command(&args.command)),
        [file] if !file.is_dir() && args.watch => watch::run(file, trial.clone(), args, &jobs),
        [file] if !file.is_dir() => alone(Subject::File(file)),
        _ if args.watch => bail!(errors::watch_takes_one_file()),
        _ => jobs.install(|| group::run(&solutions, &trial, args)),
    }
}

/// A solution must not be failed on a grid that the judge would never send.
fn legal_cases(folder: &Path, args: &Args) -> Result<Vec<Case>> {
    let within = args.constraints.constraints();
    let check = |load::Loaded { case, wrong_answer }| {
        if let Some(stored) = wrong_answer {
            bail!(errors::wrong_stored_answer(tetrobench_report::comparison::complaint(
                &stored,
                case.answer
            )));
        }
        ensure!(within.allow(&case.grid), errors::outside_limits(&case.name, within));
        Ok(case)
    };
    load::cases(&[folder.to_owned()], args.strict)?.into_iter().map(check).collect()
}
