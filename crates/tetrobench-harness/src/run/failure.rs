//! Why a contestant has no rank, as it is saved. The judge's JSON has the same fields.
//!
//! Findings come from crates that a report does not know, so they are saved already worded.

use std::fmt;

use serde::{Deserialize, Serialize};
use tetrobench_cases::text_of;
use tetrobench_core::Grid;
use tetrobench_diagnose::{Counterexample, Finding};
use tetrobench_locale::{Locale, in_english, tr};

use crate::contestant::{FailedCase, Outcome};
use crate::finding::Slowness;

/// How much of a program's output is saved.
const MOST_CHARACTERS: usize = 4096;

/// A failure that is yet to be explained.
#[derive(Debug)]
pub struct Failed {
    /// The number that the lineup gave its row, and its place in that row.
    pub contestant: (usize, usize),
    /// `None` if it failed on a grid of the fixed check.
    pub workload: Option<usize>,
    pub case: FailedCase,
}

/// What happened on `failed_case`, before it was shrunk.
#[derive(Debug, Serialize, Deserialize)]
pub struct Failure {
    pub expected: u32,
    pub outcome: Outcome,
    pub is_in_check: bool,
    /// How many more of the given grids it fails.
    pub other_grids: usize,
}

/// A sentence that was worded in both languages, to be saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bilingual {
    pub en: String,
    pub ko: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedCounterexample {
    pub input: Grid,
    pub expected: u32,
    pub output: String,
    pub stderr: String,
    pub message: String,
    pub outcome: Option<Outcome>,
    #[serde(default)]
    pub is_shrunk: bool,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedFinding {
    pub kind: String,
    pub message: String,
    pub shapes: Vec<[(usize, usize); 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowness: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<SavedLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<(usize, usize)>>,
    /// Lines of the user's source, as they are shown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excerpt: Vec<String>,
    /// The message and the hint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub korean: Option<(String, Option<String>)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedLine {
    pub line: usize,
    pub role: String,
    pub is_cause: bool,
}

impl Bilingual {
    pub fn of(words: &impl fmt::Display) -> Self {
        let [en, ko] = [Locale::English, Locale::Korean].map(|it| it.scope(|| words.to_string()));
        Self { en, ko }
    }
}

impl fmt::Display for Bilingual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { en, ko } = self;
        f.write_str(&tr!("{en}", "{ko}"))
    }
}

impl From<&Counterexample> for SavedCounterexample {
    fn from(Counterexample { grid, expected, attempt, is_shrunk }: &Counterexample) -> Self {
        let shortened = |text: &str| text.chars().take(MOST_CHARACTERS).collect();
        let output = match attempt.answer() {
            // A solver prints nothing, so its answer is written as a program would.
            Some(answer) if attempt.stdout.is_empty() => format!("{answer}\n"),
            _ => shortened(&attempt.stdout),
        };
        Self {
            input: grid.clone(),
            expected: *expected,
            output,
            stderr: shortened(&attempt.stderr),
            message: in_english(|| attempt.to_string()),
            outcome: Some(attempt.outcome.clone()),
            is_shrunk: *is_shrunk,
        }
    }
}

impl SavedFinding {
    pub fn new(kind: &str, message: &impl fmt::Display, hint: impl Fn() -> Option<String>) -> Self {
        let Bilingual { en, ko } = Bilingual::of(message);
        let korean = Some((ko, Locale::Korean.scope(&hint)));
        let (kind, hint) = (kind.to_owned(), in_english(hint));
        Self { kind, message: en, hint, korean, ..Self::default() }
    }

    /// The message and the hint, in the current language if they were saved in it.
    pub fn words(&self) -> (&str, Option<&str>) {
        match self.korean.as_ref().filter(|_| Locale::current() == Locale::Korean) {
            Some((message, hint)) => (message, hint.as_deref()),
            None => (&self.message, self.hint.as_deref()),
        }
    }
}

impl From<&Finding> for SavedFinding {
    fn from(finding: &Finding) -> Self {
        Self {
            shapes: finding.shapes().iter().map(|shape| shape.cells()).collect(),
            limit: finding.limit(),
            slowness: slowness_of(finding).map(str::to_owned),
            input: finding.evidence().map(|evidence| text_of(&evidence.grid)),
            cells: finding.evidence().map(|evidence| evidence.cells.clone()),
            ..Self::new(finding.kind(), finding, || finding.hint())
        }
    }
}

fn slowness_of(finding: &Finding) -> Option<&'static str> {
    let Finding::TooSlow { slowness, .. } = finding else { return None };
    Some(match slowness {
        Slowness::Superlinear(_) => "superlinear",
        Slowness::DependsOnValues(..) => "pruning",
        Slowness::Reading(..) => "reading",
        Slowness::Linear(_) => "linear",
        _ => "unknown",
    })
}
