//! Rules strips out with one bit a cell.
//!
//! Three cells add up to at most 3 × largest. So a tetromino that beats the best has no cell at
//! or below `best − 3 × largest`: all four are *hot*. On a random grid few cells are, and four
//! of them rarely touch.
//!
//! ```text
//! 990  12 975      1 0 1
//! 981 999 968  ->  1 1 1      hot, for best = 3950 and largest = 1000
//! 340 955 412      0 1 0
//! ```
//!
//! A column of a band is 16 such bits, which is one lane. The kernel's formula, with `&` for `+`
//! and `|` for `max`, then looks for a hot tetromino in all 16 rows at once.

use fearless_simd::prelude::*;

use super::kernel::Row;
use super::strip::Strip;
use crate::{GridView, MAX_VALUE};

/// As many rows as a lane has bits.
pub(super) const BAND_ROWS: usize = 16;
/// Marking is so little work that the loop around it would dominate with one vector a row.
const VECTORS_AT_ONCE: usize = 4;

/// Cold columns to either side: two rows of the widest narrow grid, or one and a vector.
const MARGIN: usize = 72;

#[derive(Default)]
pub(super) struct HotCells {
    /// Entry `MARGIN + col`, with the last row in the lowest bit.
    columns: Vec<u16>,
    /// A guess at the next band's largest cell. It lets one pass both mark cells and find that.
    ceiling: Option<u16>,
    last_largest: Option<u16>,
}

impl HotCells {
    /// Marks a band of up to `BAND_ROWS` rows. Returns whether any of it could beat `best`.
    #[inline(always)]
    pub(super) fn mark<S: Simd>(&mut self, simd: S, band: GridView<'_>, best: u16) -> bool {
        self.columns.resize(band.cols() + 2 * MARGIN, 0);
        self.columns[MARGIN + band.cols()..][..MARGIN].fill(0);
        let mut ceiling = self.ceiling.unwrap_or(MAX_VALUE);
        let largest = loop {
            let threshold = (i32::from(best) - 3 * i32::from(ceiling)).clamp(-1, i16::MAX.into());
            let largest = if band.cols() >= VECTORS_AT_ONCE * S::u16s::LEN {
                self.mark_above::<S, VECTORS_AT_ONCE>(simd, band, threshold as i16)
            } else {
                self.mark_above::<S, 1>(simd, band, threshold as i16)
            };
            if largest <= ceiling || 4 * largest <= best {
                break largest;
            }
            ceiling = largest;
        };
        // A guess that is a little high costs less than a second pass, so allow for a slope.
        let rise =
            self.last_largest.replace(largest).map_or(0, |last| largest.saturating_sub(last));
        self.ceiling = Some(largest + largest / 1024 + (rise + rise / 4).min(largest / 16));
        4 * largest > best
    }

    /// Returns the largest cell.
    #[inline(always)]
    fn mark_above<S: Simd, const VECTORS: usize>(
        &mut self,
        simd: S,
        band: GridView<'_>,
        threshold: i16,
    ) -> u16 {
        let (lanes, width) = (S::u16s::LEN, VECTORS * S::u16s::LEN);
        let mut largest = S::u16s::splat(simd, 0);
        for next in (0..band.cols()).step_by(width) {
            // The last step goes over some columns again, to end at the edge.
            let col = next.min(band.cols() - width);
            let mut bits = [S::i16s::splat(simd, 0); VECTORS];
            for row in 0..band.rows() {
                let row = &band.row(row)[col..][..width];
                for (bits, cells) in bits.iter_mut().zip(row.chunks_exact(lanes)) {
                    let cells = S::u16s::from_slice(simd, cells);
                    largest = largest.max(cells);
                    // A true mask is -1, so this shifts the new bit in.
                    *bits =
                        *bits + *bits - cells.bitcast::<S::i16s>().simd_gt(threshold).to_vector();
                }
            }
            let columns = &mut self.columns[MARGIN + col..][..width];
            for (bits, columns) in bits.into_iter().zip(columns.chunks_exact_mut(lanes)) {
                bits.bitcast::<S::u16s>().store_slice(columns);
            }
        }
        largest.reduce_max()
    }

    /// Whether any tetromino that the kernel would find in `strip` is all hot.
    #[inline(always)]
    pub(super) fn has_tetromino<S: Simd>(&self, simd: S, strip: Strip) -> bool {
        let here = Row::load(simd, &self.columns[MARGIN + strip.col - 1..]);
        let Row { left, centre, right, .. } = here;
        let above = Row { left: left >> 1, centre: centre >> 1, right: right >> 1, ..here };
        let below = Row { left: left << 1, centre: centre << 1, right: right << 1, ..here };
        tetrominoes(centre >> 2, above, here, below).simd_ne(0).any_true()
    }

    /// The same for a whole band in which each marked row is many rows of `cols` cells, end to
    /// end. It takes the ends of rows to touch, which can only make it say yes too often.
    #[inline(always)]
    pub(super) fn has_folded_tetromino<S: Simd>(&self, simd: S, cols: usize) -> bool {
        let mut found = S::u16s::splat(simd, 0);
        for at in (MARGIN - 1..self.columns.len() - MARGIN).step_by(S::u16s::LEN) {
            let two_above = Row::load(simd, &self.columns[at - 2 * cols..]).centre;
            let above = Row::load(simd, &self.columns[at - cols..]);
            let below = Row::load(simd, &self.columns[at + cols..]);
            found |= tetrominoes(two_above, above, Row::load(simd, &self.columns[at..]), below);
        }
        found.simd_ne(0).any_true()
    }
}

/// The kernel's bar, stack and hook, on bits.
#[inline(always)]
fn tetrominoes<S: Simd>(two_above: S::u16s, above: Row<S>, here: Row<S>, below: Row<S>) -> S::u16s {
    let (pair_above, pair_below) = (above.centre | above.right, below.centre | below.right);
    let beside_bar = pair_above | above.left | pair_below | below.left | here.far_right;
    let stack = above.centre & (above.left | above.right | two_above);
    let from_bar = here.left & here.right & beside_bar;
    let from_stack = stack & (here.left | here.right | below.centre);
    let from_hook = here.right & pair_above & pair_below;
    here.centre & (from_bar | from_stack | from_hook)
}

/// Where marking hot cells rules little out, it is tried ever more rarely.
#[derive(Default)]
pub(super) struct Backoff {
    failures: usize,
    bands_to_rest: usize,
}

impl Backoff {
    pub(super) fn should_try(&mut self) -> bool {
        let is_rested = self.bands_to_rest == 0;
        self.bands_to_rest = self.bands_to_rest.saturating_sub(1);
        is_rested
    }

    pub(super) fn record(&mut self, paid_off: bool) {
        self.failures = if paid_off { 0 } else { self.failures + 1 };
        // Early failures say little: the first bands have no good best to beat.
        self.bands_to_rest = (2 * self.failures.saturating_sub(2)).min(16);
    }
}
