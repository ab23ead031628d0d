//! `tetrobench audit`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tetrobench_cases::audit::{Audit, Audited, Flaw, Verdict};
use tetrobench_cases::mistakes::Coverage;
use tetrobench_cases::{Case, Constraints};
use tetrobench_core::{read_grid, read_grid_strict};
use tetrobench_report::audit as report;
use tetrobench_report::messages::{Noun, counted};

use super::Status;
use crate::arguments::{ConstraintArgs, Format};
use crate::messages::{errors, help, notes};
use crate::paths::name_of;
use crate::store::{self, Files};
use crate::test_set::{self, Naming, Test};
use crate::{load, terminal};

const EXAMPLES: &str = "  tetrobench audit tests
  tetrobench audit tests --fill tests
  tetrobench audit tests.zip --max-side 50 --max 30";

#[derive(clap::Args)]
#[command(after_help = help::examples(EXAMPLES))]
pub struct Args {
    #[arg(required = true, value_name = "DIR|ZIP", help = help::audited())]
    sets: Vec<PathBuf>,

    #[arg(long, value_name = "DIR", help = help::fill())]
    fill: Option<PathBuf>,

    #[arg(long, default_value = "table", help = help::format())]
    format: Format,

    #[command(flatten)]
    constraints: ConstraintArgs,
}

/// A test, and the case that it holds if a judge could use it.
struct Examined<'a> {
    test: &'a Test,
    audited: Audited,
    case: Option<Case>,
}

pub fn run(args: &Args) -> Result<Status> {
    let (set, within) = (test_set::tests_in(&args.sets)?, args.constraints.constraints());
    let mut tests: Vec<_> =
        args.format.locale().scope(|| set.iter().map(|test| examine(test, within)).collect());
    // Smallest first, so that a large case is only asked for what no small one shows.
    let mut usable: Vec<_> =
        tests.iter_mut().filter_map(|it| Some((it.case.as_ref()?, &mut it.audited))).collect();
    usable.sort_by_key(|(case, _)| case.grid.size().area());
    let (mut coverage, bar) =
        (Coverage::new(within), terminal::progress(notes::checking(), usable.len()));
    for (case, audited) in bar.wrap_iter(usable.into_iter()) {
        audited.newly_exposed = Some(coverage.add(case));
    }
    drop(bar);

    let (more, harmless) = coverage.close_gaps();
    let written =
        args.fill.as_deref().map(|folder| fill(folder, &set, &tests, &more)).transpose()?;
    let cases = tests.into_iter().map(|test| test.audited).collect();
    let audit = Audit { cases, coverage, harmless, written };
    match args.format {
        Format::Table => terminal::emit_styled(&report::document(&audit).for_terminal())?,
        Format::Markdown => terminal::emit(&report::document(&audit).markdown())?,
        Format::Html => terminal::emit(&report::html(&audit))?,
        Format::Json => terminal::emit(&report::json(&audit))?,
        Format::Csv => terminal::emit(&report::csv(&audit))?,
    }
    Ok(match audit.verdict() {
        Verdict::Faulted => Status::Rejected,
        Verdict::CannotTell => Status::Trouble,
        Verdict::Sound => Status::AllWell,
    })
}

fn examine(test: &Test, within: Constraints) -> Examined<'_> {
    let file = name_of(&test.input.path);
    let mut audited = Audited { file, size: None, flaws: Vec::new(), newly_exposed: None };
    let case =
        usable_case(test, within, &mut audited).map_err(|flaw| audited.flaws.push(flaw)).ok();
    Examined { test, audited, case }
}

/// The error is a flaw for which the case is not counted. Lesser ones go into `audited`.
fn usable_case(test: &Test, within: Constraints, audited: &mut Audited) -> Result<Case, Flaw> {
    let unreadable = |error| Flaw::Unreadable(terminal::words_of(&error));
    let grid = load::grid_with(&test.input, read_grid).map_err(unreadable)?;
    let stored = load::stored_answer(test).map_err(unreadable)?;
    audited.size = Some(grid.size());
    if !within.allow(&grid) {
        return Err(Flaw::OutsideLimits);
    }
    let case = Case::new(test.input.path.file_stem().unwrap_or_default().to_string_lossy(), grid);
    if !test.input.open().is_ok_and(|file| read_grid_strict(file).is_ok()) {
        audited.flaws.push(Flaw::LooseFormat);
    }
    match stored {
        Some((stored, _)) if stored.text.parse() != Ok(case.answer) => {
            return Err(Flaw::WrongAnswer {
                file: stored.file,
                stored: stored.text,
                expected: case.answer,
            });
        }
        Some((_, bytes)) if bytes.trim_ascii() == case.answer.to_string().as_bytes() => {}
        Some(_) => audited.flaws.push(Flaw::LooseAnswer),
        None => audited.flaws.push(Flaw::NoAnswer),
    }
    Ok(case)
}

/// Writes the missing answers and the cases that close the gaps. Returns the new files.
fn fill(folder: &Path, set: &[Test], tests: &[Examined<'_>], more: &[Case]) -> Result<Vec<String>> {
    ensure!(!test_set::is_zip(folder), errors::fill_takes_a_folder());
    let among_samples = || errors::fill_among_samples(folder.display());
    let takes_cases = !test_set::is_for_samples(folder);
    ensure!(takes_cases || more.is_empty(), among_samples());
    store::make_folder(folder)?;
    let mut naming = Naming::like(set, folder);
    let (mut answers, mut copies) = (Vec::new(), Vec::new());
    let unanswered =
        tests.iter().filter(|it| it.audited.flaws.iter().any(|it| matches!(it, Flaw::NoAnswer)));
    for (test, case) in unanswered.filter_map(|it| Some((it.test, it.case.as_ref()?))) {
        // An answer alone could come to lie beside another input of the same name.
        match naming.answer_to(test) {
            Some(path) => answers.push(Files(vec![(path, format!("{}\n", case.answer).into())])),
            None => copies.push(case),
        }
    }
    ensure!(takes_cases || copies.is_empty(), among_samples());

    let answers = write_new(answers.into_iter())?;
    let cases = write_new(copies.into_iter().chain(more).map(|case| naming.add(case)))?;
    for (tests, noun) in [(&answers, Noun::Answer), (&cases, Noun::Case)] {
        let holds_all = |folder: &&Path| tests.iter().flatten().all(|it| it.starts_with(folder));
        if let Some(folder) = tests.first().and_then(|it| it[0].ancestors().skip(1).find(holds_all))
        {
            terminal::note(&notes::filled(counted(tests.len(), noun), folder.display()));
        }
    }
    if answers.is_empty() && cases.is_empty() {
        terminal::note(&notes::nothing_to_fill(folder.display()));
    }
    Ok(answers.iter().chain(&cases).flatten().map(|path| name_of(path)).collect())
}

/// The new files of each test that has any. An earlier `--fill` may have left the same ones.
fn write_new(tests: impl Iterator<Item = Files>) -> Result<Vec<Vec<PathBuf>>> {
    let mut written = Vec::new();
    for files in tests {
        match files.clash() {
            Some(path) => terminal::warning(&notes::left_alone(name_of(path))),
            None => written.push(files.write(false)?.into_iter().map(Path::to_owned).collect()),
        }
    }
    written.retain(|files: &Vec<_>| !files.is_empty());
    Ok(written)
}
