//! Searches for a small edit, of one step or several, that makes a failing program pass.
//!
//! ```text
//! source --> edits --> variants --> climb --> the whole judge
//!            likeliest  many from    on small   on the usual
//!            first      one build    probes     build
//! ```
//!
//! Only the last step vouches for an edit. All before it are shortcuts that may lose a good edit,
//! but cannot let a bad one through.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tetrobench_cases::{Case, Constraints, cases_around, random_cases};
use tetrobench_diagnose::check::{Progress, Trial, first_failure, search};
use tetrobench_diagnose::{FailedCase, FindingKind, Subject, Verdict};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::toolchain::Extras;

use crate::edits::Draft;
use crate::experiment::{Climb, Deadline, Lab, Probe, Reach};
use crate::explanation::Explanation;
use crate::faulty_lines::FaultyLines;
use crate::judgement::extra_cases;
use crate::pypy::{Retry, may_retry, search_with_retry};

pub const SUGGEST_BUDGET: Duration = Duration::from_secs(120);

const REACH: Reach = Reach { for_first_step: usize::MAX, for_later_steps: 400 };
/// A program that fails only now and then must pass its counterexample this many times.
const RUNS_IF_FLAKY: usize = 30;
/// An edit is also tried on every side up to this, and on so many random grids of another seed.
const CONFIRMING_SIDES: usize = 40;
const CONFIRMING_GRIDS: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suggestion {
    Edit(Edit),
    None(NoEdit),
}

/// Changes with which the program has passed the whole judge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// At least one, from the top.
    pub changes: Vec<Change>,
    /// The whole edited file.
    pub source: String,
    /// It is then right, but too slow for CPython.
    pub needs_pypy: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Change {
    /// In the original, from 1.
    pub line: usize,
    /// The whole line, without its ending.
    pub old: String,
    /// It may be blank, or several lines.
    pub new: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEdit {
    AllTried {
        tried: usize,
    },
    BudgetSpent {
        budget: Duration,
        tried: usize,
        candidates: usize,
    },
    /// An edit mended the counterexample and passed every small case, but not a large one.
    FailsLargeCase(Verdict),
    /// An edit passed the small grids, but the program is too slow for the whole judge to finish with it.
    Unconfirmed,
    /// The findings show a mistake that no small edit mends.
    Hopeless,
    /// It is a command or an executable.
    NoSource,
    SourceTooLong,
}

/// Tries edits until one passes `trial` and all the built-in cases, or `budget` is spent. An edit that
/// is found by then gets as long again for each stage of the whole judge. It uses the current rayon pool.
pub fn suggest(
    program: &Solution,
    explanation: &Explanation,
    trial: &Trial,
    budget: Duration,
) -> io::Result<Suggestion> {
    let Some(mut lab) = Lab::new(program, &explanation.counterexample, Deadline::after(budget))
    else {
        return Ok(Suggestion::None(
            program.source().map_or(NoEdit::NoSource, |_| NoEdit::SourceTooLong),
        ));
    };
    if !explanation.may_yield_to_an_edit() {
        return Ok(Suggestion::None(NoEdit::Hopeless));
    }
    let runs = if FindingKind::Flaky.is_among(&explanation.findings) { RUNS_IF_FLAKY } else { 1 };
    let mut first = vec![lab.probes[0].case.clone(); runs];
    first.extend(trial.first.iter().chain(trial.given.iter().flatten()).cloned());
    let trial = Trial { seed: trial.seed, extra: extra_cases(program), first, ..Trial::default() };

    let mut examiner = Examiner { program, trial, budget, is_judging: false, near_miss: None };
    let (mut tried, mut left) = (0, 0);
    let mut search = || {
        let FaultyLines { draft, passes_all_probes, suspects, .. } = &explanation.faulty;
        if let Some(draft) = draft.as_ref().filter(|_| *passes_all_probes)
            && let Some(Ok(edit)) = examiner.examine(draft, &lab)?
        {
            return Ok(Some(edit));
        }
        let failing = lab.calibrate()?;
        let mut climb = Climb::new(&lab, explanation, suspects, REACH);
        // What fails only now and then may have passed this time.
        climb.add(
            Draft::of(lab.code.text),
            if failing.is_empty() { lab.probes[..1].to_vec() } else { failing },
        );
        if let Some(draft) = draft
            && let Some(failing) = lab.failures_of(&draft.text)?
        {
            climb.add(draft.clone(), failing);
        }
        let found = examiner.first_that_passes(&mut climb, &lab);
        (tried, left) = (climb.tried, climb.left());
        found
    };
    let found = search();
    let why_none = match found {
        Ok(Some(edit)) => return Ok(Suggestion::Edit(edit)),
        Ok(None) => NoEdit::AllTried { tried },
        Err(error) if Deadline::is_cause_of(&error) && examiner.is_judging => NoEdit::Unconfirmed,
        Err(error) if Deadline::is_cause_of(&error) => {
            NoEdit::BudgetSpent { budget, tried, candidates: tried + left }
        }
        Err(error) => return Err(error),
    };
    Ok(Suggestion::None(examiner.near_miss.map_or(why_none, NoEdit::FailsLargeCase)))
}

/// Gives drafts that pass every probe the whole judge.
struct Examiner<'a> {
    program: &'a Solution,
    trial: Trial,
    budget: Duration,
    is_judging: bool,
    /// The verdict on the first draft that only a large case stopped.
    near_miss: Option<Verdict>,
}

impl Examiner<'_> {
    fn first_that_passes(
        &mut self,
        climb: &mut Climb<'_>,
        lab: &Lab<'_>,
    ) -> io::Result<Option<Edit>> {
        while let Some(draft) = climb.next_whole()? {
            match self.examine(&draft, lab)? {
                Some(Ok(edit)) => return Ok(Some(edit)),
                // A second fault may have come to light.
                Some(Err(probe)) => climb.add(draft, vec![probe]),
                None => {}
            }
        }
        Ok(None)
    }

    /// The edit, or the case that it fails. `None` if it changes nothing, or does not build.
    fn examine(
        &mut self,
        draft: &Draft,
        lab: &Lab<'_>,
    ) -> io::Result<Option<Result<Edit, Arc<Probe>>>> {
        lab.deadline.check()?;
        let change = |(line, old, new): (_, &str, _)| Change { line, old: old.to_owned(), new };
        let changes = draft.changes(lab.code.text).map(change).collect();
        let edit = Edit { changes, source: draft.text.clone(), needs_pypy: false };
        let built = self.program.rebuild(edit.source.clone(), &Extras::default());
        let Some(built) = built.ok().filter(|_| !edit.changes.is_empty()) else { return Ok(None) };
        self.is_judging = true;
        let judged = self.judged(&Solution(built), &edit)?;
        self.is_judging = false;
        Ok(Some(judged.map(|needs_pypy| Edit { needs_pypy, ..edit }).map_err(|failed| {
            let probe = Probe::of(failed.case.clone());
            self.trial.first.push(failed.case);
            lab.learn(probe.clone());
            probe
        })))
    }

    /// Whether it needs PyPy to pass, or the case that it fails.
    fn judged(&mut self, edited: &Solution, edit: &Edit) -> io::Result<Result<bool, FailedCase>> {
        let (deadline, passed_small_cases) =
            (|| Deadline::after(self.budget), AtomicBool::new(false));
        if let Some(failed) = first_failure(
            &deadline().limit(edited),
            &confirming_cases(edit, self.trial.seed, edited.constraints()),
        )? {
            return Ok(Err(failed));
        }
        let observer = |progress| {
            if let Progress::SmallCasesPassed(_) = progress {
                passed_small_cases.store(true, Ordering::Relaxed);
            }
        };
        let search =
            |edited: &Solution, trial: &Trial| search(&deadline().limit(edited), trial, &observer);
        let (tally, retry) =
            search_with_retry(edited, &self.trial, may_retry(self.program), search, || ())?;
        let Some(failed) = tally.failure else { return Ok(Ok(matches!(retry, Retry::Passed(_)))) };
        if passed_small_cases.into_inner() {
            self.near_miss.get_or_insert(Verdict::of_failure(&failed.attempt.outcome));
        }
        Ok(Err(failed))
    }
}

/// A search among thousands of edits may find one that fits only the judge's own cases, such as by
/// comparing a number with something that never equals it there.
fn confirming_cases(edit: &Edit, seed: u64, within: Constraints) -> Vec<Case> {
    let words =
        edit.changes.iter().flat_map(|change| change.new.split(|it: char| !it.is_ascii_digit()));
    let written = words
        .filter_map(|word| word.parse::<usize>().ok())
        .filter(|&number| number > CONFIRMING_SIDES);
    let numbers = (1..=CONFIRMING_SIDES)
        .chain(written.flat_map(|number| number - 1..=number.saturating_add(1)));
    let random = random_cases(!seed).take(CONFIRMING_GRIDS);
    numbers.flat_map(cases_around).chain(random).map(|case| within.fit_case(case)).collect()
}
