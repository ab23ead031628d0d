//! Cross-checks and times a solver of your own beside the built-in ones.

use tetrobench_core::{GridView, SHAPES, Size, Solver, right_solvers};
use tetrobench_harness::{generate, race};

struct EveryPlacement;

impl Solver for EveryPlacement {
    fn name(&self) -> &str {
        "mine"
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        let size = Size::new(grid.rows(), grid.cols()).expect("a view has room");
        let placements = SHAPES.iter().flat_map(|shape| shape.placements(size));
        placements.map(|placement| placement.sum(grid)).max().unwrap_or(0)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = generate("uniform", Size::new(500, 500)?, 1).ok_or("no such family")?;
    let mut solvers: Vec<&dyn Solver> = right_solvers().collect();
    solvers.push(&EveryPlacement);
    for entry in race(&solvers, &grid, &[1, 2])? {
        println!("{entry}");
    }
    Ok(())
}
