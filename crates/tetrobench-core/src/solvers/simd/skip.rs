//! Searches band by band, looking only at the places where a new best could lie.
//!
//! On some grids that rules little out. So the search keeps an account, in cells of plain search:
//! a band that is skipped earns its cells, and every try pays what it cost. Only a band that the
//! account can afford is tried, so no grid takes much longer than the plain search.

use std::ops::ControlFlow;

use fearless_simd::Simd;

use super::hot::HotCells;
use super::kernel::at_one_cell;
use super::{Search, search_plainly};
use crate::GridView;
use crate::grid::OVERLAP;
use crate::parallel::bands;

/// Very long rows are cut up, so that even a flat grid has many bands.
const BAND_COLS: usize = 8192;
/// Bands start small, while the best is still poor, and then double.
const FIRST_BAND_CELLS: usize = 4096;
const FEWEST_BAND_ROWS: usize = 8;
/// They stop growing at this many cells or this many rows, whichever is more.
const FULL_BAND: (usize, usize) = (1 << 15, 64);
/// Places on the diagonal that give the first best.
const SAMPLES: usize = 16;

// Measured costs: for each cell of plain search, so many are marked, or tested for hot tetrominoes.
const MARKED_PER_CELL: usize = 4;
const TESTED_PER_CELL: usize = 8;
/// One place on its own costs as much as so many cells.
const CELLS_PER_PLACE: usize = 100;
/// The account opens with one in so many of the grid's cells, and gets one in twice as many of
/// those that are searched plainly.
const ALLOWANCE: usize = 20;

#[inline(always)]
pub(super) fn search<S: Simd>(simd: S, grid: GridView<'_>) -> Search {
    let mut skipper = Skipper { credit: grid.size().area() / ALLOWANCE, ..Skipper::default() };
    if skipper.credit < FIRST_BAND_CELLS {
        return search_plainly(simd.level(), grid);
    }
    // Without these, every band of a rising grid would beat the best so far.
    for sample in 1..=SAMPLES {
        let along = |length: usize| (length - 1) * sample / SAMPLES;
        skipper.search.add(at_place(grid, along(grid.rows()), along(grid.cols())));
    }
    let mut wanted_cells = FIRST_BAND_CELLS;
    for cols in bands(grid.cols(), BAND_COLS) {
        let full = FULL_BAND.0.max(FULL_BAND.1 * cols.len());
        let mut top = 0;
        loop {
            let fewest = FEWEST_BAND_ROWS.min(grid.rows()) * cols.len();
            let is_affordable = skipper.credit >= fewest.max(FIRST_BAND_CELLS);
            let cells =
                if is_affordable { wanted_cells.min(skipper.credit).max(fewest) } else { full };
            let bottom = grid.rows().min(top + cells / cols.len());
            let band = grid.part(top..bottom, cols.clone());
            let is_first = wanted_cells == FIRST_BAND_CELLS;
            if is_first || !is_affordable || skipper.try_skipping(simd, band).is_break() {
                skipper.search.add(search_plainly(simd.level(), band));
                skipper.credit += band.size().area() / (2 * ALLOWANCE);
            }
            wanted_cells = full.min(2 * wanted_cells);
            if bottom == grid.rows() {
                break;
            }
            top = bottom - OVERLAP;
        }
    }
    skipper.search
}

#[derive(Default)]
struct Skipper {
    search: Search,
    hot: HotCells,
    /// A guess at the next band's largest cell. It lets one pass both mark cells and find that.
    ceiling: u16,
    credit: usize,
}

impl Skipper {
    /// Breaks off if the band has too many places to look at one by one.
    #[inline(always)]
    fn try_skipping<S: Simd>(&mut self, simd: S, band: GridView<'_>) -> ControlFlow<()> {
        let cells = band.size().area();
        let mut cost = 0;
        let may_win = loop {
            cost += cells / MARKED_PER_CELL;
            let threshold = i32::from(self.search.best) - 3 * i32::from(self.ceiling);
            let largest = self.hot.mark(simd, band, threshold.clamp(-1, i16::MAX.into()) as i16);
            let (may_win, guessed_too_low) =
                (4 * largest > self.search.best, largest > self.ceiling);
            // A guess that is a little high costs less than a second pass.
            self.ceiling = largest + largest / 1024;
            if !(may_win && guessed_too_low) {
                break may_win;
            }
        };
        let mut outcome = ControlFlow::Continue(());
        if may_win {
            cost += cells / TESTED_PER_CELL;
            let mut places = 0;
            outcome = self.hot.try_for_each_place(
                simd,
                #[inline(always)]
                |row, col| {
                    self.search.add(at_place(band, row, col));
                    places += 1;
                    if places * CELLS_PER_PLACE > cells {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            cost += places * CELLS_PER_PLACE;
        }
        let earned = if outcome.is_continue() { cells } else { 0 };
        self.credit = (self.credit + earned).saturating_sub(cost);
        outcome
    }
}

/// What the kernel finds at one cell. As there, cells beyond an edge count as zero.
#[inline(always)]
fn at_place(grid: GridView<'_>, row: usize, col: usize) -> Search {
    let cell = |down: isize, right: isize| {
        let row = row.wrapping_add_signed(down);
        let row = if row < grid.rows() { grid.row(row) } else { &[] };
        row.get(col.wrapping_add_signed(right)).copied().unwrap_or(0)
    };
    Search { best: at_one_cell(cell, |a, b| a + b, u16::max), cells: 1 }
}
