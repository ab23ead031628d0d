//! Walks a grid that is at least one vector wide, band by band.

use fearless_simd::prelude::*;

use super::bound::{BAND_ROWS, Backoff, HotCells};
use super::strip::strips;
use crate::GridView;
use crate::grid::OVERLAP;
use crate::parallel::bands;

/// Very long rows are cut up, so that a band's hot cells stay in the first-level cache.
const BAND_COLS: usize = 8192;
/// Bands that are searched in full are taller, to repeat fewer rows.
const FULL_BAND_ROWS: usize = 32;

#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, grid: GridView<'_>) -> u16 {
    let lanes = S::u16s::LEN;
    let mut search = Search::default();
    let mut top = 0;
    loop {
        let is_skipping = search.backoff.should_try();
        let rows = top..grid.rows().min(top + if is_skipping { BAND_ROWS } else { FULL_BAND_ROWS });
        for cols in bands(grid.cols(), BAND_COLS) {
            let band = grid.part(rows.clone(), cols.start.min(cols.end - lanes)..cols.end);
            if is_skipping { search.hot_strips(simd, band) } else { search.every_strip(simd, band) }
        }
        if rows.end == grid.rows() {
            return search.best;
        }
        top = rows.end - OVERLAP;
    }
}

#[derive(Default)]
struct Search {
    best: u16,
    hot: HotCells,
    backoff: Backoff,
}

impl Search {
    #[inline(always)]
    fn hot_strips<S: Simd>(&mut self, simd: S, band: GridView<'_>) {
        if !self.hot.mark(simd, band, self.best) {
            return self.backoff.record(true);
        }
        let mut searched = 0;
        for strip in strips(band.cols(), S::u16s::LEN) {
            if self.hot.has_tetromino(simd, strip) {
                self.best = self.best.max(strip.search(simd, band).reduce_max());
                searched += S::u16s::LEN;
            }
        }
        self.backoff.record(searched * 4 < band.cols() * 3);
    }

    #[inline(always)]
    fn every_strip<S: Simd>(&mut self, simd: S, band: GridView<'_>) {
        let mut best = S::u16s::splat(simd, self.best);
        for strip in strips(band.cols(), S::u16s::LEN) {
            best = best.max(strip.search(simd, band));
        }
        self.best = best.reduce_max();
    }
}
