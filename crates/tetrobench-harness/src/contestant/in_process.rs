//! A solver at some thread count, as a contestant.

use std::cell::Cell;
use std::hint::black_box;
use std::io;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use itertools::Itertools;
use tetrobench_core::internal::is_split;
use tetrobench_core::{Grid, GridView, Size, Solver, Team};

use super::turn::{Mode, Search, Timing, Wrong};
use super::{Attempt, Contestant, Crash, FailedCase, Outcome, Subject, Turn};
use crate::measure::{Calls, Helpers, Lap, Usage};
use crate::workload::Workload;

/// A solver is watched for threads of its own so many times, for so long. Some CPU clocks tick
/// only every 16 ms.
const WATCHES: (usize, Duration) = (3, Duration::from_millis(20));
const CELLS_PER_CACHE_LINE: usize = 32;

thread_local! {
    /// Whether a panic on this thread is a solver's, and so a result instead of a message.
    static IS_IN_SOLVER: Cell<bool> = const { Cell::new(false) };
}

pub struct InProcess<'a> {
    solver: OnHelper<'a>,
    team: Arc<Team>,
    helpers: Option<Helpers>,
}

impl<'a> InProcess<'a> {
    pub fn serial(solver: &'a dyn Solver) -> Self {
        Self { solver: OnHelper(solver), team: Arc::default(), helpers: None }
    }

    /// A row for each solver, with each thread count. Pools are built here, outside any timing, and
    /// shared.
    pub fn rows(solvers: &[&'a dyn Solver], threads: &[usize]) -> io::Result<Vec<Vec<Self>>> {
        let no_threads =
            || io::Error::new(io::ErrorKind::InvalidInput, "a solver needs at least 1 thread");
        let team = |&threads: &usize| Team::new(NonZero::new(threads).ok_or_else(no_threads)?);
        let teams = threads.iter().map(|threads| team(threads).map(Arc::new));
        let teams = teams.collect::<io::Result<Vec<_>>>()?;
        let row = |&solver| {
            teams.iter().map(|team| Self { team: team.clone(), ..Self::serial(solver) }).collect()
        };
        Ok(solvers.iter().map(row).collect())
    }

    /// For a solver that hands work to threads of its own on the largest grids, and so is not to be
    /// cut into bands. Other threads of the process may be busy anyway, so each watch of the solver is
    /// held against one in which the caller sleeps.
    pub fn with_own_threads(solver: &'a dyn Solver, workloads: &[Workload]) -> Option<Self> {
        let mut grids = Workload::largest_first(workloads).map(|at| &workloads[at].case(0).grid);
        let grid = grids.find(|grid| contain_panics(|| solver.solve(grid.view())).is_ok())?;
        let watch = |_| {
            let (calls, during) = Usage::of(|| {
                let start = Instant::now();
                contain_panics(|| {
                    while start.elapsed() < WATCHES.1 {
                        black_box(solver.solve(grid.view()));
                    }
                })
            });
            calls.ok().filter(|()| during.shows_helpers())?;
            let ((), idle) = Usage::of(|| std::thread::sleep(WATCHES.1));
            let anyway = during.wall.mul_f64(idle.helpers.div_duration_f64(idle.wall));
            let helpers = during.helpers.saturating_sub(2 * anyway);
            Some(Usage { helpers, ..during }).filter(Usage::shows_helpers)
        };
        let helpers = Helpers::seen_in(&(0..WATCHES.0).map(watch).collect::<Option<Vec<_>>>()?);
        helpers.map(|_| Self { helpers, ..Self::serial(solver) })
    }

    fn time(&self, workload: &Workload, calls: Calls, mode: Mode) -> Turn {
        let alone = Team::default();
        let is_shared = mode == Mode::AtOnce || self.splits(workload.size());
        let mut timing =
            Timing::start(&self.solver, if is_shared { &self.team } else { &alone }, mode);
        for chunk in &calls.iter().chunks(workload.grids_per_chunk()) {
            let cases: Vec<_> = chunk.map(|index| workload.case(index)).collect();
            let (grids, answers): (Vec<_>, Vec<_>) =
                cases.iter().map(|case| (case.grid.view(), case.answer)).unzip();
            let (case, outcome) = match contain_panics(|| timing.time(&grids, &answers)) {
                Ok(Ok(())) => continue,
                Ok(Err(Wrong { at, answer })) => (cases[at], Outcome::Answer(answer)),
                // A panic does not say at which call, so each is tried by itself.
                Err(panic) => {
                    let panics = |grid| contain_panics(|| self.solve(grid)).is_err();
                    (cases[cases.iter().position(|it| panics(&it.grid)).unwrap_or(0)], panic)
                }
            };
            return Err(FailedCase::boxed(case, Attempt::new(outcome, Duration::ZERO)));
        }
        Ok(timing.lap())
    }

    fn solve(&self, grid: &Grid) -> u32 {
        self.team.solve(&self.solver, grid.view())
    }
}

impl Subject for InProcess<'_> {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        let start = Instant::now();
        let (Ok(outcome) | Err(outcome)) =
            contain_panics(|| Outcome::Answer(self.solve(grid).into()));
        Ok(Attempt::new(outcome, start.elapsed()))
    }
}

impl Contestant for InProcess<'_> {
    fn name(&self) -> &str {
        self.solver.name()
    }

    fn threads(&self) -> usize {
        self.team.threads()
    }

    fn helpers(&self) -> Option<Helpers> {
        self.helpers
    }

    fn take_turn(&self, workload: &Workload, calls: Calls, mode: Mode) -> io::Result<Turn> {
        let Some(helpers) = self.helpers else { return Ok(self.time(workload, calls, mode)) };
        helpers.time(|| {
            let (turn, all) = Usage::of(|| self.time(workload, calls, mode));
            Ok(turn.map(|lap| Lap { usage: Usage { helpers: all.helpers, ..lap.usage }, ..lap }))
        })
    }

    fn splits(&self, size: Size) -> bool {
        self.threads() == 1 || is_split(&self.solver, size)
    }
}

/// Marks whichever thread of a team calls it. Helpers run nothing but solvers, so their mark may
/// stay. `contain_panics` clears the caller's.
struct OnHelper<'a>(&'a dyn Solver);

impl Solver for OnHelper<'_> {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn solve(&self, grid: GridView<'_>) -> u32 {
        self.0.solve(grid)
    }

    fn solve_from(&self, grid: GridView<'_>, best_so_far: u32) -> u32 {
        IS_IN_SOLVER.set(true);
        self.0.solve_from(grid, best_so_far)
    }

    fn least_band_cells(&self) -> usize {
        self.0.least_band_cells()
    }
}

impl Search for OnHelper<'_> {
    type Input<'g> = GridView<'g>;

    fn with_inputs<'g, T>(
        &self,
        _: usize,
        grids: &[GridView<'g>],
        work: impl FnOnce(&[GridView<'g>]) -> T,
    ) -> T {
        IS_IN_SOLVER.set(true);
        let rows = grids.iter().flat_map(|grid| grid.iter_rows());
        let lines = rows.flat_map(|row| row.iter().step_by(CELLS_PER_CACHE_LINE).chain(row.last()));
        black_box(lines.copied().fold(0, u16::max));
        work(grids)
    }

    fn call(&self, _: usize, grid: &GridView<'_>) -> i64 {
        self.0.solve(*grid).into()
    }

    fn call_on_band(&self, _: usize, band: &GridView<'_>, best_so_far: u32) -> u32 {
        self.solve_from(*band, best_so_far)
    }

    fn least_band_cells(&self) -> usize {
        self.0.least_band_cells()
    }
}

/// Turns a solver's panic into an outcome. Other threads' panics reach the usual hook.
fn contain_panics<T>(solve: impl FnOnce() -> T) -> Result<T, Outcome> {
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
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    IS_IN_SOLVER.set(was_in_solver);
    result.map_err(|payload| {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let message = owned.or(payload.downcast_ref::<&str>().copied());
        Outcome::Crashed(Crash::Panic(message.map(str::to_owned)))
    })
}
