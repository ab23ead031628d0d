//! The engine, for people who use the crate as a library.

mod check;
mod entry;
mod race;

pub use check::{Failure, check};
pub use entry::Entry;
pub use race::{Race, measure_solvers, race, solver_rows};

use tetrobench_core::{GridView, Solver};

/// Makes a [`Solver`] of a closure.
pub fn solver_fn<F: Fn(GridView<'_>) -> u32 + Sync>(name: &str, solve: F) -> impl Solver + use<F> {
    Closure { name: name.to_owned(), solve }
}

struct Closure<F> {
    name: String,
    solve: F,
}

impl<F: Fn(GridView<'_>) -> u32 + Sync> Solver for Closure<F> {
    fn name(&self) -> &str {
        &self.name
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        (self.solve)(grid)
    }
}
