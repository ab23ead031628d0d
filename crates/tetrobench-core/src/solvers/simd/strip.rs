//! Cuts a band into strips one vector wide, and rolls the kernel down one of them.
//!
//! ```text
//! columns   0 . . . . . . . . . . . . . . . . . . . . . . . . . . 27
//! edges     [-------------]                         [-------------]
//! inner                 [-------------] [-------------]
//! ```
//!
//! An inner strip loads its neighbours from memory. An edge strip has none on one side, and is
//! searched as a grid of its own; the inner strips overlap it to cover what crosses its border.

use fearless_simd::prelude::*;

use super::kernel::{Row, Tetrominoes};
use crate::GridView;

/// How many cells ahead, along the row, the cache is asked to fetch.
const PREFETCH_DISTANCE: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct Strip {
    /// The column of the first lane.
    pub(super) col: usize,
    is_edge: bool,
}

/// Strips that between them see every placement in `cols` columns.
#[inline(always)]
pub(super) fn strips(cols: usize, lanes: usize) -> impl Iterator<Item = Strip> {
    let last = cols - lanes;
    let inner = (last + 3).saturating_sub(lanes).div_ceil(lanes);
    (0..inner + 2).map(move |index| match index {
        0 => Strip { col: 0, is_edge: true },
        _ if index > inner => Strip { col: last, is_edge: true },
        _ => Strip { col: (index * lanes - 2).min(last - 2), is_edge: false },
    })
}

impl Strip {
    /// The best tetromino in each lane.
    #[inline(always)]
    pub(super) fn search<S: Simd>(self, simd: S, band: GridView<'_>) -> S::u16s {
        let (cells, stride) = band.memory();
        if self.is_edge {
            roll::<S, true>(simd, &cells[self.col..], stride)
        } else {
            roll::<S, false>(simd, &cells[self.col - 1..], stride)
        }
    }
}

#[inline(always)]
fn roll<S: Simd, const IS_EDGE: bool>(simd: S, mut cells: &[u16], stride: usize) -> S::u16s {
    // Said once here, this spares a bounds check in every row.
    assert!(stride >= S::u16s::LEN + if IS_EDGE { 0 } else { 3 });
    let mut tetrominoes = Tetrominoes::new(simd);
    let mut best = S::u16s::splat(simd, 0);
    // Two rows a turn let the carried vectors swap registers instead of being copied.
    while let Some((upper, rest)) = cells.split_at_checked(stride)
        && let Some((lower, rest)) = rest.split_at_checked(stride)
    {
        best = best.max(tetrominoes.push(load::<S, IS_EDGE>(simd, upper)));
        best = best.max(tetrominoes.push(load::<S, IS_EDGE>(simd, lower)));
        cells = rest;
    }
    if let Some((upper, rest)) = cells.split_at_checked(stride) {
        best = best.max(tetrominoes.push(load::<S, IS_EDGE>(simd, upper)));
        cells = rest;
    }
    if !cells.is_empty() {
        best = best.max(tetrominoes.push(load::<S, IS_EDGE>(simd, cells)));
    }
    best.max(tetrominoes.push(Row::outside(simd)))
}

#[inline(always)]
fn load<S: Simd, const IS_EDGE: bool>(simd: S, cells: &[u16]) -> Row<S> {
    prefetch(simd, cells.as_ptr().wrapping_add(PREFETCH_DISTANCE));
    if IS_EDGE { Row::load_alone(simd, cells) } else { Row::load(simd, cells) }
}

/// Walking down a column is a pattern that the hardware does not foresee well.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn prefetch<S: Simd>(simd: S, address: *const u16) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    fearless_simd::kernel!(
        #[inline(always)]
        fn hint(_sse2: Sse2, address: *const u16) {
            _mm_prefetch::<_MM_HINT_T0>(address.cast());
        }
    );
    if let Some(sse2) = simd.level().as_sse2() {
        hint(sse2, address);
    }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch<S: Simd>(_: S, _: *const u16) {}
