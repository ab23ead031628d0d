//! A whole program's verdict, with what its author should know besides.

use std::io;
use std::time::Duration;

use tetrobench_core::Size;
use tetrobench_diagnose::check::{Progress, Scope, Tally, Trial, search};
use tetrobench_diagnose::{Counterexample, FailedCase, Outcome, Verdict};
use tetrobench_programs::build_failure::BuildFailure;
use tetrobench_programs::solution::Solution;
use tetrobench_runner::Program;
use tetrobench_runner::process::NEAR_THE_LIMIT;
use tetrobench_runner::toolchain::{Family, Language, Note};

use crate::clues::{Clue, stray_access};
use crate::explanation::{Explanation, explain_solution};
use crate::pypy::{Retry, may_retry, search_with_retry};

#[derive(Debug, Default)]
pub struct Judgement {
    /// What it was built and run as. `None` for an executable or a command.
    pub language: Option<&'static Language>,
    pub build_failure: Option<BuildFailure>,
    pub tally: Tally,
    /// For the case that failed.
    pub explanation: Option<Explanation>,
    pub advice: Vec<Advice>,
}

/// What does not change the verdict, but bears on the real judge's.
#[derive(Clone, Debug)]
pub enum Advice {
    Submitting(Note),
    NearTheLimit {
        time: Duration,
        limit: Duration,
    },
    /// It passed, but only after CPython had run past this limit.
    PassesAsPyPy {
        limit: Duration,
    },
    FailsAsPyPyToo(Verdict),
    TryPyPy,
    LargeCasesLeftOut,
    /// It was too slow for so many of the small cases to be run.
    SmallCasesLeftOut(usize),
    /// It failed this case in a warm worker, and never in a fresh process.
    Unrepeated(Box<FailedCase>),
    /// It passed, though the sanitizers see this on a grid of this size.
    StrayAccess(Clue, Size),
}

/// What is known before the judgement is.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    Progress(Progress),
    TryingPyPy,
    Shrinking,
    /// The verdict follows from this, and will not change.
    Counterexample(&'a Counterexample),
}

/// Searches for a failure and explains it. A program that passes only as PyPy is replaced by that.
pub fn judge(
    program: &mut Solution,
    trial: &Trial,
    observer: &(dyn Fn(Event<'_>) + Sync),
) -> io::Result<Judgement> {
    let trial = &Trial { extra: extra_cases(program), ..trial.clone() };
    let progress = |progress: Progress| observer(Event::Progress(progress));
    let (tally, retry) = search_with_retry(
        program,
        trial,
        may_retry(program),
        |solution, trial| search(solution, trial, &progress),
        || observer(Event::TryingPyPy),
    )?;
    let mut advice = Vec::from_iter(match retry {
        Retry::NotNeeded => None,
        Retry::Unavailable => Some(Advice::TryPyPy),
        Retry::Failed(verdict) => Some(Advice::FailsAsPyPyToo(verdict)),
        Retry::Passed(pypy) => {
            let cpython = std::mem::replace(program, *pypy);
            Some(Advice::PassesAsPyPy { limit: time_limit(&cpython) })
        }
    });
    advice.extend(program.notes().iter().cloned().map(Advice::Submitting));
    advice.extend(near_the_limit(&tally, time_limit(program)));
    if trial.scope == Scope::Quick && trial.given.is_none() && tally.failure.is_none() {
        advice.push(Advice::LargeCasesLeftOut);
    }
    if tally.failure.is_none() {
        advice.extend((tally.left_out > 0).then_some(Advice::SmallCasesLeftOut(tally.left_out)));
        advice.extend(tally.unrepeated.clone().map(|failed| Advice::Unrepeated(Box::new(failed))));
        advice.extend(stray_access(program).map(|(clue, size)| Advice::StrayAccess(clue, size)));
    }
    let explanation = tally.failure.as_ref().map(|failed| {
        observer(Event::Shrinking);
        explain_solution(program, failed, &|found| observer(Event::Counterexample(found)))
    });
    Ok(Judgement { language: program.language(), build_failure: None, tally, explanation, advice })
}

impl Judgement {
    pub fn not_built(language: Option<&'static Language>, failure: BuildFailure) -> Self {
        Self { language, build_failure: Some(failure), ..Self::default() }
    }

    /// Takes in a failure that came after the program had been accepted.
    pub fn overturn(&mut self, program: &Solution, failed: FailedCase) {
        self.explanation = Some(explain_solution(program, &failed, &|_| ()));
        // These speak of a program that has passed.
        self.advice.retain(|it| !matches!(it, Advice::StrayAccess(..) | Advice::Unrepeated(_)));
        self.tally.cases_run += 1;
        self.tally.failure = Some(failed);
    }

    pub fn verdict(&self) -> Verdict {
        match (&self.build_failure, &self.explanation) {
            (Some(_), _) => Verdict::CompileError,
            (_, Some(explanation)) => {
                Verdict::of_failure(&explanation.counterexample.attempt.outcome)
            }
            _ => Verdict::Accepted,
        }
    }

    /// Whether it stopped after the small cases, which it passed.
    pub fn is_partial(&self) -> bool {
        self.advice.iter().any(|advice| matches!(advice, Advice::LargeCasesLeftOut))
    }
}

impl Advice {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Submitting(note) => note.kind(),
            Self::NearTheLimit { .. } => "near-time-limit",
            Self::PassesAsPyPy { .. } => "passes-as-pypy",
            Self::FailsAsPyPyToo(_) => "fails-as-pypy",
            Self::TryPyPy => "try-pypy",
            Self::LargeCasesLeftOut => "quick",
            Self::SmallCasesLeftOut(_) => "cases-left-out",
            Self::Unrepeated(_) => "unrepeated-failure",
            Self::StrayAccess(..) => "out-of-bounds",
        }
    }
}

/// A native program starts in a millisecond, so it can be given more chances to show a rare fault.
pub(crate) fn extra_cases(program: &Program) -> usize {
    use Family::*;
    match program.language().map(|language| language.family) {
        Some(C | Cpp | Rust | Go) => 2000,
        Some(Java | Kotlin | CSharp | Python | JavaScript | Ruby) | None => 0,
    }
}

fn time_limit(program: &Program) -> Duration {
    program.launcher().launch().time_limit
}

fn near_the_limit(tally: &Tally, limit: Duration) -> Option<Advice> {
    let time = match &tally.failure {
        None => tally.worst_time.as_ref()?.value,
        Some(failed) => match failed.attempt.outcome {
            // A run that was not killed before it ended has its real time.
            Outcome::TimedOut(timeout) if !timeout.was_waiting => failed.attempt.judged_time(),
            _ => return None,
        },
    };
    ((time.div_duration_f64(limit) - 1.0).abs() < NEAR_THE_LIMIT)
        .then_some(Advice::NearTheLimit { time, limit })
}
