//! Puts first a finding that accounts for the counterexample, since that is what the reader has just seen.

use tetrobench_core::{SHAPES, Shape};

use super::Counterexample;
use super::finding::{Finding, Probing};
use super::limits::Scope;
use super::prober::Reply;

/// `reply` is the subject's to the counterexample.
pub(super) fn with_cause_first(
    mut findings: Vec<Finding>,
    found: &Counterexample,
    reply: Reply,
    scope: &Scope,
) -> Vec<Finding> {
    let is_in_scope = scope.holds(&found.grid);
    let wins = |shape: &Shape| {
        shape.placements(found.grid.size()).any(|at| at.sum(found.grid.view()) == found.expected)
    };
    let winners: Vec<_> = SHAPES.into_iter().filter(wins).collect();
    let missed: Vec<_> = findings.iter().flat_map(Finding::shapes).collect();
    let accounts_for_it = |finding: &Finding| match finding {
        Finding::MissingShapes { .. } | Finding::MissedPlacements { .. } => {
            reply == Reply::Low
                && winners.iter().all(|shape| missed.contains(shape))
                && winners.iter().any(|shape| finding.shapes().contains(shape))
        }
        Finding::IncompleteSearch { .. } => reply == Reply::Low,
        Finding::IllegalCells { evidence, .. } | Finding::NotASum { evidence, .. } => {
            reply == Reply::High
                || reply == Reply::Low && (evidence.cells.len() < 4 || evidence.grid == found.grid)
        }
        Finding::NonSquare { .. } | Finding::SizeLimit { .. } | Finding::ValueLimit { .. } => {
            !is_in_scope
        }
        _ => true,
    };
    match findings.iter().position(accounts_for_it) {
        Some(at) => findings[..=at].rotate_right(1),
        None if !findings.is_empty() => {
            findings.insert(0, Finding::Unexplained(Probing::OtherMistakes))
        }
        _ => {}
    }
    findings
}
