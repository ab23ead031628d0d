//! A cheap ceiling on a strip: its best three cells, plus the largest cell of the band.
//!
//! Three cells of any tetromino are some cell `#`, one `a` and one `b`:
//!
//! ```text
//! . a b
//! a # b
//! . b .
//! ```
//!
//! Finding the best such three takes 7 operations a row against the kernel's 18. On a random
//! grid, few strips hold three cells high enough to beat the best so far.

use fearless_simd::prelude::*;

use super::kernel::{Roller, Row};
use super::strip::{Strip, strips};
use crate::GridView;

/// The ceilings of one band.
#[derive(Default)]
pub(super) struct Ceilings {
    /// For each column, the best three cells with their `#` in it.
    triples: Vec<u16>,
    largest: u16,
}

impl Ceilings {
    #[inline(always)]
    pub(super) fn survey<S: Simd>(&mut self, simd: S, band: GridView<'_>) {
        let zero = S::u16s::splat(simd, 0);
        self.triples.clear();
        self.triples.resize(band.cols() + 1, 0);
        let mut largest = zero;
        for strip in strips(band.cols(), S::u16s::LEN) {
            let mut roller =
                Triples::<S> { domino: zero, beside: zero, centre: zero, right: zero, largest };
            let found = strip.roll(simd, band, &mut roller);
            largest = roller.largest;
            let columns = &mut self.triples[strip.col..][..S::u16s::LEN];
            found.max(S::u16s::from_slice(simd, columns)).store_slice(columns);
        }
        self.largest = largest.reduce_max();
    }

    /// Whether the kernel could find more than `best` in a strip of the surveyed band.
    #[inline(always)]
    pub(super) fn may_beat<S: Simd>(&self, simd: S, strip: Strip, best: u16) -> bool {
        let lanes = S::u16s::LEN;
        // A T that points left has its `#` one column to the right of the kernel's lane.
        let columns = &self.triples[strip.col..][..=lanes];
        let triples = S::u16s::from_slice(simd, &columns[..lanes])
            .max(S::u16s::from_slice(simd, &columns[1..]));
        (triples + self.largest).simd_gt(best).any_true()
    }
}

/// What the latest row leaves for the next to complete.
struct Triples<S: Simd> {
    /// The cell and its best `a`.
    domino: S::u16s,
    /// The best `b` that is not in the row below.
    beside: S::u16s,
    centre: S::u16s,
    right: S::u16s,
    largest: S::u16s,
}

impl<S: Simd> Roller<S> for Triples<S> {
    #[inline(always)]
    fn push(&mut self, Row { left, centre, right, .. }: Row<S>) -> S::u16s {
        let triple = self.domino + self.beside.max(centre);
        *self = Self {
            domino: centre + self.centre.max(left),
            beside: self.right.max(right),
            centre,
            right,
            largest: self.largest.max(centre),
        };
        triple
    }
}
