//! Finds the lines behind a wrong answer, by asking what each statement does.
//!
//! A statement is taken away, and the program shows which planted shapes it has lost and whether the
//! counterexample's answer has moved. A short search for an edit follows, among the lines that this
//! points at. Only a line whose change mends the counterexample is called a cause.

mod prints;
mod removals;
mod slowness;

use std::io;
use std::ops::Range;
use std::time::Duration;

use tetrobench_diagnose::finding::Cause;
use tetrobench_diagnose::{FindingKind, Outcome};
use tetrobench_runner::Program;

use crate::edits::entries::Entries;
use crate::edits::{Draft, EditKind, Step};
use crate::experiment::{Climb, Deadline, Lab, Reach};
use crate::explanation::Explanation;
use crate::faulty_lines::{FaultyLines, Line, Role};

pub(crate) use slowness::{REPEATS, SLOWDOWN};

const MOST_LINES: usize = 5;
/// Only a guard: the work is bounded by counts, so that a busy machine changes no line.
const BUDGET: Duration = Duration::from_secs(60);
const REACH: Reach = Reach { for_first_step: 72, for_later_steps: 48 };

/// Runs nothing if a traceback or a sanitizer has already shown the cause. It uses the current rayon pool.
pub fn find_lines(program: &Program, explanation: &Explanation) -> io::Result<FaultyLines> {
    let mut faulty = FaultyLines::default();
    let is_known = explanation.clues.iter().any(|clue| clue.is_cause);
    if !is_known
        && !FindingKind::Flaky.is_among(&explanation.findings)
        && let Some(lab) = Lab::new(program, &explanation.counterexample, Deadline::after(BUDGET))
    {
        match experiment(lab, explanation, &mut faulty) {
            Err(error) if !Deadline::is_cause_of(&error) => return Err(error),
            _ => {}
        }
    }
    let mut seen = Vec::new();
    faulty.lines.retain(|line| {
        let place = match line.role {
            // Nothing is wrong with the entry beside which a shape was added, so one example is enough.
            Role::MissingEntry => None,
            // Two entries may share a line.
            Role::RepeatedEntry => Some((line.number, line.span.clone())),
            _ => Some((line.number, None)),
        };
        let is_new = !seen.contains(&place);
        seen.push(place);
        is_new
    });
    faulty.lines.truncate(MOST_LINES);
    Ok(faulty)
}

fn experiment(
    mut lab: Lab<'_>,
    explanation: &Explanation,
    faulty: &mut FaultyLines,
) -> io::Result<()> {
    let attempt = &explanation.counterexample.attempt;
    match attempt.outcome {
        Outcome::TimedOut(_) | Outcome::OutOfMemory => {
            return slowness::find(&lab, explanation, faulty);
        }
        Outcome::NotANumber | Outcome::OutputFlood if !attempt.stdout.trim().is_empty() => {
            prints::find(&lab, faulty)?;
            if !faulty.lines.is_empty() {
                return Ok(());
            }
        }
        _ => {}
    }
    if !lab.probes[0].is_small() || !explanation.may_yield_to_an_edit() {
        return Ok(());
    }
    let only_walks =
        matches!(&explanation.findings[..], [only] if only.cause() == Some(Cause::OnlyWalks));
    if only_walks && removals::has_no_spare_code(&lab)? {
        faulty.lacks_t_code = true;
        return Ok(());
    }
    let failing = lab.calibrate()?;
    if !lab.fails_counterexample(&failing) {
        return Ok(());
    }
    removals::find(&lab, explanation, &failing, faulty)?;

    let mut climb = Climb::new(&lab, explanation, &faulty.suspects, REACH);
    climb.add(Draft::of(lab.code.text), failing);
    let whole = climb.next_whole();
    let is_whole = matches!(whole, Ok(Some(_)));
    faulty.passes_all_probes = is_whole;
    let best = climb.best().cloned();
    faulty.draft = whole.as_ref().ok().cloned().flatten().or(best);
    if let Some(draft) = &faulty.draft
        && lab.mends_on_usual_build(&draft.text)?
    {
        let causes: Vec<_> = draft.steps.iter().flat_map(|step| causes_in(step, &lab)).collect();
        // What an edit has mended in full needs no suspects beside it, unless it only added a shape.
        if is_whole && causes.iter().any(|line| line.role != Role::MissingEntry) {
            faulty.lines.clear();
        }
        faulty.lines.splice(..0, causes);
    }
    whole.map(drop)
}

fn causes_in(step: &Step, lab: &Lab<'_>) -> Vec<Line> {
    let entries = Entries::of(&lab.code);
    let line = |(at, (number, span)): (usize, &(usize, Option<Range<usize>>))| {
        let token =
            span.as_ref().map(|span| lab.code.tokens.partition_point(|it| it.start < span.start));
        // A wrong number is not given away: its whole entry is marked.
        let entry = token.and_then(|token| {
            entries.holding(token)?.parts.iter().find(|part| part.contains(&token))
        });
        let (role, span) = match step.kind {
            EditKind::RepeatedEntry => (Role::RepeatedEntry, span.clone()),
            EditKind::MissingEntry => (Role::MissingEntry, span.clone()),
            EditKind::Entry => (Role::WrongEntry, span.clone()),
            EditKind::Stray => (Role::Stray, span.clone()),
            EditKind::NeverUnmarked => (Role::NeverUnmarked, span.clone()),
            EditKind::NeverMarked => (Role::NeverMarked, span.clone()),
            EditKind::SharedRows => (Role::SharedRows, span.clone()),
            EditKind::Misplaced | EditKind::WholeArray => (Role::Misplaced, span.clone()),
            _ if entry.is_some() => (Role::WrongEntry, entry.map(|part| lab.code.bytes(part))),
            _ => (Role::WrongLine, None),
        };
        // The second half of these is the twin, which was left as it is.
        let is_cause = role != Role::RepeatedEntry || 2 * at < step.blamed.len();
        Line { number: *number, span, role, is_cause }
    };
    step.blamed.iter().enumerate().map(line).collect()
}
