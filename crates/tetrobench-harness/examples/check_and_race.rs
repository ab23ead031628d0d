//! Finds the mistake in one closure, and races another beside the built-in solvers.

use std::time::Duration;

use tetrobench_harness::{GridView, Race, SHAPES, Shape, check, right_solvers, solver_fn};

fn best_of(shapes: &[Shape], grid: GridView<'_>) -> u32 {
    let placements = shapes.iter().flat_map(|shape| shape.placements(grid.size()));
    placements.map(|placement| placement.sum(grid)).max().unwrap_or(0)
}

fn main() -> std::io::Result<()> {
    if let Err(failure) = check(&solver_fn("one short", |grid| best_of(&SHAPES[..18], grid))) {
        println!("{failure}\n");
    }
    let race = Race::new()
        .solvers(right_solvers())
        .closure("mine", |grid| best_of(&SHAPES, grid))
        .threads([1, 2])
        .budget(Duration::from_secs(1));
    for entry in race.run()? {
        println!("{entry}");
    }
    Ok(())
}
