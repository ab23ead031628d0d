//! Recognises a depth-first search that does not clear its visited marks.
//!
//! What such a search misses depends on the order of its steps, but not on the values. So every
//! order is acted out here, and one must miss exactly the spots that the subject missed.

use std::collections::{HashMap, HashSet};

use tetrobench_cases::mistakes::{Marking, step_orders};
use tetrobench_core::Size;

use super::finding::Cause;
use super::planting::{Spot, Survey};
use super::trace::Cell;

const LARGEST_AREA: usize = 100;

pub(super) fn uncleared_marks(surveys: &[Survey]) -> Option<Cause> {
    // Walks leave the T to other code.
    let walkable = || surveys.iter().filter(|survey| !survey.shape.is_t());
    let missed = walkable().flat_map(|survey| &survey.missed).map(|&spot| (spot, false));
    let found = walkable().flat_map(|survey| &survey.found).map(|&spot| (spot, true));
    let seen: Vec<(Spot, bool)> =
        missed.chain(found).filter(|(spot, _)| spot.size.area() <= LARGEST_AREA).collect();
    if walkable().any(|survey| survey.is_cut_short || !survey.unclear.is_empty())
        || seen.iter().all(|&(_, is_found)| is_found)
    {
        return None;
    }
    let fits = |marking: Marking| {
        let mut drawn = HashMap::new();
        seen.iter().all(|&(Spot { size, placement }, is_found)| {
            let drawn = drawn.entry(size).or_insert_with(|| drawn_by(marking, size));
            drawn.contains(&placement.cells()) == is_found
        })
    };
    if fits(Marking { clears_start: false, ..Marking::SOUND }) {
        return Some(Cause::StartStaysMarked);
    }
    let variants = [(false, false), (false, true), (true, false), (true, true)];
    let any_variant_fits = |steps| {
        variants.into_iter().any(|(clears_start, marks_last)| {
            fits(Marking { steps, clears_start, clears_steps: false, marks_last, resets: false })
        })
    };
    step_orders().any(any_variant_fits).then_some(Cause::StepsStayMarked)
}

/// The cells of every walk that it completes, each in reading order.
fn drawn_by(marking: Marking, size: Size) -> HashSet<[Cell; 4]> {
    let mut drawn = HashSet::new();
    marking.walks(size, &mut |mut walk| {
        walk.sort_unstable();
        drawn.insert(walk.map(|(row, col)| (row as usize, col as usize)));
    });
    drawn
}
