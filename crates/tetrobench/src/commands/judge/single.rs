//! Judges one solution, and says each thing as soon as it is known.

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use tetrobench_cases::Case;
use tetrobench_diagnose::check::{Progress, SMALL_CASES_TIME, Trial};
use tetrobench_programs::solution::Solution;

use anyhow::Result;
use indicatif::ProgressBar;
use tetrobench_core::Grid;
use tetrobench_harness::contestant::Verdict;
use tetrobench_judge::judgement::{Event, Judgement, judge};
use tetrobench_judge::line_search::find_lines;
use tetrobench_judge::report::{self, Group, Judged, Member};
use tetrobench_judge::suggest::{SUGGEST_BUDGET, suggest};
use tetrobench_report::Document;

use super::Args;
use crate::arguments::Format;
use crate::commands::Status;
use crate::messages::notes;
use crate::programs::{Build, Builder};
use crate::terminal;
use crate::test_set::Naming;

#[derive(Clone, Copy)]
pub(super) enum Subject<'a> {
    File(&'a Path),
    Command(&'a [OsString]),
}

/// Judges it and prints the result. Returns the counterexample too, if there is one.
pub(super) fn report(
    subject: Subject<'_>,
    builder: &Builder,
    trial: &Trial,
    args: &Args,
) -> Result<(Status, Option<Grid>)> {
    let build = build(subject, builder)?;
    let bar = terminal::progress(notes::judging(), 1);
    let early = OnceLock::new();
    let observer = |event: Event<'_>| match event {
        _ if builder.is_cancelled() => {}
        Event::Progress(Progress::SmallCasesPassed(count)) => {
            bar.suspend(|| terminal::note(&notes::small_cases_passed(count)))
        }
        Event::TryingPyPy => bar.suspend(|| terminal::note(&notes::trying_pypy())),
        Event::Counterexample(found) if args.format == Format::Table => {
            early.get_or_init(|| bar.suspend(|| show(&report::rejection(found), "")));
            show_progress(&bar, event);
        }
        _ => show_progress(&bar, event),
    };
    let (mut judged, program) = run_trial(subject, build, builder, trial, &observer)?;
    bar.finish_and_clear();
    builder.ensure_not_cancelled()?;

    // The findings need not wait for the lines, nor those for an edit.
    if args.format == Format::Table {
        match early.into_inner() {
            Some(shown) => shown.and_then(|()| show(&judged.details(), "\n"))?,
            None => show(&judged.summary(), "")?,
        }
    }
    if args.format != Format::Csv || args.suggest {
        add_lines(&mut judged, program.as_ref())?;
    }
    builder.ensure_not_cancelled()?;
    if args.format == Format::Table {
        show(&judged.closing(args.suggest), "\n")?;
    }
    finish(&mut judged, program.as_ref(), trial, args)?;
    builder.ensure_not_cancelled()?;
    let outcome = judged
        .judgement
        .explanation
        .as_ref()
        .map(|explanation| explanation.counterexample.grid.clone());
    let outcome = (status_of(&judged), outcome);
    match args.format {
        Format::Table => show(&judged.suggested_edit(), "\n")?,
        Format::Json => terminal::emit(&judged.json())?,
        Format::Markdown => terminal::emit(&judged.document().markdown())?,
        Format::Html => terminal::emit(&judged.html())?,
        Format::Csv => {
            terminal::emit(&Group::new(vec![Member::Judged(Box::new(judged))], None, 0).csv())?
        }
    }
    Ok(outcome)
}

pub(super) fn status_of(judged: &Judged) -> Status {
    if judged.judgement.verdict() == Verdict::Accepted { Status::AllWell } else { Status::Rejected }
}

pub(super) fn build(subject: Subject<'_>, builder: &Builder) -> Result<Build<Solution>> {
    match subject {
        Subject::File(file) => builder.program(file, None),
        Subject::Command(command) => Ok(Build::Ready(Box::new(builder.command(command.to_vec())?))),
    }
}

/// Returns the program too, as it was finally run.
pub(super) fn run_trial(
    subject: Subject<'_>,
    build: Build<Solution>,
    builder: &Builder,
    trial: &Trial,
    observer: &(dyn Fn(Event<'_>) + Sync),
) -> Result<(Judged, Option<Solution>)> {
    let (name, language) = match subject {
        Subject::File(file) => (file.display().to_string(), builder.language_of(file)),
        Subject::Command(command) => (command.join(" ".as_ref()).display().to_string(), None),
    };
    let (judgement, program) = match build {
        Build::Failed(failure) => (Judgement::not_built(language, failure), None),
        Build::Ready(mut program) => (judge(&mut program, trial, observer)?, Some(*program)),
    };
    Ok((Judged { name, judgement, suggestion: None }, program))
}

pub(super) fn add_lines(judged: &mut Judged, program: Option<&Solution>) -> Result<()> {
    if let Some((explanation, program)) = judged.judgement.explanation.as_mut().zip(program) {
        let bar = terminal::progress(notes::finding_lines(), 1);
        bar.tick();
        explanation.faulty = find_lines(program, explanation)?;
    }
    Ok(())
}

/// Saves the counterexample and searches for an edit, where the flags ask for that.
pub(super) fn finish(
    judged: &mut Judged,
    program: Option<&Solution>,
    trial: &Trial,
    args: &Args,
) -> Result<()> {
    let Some((explanation, program)) = judged.judgement.explanation.as_ref().zip(program) else {
        return Ok(());
    };
    if let Some(folder) = &args.save {
        let case = Case::new("counterexample", explanation.counterexample.grid.clone());
        let files = Naming::plain(folder).add(&case);
        files.write(false)?;
        let (file, _) = &files.0[0];
        terminal::note(&notes::saved(file.display()));
    }
    if args.suggest {
        let bar = terminal::progress(notes::searching_edits(), 1);
        bar.tick();
        // An edit is offered only if it passes everything, whatever was asked of the original.
        let first = trial.given.clone().unwrap_or_default();
        let whole = Trial { first, seed: trial.seed, ..Trial::default() };
        judged.suggestion = Some(suggest(program, explanation, &whole, SUGGEST_BUDGET)?);
    }
    Ok(())
}

pub(super) fn show_progress(bar: &ProgressBar, event: Event<'_>) {
    match event {
        Event::Progress(Progress::Running { done, total }) => {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
        Event::Shrinking => bar.set_message(notes::shrinking()),
        Event::Counterexample(_) => bar.set_message(notes::probing()),
        Event::Progress(Progress::TooSlowForAll { expected, total }) => {
            bar.suspend(|| {
                terminal::note(&notes::too_slow_for_all(
                    expected,
                    total,
                    SMALL_CASES_TIME.as_secs(),
                ))
            });
        }
        Event::Progress(Progress::SmallCasesPassed(_)) | Event::TryingPyPy => {}
    }
}

fn show(document: &Document, gap: &str) -> Result<()> {
    let text = document.for_terminal();
    if text.is_empty() { Ok(()) } else { terminal::emit_styled(&format!("{gap}{text}")) }
}
