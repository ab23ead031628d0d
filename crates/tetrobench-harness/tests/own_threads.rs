//! In a process of its own, since any other thread that runs could pass for the solver's.

use std::time::Duration;

use tetrobench_harness::{GridView, Race, Size, generate, reference_answer};

#[test]
fn a_solver_with_threads_is_ranked_with_the_banded_ones_and_is_not_cut() {
    let twice_at_once = |grid: GridView<'_>| {
        assert!(grid.cols() != 37 || grid.rows() == 300, "it was given a band");
        std::thread::scope(|scope| {
            let other = scope.spawn(|| reference_answer(grid));
            reference_answer(grid).max(other.join().unwrap())
        })
    };
    let race = Race::new().closure("threads", twice_at_once).closure("plain", reference_answer);
    let race = race.grid(generate("uniform", Size::new(300, 37).unwrap(), 0).unwrap());
    let entries = race.threads([1, 2]).budget(Duration::from_millis(10)).run().unwrap();
    let rows: Vec<_> =
        entries.iter().map(|it| (&*it.solver, it.threads, it.time.is_some())).collect();
    assert_eq!(rows, [("threads", 2, true), ("plain", 1, true), ("plain", 2, true)]);
}
