//! A counterexample and its findings, told alike by `judge` and `compare`.

use serde::Serialize;
use tetrobench_core::best_placement;
use tetrobench_harness::internal::{
    Attempt, Describe, Explanation, Finding, Locale, Outcome, text_of,
};

use super::document::WIDTH;
use super::text::excerpt;
use super::{Document, picture};

/// What an attempt did, to follow "expected 7, ".
pub(super) fn deed(attempt: &Attempt) -> String {
    attempt.describe(Locale::English)
}

pub(super) fn document(explanation: &Explanation) -> Document {
    let Explanation { grid, attempt, findings, .. } = explanation;
    let mut document = Document::default();
    if !matches!(attempt.outcome, Outcome::TimedOut(_)) {
        let best = best_placement(grid.view());
        document.paragraph(format!(
            "The best on this {} grid is {}",
            grid.size(),
            picture::caption(grid, best)
        ));
        document.picture(picture::of_grid(grid, &best.cells()));
    }
    let stdout = if attempt.answer().is_some() { "" } else { &attempt.stdout };
    for (title, output) in [("Its output:", stdout), ("Its standard error:", &attempt.stderr)] {
        if !output.trim().is_empty() {
            document.paragraph(title);
            document.picture(excerpt(output, 10, WIDTH - 3));
        }
    }
    for finding in findings {
        document.paragraph(format!("{}: {}", finding.kind(), finding.describe(Locale::English)));
        if finding.kind() == "missing-shape" {
            document.picture(picture::of_shapes(&finding.shapes()));
        }
        if let Some(evidence) = finding.evidence() {
            document.picture(picture::of_grid(&evidence.grid, &evidence.cells));
        }
        if let Some(hint) = finding.hint(Locale::English) {
            document.paragraph(hint);
        }
    }
    document
}

/// How much of a program's output the JSON holds.
const MOST_CHARACTERS: usize = 4096;

#[derive(Serialize)]
pub(super) struct CounterexampleJson {
    input: String,
    expected: u32,
    output: String,
    stderr: String,
    message: String,
}

#[derive(Serialize)]
pub(super) struct FindingJson<'a> {
    kind: &'static str,
    message: String,
    shapes: Vec<[(usize, usize); 4]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<&'a [(usize, usize)]>,
}

impl From<&Explanation> for CounterexampleJson {
    fn from(Explanation { grid, expected, attempt, .. }: &Explanation) -> Self {
        let shortened = |text: &str| text.chars().take(MOST_CHARACTERS).collect();
        let output = match attempt.answer() {
            // A solver prints nothing, so its answer is written as a program would.
            Some(answer) if attempt.stdout.is_empty() => format!("{answer}\n"),
            _ => shortened(&attempt.stdout),
        };
        Self {
            input: text_of(grid),
            expected: *expected,
            output,
            stderr: shortened(&attempt.stderr),
            message: deed(attempt),
        }
    }
}

impl<'a> From<&'a Finding> for FindingJson<'a> {
    fn from(finding: &'a Finding) -> Self {
        Self {
            kind: finding.kind(),
            message: finding.describe(Locale::English),
            shapes: finding.shapes().iter().map(|shape| shape.cells()).collect(),
            hint: finding.hint(Locale::English),
            limit: finding.limit(),
            input: finding.evidence().map(|evidence| text_of(&evidence.grid)),
            cells: finding.evidence().map(|evidence| &evidence.cells[..]),
        }
    }
}
