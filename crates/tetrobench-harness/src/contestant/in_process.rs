//! A solver at some thread count, as a contestant.

use std::hint::black_box;
use std::io;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Once};
use std::time::Instant;

use tetrobench_core::{Grid, Solver, Team};

use super::{Attempt, Contestant, Crash, Outcome};

pub struct InProcess<'a> {
    solver: &'a dyn Solver,
    team: Arc<Team>,
}

impl<'a> InProcess<'a> {
    pub fn serial(solver: &'a dyn Solver) -> Self {
        Self { solver, team: Arc::default() }
    }

    /// Each solver at each thread count, solver by solver. Pools are built here, outside any
    /// timing, and shared.
    pub fn every_pairing(solvers: &[&'a dyn Solver], threads: &[usize]) -> io::Result<Vec<Self>> {
        let no_threads =
            || io::Error::new(io::ErrorKind::InvalidInput, "a solver needs at least 1 thread");
        let team = |&threads: &usize| Team::new(NonZero::new(threads).ok_or_else(no_threads)?);
        let teams = threads.iter().map(|threads| team(threads).map(Arc::new));
        let teams = teams.collect::<io::Result<Vec<_>>>()?;
        let pairings = solvers
            .iter()
            .flat_map(|&solver| teams.iter().map(move |team| Self { solver, team: team.clone() }));
        Ok(pairings.collect())
    }

    pub fn solve(&self, grid: &Grid) -> u32 {
        self.team.solve(self.solver, grid.view())
    }
}

impl Contestant for InProcess<'_> {
    fn name(&self) -> &str {
        self.solver.name()
    }

    fn threads(&self) -> usize {
        self.team.threads()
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
    // Not thread-local: under rayon the panic may be raised on another thread.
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
            Outcome::Crashed(Crash::Panic(message.map(str::to_owned)))
        },
        |answer| Outcome::Answer(answer.into()),
    );
    Attempt::new(outcome, elapsed)
}
