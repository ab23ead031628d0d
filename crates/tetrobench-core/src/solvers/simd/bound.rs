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
use crate::GridView;

/// As many rows as a lane has bits.
pub(super) const BAND_ROWS: usize = 16;
/// Marking is so little work that the loop around it would dominate with one vector a row.
const VECTORS_AT_ONCE: usize = 4;

#[derive(Default)]
pub(super) struct HotCells {
    /// Entry `1 + col`, with the last row in the lowest bit. One cold column pads the left, and two the right.
    columns: Vec<u16>,
}

impl HotCells {
    /// Marks the cells of `band` that are above `threshold`, and returns its largest cell.
    #[inline(always)]
    pub(super) fn mark<S: Simd>(&mut self, simd: S, band: GridView<'_>, threshold: i16) -> u16 {
        self.columns.resize(band.cols() + 3, 0);
        self.columns[band.cols() + 1..].fill(0);
        if band.cols() >= VECTORS_AT_ONCE * S::u16s::LEN {
            self.mark_by::<S, VECTORS_AT_ONCE>(simd, band, threshold)
        } else {
            self.mark_by::<S, 1>(simd, band, threshold)
        }
    }

    #[inline(always)]
    fn mark_by<S: Simd, const VECTORS: usize>(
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
            let columns = &mut self.columns[1 + col..][..width];
            for (bits, columns) in bits.into_iter().zip(columns.chunks_exact_mut(lanes)) {
                bits.bitcast::<S::u16s>().store_slice(columns);
            }
        }
        largest.reduce_max()
    }

    /// Whether any tetromino that the kernel would find in `strip` is all hot.
    #[inline(always)]
    pub(super) fn has_tetromino<S: Simd>(&self, simd: S, strip: Strip) -> bool {
        let Row { left, centre, right, far_right } = Row::load(simd, &self.columns[strip.col..]);
        let (sides, pair) = (left | right, centre | right);
        let across = sides | centre;
        // `>> 1` brings in the row above, and `<< 1` the row below.
        let from_bar = left & right & (across >> 1 | across << 1 | far_right);
        let from_stack = (centre & (sides | centre >> 1)) >> 1 & (sides | centre << 1);
        let from_hook = right & pair << 1 & pair >> 1;
        (centre & (from_bar | from_stack | from_hook)).simd_ne(0).any_true()
    }
}
