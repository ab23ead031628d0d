//! A tetromino is a walk of four cells, unless it is a T.
//!
//! ```text
//! 1 2 3 4    1 2    1 2 .    1 . .        1 2 3
//!            4 3    . 3 4    2 3 4        . ? .   no step leads from 3 to here
//! ```
//!
//! So try every walk from every cell, marking cells on the way in and clearing them on the way
//! back. Then treat the T apart: it is a cell and three of its four neighbours.

use tetrobench_locale::tr;

use super::work::{t_centres, walks};
use super::{BuiltIn, Work};
use crate::{GridView, Solver};

pub(super) struct Dfs;

impl Solver for Dfs {
    fn name(&self) -> &str {
        "dfs"
    }

    fn description(&self) -> &str {
        "Four-cell walks with backtracking, and a special case for T"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        search::<true>(grid)
    }
}

impl BuiltIn for Dfs {
    fn idea(&self) -> String {
        tr!("Backtracking, with T apart", "DFS, ㅗ 모양은 따로")
    }

    fn reason(&self) -> String {
        tr!(
            "Each sum ends a walk that checks edges, marks cells and clears them again at every \
             step.",
            "합 하나를 얻기까지 한 칸 갈 때마다 범위를 검사하고, 방문 표시를 했다가 다시 지웁니다."
        )
    }

    fn is_classic(&self) -> bool {
        true
    }

    fn work(&self, grid: GridView<'_>) -> Option<Work> {
        Some(Work::of(walks(grid.size()) + t_centres(grid.size()), grid))
    }
}

/// How far a walk has come.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub(super) sum: u32,
    pub(super) cells_left: u32,
    pub(super) best_so_far: u32,
}

/// The best sum from any cell, with or without the Ts.
pub(super) fn search<const COUNTS_T: bool>(grid: GridView<'_>) -> u32 {
    let mut walker = Walker::new(grid, 0, |_| false);
    for row in 0..grid.rows() {
        for col in 0..grid.cols() {
            walker.walk_from(row, col);
            if COUNTS_T {
                walker.try_t(row, col);
            }
        }
    }
    walker.best
}

/// Leaves out the walks that `is_hopeless` gives up on, which is how `dfs-pruned` shares this code.
/// For `dfs` it is always false, and the compiler removes it.
pub(super) struct Walker<'a, F> {
    grid: GridView<'a>,
    visited: Vec<bool>,
    pub(super) best: u32,
    is_hopeless: F,
}

impl<'a, F: Fn(Progress) -> bool> Walker<'a, F> {
    pub(super) fn new(grid: GridView<'a>, best: u32, is_hopeless: F) -> Self {
        Self { grid, visited: vec![false; grid.size().area()], best, is_hopeless }
    }

    #[inline(always)]
    pub(super) fn gives_up(&self, sum: u32, cells_left: u32) -> bool {
        (self.is_hopeless)(Progress { sum, cells_left, best_so_far: self.best })
    }

    /// Tries every walk that starts at this cell.
    #[inline(always)]
    pub(super) fn walk_from(&mut self, row: usize, col: usize) {
        self.visit(row, col, self.grid.at(row, col), 3);
    }

    /// Tries the best T that has this cell in its middle.
    #[inline(always)]
    pub(super) fn try_t(&mut self, row: usize, col: usize) {
        let grid = self.grid;
        let (mut arms, mut sum, mut weakest) = (0, grid.at(row, col), u32::MAX);
        for_each_neighbour(grid, row, col, |row, col| {
            arms += 1;
            sum += grid.at(row, col);
            weakest = weakest.min(grid.at(row, col));
        });
        match arms {
            4 => self.visit(row, col, sum - weakest, 0),
            3 => self.visit(row, col, sum, 0),
            _ => {}
        }
    }

    /// Goes on from a cell that `sum` already includes.
    ///
    /// A textbook has this and `step_from` as one recursive function, with a loop over four
    /// directions, and takes 1.7 times as long. Here the tests that end a walk are inlined into
    /// the caller, so the last step of a walk, which is most steps, costs no call.
    #[inline(always)]
    fn visit(&mut self, row: usize, col: usize, sum: u32, cells_left: u32) {
        if self.gives_up(sum, cells_left) {
            return;
        }
        if cells_left == 0 {
            self.best = self.best.max(sum);
        } else {
            self.step_from(row, col, sum, cells_left);
        }
    }

    fn step_from(&mut self, row: usize, col: usize, sum: u32, cells_left: u32) {
        let grid = self.grid;
        self.visited[row * grid.cols() + col] = true;
        for_each_neighbour(
            grid,
            row,
            col,
            #[inline(always)]
            |row, col| {
                if !self.visited[row * grid.cols() + col] {
                    self.visit(row, col, sum + grid.at(row, col), cells_left - 1);
                }
            },
        );
        self.visited[row * grid.cols() + col] = false;
    }
}

/// The loop over four directions, written out so that each checks only its own edge.
#[inline(always)]
fn for_each_neighbour(grid: GridView<'_>, row: usize, col: usize, mut f: impl FnMut(usize, usize)) {
    if row > 0 {
        f(row - 1, col);
    }
    if row + 1 < grid.rows() {
        f(row + 1, col);
    }
    if col > 0 {
        f(row, col - 1);
    }
    if col + 1 < grid.cols() {
        f(row, col + 1);
    }
}
