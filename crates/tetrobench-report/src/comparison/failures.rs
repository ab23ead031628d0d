//! Why some contestants of a run have no rank.

use tetrobench_harness::contestant::Outcome;
use tetrobench_harness::run::{Failure, Run, Standing, Status, StoredAnswer};

use crate::messages::{self, Noun, counted};
use crate::{Document, failure};

/// What is wrong with a stored answer.
pub fn complaint(stored: &StoredAnswer, answer: u32) -> String {
    let start = stored.text.chars().take(20).collect::<String>();
    messages::holds_but(&stored.file, format!("{start:?}"), answer)
}

/// Each wrong stored answer, and each contestant that has failed.
pub fn rejections(run: &Run) -> Document {
    let mut document = Document::default();
    for case in &run.cases {
        for stored in &case.wrong_stored_answers {
            document
                .heading(messages::stored_answer_is_wrong(complaint(stored, case.answer)), false);
        }
    }
    for Standing { solver, build, .. } in run.cases[0].standings() {
        let Some(output) = &build.compiler_output else { continue };
        let words = build.note.as_ref().and_then(|note| output.strip_prefix(&note.en));
        // A note gives another reason, such as that the file has no `solve`.
        let heading = match build.note {
            Some(_) => messages::cannot_be_raced(solver),
            None => messages::does_not_compile(solver),
        };
        document.heading(heading, false);
        let words = words.map_or(&**output, |words| words.trim_start_matches('\n'));
        document
            .append(failure::build_failure(words, build.note.as_ref().map(ToString::to_string)));
    }
    for case in &run.cases {
        for standing in
            case.standings().filter(|it| it.counterexample.is_some() || !it.findings.is_empty())
        {
            document.heading(headline(standing, &case.name), false);
            if let Some(found) = &standing.counterexample {
                let outcome = found.outcome.as_ref();
                if let Some(outcome) = outcome.filter(|_| found.is_shrunk) {
                    document.paragraph(messages::shrunk(found.expected, did(standing, outcome)));
                }
                document.append(failure::counterexample(
                    &found.input,
                    outcome,
                    &found.output,
                    &found.stderr,
                ));
            }
            standing.findings.iter().for_each(|finding| document.append(failure::finding(finding)));
        }
    }
    document
}

/// Who failed, where and how.
fn headline(standing: &Standing, case: &str) -> String {
    let who = match standing.threads {
        threads @ 2.. if standing.build.cores_busy.is_none() => {
            messages::who_on_threads(&standing.solver, threads)
        }
        _ => standing.solver.clone(),
    };
    let case = standing.failed_case.as_deref().unwrap_or(case);
    let Some(Failure { expected, outcome, is_in_check, other_grids }) = &standing.failure_data
    else {
        return match standing.status {
            Status::Remembers => messages::not_timed(&standing.solver),
            _ => messages::fails_on(who, case),
        };
    };
    let place = if *is_in_check { messages::check_grid(case) } else { case.to_owned() };
    let sentence = messages::fault(who, did(standing, outcome), place, expected);
    match *other_grids {
        0 => sentence,
        count => format!("{sentence} {}", messages::fails_too(counted(count, Noun::OtherGrid))),
    }
}

/// A search returns its answer, and only a program prints one.
fn did(standing: &Standing, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Answer(answer) if !standing.kind.is_process() => messages::returned(answer),
        Outcome::NotANumber if !standing.kind.is_process() => messages::returned_no_number(),
        _ => outcome.to_string(),
    }
}
