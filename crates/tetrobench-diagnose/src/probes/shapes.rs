//! Sorts the shapes that a subject misses: everywhere, by their place, or by their values.

use rayon::prelude::*;
use tetrobench_core::{Grid, SHAPES, Shape, best_placement};

use super::finding::{Cause, Evidence, Finding, Place};
use super::limits::Scope;
use super::places::places_missed;
use super::planting::{Spot, Survey};
use super::prober::Prober;
use super::uncleared_marks::uncleared_marks;

/// The five pieces, each with its mirror image.
const PIECES: [&[char]; 5] = [&['I'], &['O'], &['T'], &['S', 'Z'], &['L', 'J']];

/// `too_low` is a grid within `scope` whose answer came out too low, if there is one.
pub(super) fn find(prober: &Prober<'_>, scope: &Scope, too_low: Option<&Grid>) -> Vec<Finding> {
    let suspect =
        too_low.map(|grid| Spot { size: grid.size(), placement: best_placement(grid.view()) });
    let survey = |shape: Shape| {
        let suspect = suspect.filter(|spot| spot.placement.shape == shape);
        Survey::of(prober, shape, suspect, |size| scope.fits(size))
    };
    let surveys: Vec<_> = SHAPES.into_par_iter().with_max_len(1).map(survey).collect();

    let by_value = match too_low.zip(suspect) {
        Some((grid, spot)) if spot.is_ever_counted(prober) => {
            Some(Evidence { grid: grid.clone(), cells: spot.placement.cells().into() })
        }
        _ => None,
    };
    let skipped: Vec<_> = surveys.par_iter().map(|survey| skipped(prober, survey)).collect();
    let never_counted = surveys.iter().zip(&skipped).filter(|(survey, skipped)| {
        skipped.is_none() && !survey.is_cut_short && is_missed_everywhere(survey)
    });
    let mut missing: Vec<_> = never_counted.map(|(survey, _)| survey).collect();

    let mut findings = Vec::new();
    if let Some(evidence) = by_value.or(skipped.into_iter().flatten().next()) {
        // Unsound pruning can hide whole shapes from every probe, so their absence proves nothing
        // here. The exception is all four Ts, which a walk lacks whether it prunes or not.
        missing.retain(|survey| survey.shape.is_t());
        if missing.len() == 4 {
            findings.extend(missing_shapes(prober, &missing, &surveys, None));
        }
        let confirmed = prober.confirms(&evidence.grid);
        findings.extend(confirmed.then_some(Finding::IncompleteSearch { evidence }));
        return findings;
    }
    let marks = uncleared_marks(&surveys);
    let by_place = missed_placements(prober, &surveys, marks);
    // The cause is told once.
    let cause = match marks {
        Some(_) => marks.filter(|_| by_place.is_none()),
        None => cause_of_missing(&missing, &surveys),
    };
    findings.extend(missing_shapes(prober, &missing, &surveys, cause));
    findings.extend(by_place);
    findings
}

fn is_missed_everywhere(survey: &Survey) -> bool {
    let mut sizes: Vec<_> = survey.missed.iter().map(|spot| spot.size.area()).collect();
    sizes.sort_unstable();
    sizes.dedup();
    survey.found.is_empty() && survey.unclear.len() < survey.missed.len() && sizes.len() >= 3
}

/// A missed placement that other values get counted. Then the search knows the shape, and only
/// gave up on it.
fn skipped(prober: &Prober<'_>, survey: &Survey) -> Option<Evidence> {
    let (first, grid) = survey.missed.first().zip(survey.witness.clone())?;
    first.is_ever_counted(prober).then(|| Evidence { grid, cells: first.placement.cells().into() })
}

fn missing_shapes(
    prober: &Prober<'_>,
    missing: &[&Survey],
    surveys: &[Survey],
    cause: Option<Cause>,
) -> Option<Finding> {
    let shapes: Vec<_> = missing.iter().map(|survey| survey.shape).collect();
    let is_partial = surveys.iter().any(|survey| survey.is_cut_short && survey.found.is_empty());
    prober.confirms(missing.first()?.witness.as_ref()?).then_some(Finding::MissingShapes {
        shapes,
        cause,
        is_partial,
    })
}

/// Each cause speaks of the shapes that are found as well, so those must all have been seen.
fn cause_of_missing(missing: &[&Survey], surveys: &[Survey]) -> Option<Cause> {
    let found: Vec<_> = surveys.iter().filter(|survey| !survey.found.is_empty()).collect();
    let count = |surveys: &[&Survey], letters: &[char]| {
        surveys.iter().filter(|survey| survey.shape.name().starts_with(letters)).count()
    };
    let lacks_all = |letter: char| count(&found, &[letter]) == 0;
    match missing.len() {
        _ if found.len() + missing.len() < SHAPES.len() => None,
        1 => Some(Cause::OneShape),
        4 if lacks_all('T') => Some(Cause::OnlyWalks),
        6 if (lacks_all('S') || lacks_all('Z')) && (lacks_all('L') || lacks_all('J')) => {
            Some(Cause::NoMirrorImages)
        }
        _ if PIECES.iter().all(|letters| count(&found, letters) == 1) => Some(Cause::NoRotations),
        _ => None,
    }
}

fn missed_placements(
    prober: &Prober<'_>,
    surveys: &[Survey],
    marks: Option<Cause>,
) -> Option<Finding> {
    let mut misses = Vec::new();
    let partly_found =
        surveys.iter().filter(|survey| !survey.found.is_empty() && !survey.missed.is_empty());
    for (index, survey) in partly_found.enumerate() {
        // A lone miss may be the luck of an unsteady program.
        if (index == 0 || survey.missed.len() == 1) && !prober.confirms(survey.witness.as_ref()?) {
            return None;
        }
        misses.extend(places_missed(survey).into_iter().map(|place| (survey.shape, place)));
    }
    let is_at_edge = |(_, place): &(Shape, Place)| {
        matches!(place, Place::Near(..) | Place::Corner(..) | Place::AnyEdge)
    };
    let cause = marks.or(misses.iter().all(is_at_edge).then_some(Cause::Bounds));
    (!misses.is_empty()).then_some(Finding::MissedPlacements { misses, cause })
}
