//! A solver at some thread count, as a contestant.

use std::cell::Cell;
use std::hint::black_box;
use std::io;
use std::num::NonZero;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};
use std::time::Instant;

use tetrobench_cases::Case;
use tetrobench_core::internal::{bare_read, is_split};
use tetrobench_core::{Grid, GridView, Size, Solver};

use super::{Attempt, Contestant, Crash, FailedCase, Outcome, Subject, Turn};
use crate::measure::{Stopwatch, TimedTeam};
use crate::workload::Workload;

thread_local! {
    /// Whether a panic on this thread is a solver's, and so a result instead of a message.
    static IS_IN_SOLVER: Cell<bool> = const { Cell::new(false) };
}

pub struct InProcess<'a> {
    solver: &'a dyn Solver,
    team: Arc<TimedTeam>,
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
        let team = |&threads: &usize| TimedTeam::new(NonZero::new(threads).ok_or_else(no_threads)?);
        let teams = threads.iter().map(|threads| team(threads).map(Arc::new));
        let teams = teams.collect::<io::Result<Vec<_>>>()?;
        let pairings = solvers
            .iter()
            .flat_map(|&solver| teams.iter().map(move |team| Self { solver, team: team.clone() }));
        Ok(pairings.collect())
    }

    pub fn solve(&self, grid: &Grid) -> u32 {
        match self.team.team.threads() {
            1 => self.solver.solve(grid.view()),
            _ => self.team.team.solve(&OnHelper(self.solver), grid.view()),
        }
    }
}

impl Subject for InProcess<'_> {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(contain_panics(|| self.solve(grid)))
    }
}

impl Contestant for InProcess<'_> {
    fn name(&self) -> &str {
        self.solver.name()
    }

    fn threads(&self) -> usize {
        self.team.team.threads()
    }

    fn take_turn(&self, workload: &Workload, calls: Range<usize>) -> io::Result<Turn> {
        let turn = |watch: &mut Stopwatch| time_calls(workload, calls, watch, |it| self.solve(it));
        Ok(match self.threads() > 1 && self.splits(workload.size()) {
            true => self.team.together(turn),
            false => Stopwatch::serial(turn),
        })
    }

    fn take_turn_at_once(
        &self,
        workload: &Workload,
        calls: Range<usize>,
    ) -> io::Result<Option<Turn>> {
        Ok(Some(self.team.at_once(|thread, watch| {
            let own = calls.start + thread * calls.len()..calls.end + thread * calls.len();
            time_calls(workload, own, watch, |grid| self.solver.solve(grid.view()))
        })))
    }

    fn splits(&self, size: Size) -> bool {
        self.threads() == 1 || is_split(self.solver, size)
    }
}

/// Reads the clock once for a chunk of calls, as one may be too short for it.
fn time_calls(
    workload: &Workload,
    calls: Range<usize>,
    watch: &mut Stopwatch,
    solve: impl Fn(&Grid) -> u32,
) -> Result<(), Box<FailedCase>> {
    let mut chunk = Vec::new();
    for start in calls.clone().step_by(workload.grids_per_chunk()) {
        let end = calls.end.min(start + workload.grids_per_chunk());
        chunk.clear();
        chunk.extend((start..end).map(|index| workload.case(index)));
        watch.unless_preempted(|watch| time_chunk(&chunk, watch, &solve))?;
    }
    Ok(())
}

fn time_chunk(
    chunk: &[&Case],
    watch: &mut Stopwatch,
    solve: impl Fn(&Grid) -> u32,
) -> Result<(), Box<FailedCase>> {
    // Every contestant then finds its cells in the cache, as it would after parsing them.
    chunk.iter().for_each(|case| _ = black_box(bare_read(case.grid.cells())));
    let mut latest = chunk[0];
    let mut search = || {
        for &case in chunk {
            latest = case;
            let answer = solve(black_box(&case.grid));
            if answer != case.answer {
                return answer;
            }
        }
        latest.answer
    };
    let attempt = contain_panics(|| watch.time(&mut search));
    if attempt.gives(latest.answer) { Ok(()) } else { Err(FailedCase::boxed(latest, attempt)) }
}

/// Marks whichever thread of a team takes a band.
struct OnHelper<'a>(&'a dyn Solver);

impl Solver for OnHelper<'_> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        self.0.solve(grid)
    }

    fn solve_from(&self, grid: GridView<'_>, best_so_far: u32) -> u32 {
        // Helpers run nothing but solvers, so their mark may stay. `contain_panics` clears the caller's.
        IS_IN_SOLVER.set(true);
        self.0.solve_from(grid, best_so_far)
    }

    fn least_band_cells(&self) -> usize {
        self.0.least_band_cells()
    }
}

/// Times `solve`, and turns its panic into an outcome. Other threads' panics reach the usual hook.
fn contain_panics(solve: impl FnOnce() -> u32) -> Attempt {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !IS_IN_SOLVER.get() {
                usual(info);
            }
        }));
    });

    let was_in_solver = IS_IN_SOLVER.replace(true);
    let start = Instant::now();
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    let elapsed = start.elapsed();
    IS_IN_SOLVER.set(was_in_solver);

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
