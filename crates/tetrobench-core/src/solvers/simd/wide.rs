//! Walks a grid that is at least one vector wide, band by band.

use fearless_simd::prelude::*;

use super::bound::Ceilings;
use super::kernel::Tetrominoes;
use super::strip::strips;
use crate::GridView;
use crate::parallel::bands;

/// Taller bands repeat fewer rows; shorter ones are skipped more often and stay in the cache.
const BAND_ROWS: usize = 31;
/// Very long rows are cut up too, so that a band's ceilings stay in the cache.
const BAND_COLS: usize = 8192;

#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, grid: GridView<'_>) -> u16 {
    let lanes = S::u16s::LEN;
    let mut best = 0;
    let mut ceilings = Ceilings::default();
    let mut backoff = Backoff::default();
    for rows in bands(grid.rows(), BAND_ROWS) {
        for cols in bands(grid.cols(), BAND_COLS) {
            let band = grid.part(rows.clone(), cols.start.min(cols.end - lanes)..cols.end);
            if backoff.is_resting() {
                best = best.max(search_every_strip(simd, band));
                continue;
            }
            ceilings.survey(simd, band);
            let mut searched = 0;
            for strip in strips(band.cols(), lanes) {
                if ceilings.may_beat(simd, strip, best) {
                    best =
                        best.max(strip.roll(simd, band, &mut Tetrominoes::new(simd)).reduce_max());
                    searched += lanes;
                }
            }
            backoff.record(searched * 4 < band.cols() * 3);
        }
    }
    best
}

#[inline(always)]
fn search_every_strip<S: Simd>(simd: S, band: GridView<'_>) -> u16 {
    let mut best = S::u16s::splat(simd, 0);
    for strip in strips(band.cols(), S::u16s::LEN) {
        best = best.max(strip.roll(simd, band, &mut Tetrominoes::new(simd)));
    }
    best.reduce_max()
}

/// Where ceilings rule little out, they are tried ever more rarely.
#[derive(Default)]
struct Backoff {
    failures: u32,
    bands_to_rest: usize,
}

impl Backoff {
    fn is_resting(&mut self) -> bool {
        let is_resting = self.bands_to_rest > 0;
        self.bands_to_rest -= usize::from(is_resting);
        is_resting
    }

    fn record(&mut self, paid_off: bool) {
        self.failures = if paid_off { 0 } else { self.failures + 1 };
        // One failure says little: the first band has no best to beat.
        self.bands_to_rest = match self.failures {
            0 | 1 => 0,
            2 => 8,
            _ => 32,
        };
    }
}
