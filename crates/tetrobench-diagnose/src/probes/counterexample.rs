//! The smallest grid on which a subject still fails as it first did.

use tetrobench_cases::{Case, DEFAULT_SEED, small_cases};
use tetrobench_core::{Grid, reference_answer};

use super::Budget;
use super::prober::Prober;
use crate::attempt::Attempt;
use crate::subject::Subject;

/// A counterexample of more cells than this is worth trying to replace.
const READABLE_AREA: usize = 4 * 5;

/// A failing grid, its right answer, and what a fresh run did with it.
#[derive(Clone, Debug)]
pub struct Counterexample {
    pub grid: Grid,
    pub expected: u32,
    pub attempt: Attempt,
    /// Whether it differs from the case that failed.
    pub is_shrunk: bool,
}

/// Shrinks a failed `attempt` at `case` in warm runs, and confirms the result in a fresh one.
pub fn counterexample(
    subject: &dyn Subject,
    case: &Case,
    attempt: Attempt,
    budget: Budget,
) -> Counterexample {
    // The second round is for a subject whose warm runs have misled the first.
    for _ in 0..2 {
        let prober = Prober::new(subject, &attempt, budget.shrinking, budget.runs);
        let failure = prober.classify(&attempt, case.answer);
        // A run into a limit is no wrong reply: each try at shrinking it would cost that limit.
        if !failure.is_wrong() {
            break;
        }
        let mut grid = prober.shrink(case.grid.clone(), failure, |_| true);
        if grid.size().area() > READABLE_AREA {
            // Shrinking can get stuck on a grid that is larger than the fault needs.
            let count = if subject.time_limit().is_some() { 120 } else { 1000 };
            let small = small_cases(DEFAULT_SEED).map(|case| case.grid);
            let tiny = small.filter(|grid| grid.size().area() <= READABLE_AREA).take(count);
            if let Some(tiny) = prober.first_with(failure, tiny.collect()) {
                grid = prober.shrink(tiny, failure, |_| true);
            }
        }
        if grid == case.grid || prober.is_cancelled() {
            break;
        }
        let Ok(fresh) = subject.attempt(&grid) else { break };
        let expected = reference_answer(grid.view());
        if prober.classify(&fresh, expected) == failure {
            return Counterexample { grid, expected, attempt: fresh, is_shrunk: true };
        }
        if !subject.distrust_warm() {
            break;
        }
    }
    Counterexample { grid: case.grid.clone(), expected: case.answer, attempt, is_shrunk: false }
}
