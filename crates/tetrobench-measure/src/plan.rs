//! How much to measure.

use std::time::Duration;

#[derive(Clone, Debug)]
pub struct Plan {
    /// Untimed turns, after the one that finds the size of a batch. There is always one.
    pub warmup: usize,
    pub min_runs: usize,
    pub max_runs: usize,
    /// Rivals meet so many of a group's inputs even past the budget, if `max_runs` allows.
    pub min_inputs: usize,
    /// For each group of runners. It is exceeded only where the fewest runs take most of it.
    pub budget: Duration,
    /// For the order of turns.
    pub seed: u64,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            warmup: 1,
            min_runs: 10,
            max_runs: 1000,
            min_inputs: 1,
            budget: Duration::from_secs(3),
            seed: 14_500,
        }
    }
}
