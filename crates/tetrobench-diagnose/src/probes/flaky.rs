//! Runs the counterexample again and again: experiments mean nothing if results do not repeat.

use rayon::prelude::*;

use super::Counterexample;
use super::prober::Prober;

/// If it is not, `prober` holds the two results.
pub(super) fn is_steady(prober: &Prober<'_>, found: &Counterexample) -> bool {
    let first = prober.result_of(&found.attempt);
    let repeats = if found.grid.size().area() <= 400 { 24 } else { 2 };
    (0..repeats).into_par_iter().all(|_| {
        let again = prober.attempt(&found.grid);
        again.is_none_or(|again| prober.agree(&found.grid, first, prober.result_of(&again)))
    })
}
