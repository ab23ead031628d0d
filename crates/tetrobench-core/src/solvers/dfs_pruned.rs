//! `dfs`, giving up on a walk that could not win even if every cell to come were the largest.
//!
//! ```text
//! 12 -> 40 -> ? -> ?      52 + 2 × 1000 cannot beat a best of 3900
//! ```
//!
//! On a random grid nearly every walk is hopeless after its best first step. That step is found for
//! a whole row at once, with the vector instructions that `dispatch!` picks for this CPU.
//!
//! One spike on a flat field ruins it: the largest cell is then far above anything within reach, so
//! every walk looks promising.

use std::cell::Cell;

use fearless_simd::{Level, dispatch};
use tetrobench_locale::tr;

use super::dfs::{Progress, Walker};
use super::work::{share_left, t_centres, walks};
use super::{BuiltIn, Skipped, Work};
use crate::{GridView, MAX_VALUE, Solver};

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
        search(Level::new(), grid, best_so_far)
    }
}

impl BuiltIn for DfsPruned {
    fn idea(&self) -> String {
        tr!("Backtracking with pruning", "가지치기하는 DFS")
    }

    fn reason(&self) -> String {
        tr!(
            "It finishes few sums, so its time goes on ruling out cells and on walks that it gives \
             up halfway.",
            "끝까지 구하는 합은 적고, 시간은 가망 없는 칸을 걸러 내는 일과 가다가 그만두는 경로에 \
             씁니다."
        )
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        let finished = finished_walks(grid, is_hopeless_on(grid));
        let all = walks(grid.size()) + t_centres(grid.size());
        let skipped = Some(Skipped::Walks(share_left(finished, all)));
        Some(Work { skipped, ..Work::of(finished, grid) })
    }
}

pub(super) fn search(level: Level, grid: GridView<'_>, best_so_far: u32) -> u32 {
    dispatch!(level, _ => best_sum(grid, best_so_far, is_hopeless_on(grid)))
}

#[inline(always)]
fn is_hopeless_on(grid: GridView<'_>) -> impl Fn(Progress) -> bool {
    let mut largest = 0;
    for row in 0..grid.rows() {
        for &cell in grid.row(row) {
            largest = largest.max(cell);
        }
    }
    move |walk| walk.sum + walk.cells_left * u32::from(largest) <= walk.best_so_far
}

#[inline(always)]
fn best_sum(grid: GridView<'_>, best: u32, is_hopeless: impl Fn(Progress) -> bool) -> u32 {
    let mut walker = Walker::new(grid, best, is_hopeless);
    // The first and last columns keep this value, and so are judged by their own cell alone.
    let mut first_steps = vec![2 * MAX_VALUE; grid.cols()];
    for row in 0..grid.rows() {
        best_first_steps(grid, row, &mut first_steps);
        // Skipping is a loop of its own with no call in it, so its values stay in registers.
        let mut cells = first_steps.iter().enumerate();
        while let Some((col, _)) = cells.find(|&(_, &sum)| !walker.gives_up(sum.into(), 2)) {
            if !walker.gives_up(grid.at(row, col), 3) {
                walker.walk_from(row, col);
                walker.try_t(row, col);
            }
        }
    }
    walker.best
}

/// Adds each inner cell of a row to its largest neighbour, in a loop that the compiler vectorises.
#[inline(always)]
fn best_first_steps(grid: GridView<'_>, row: usize, sums: &mut [u16]) {
    // Past an edge the row itself stands in, which can only make a sum too high.
    let (above, below) =
        (grid.row(row.saturating_sub(1)), grid.row((row + 1).min(grid.rows() - 1)));
    let sides = grid.row(row).windows(3).zip(above[1..].iter().zip(&below[1..]));
    for (sum, (across, (&above, &below))) in sums[1..].iter_mut().zip(sides) {
        *sum = across[1] + across[0].max(across[2]).max(above.max(below));
    }
}

/// A T counts as a walk.
fn finished_walks(grid: GridView<'_>, is_hopeless: impl Fn(Progress) -> bool) -> u64 {
    let finished = Cell::new(0);
    best_sum(grid, 0, |walk| {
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
            assert_eq!(
                walks(grid.size()) + t_centres(grid.size()),
                finished_walks(grid.view(), |_| false)
            );
        }
    }
}
