//! Walks a grid that is at least one vector wide, band by band.

use fearless_simd::prelude::*;

use super::bound::{BAND_ROWS, HotCells};
use super::strip::strips;
use crate::parallel::{OVERLAP, bands};
use crate::{GridView, MAX_VALUE};

/// Very long rows are cut up, so that a band's hot cells stay in the first-level cache.
const BAND_COLS: usize = 8192;
/// Bands that are searched in full are taller, to repeat fewer rows.
const FULL_BAND_ROWS: usize = 32;

#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, grid: GridView<'_>) -> u16 {
    let lanes = S::u16s::LEN;
    let mut search = Search { ceiling: MAX_VALUE, ..Search::default() };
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
    /// A guess at the next band's largest cell. It lets one pass both mark cells and find that.
    ceiling: u16,
    last_largest: Option<u16>,
    hot: HotCells,
    backoff: Backoff,
}

impl Search {
    /// Marks the band's hot cells, a second time if the guess was too low. Returns its largest.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, band: GridView<'_>) -> u16 {
        let largest = loop {
            let threshold =
                (i32::from(self.best) - 3 * i32::from(self.ceiling)).clamp(-1, i16::MAX.into());
            let largest = self.hot.mark(simd, band, threshold as i16);
            if largest <= self.ceiling || 4 * largest <= self.best {
                break largest;
            }
            self.ceiling = largest;
        };
        // A guess that is a little high costs less than a second pass, so allow for a slope.
        let rise = self.last_largest.map_or(0, |last| largest.saturating_sub(last));
        self.ceiling = largest + largest / 1024 + (rise + rise / 4).min(largest / 16);
        self.last_largest = Some(largest);
        largest
    }

    #[inline(always)]
    fn hot_strips<S: Simd>(&mut self, simd: S, band: GridView<'_>) {
        let largest = self.mark(simd, band);
        if 4 * largest <= self.best {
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

/// Where marking hot cells rules little out, it is tried ever more rarely.
#[derive(Default)]
struct Backoff {
    failures: usize,
    bands_to_rest: usize,
}

impl Backoff {
    fn should_try(&mut self) -> bool {
        let is_rested = self.bands_to_rest == 0;
        self.bands_to_rest = self.bands_to_rest.saturating_sub(1);
        is_rested
    }

    fn record(&mut self, paid_off: bool) {
        self.failures = if paid_off { 0 } else { self.failures + 1 };
        // Early failures say little: the first bands have no good best to beat.
        self.bands_to_rest = (2 * self.failures.saturating_sub(2)).min(16);
    }
}
