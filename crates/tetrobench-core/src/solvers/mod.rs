//! The [`Solver`] trait and the one registry of strategies.

mod dfs;
mod dfs_no_t;
mod dfs_pruned;
mod messages;
mod per_shape;
mod prefix;
mod simd;
mod table;
#[cfg(test)]
mod tests;
mod unrolled;
mod work;

use crate::GridView;

pub use simd::simd_level;
pub use work::{Skipped, Work};

/// A strategy for finding the largest sum under one tetromino.
///
/// A solver knows nothing of threads: a [`Team`](crate::Team) hands it parts
/// of a grid. It must cope with any view of four cells or more, such as 1×4 or 2×2.
pub trait Solver: Sync {
    /// The name that selects it on the command line and labels its results.
    fn name(&self) -> &str;

    /// The largest sum under one tetromino.
    fn solve(&self, grid: GridView<'_>) -> u32;

    /// The larger of `best_so_far` and [`solve`](Self::solve)'s answer.
    ///
    /// A [`Team`](crate::Team) calls this for each part of a grid, with the best sum of the parts
    /// that are finished. A search that prunes can override it, and prune from its first cell.
    fn solve_from(&self, grid: GridView<'_>, best_so_far: u32) -> u32 {
        self.solve(grid).max(best_so_far)
    }

    /// The strategy, in one line.
    fn description(&self) -> &str {
        ""
    }

    /// Whether it exists to demonstrate a mistake, and so runs only when named.
    fn is_wrong_on_purpose(&self) -> bool {
        false
    }

    /// The fewest cells that are worth handing to another thread.
    #[doc(hidden)]
    fn least_band_cells(&self) -> usize {
        1
    }
}

/// What `list` and the reports say of a built-in solver.
pub trait BuiltIn: Solver {
    /// The strategy in a few words of the current language, for a narrow column.
    fn idea(&self) -> String;

    /// One sentence, in the current language, on what makes its time for one sum what it is.
    fn reason(&self) -> String;

    /// Whether it is one of the four strategies of the problem's usual write-ups.
    fn is_classic(&self) -> bool {
        false
    }

    /// What one serial search of `grid` does, if the solver counts that.
    fn work(&self, _grid: GridView<'_>) -> Option<Work> {
        None
    }
}

static REGISTRY: &[&dyn BuiltIn] = &[
    &unrolled::Unrolled,
    &per_shape::PerShape,
    &table::Table,
    &dfs::Dfs,
    &dfs_pruned::DfsPruned,
    &prefix::Prefix,
    &simd::SimdPlain,
    &simd::Simd,
    &dfs_no_t::DfsNoT,
];

/// Every built-in solver, including those that are wrong on purpose.
pub fn all_solvers() -> impl Iterator<Item = &'static dyn Solver> {
    built_ins().map(|solver| solver as &dyn Solver)
}

/// [`all_solvers`], with what else is known of them.
pub fn built_ins() -> impl Iterator<Item = &'static dyn BuiltIn> {
    REGISTRY.iter().copied()
}

/// [`find_solver`], with what else is known of it.
pub fn built_in(name: &str) -> Option<&'static dyn BuiltIn> {
    built_ins().find(|solver| solver.name() == name)
}

/// The built-in solvers that are meant to be right.
pub fn right_solvers() -> impl Iterator<Item = &'static dyn Solver> {
    all_solvers().filter(|solver| !solver.is_wrong_on_purpose())
}

/// The built-in solver of this name.
pub fn find_solver(name: &str) -> Option<&'static dyn Solver> {
    built_in(name).map(|solver| solver as &dyn Solver)
}
