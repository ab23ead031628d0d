//! A solver at some thread count, as a contestant.

use std::hint::black_box;
use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Once};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};
use tetrobench_core::{Grid, Solver, solve_parallel};

use crate::contestant::{Attempt, Contestant, Outcome};

pub struct InProcess<'a> {
    solver: &'a dyn Solver,
    /// `None` is the plain serial call.
    pool: Option<Arc<ThreadPool>>,
}

impl<'a> InProcess<'a> {
    pub fn serial(solver: &'a dyn Solver) -> Self {
        Self { solver, pool: None }
    }

    /// Each solver at each thread count, solver by solver. Pools are built here, outside any
    /// timing, and shared.
    pub fn every_pairing(solvers: &[&'a dyn Solver], threads: &[usize]) -> io::Result<Vec<Self>> {
        let pool = |&threads: &usize| match threads {
            0 => {
                Err(io::Error::new(io::ErrorKind::InvalidInput, "a solver needs at least 1 thread"))
            }
            1 => Ok(None),
            _ => match ThreadPoolBuilder::new().num_threads(threads).build() {
                Ok(pool) => Ok(Some(Arc::new(pool))),
                Err(error) => {
                    Err(io::Error::other(format!("cannot start {threads} threads: {error}")))
                }
            },
        };
        let pools = threads.iter().map(pool).collect::<io::Result<Vec<_>>>()?;
        let pairings = solvers
            .iter()
            .flat_map(|&solver| pools.iter().map(move |pool| Self { solver, pool: pool.clone() }));
        Ok(pairings.collect())
    }

    pub fn solve(&self, grid: &Grid) -> u32 {
        match &self.pool {
            None => self.solver.solve(grid.view()),
            Some(pool) => pool.install(|| solve_parallel(self.solver, grid.view())),
        }
    }
}

impl Contestant for InProcess<'_> {
    fn name(&self) -> &str {
        self.solver.name()
    }

    fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(contain_panics(|| self.solve(grid)))
    }

    /// Reads the clock once for all the calls, as one may be too short for it.
    fn repeat(&self, grid: &Grid, expected: u32, calls: u32) -> io::Result<Attempt> {
        Ok(contain_panics(|| {
            let mut answers = (0..calls).map(|_| self.solve(black_box(grid)));
            answers.find(|&answer| answer != expected).unwrap_or(expected)
        }))
    }
}

/// Times `solve`, and turns its panic into an outcome instead of a message on stderr.
fn contain_panics(solve: impl FnOnce() -> u32) -> Attempt {
    // Not thread-local: under rayon the panic is raised on another thread.
    static SOLVERS_RUNNING: AtomicUsize = AtomicUsize::new(0);
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if SOLVERS_RUNNING.load(Ordering::Relaxed) == 0 {
                usual(info);
            }
        }));
    });

    SOLVERS_RUNNING.fetch_add(1, Ordering::Relaxed);
    let start = Instant::now();
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    let elapsed = start.elapsed();
    SOLVERS_RUNNING.fetch_sub(1, Ordering::Relaxed);

    let outcome = result.map_or_else(
        |payload| {
            let owned = payload.downcast_ref::<String>().map(String::as_str);
            let message = owned.or(payload.downcast_ref::<&str>().copied());
            Outcome::Crashed(format!("panicked: {}", message.unwrap_or("no message")))
        },
        |answer| Outcome::Answer(answer.into()),
    );
    Attempt::new(outcome, elapsed)
}
