//! Judges several solutions, one after another, and ranks those that are accepted.

use std::path::Path;

use anyhow::Result;
use tetrobench_diagnose::Subject as _;
use tetrobench_diagnose::check::Trial;
use tetrobench_judge::group::race_accepted;
use tetrobench_judge::report::{Group, Judged, Member, NotJudged};
use tetrobench_programs::solution::Solution;

use super::Args;
use super::single::{self, Subject};
use crate::arguments::Format;
use crate::commands::{Status, compare};
use crate::messages::notes;
use crate::programs::Builder;
use crate::solutions::Solutions;
use crate::terminal;

pub(super) fn run(solutions: &Solutions, trial: &Trial, args: &Args) -> Result<Status> {
    // Even a folder's only file was not named, so `--lang` may not be meant for it.
    let builder = Builder::new(&args.programs, solutions.files.len().max(2))?
        .within(args.constraints.constraints());
    let (mut members, mut accepted) = (Vec::new(), Vec::new());
    for (file, number) in solutions.files.iter().zip(1..) {
        let activity = format!("{} {number}/{}", notes::judging(), solutions.files.len());
        members.push(
            match args.format.locale().scope(|| {
                judge_one(file, &builder, trial, args, activity)
                    .map_err(|error| terminal::words_of(&error))
            }) {
                Ok((judged, program)) => {
                    let is_whole_pass = single::status_of(&judged) == Status::AllWell
                        && trial.given.is_none()
                        && !args.quick;
                    accepted
                        .extend(program.filter(|_| is_whole_pass).map(|it| (members.len(), it)));
                    Member::Judged(Box::new(judged))
                }
                Err(reason) => Member::NotJudged(NotJudged {
                    name: file.display().to_string(),
                    language: builder.language_of(file),
                    reason,
                }),
            },
        );
    }
    let programs: Vec<_> = accepted.iter().map(|(_, program)| program).collect();
    let race = (!programs.is_empty()).then(|| {
        race_accepted(&programs, args.seed, &compare::show_progress(notes::timing(), false))
    });
    let race = race.transpose()?;
    for failed in race.iter().flat_map(|race| race.standings()).filter_map(|it| it.failed.as_ref())
    {
        let (member, program) = &accepted[failed.contestant.0];
        if let Member::Judged(judged) = &mut members[*member] {
            judged.judgement.overturn(program, failed.case.clone());
            finish(judged, Some(program), trial, args)?;
        }
    }
    let group = Group::new(members, race, solutions.skipped);
    match args.format {
        Format::Table => terminal::emit_styled(&group.document().for_terminal())?,
        Format::Markdown => terminal::emit(&group.document().markdown())?,
        Format::Html => terminal::emit(&group.html())?,
        Format::Json => terminal::emit(&group.json())?,
        Format::Csv => terminal::emit(&group.csv())?,
    }
    Ok(if group.has_rejections() {
        Status::Rejected
    } else if group.has_unjudged() {
        Status::Trouble
    } else {
        Status::AllWell
    })
}

fn judge_one(
    file: &Path,
    builder: &Builder,
    trial: &Trial,
    args: &Args,
    activity: String,
) -> Result<(Judged, Option<Solution>)> {
    let build = builder.program(file, None)?;
    let bar = terminal::progress(activity, 1);
    let (mut judged, program) =
        single::run_trial(Subject::File(file), build, builder, trial, &|event| {
            single::show_progress(&bar, event)
        })?;
    drop(bar);
    finish(&mut judged, program.as_ref(), trial, args)?;
    // Its workers would otherwise hold their memory until the whole folder is done.
    program.as_ref().map(Solution::distrust_warm);
    Ok((judged, program))
}

fn finish(
    judged: &mut Judged,
    program: Option<&Solution>,
    trial: &Trial,
    args: &Args,
) -> Result<()> {
    // A table of programs has no room for lines.
    if args.format == Format::Json || args.suggest {
        single::add_lines(judged, program)?;
    }
    single::finish(judged, program, trial, args)
}
