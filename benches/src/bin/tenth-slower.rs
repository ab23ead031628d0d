//! Races `unrolled` against itself with a tenth more work, and prints the two ranks.

use std::hint::black_box;

use anyhow::{Context, Result};
use tetrobench_core::{Grid, GridView, Size, Solver, find_solver};
use tetrobench_harness::{generate, race};

struct Burdened {
    solver: &'static dyn Solver,
    burden: Grid,
}

impl Solver for Burdened {
    fn name(&self) -> &str {
        "burdened"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        black_box(self.solver.solve(self.burden.view()));
        self.solver.solve(grid)
    }
}

fn main() -> Result<()> {
    let uniform =
        |rows: usize| generate("uniform", Size::new(rows, 500)?, 1).context("no such family");
    let solver = find_solver("unrolled").context("no such solver")?;
    let burdened = Burdened { solver, burden: uniform(50)? };
    for entry in race(&[solver, &burdened], &uniform(500)?, &[1])? {
        println!("{}", entry.rank.context("a solver was wrong")?);
    }
    Ok(())
}
