//! The one rayon driver, for any solver.
//!
//! No tetromino spans more than four rows, so when bands of rows overlap by three, each placement
//! lies whole in some band. A few lie in two, which `max` does not mind.
//!
//! ```text
//! rows    0 1 2 3 4 5 6 7 8 9 10
//! band 0  [-----------]
//! band 1          [------------]
//! ```

use std::ops::Range;

use rayon::prelude::*;

use crate::grid::OVERLAP;
use crate::{GridView, Solver};

/// More bands than threads let a thread that starts late, or is interrupted, hand work over.
const BANDS_PER_THREAD: usize = 4;

/// Runs a solver on overlapping bands of the grid, on the current rayon pool.
pub fn solve_parallel(solver: &dyn Solver, grid: GridView<'_>) -> u32 {
    let (rows, cols) = (grid.rows(), grid.cols());
    let wanted = rayon::current_num_threads() * BANDS_PER_THREAD;
    // Rows are contiguous in memory, so cut between them unless the overlap would dominate.
    let by_rows = rows >= cols || rows >= wanted * 16 * OVERLAP;
    let length = if by_rows { rows } else { cols };
    let step = length.saturating_sub(OVERLAP).div_ceil(wanted).max(2 * OVERLAP);
    let solve_band = |band: Range<usize>| {
        solver.solve(if by_rows { grid.part(band, 0..cols) } else { grid.part(0..rows, band) })
    };
    let bands: Vec<_> = bands(length, step).collect();
    bands.into_par_iter().with_max_len(1).map(solve_band).reduce(|| 0, u32::max)
}

/// Cuts `0..length` into ranges that start `step` apart and overlap by three.
#[inline]
pub(crate) fn bands(length: usize, step: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (0..length.saturating_sub(OVERLAP).max(1)).step_by(step);
    starts.map(move |start| start..length.min(start + step + OVERLAP))
}
