//! Puts the candidates in the order in which to try them.
//!
//! The order decides how soon an edit is found. Where several would pass, it also prefers the one
//! that removes something odd to one that merely makes up for it elsewhere.

use tetrobench_core::Shape;
use tetrobench_diagnose::FindingKind;
use tetrobench_runner::source::Code;

use super::entries::Entries;
use super::familiarity::Familiarity;
use super::{
    Candidate, Draft, EditKind, Outline, backtracking, bounds, shapes, statements, tokens,
};

/// With more odd entries than this, they are more likely misread than mistyped.
const MOST_ODD_ENTRIES: usize = 8;

/// What is known about the failure.
#[derive(Default)]
pub struct Symptoms {
    pub findings: Vec<FindingKind>,
    /// The best shapes of the grids that it fails.
    pub missed: Vec<Shape>,
    /// Where it crashes, or does something undefined.
    pub crash_lines: Vec<usize>,
    /// What removing statements has pointed at.
    pub suspected_lines: Vec<usize>,
    /// The counterexample could not be made small.
    pub needs_large_grid: bool,
}

/// Likeliest first.
pub fn ranked(code: &Code<'_>, symptoms: &Symptoms) -> Vec<Candidate> {
    let (familiarity, entries) = (Familiarity::of(code), Entries::of(code));
    let mut candidates = tokens::candidates(code);
    for candidate in &mut candidates {
        candidate.score += 6.0 * familiarity.gain(candidate)
            + match entries.holding(candidate.blamed[0].start) {
                None => 0.0,
                Some(_) if shape_gained(code, &entries, candidate).is_some() => 10.0,
                Some(entry) if entries.is_odd(entry) => -1.0,
                Some(_) => -7.0,
            };
    }
    let outline = Outline::of(code);
    candidates.extend(shapes::candidates(code, &entries, &symptoms.missed));
    candidates.extend(
        [bounds::candidates, backtracking::candidates, statements::candidates]
            .iter()
            .flat_map(|of| of(&outline)),
    );
    for candidate in &mut candidates {
        candidate.score +=
            symptoms.support_for(candidate.kind) + symptoms.support_at(candidate.line(code));
    }
    candidates.sort_by(|one, other| other.score.total_cmp(&one.score));
    candidates
}

/// The shape, so far without an entry, into which the candidate turns an odd entry.
fn shape_gained(code: &Code<'_>, entries: &Entries, candidate: &Candidate) -> Option<Shape> {
    entries.holding(candidate.blamed[0].start).filter(|entry| entries.is_odd(entry))?;
    if entries.all.iter().filter(|entry| entries.is_odd(entry)).count() > MOST_ODD_ENTRIES {
        return None;
    }
    let edited = Draft::of(code.text).patched(&candidate.patches).text;
    let edited = Entries::of(&Code::new(&edited, code.family));
    edited.shapes.difference(&entries.shapes).next().copied()
}

impl Symptoms {
    fn support_for(&self, kind: EditKind) -> f64 {
        let has = |finding| self.findings.contains(&finding);
        match kind {
            EditKind::Capacity if has(FindingKind::SizeLimit) || has(FindingKind::ValueLimit) => {
                8.0
            }
            EditKind::Capacity if self.needs_large_grid => 6.0,
            EditKind::WholeArray if has(FindingKind::TooSlow) => 14.0,
            EditKind::Bounds if has(FindingKind::MissedPlacement) => 2.0,
            EditKind::LowerBound if has(FindingKind::IllegalCells) => 10.0,
            EditKind::LowerBound if !self.crash_lines.is_empty() => 4.0,
            EditKind::Misplaced if has(FindingKind::ExtraOutput) => 8.0,
            EditKind::Twin if has(FindingKind::NonSquare) => 3.0,
            EditKind::Comparison | EditKind::Number if has(FindingKind::MissedPlacement) => 1.0,
            EditKind::Comparison | EditKind::Operator if has(FindingKind::IncompleteSearch) => 1.0,
            _ => 0.0,
        }
    }

    /// A crash is often caused by a guard or a loop just above it.
    fn support_at(&self, line: usize) -> f64 {
        let support = |suspect: &usize| match suspect.checked_sub(line) {
            Some(0) => 2.5,
            Some(1..=3) => 2.0,
            _ => 0.0,
        };
        let suspicion = if self.suspected_lines.contains(&line) { 4.0 } else { 0.0 };
        self.crash_lines.iter().map(support).fold(suspicion, f64::max)
    }
}
