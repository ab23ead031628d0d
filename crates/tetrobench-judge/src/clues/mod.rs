//! Finds the line of the user's source where a failure happens.
//!
//! A runtime's traceback names its own cause. Anything else is only a suspect, until a copy of the
//! program with that one thing mended gives the right answer.

mod arrays;
mod clue;
mod failure;
mod files;
mod native;
mod sanitizer;
mod streams;
mod traceback;

use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_cases::text_of;
use tetrobench_core::{Grid, Size};
use tetrobench_diagnose::{Attempt, Finding, FindingKind, Outcome, Subject};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::Program;
use tetrobench_runner::source::pattern;
use tetrobench_runner::toolchain::Family;

use failure::Failure;

pub use clue::{Clue, Observation};

const MOST_UNCONFIRMED: usize = 2;

/// An access out of bounds that the sanitizers see in an accepted C or C++ program, and the size of
/// the grid, which the usual build answers rightly.
pub fn stray_access(program: &Solution) -> Option<(Clue, Size)> {
    program.language().filter(|language| matches!(language.family, Family::C | Family::Cpp))?;
    let sanitized = sanitizer::sanitized(program)?;
    let side = program.constraints().max_side;
    [size(4, 4), size(4, side), size(side, 4)].into_iter().find_map(|size| {
        let grid = Canvas::filled(size, 1).into_grid();
        let reports = sanitizer::run(&sanitized, &text_of(&grid));
        let is_stray = |it: &Observation| {
            matches!(it, Observation::IndexOutside { .. } | Observation::BadAccess { .. })
        };
        let report = reports.into_iter().find(|report| is_stray(&report.observation))?;
        let is_harmless = program.attempt(&grid).is_ok_and(|attempt| attempt.gives(4));
        is_harmless.then(|| (Clue::seen(report.observation, Some(report.line)), size))
    })
}

/// What can be said of the source of a program that made `attempt` on `grid`. It needs no findings,
/// and so can run beside the probes.
pub fn collect_clues(program: &Program, grid: &Grid, attempt: &Attempt) -> CollectedClues {
    let failure = Failure::new(program, grid, attempt);
    CollectedClues {
        clues: failure.as_ref().map_or_else(Vec::new, clues_to),
        sides: (grid.size().rows(), grid.size().cols()),
        is_too_high: failure.is_some_and(|it| attempt.answer() > Some(it.expected.into())),
        has_crashed: matches!(attempt.outcome, Outcome::Crashed(_)),
    }
}

/// Clues that have yet to be matched with findings.
pub struct CollectedClues {
    clues: Vec<Clue>,
    sides: (usize, usize),
    is_too_high: bool,
    has_crashed: bool,
}

fn clues_to(failure: &Failure<'_>) -> Vec<Clue> {
    if let Some(clue) = traceback::clue(failure) {
        let reads_file = matches!(clue.observation, Observation::OpensFile { .. });
        let ignored = (!reads_file).then(|| streams::ignored_cells(failure)).flatten();
        return ignored.into_iter().chain([clue]).collect();
    }
    // A program that has no input goes wrong in many ways, and none of them matters.
    let mut clues = files::clues(failure);
    if clues.is_empty() {
        clues.extend(streams::unread_input(failure));
    }
    if clues.is_empty() {
        clues.extend(streams::void_main(failure).or_else(|| streams::ignored_cells(failure)));
    }
    if clues.is_empty() && matches!(failure.code.family, Family::C | Family::Cpp) {
        clues = native::clues(failure);
    }
    clues
}

impl CollectedClues {
    /// Causes come first.
    pub fn matched_with(self, findings: &[Finding]) -> Vec<Clue> {
        use FindingKind::{ExtraOutput, IncompleteSearch, MissedPlacement, MissingShape, TooSlow};
        // Stray memory accesses do not hide a shape everywhere, or print words.
        let unrelated = [MissingShape, MissedPlacement, IncompleteSearch, ExtraOutput, TooSlow];
        let is_explained_otherwise = !findings.is_empty()
            && findings.iter().all(|finding| unrelated.contains(&FindingKind::of(finding)));

        let (mut causes, mut unconfirmed) = (Vec::new(), Vec::new());
        for clue in &self.clues {
            let supports = self.finding_behind(clue, findings);
            // A flaky program may have passed by luck, and not for being mended.
            if clue.is_cause && (self.has_crashed || !FindingKind::Flaky.is_among(findings)) {
                causes.push(clue.clone().supporting(supports));
            } else if !is_explained_otherwise {
                unconfirmed.push(Clue { is_cause: false, ..clue.clone() });
            }
        }
        unconfirmed.truncate(if causes.is_empty() { MOST_UNCONFIRMED } else { 0 });
        [causes, unconfirmed].concat()
    }

    /// The finding that describes the very failure which `clue` causes.
    fn finding_behind(&self, clue: &Clue, findings: &[Finding]) -> Option<FindingKind> {
        use Observation::*;
        let (rows, cols) = self.sides;
        let is_about_index = match &clue.observation {
            IndexOutside { .. } | RowOverrun { .. } | BadAccess { .. } => true,
            Exception { name, message } => pattern("(?i)index|out.of.range|undefined|nil")
                .is_match(&format!("{name} {message}")),
            _ => false,
        };
        let describes = |finding: &&Finding| match (FindingKind::of(finding), &clue.observation) {
            (
                FindingKind::IgnoresInput,
                OpensFile { .. } | NoInput | ReplacesInput | IgnoresCells { .. },
            ) => true,
            (FindingKind::ExitCode, VoidMain) => true,
            (FindingKind::IllegalCells, _) => is_about_index && self.is_too_high,
            (FindingKind::NonSquare, _) => is_about_index && rows != cols && findings.len() == 1,
            (FindingKind::SizeLimit, _) => {
                is_about_index && finding.limit().is_some_and(|limit| rows.max(cols) > limit)
            }
            _ => false,
        };
        findings.iter().find(describes).map(FindingKind::of)
    }
}
