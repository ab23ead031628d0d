//! `dfs`, giving up on a walk that could not win even if every cell to come were the largest.
//!
//! ```text
//! 12 -> 40 -> ? -> ?      52 + 2 × 1000 cannot beat a best of 3900
//! ```
//!
//! On random grids most walks end at their first cell. One spike on a flat field ruins it: the
//! largest cell is then far above anything within reach, so every walk looks promising.

use std::cell::Cell;

use tetrobench_locale::tr;

use super::dfs::{Progress, best_t, best_walk};
use super::work::{share_left, t_centres, walks};
use super::{BuiltIn, Skipped, Work};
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
        self.solve_from(grid, 0)
    }

    fn solve_from(&self, grid: GridView<'_>, best_so_far: u32) -> u32 {
        best_walk(grid, best_so_far, is_hopeless_on(grid)).max(best_t(grid))
    }
}

impl BuiltIn for DfsPruned {
    fn idea(&self) -> String {
        tr!("Backtracking with pruning", "가지치기하는 DFS")
    }

    fn reason(&self) -> String {
        tr!(
            "It finishes few sums, and spends its time on the walks that it starts and then \
             gives up.",
            "끝까지 구하는 합은 적고, 시간은 대부분 가다가 그만두는 경로에 씁니다."
        )
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        let finished = finished_walks(grid, is_hopeless_on(grid));
        let skipped = Some(Skipped::Walks(share_left(finished, walks(grid.size()))));
        Some(Work { skipped, ..Work::of(finished + t_centres(grid.size()), grid) })
    }
}

fn is_hopeless_on(grid: GridView<'_>) -> impl Fn(Progress) -> bool {
    let row_maxima = grid.iter_rows().map(|row| row.iter().copied().fold(0, u16::max));
    let largest = u32::from(row_maxima.fold(0, u16::max));
    move |walk| walk.sum + walk.cells_left * largest <= walk.best_so_far
}

fn finished_walks(grid: GridView<'_>, is_hopeless: impl Fn(Progress) -> bool) -> u64 {
    let finished = Cell::new(0);
    best_walk(grid, 0, |walk| {
        finished.set(finished.get() + u64::from(walk.cells_left == 0));
        is_hopeless(walk)
    });
    finished.get()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid_of;

    #[test]
    fn the_formula_for_walks_matches_a_count() {
        for (rows, cols) in [(1, 4), (9, 1), (2, 2), (2, 7), (6, 5)] {
            let grid = grid_of(rows, cols, |_, _| 1);
            assert_eq!(walks(grid.size()), finished_walks(grid.view(), |_| false));
        }
    }
}
