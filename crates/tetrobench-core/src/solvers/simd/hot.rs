//! Finds, with one bit a cell, the few places where a new best could lie.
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
//! The bits are in reading order, so each neighbour is a fixed number of bits away. The kernel's
//! formula, with `&` for `+` and `|` for `max`, then tests a whole vector of bits at once. It
//! takes the end of a row to touch the start of the next, which can only give too many places.

use std::iter::successors;
use std::ops::ControlFlow;

use fearless_simd::prelude::*;

use super::kernel::at_one_cell;
use super::prefetch::prefetch;
use crate::GridView;

/// Cells that are marked in one step, and the bytes that their bits take.
const STEP: usize = 128;
const STEP_BYTES: usize = STEP / 8;
const CELLS_PER_CACHE_LINE: usize = 32;
/// How many cells ahead the cache is asked to fetch.
const PREFETCH_DISTANCE: usize = 512;
/// The widest vector, AVX-512's.
const MOST_VECTOR_BYTES: usize = 64;

#[derive(Default)]
pub(super) struct HotCells {
    /// The band's bits, with `margin` cold bytes on either side.
    bytes: Vec<u8>,
    margin: usize,
    /// The bits from one row to the next.
    pitch: usize,
}

impl HotCells {
    /// Marks the cells above `threshold`, and returns the largest cell.
    #[inline(always)]
    pub(super) fn mark<S: Simd>(&mut self, simd: S, band: GridView<'_>, threshold: i16) -> u16 {
        // Rows with no gaps between them are marked as one run.
        let (cells, stride) = band.memory();
        let (pitch, run, run_stride) = match stride == band.cols() {
            true => (stride, cells.len(), cells.len()),
            false => (band.cols().next_multiple_of(STEP), band.cols(), stride),
        };
        // The search looks two rows up and one down, and loads a vector and a byte from there.
        (self.pitch, self.margin) = (pitch, (2 * pitch).div_ceil(8) + MOST_VECTOR_BYTES + 2);
        let marked = (band.rows() * pitch).div_ceil(STEP) * STEP_BYTES;
        self.bytes.resize(marked + 2 * self.margin, 0);
        self.bytes[..self.margin].fill(0);
        self.bytes[self.margin + marked..].fill(0);

        let mut largest = S::u16s::splat(simd, 0);
        let outputs = self.bytes[self.margin..].chunks_mut(run.div_ceil(STEP) * STEP_BYTES);
        for (cells, output) in cells.chunks(run_stride).zip(outputs) {
            let (steps, rest) = cells[..run].as_chunks::<STEP>();
            let (output, _) = output.as_chunks_mut::<STEP_BYTES>();
            for (cells, output) in steps.iter().zip(&mut *output) {
                largest = largest.max(mark_step(simd, cells, threshold, output));
            }
            if !rest.is_empty() {
                let mut padded = [0; STEP];
                padded[..rest.len()].copy_from_slice(rest);
                largest =
                    largest.max(mark_step(simd, &padded, threshold, &mut output[steps.len()]));
            }
        }
        largest.reduce_max()
    }

    /// Visits the `(row, column)` of each cell at which the kernel meets a hot tetromino.
    /// A few may lie beyond the band.
    #[inline(always)]
    pub(super) fn try_for_each_place<S: Simd>(
        &self,
        simd: S,
        mut visit: impl FnMut(usize, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let vector_bytes = S::u8s::LEN;
        let marked = self.bytes.len() - 2 * self.margin;
        // The four rows that the formula sees, each starting at the left neighbour of bit 0.
        let firsts =
            [0, 1, 2, 3].map(|row| 8 * self.margin + row * self.pitch - 2 * self.pitch - 1);
        let rows = firsts.map(|first| &self.bytes[first / 8..][..marked + vector_bytes + 2]);
        let shifts = [firsts[0] as u32 % 8, firsts[1] as u32 % 8, 7, firsts[3] as u32 % 8];
        let mut at = 0;
        while at < marked {
            let found = at_one_cell(
                #[inline(always)]
                |down, right| {
                    let row = (down + 2) as usize;
                    load_bits(
                        simd,
                        &rows[row][at..][..vector_bytes + 2],
                        shifts[row],
                        (right + 1) as u32,
                    )
                },
                #[inline(always)]
                |a, b| a & b,
                #[inline(always)]
                |a, b| a | b,
            );
            if found.simd_ne(0).any_true() {
                for lane in set_bits(found.simd_ne(0).to_bitmask()) {
                    for bit in set_bits(found[lane]) {
                        let place = 8 * at + 64 * lane + bit;
                        visit(place / self.pitch, place % self.pitch)?;
                    }
                }
            }
            at += vector_bytes;
        }
        ControlFlow::Continue(())
    }
}

/// A vector of bits that starts `shift + more` bits into `bytes`, where `shift < 8` and `more < 4`.
#[inline(always)]
fn load_bits<S: Simd>(simd: S, bytes: &[u8], shift: u32, more: u32) -> S::u64s {
    // Shifting empties the top of each lane. A second load, 16 bits further on, fills it.
    let low: S::u64s = S::u8s::from_slice(simd, &bytes[..S::u8s::LEN]).bitcast();
    let high: S::u64s = S::u8s::from_slice(simd, &bytes[2..]).bitcast();
    // Shifts by `more` are apart from the others, which a row's neighbours then share.
    (low >> shift) >> more | (high << (13 - shift)) << (3 - more)
}

#[inline(always)]
fn set_bits(word: u64) -> impl Iterator<Item = usize> {
    let words = successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
    words.take_while(|&word| word != 0).map(|word| word.trailing_zeros() as usize)
}

/// Returns the largest cell in each lane.
#[inline(always)]
fn mark_step<S: Simd>(
    simd: S,
    cells: &[u16; STEP],
    threshold: i16,
    output: &mut [u8; STEP_BYTES],
) -> S::u16s {
    let lanes = S::u16s::LEN;
    for line in cells.chunks_exact(CELLS_PER_CACHE_LINE) {
        prefetch(simd, line.as_ptr().wrapping_add(PREFETCH_DISTANCE));
    }
    let mut largest = S::u16s::splat(simd, 0);
    // Two vectors of cells narrow to one of bytes, whose bits come out in one instruction.
    for (cells, output) in cells.chunks_exact(2 * lanes).zip(output.chunks_exact_mut(lanes / 4)) {
        let first = S::u16s::from_slice(simd, &cells[..lanes]);
        let second = S::u16s::from_slice(simd, &cells[lanes..]);
        largest = largest.max(first.max(second));
        let first = first.bitcast::<S::i16s>().simd_gt(threshold);
        let second = second.bitcast::<S::i16s>().simd_gt(threshold);
        output.copy_from_slice(&first.narrow(second).to_bitmask().to_le_bytes()[..lanes / 4]);
    }
    largest
}
