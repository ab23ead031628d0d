//! `tetrobench generate`

use std::collections::HashSet;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use rayon::prelude::*;
use tetrobench_cases::{Constraints, Family, Recipe, compact_suite, stress_suite};
use tetrobench_core::{JUDGE_SIDES, read_grid, write_grid};
use tetrobench_harness::run::cores;
use tetrobench_report::messages::{Noun, counted};
use tetrobench_runner::source::pattern;

use super::Status;
use crate::arguments::{self, ConstraintArgs, GridArgs, LARGEST_VALUES};
use crate::messages::{errors, help, notes};
use crate::paths::listed;
use crate::solutions::files_under;
use crate::store::{self, Files};
use crate::test_set::{is_zip, zipped};
use crate::{environment, icpc, terminal};

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    #[arg(long, value_name = "DIR|ZIP", help = help::out())]
    out: Option<PathBuf>,

    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::count(), help = help::count())]
    count: usize,

    #[arg(long, requires = "out", conflicts_with_all = ["count", "family", "size", "min", "seed"], help = help::suite())]
    suite: Option<Suite>,

    #[arg(long, help = help::layout())]
    layout: Option<SuiteLayout>,

    #[arg(long, value_name = "N", value_parser = arguments::whole(JUDGE_SIDES), help = help::suite_max_side())]
    max_side: Option<usize>,

    #[arg(long, requires = "out", help = help::force())]
    force: bool,

    #[command(flatten)]
    grids: GridArgs,
}

const EXAMPLES: &str = "  tetrobench generate --size 6x8 --max 9
  tetrobench generate --family spike --count 10 --out tests
  tetrobench generate --suite stress --out tests
  tetrobench generate --suite compact --max-side 50 --max 30 --out tests
  tetrobench generate --suite compact --layout icpc --out tetromino.zip";

/// For each cell of a case that is being written: the cell, its text, and a stored copy of that.
const BYTES_TO_WRITE: usize = 2 + 6 + 6;

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Stress,
    Compact,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum SuiteLayout {
    Pairs,
    Icpc,
}

pub fn run(args: &Args) -> Result<Status> {
    match (args.suite, &args.out) {
        (Some(suite), Some(out)) => write_suite(suite, out, args)?,
        // Clap lets a flag do without one that it requires, if that conflicts with another.
        _ if args.layout.is_some() => bail!(errors::needs_suite("--layout")),
        _ if args.max_side.is_some() => bail!(errors::needs_suite("--max-side")),
        (_, Some(out)) if is_zip(out) => bail!(errors::needs_suite("--out NAME.zip")),
        (_, Some(folder)) => write_grids(&recipes(args)?, folder, args.force)?,
        (_, None) => {
            let [(family, recipe)] = recipes(args)?[..] else {
                bail!(errors::stdout_takes_one_grid())
            };
            environment::ensure_memory(size_of::<u16>() * recipe.size.area(), recipe.size)?;
            terminal::emit_with(|stdout| write_grid(&family.grid(recipe), stdout))?;
        }
    }
    Ok(Status::AllWell)
}

/// With each seed.
fn recipes(args: &Args) -> Result<Vec<(&'static Family, Recipe)>> {
    let recipes = args.grids.recipes()?;
    let reseeded = |(family, recipe): (&'static Family, Recipe)| {
        let seeds = (0..args.count as u64).map(move |step| recipe.seed.wrapping_add(step));
        seeds.map(move |seed| (family, Recipe { seed, ..recipe }))
    };
    Ok(recipes.into_iter().flat_map(reseeded).collect())
}

fn write_suite(suite: Suite, out: &Path, args: &Args) -> Result<()> {
    let within = ConstraintArgs { max_side: args.max_side, max: args.grids.max }.constraints();
    let (least, most) = LARGEST_VALUES.into_inner();
    ensure!(LARGEST_VALUES.contains(&within.max_value), errors::max_for_suite(least, most));
    let cases = within.fit_suite(match suite {
        Suite::Stress => stress_suite(),
        Suite::Compact => compact_suite(),
    });
    let is_package = args.layout == Some(SuiteLayout::Icpc);
    let files = match is_package {
        true => icpc::package(out, &cases, matches!(suite, Suite::Stress), within),
        false => Files(cases.iter().flat_map(|case| Files::of_case(out, case, "out").0).collect()),
    };
    let others = other_tests(out, &files, within)?;
    let files = if is_zip(out) { zipped(out, &files)? } else { files };
    if let Some(file) = files.clash().filter(|_| !args.force) {
        bail!(errors::would_overwrite(file.display()));
    }
    files.write(args.force)?;
    terminal::note(&match is_package {
        true => notes::package_written(out.display()),
        false => notes::written(counted(cases.len(), Noun::Case), out.display()),
    });
    if !others.is_empty() {
        terminal::note(&notes::other_tests(listed(others.iter().map(AsRef::as_ref).collect())));
    }
    if is_package && !icpc::has_valid_name(out) {
        terminal::warning(&notes::package_name());
    }
    Ok(())
}

/// The user's own inputs in `out`, which will stand beside the suite.
///
/// Nothing is ever deleted, since nothing proves whose a file is. So what an earlier suite has left,
/// or a test that the new limits forbid, is an error.
fn other_tests(out: &Path, suite: &Files, within: Constraints) -> Result<Vec<PathBuf>> {
    let mut found: Vec<_> =
        out.read_dir().into_iter().flatten().flatten().map(|it| it.path()).collect();
    for folder in icpc::TEST_FOLDERS.map(|it| out.join(it)).iter().filter(|it| it.is_dir()) {
        found.extend(files_under(folder)?);
    }
    let has_ending = |path: &Path, endings: &[&str]| {
        endings.iter().any(|it| path.extension() == Some(it.as_ref()))
    };
    found.retain(|path| has_ending(path, &["in", "out", "ans", "desc"]) && path.is_file());
    let rejected: Vec<_> = icpc::rejected_submissions(out).filter(|it| it.exists()).collect();
    found.sort();
    found.splice(..0, rejected.iter().cloned());
    found.retain(|path| suite.0.iter().all(|(own, _)| own != path));

    let numbered = pattern(r"^\d{2,3}-[A-Za-z]");
    let is_forbidden = |path: &Path| {
        let reading = File::open(path).ok().and_then(|file| read_grid(file).ok());
        reading.is_some_and(|it| within.forbid(&it.grid))
    };
    let is_in_the_way = |path: &&PathBuf| {
        rejected.contains(path)
            || numbered.is_match(&path.file_name().unwrap_or_default().to_string_lossy())
            || has_ending(path, &["in"]) && is_forbidden(path)
    };
    let mut in_the_way: Vec<&Path> =
        found.iter().filter(is_in_the_way).map(AsRef::as_ref).collect();
    // An input stands for the other files of its case.
    let inputs: Vec<_> = in_the_way.iter().copied().filter(|it| has_ending(it, &["in"])).collect();
    in_the_way.retain(|it| inputs.contains(it) || !inputs.contains(&&*it.with_extension("in")));
    ensure!(in_the_way.is_empty(), errors::in_the_way(listed(in_the_way)));
    found.retain(|path| has_ending(path, &["in"]));
    Ok(found)
}

/// A grid is made only when it is needed, so that many large ones never share the memory.
fn write_grids(recipes: &[(&Family, Recipe)], folder: &Path, force: bool) -> Result<()> {
    if let Some(size) = recipes.iter().map(|(_, recipe)| recipe.size).max_by_key(|it| it.area()) {
        environment::ensure_memory(
            cores().min(recipes.len()) * BYTES_TO_WRITE * size.area(),
            size,
        )?;
    }
    store::make_folder(folder)?;
    let progress = terminal::progress(notes::generating(), recipes.len());
    let pair =
        |&(family, recipe): &(&Family, Recipe)| Files::of_case(folder, &family.case(recipe), "out");
    // Look before writing anything, so that a refusal leaves the folder as it was.
    let at_risk = recipes
        .par_iter()
        .filter(|(family, recipe)| !force && store::is_taken(folder, &family.case_name(*recipe)));
    if let Some(file) = at_risk.find_map_first(|recipe| pair(recipe).clash().map(Path::to_owned)) {
        bail!(errors::would_overwrite(file.display()));
    }
    let hasher = RandomState::new();
    let write = |files: Files| files.write(force).map(|_| hasher.hash_one(&files.0[0].1));
    let hashes = recipes.par_iter().map(pair).map(write).inspect(|_| progress.inc(1));
    let different = hashes.collect::<Result<HashSet<_>>>()?.len();
    drop(progress);
    terminal::note(&notes::written(counted(recipes.len(), Noun::Case), folder.display()));
    if different < recipes.len() {
        terminal::warning(&notes::repeated_grids(recipes.len() - different, recipes.len()));
    }
    Ok(())
}
