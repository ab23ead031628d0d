//! `dfs`, giving up on a walk that could not win even if every cell to come were the largest.
//!
//! ```text
//! 12 -> 40 -> ? -> ?      52 + 2 × 1000 cannot beat a best of 3900
//! ```
//!
//! On random grids most walks end at their first cell. One spike on a flat field ruins it: the
//! largest cell is then far above anything within reach, so every walk looks promising.

use super::dfs::{Progress, best_t, best_walk};
use crate::{GridView, Solver};

pub(super) struct DfsPruned;

impl Solver for DfsPruned {
    fn name(&self) -> &str {
        "dfs-pruned"
    }

    fn description(&self) -> &str {
        "dfs, abandoning walks that cannot beat the best so far"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        best_walk(grid, is_hopeless_on(grid)).max(best_t(grid))
    }
}

pub(super) fn is_hopeless_on(grid: GridView<'_>) -> impl Fn(Progress) -> bool {
    let row_maxima = grid.iter_rows().map(|row| row.iter().copied().fold(0, u16::max));
    let largest = u32::from(row_maxima.fold(0, u16::max));
    move |walk| walk.sum + walk.cells_left * largest <= walk.best_so_far
}
