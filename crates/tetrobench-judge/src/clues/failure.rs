//! A program's failure on one grid, and experiments on it.

use std::sync::OnceLock;

use tetrobench_cases::text_of;
use tetrobench_core::{Grid, reference_answer};
use tetrobench_diagnose::{Attempt, Outcome};
use tetrobench_programs::solution::attempt_of;
use tetrobench_runner::Program;
use tetrobench_runner::process::Launcher;
use tetrobench_runner::source::{Code, Source};
use tetrobench_runner::toolchain::Extras;

use crate::edits::Patch;
use crate::experiment::build_patched;

pub(super) struct Failure<'a> {
    pub program: &'a Program,
    pub source: &'a Source,
    pub code: Code<'a>,
    pub input: String,
    pub expected: u32,
    pub attempt: &'a Attempt,
    repeats: OnceLock<bool>,
}

/// What came of running a mended copy of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// It gives the right answer, while the program itself fails again.
    Mends,
    /// It gives the same wrong answer, so what was mended is harmless here.
    SameAnswer,
    CannotTell,
}

impl<'a> Failure<'a> {
    /// `None` for a program whose source is unknown.
    pub fn new(program: &'a Program, grid: &Grid, attempt: &'a Attempt) -> Option<Self> {
        let (source, family) = (program.source()?, program.language()?.family);
        Some(Self {
            program,
            source,
            code: Code::new(&source.text, family),
            input: text_of(grid),
            expected: reference_answer(grid.view()),
            attempt,
            repeats: OnceLock::new(),
        })
    }

    /// Builds a patched copy, and runs it on the grid.
    pub fn effect_of(&self, patches: &[Patch], extras: &Extras<'_>) -> Effect {
        let mended = build_patched(self.program, patches, extras);
        mended.map_or(Effect::CannotTell, |mended| self.effect_of_running(mended.launcher()))
    }

    pub fn effect_of_running(&self, launcher: &Launcher) -> Effect {
        let Some(attempt) = run(launcher, &self.input) else { return Effect::CannotTell };
        // A slow program may scrape in under the limit without having been mended.
        let is_clearly_in_time = match self.attempt.outcome {
            Outcome::TimedOut(timeout) => attempt.judged_time() < timeout.limit / 4,
            _ => true,
        };
        if attempt.gives(self.expected) && is_clearly_in_time && self.repeats() {
            Effect::Mends
        } else if attempt.answer().is_some() && attempt.answer() == self.attempt.answer() {
            Effect::SameAnswer
        } else {
            Effect::CannotTell
        }
    }

    /// Whether the program fails on this grid once more.
    pub fn repeats(&self) -> bool {
        *self.repeats.get_or_init(|| {
            run(self.program.launcher(), &self.input).is_some_and(|it| !it.gives(self.expected))
        })
    }
}

/// A fresh run. Trouble with the machine only costs a clue, so it is no error.
pub(super) fn run(launcher: &Launcher, input: &str) -> Option<Attempt> {
    Some(attempt_of(launcher.run(input.as_bytes()).ok()?, launcher.launch()))
}
