//! Plants each shape in each place, to see which ones a contestant counts.

use rayon::prelude::*;
use tetrobench_core::{Grid, Placement, SHAPES, Shape, Size, best_placement};

use super::limits::Scope;
use super::prober::{Prober, Reply};
use super::regions::{Spot, describe_misses};
use super::{Finding, Kind};
use crate::generate::{Canvas, size};

/// Close together, so that no search is lured away; and no sum that repeats one equals theirs.
const EVEN_VALUES: [u16; 4] = [10, 11, 13, 17];
const PEAKED_VALUES: [u16; 4] = [LARGEST_PROBE_VALUE, 3, 5, 9];
pub(super) const LARGEST_PROBE_VALUE: u16 = 30;

/// `too_low` is a grid within `scope` whose answer came out too low, if there is one.
pub(super) fn find(prober: &Prober<'_>, scope: &Scope, too_low: Option<&Grid>) -> Vec<Finding> {
    let mut spots = standard_spots(scope, prober.is_quick());
    spots.extend(
        too_low.map(|grid| Spot { size: grid.size(), placement: best_placement(grid.view()) }),
    );
    let replies: Vec<_> = spots.par_iter().map(|&spot| (spot, reply_at(prober, spot))).collect();

    let (mut missing, mut patchy) = (Vec::new(), Vec::new());
    let (mut is_every_shape_found, mut skips_by_value) = (true, false);
    for shape in SHAPES {
        let spots_with = |wanted: Reply| -> Vec<Spot> {
            let matching = replies
                .iter()
                .filter(|(spot, reply)| spot.placement.shape == shape && *reply == wanted);
            matching.map(|&(spot, _)| spot).collect()
        };
        let (missed, found, unknown) =
            (spots_with(Reply::Low), spots_with(Reply::Right), spots_with(Reply::Unknown));
        is_every_shape_found &= missed.is_empty() && unknown.is_empty() && !found.is_empty();
        if missed.is_empty() {
            continue;
        } else if depends_on_values(prober, &missed) {
            skips_by_value = true;
        } else if !found.is_empty() {
            patchy.push((shape, describe_misses(&missed, &found)));
        } else if unknown.is_empty() {
            missing.push(shape);
        }
    }
    let incomplete = if skips_by_value {
        // Unsound pruning can hide whole shapes from every probe, so their absence proves nothing
        // here. The exception is all four Ts, which a walk lacks whether it prunes or not.
        missing.retain(|shape| shape.name().starts_with('T'));
        if missing.len() < 4 {
            missing.clear();
        }
        patchy.clear();
        Some("It counts a placement under some values, and misses the same placement under others.")
    } else {
        let message = "It finds every shape that is planted with other values, yet on this grid its answer is too low.";
        (too_low.is_some() && is_every_shape_found).then_some(message)
    };
    let incomplete = incomplete.map(incomplete_search);
    [missing_shapes(missing), missed_placements(&patchy), incomplete]
        .into_iter()
        .flatten()
        .collect()
}

/// Every placement on the smallest grid and on one with an interior. A contestant that is slow
/// to start gets the corners of both, and the edges and the middle of the larger.
fn standard_spots(scope: &Scope, is_quick: bool) -> Vec<Spot> {
    let is_landmark = |size: Size, Placement { shape, row, col }: Placement| {
        let is_marked =
            |at: usize, last: usize| at == 0 || at == last || (size.rows() > 4 && at == last / 2);
        is_marked(row, size.rows() - shape.height()) && is_marked(col, size.cols() - shape.width())
    };
    let sizes = [size(4, 4), size(7, 7)].into_iter().filter(|&size| scope.fits(size));
    let spots = sizes.flat_map(|size| {
        SHAPES
            .into_iter()
            .flat_map(move |shape| shape.placements(size))
            .map(move |placement| Spot { size, placement })
    });
    spots.filter(|spot| is_quick || is_landmark(spot.size, spot.placement)).collect()
}

fn rotations(spot: Spot, values: [u16; 4]) -> impl Iterator<Item = Grid> {
    (0..4).map(move |turn| {
        let mut values = values;
        values.rotate_left(turn);
        Canvas::filled(spot.size, 1).plant(spot.placement, values).into_grid()
    })
}

/// An illegal sum may hide a miss, so a high answer is tried again with the values moved round.
fn reply_at(prober: &Prober<'_>, spot: Spot) -> Reply {
    let tries = if prober.is_quick() { 4 } else { 2 };
    let mut replies = rotations(spot, EVEN_VALUES).take(tries).map(|grid| prober.reply(&grid));
    replies.find(|&reply| reply != Reply::High).unwrap_or(Reply::High)
}

/// Whether other values get a missed placement counted. Then the search knows the shape, and
/// only gave up on it.
fn depends_on_values(prober: &Prober<'_>, missed: &[Spot]) -> bool {
    let mut sample = vec![missed[0], missed[missed.len() - 1]];
    sample.dedup();
    let grids: Vec<_> =
        sample.into_iter().flat_map(|spot| rotations(spot, PEAKED_VALUES)).collect();
    grids.par_iter().any(|grid| prober.is_right(grid))
}

fn names(shapes: &[Shape]) -> String {
    if shapes.len() == SHAPES.len() {
        return "any shape".to_owned();
    }
    shapes.iter().map(|shape| shape.name()).collect::<Vec<_>>().join(", ")
}

fn missing_shapes(shapes: Vec<Shape>) -> Option<Finding> {
    let message = match shapes.len() {
        0 => return None,
        1 => format!("It never counts this shape: {}.", names(&shapes)),
        count if count == SHAPES.len() => {
            "It never counts any of the 19 shapes in full.".to_owned()
        }
        count => format!("It never counts these {count} shapes: {}.", names(&shapes)),
    };
    let are_all = |letters: &[char]| shapes.iter().all(|shape| shape.name().starts_with(letters));
    let hint = match shapes.len() {
        4 if are_all(&['T']) => {
            "A walk cannot draw a T: it would have to step back through the centre."
        }
        6 if are_all(&['S', 'L'])
            || are_all(&['S', 'J'])
            || are_all(&['Z', 'L'])
            || are_all(&['Z', 'J']) =>
        {
            "These are mirror images of shapes that it does count. Pieces may be flipped as well as turned."
        }
        19 => "Check that it adds up four cells, not three.",
        1 | 2 => "Look for a typo or a missing entry among the offsets.",
        _ => {
            "Pieces may be turned and flipped, which makes 19 shapes. A search must also clear each visited mark on the way back."
        }
    };
    Some(Finding { shapes, ..Finding::new(Kind::MissingShape, message).with_hint(hint) })
}

/// Takes each shape with a phrase for where it is missed.
fn missed_placements(patchy: &[(Shape, String)]) -> Option<Finding> {
    const MOST_SENTENCES: usize = 4;
    let mut groups: Vec<(&str, Vec<Shape>)> = Vec::new();
    for (shape, place) in patchy {
        match groups.iter_mut().find(|(known, _)| known == place) {
            Some((_, shapes)) => shapes.push(*shape),
            None => groups.push((place, vec![*shape])),
        }
    }
    groups.sort_by_key(|(_, shapes)| std::cmp::Reverse(shapes.len()));
    let sentences = groups
        .iter()
        .take(MOST_SENTENCES)
        .map(|(place, shapes)| format!("It misses {} {place}.", names(shapes)));
    let mut message = sentences.reduce(|message, sentence| format!("{message} {sentence}"))?;
    if groups.len() > MOST_SENTENCES {
        message += " Other shapes are missed in other places.";
    }
    let finding = Finding::new(Kind::MissedPlacement, message)
        .with_hint("Check the loop bounds and the guards for an off-by-one, and that visited marks are cleared.");
    Some(Finding { shapes: patchy.iter().map(|&(shape, _)| shape).collect(), ..finding })
}

fn incomplete_search(message: &str) -> Finding {
    Finding::new(Kind::IncompleteSearch, message).with_hint(
        "The search skips placements by their values: growing greedily, pruning with too low a bound, \
         looking only near the largest cell, or stopping at a sum that seems good enough.",
    )
}
