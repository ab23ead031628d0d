//! Tells a worst case from a search that is slow on everything.

use std::time::Duration;

use super::{Finding, Kind};
use crate::case::Case;
use crate::contestant::{Contestant, Outcome};
use crate::generate::{Family, Recipe};

/// No search, however clumsy, needs long for this many cells.
const TRIVIAL_AREA: usize = 100;

pub(super) fn too_slow(contestant: &dyn Contestant, case: &Case, limit: Duration) -> Finding {
    let (name, size) = (&case.name, case.grid.size());
    let observed = format!("It needs over {limit:?} on {name}");
    if size.area() <= TRIVIAL_AREA {
        return Finding::new(
            Kind::TooSlow,
            format!("{observed}, which has only {} cells.", size.area()),
        )
        .with_hint("Look for an endless loop, or a wait for input that never comes.");
    }
    let uniform =
        contestant.attempt(&Family::named("uniform").grid(Recipe { size, ..Recipe::default() }));
    let (beside, hint) = match uniform
        .map(|attempt| (attempt.outcome, attempt.elapsed.as_secs_f64()))
    {
        Ok((Outcome::TimedOut(_), _)) => (
            format!(", and on a uniform {size} grid too"),
            "Look for work on the whole grid at every cell, such as making or clearing a visited array.",
        ),
        Ok((Outcome::Answer(_), seconds)) => (
            format!(", against {seconds:.2} s on a uniform {size} grid"),
            if seconds * 2.0 < limit.as_secs_f64() {
                "Pruning that pays on random values may cut nothing here. The search must be fast enough without it."
            } else {
                "It is near the limit on any grid of this size. Try faster input, or less work per cell."
            },
        ),
        _ => return Finding::new(Kind::TooSlow, format!("{observed}.")),
    };
    Finding::new(Kind::TooSlow, format!("{observed}{beside}.")).with_hint(hint)
}
