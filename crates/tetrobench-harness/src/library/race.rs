//! `compare`, for solvers.

use std::hash::Hash;
use std::io;
use std::ops::ControlFlow;
use std::time::Duration;

use itertools::Itertools;
use tetrobench_cases::{Case, Family, Recipe};
use tetrobench_core::{Grid, GridView, Size, Solver, find_solver};
use tetrobench_diagnose::{Budget, counterexample, diagnose};
use tetrobench_locale::tr;

use super::{Entry, Failure, solver_fn};
use crate::compare::{BUDGET_FOR_ALL, Lineup, Rules, compare};
use crate::contestant::InProcess;
use crate::measure::Plan;
use crate::run::{Role, Run};
use crate::workload::Workload;

/// A race that is being set up.
///
/// ```
/// use std::time::Duration;
/// use tetrobench_harness::{Race, find_solver, reference_answer};
///
/// let entries = Race::new()
///     .solver(find_solver("table").unwrap())
///     .closure("reference", reference_answer)
///     .closure("first cell", |grid| 4 * grid.at(0, 0))
///     .grid("4 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n1 2 3 4\n".parse()?)
///     .budget(Duration::from_millis(50))
///     .run()?;
/// assert!(entries[1].rank.is_some());
/// assert!(entries[2].rank.is_none() && entries[2].failure.is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Race<'a> {
    solvers: Vec<Held<'a>>,
    grids: Vec<Grid>,
    families: Vec<String>,
    sizes: Vec<Size>,
    threads: Vec<usize>,
    budget: Option<Duration>,
}

enum Held<'a> {
    Borrowed(&'a dyn Solver),
    Owned(Box<dyn Solver + 'a>),
}

/// Checks each solver at each thread count, on this grid and on a short fixed set of small ones.
/// Then it times the right ones in interleaved rounds for about three seconds. [`Race`] has more
/// settings.
///
/// # Errors
///
/// If a thread count is zero or threads cannot be started.
pub fn race(solvers: &[&dyn Solver], grid: &Grid, threads: &[usize]) -> io::Result<Vec<Entry>> {
    Race::new().solvers(solvers.iter().copied()).grid(grid.clone()).threads(threads.to_vec()).run()
}

impl Default for Race<'_> {
    fn default() -> Self {
        let (solvers, grids, families, sizes) = Default::default();
        Self { solvers, grids, families, sizes, threads: vec![1], budget: None }
    }
}

impl<'a> Race<'a> {
    /// A serial race with no solvers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a solver.
    pub fn solver(self, solver: &'a dyn Solver) -> Self {
        self.solvers([solver])
    }

    /// Adds solvers, such as [`right_solvers`](crate::right_solvers).
    pub fn solvers<'s: 'a>(mut self, solvers: impl IntoIterator<Item = &'s dyn Solver>) -> Self {
        for solver in solvers {
            self.solvers.push(Held::Borrowed(solver));
        }
        self
    }

    /// Adds a closure as a solver.
    pub fn closure(mut self, name: &str, solve: impl Fn(GridView<'_>) -> u32 + Sync + 'a) -> Self {
        self.solvers.push(Held::Owned(Box::new(solver_fn(name, solve))));
        self
    }

    /// Adds a grid. It is timed as given. With none, the race is on many uniform 500×500 grids.
    pub fn grid(mut self, grid: Grid) -> Self {
        self.grids.push(grid);
        self
    }

    /// Adds generated grids: many of each of these families, at each of the [`sizes`](Self::sizes).
    /// `tetrobench list` names them.
    pub fn families(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.families.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds generated grids: many at each of these sizes, of each of the [`families`](Self::families).
    pub fn sizes(mut self, sizes: impl IntoIterator<Item = Size>) -> Self {
        self.sizes.extend(sizes);
        self
    }

    /// Sets the thread counts: 1 is the plain serial call, and more means rayon. A solver that starts
    /// threads of its own is timed only as it is, and ranked with the times under rayon.
    pub fn threads(self, threads: impl IntoIterator<Item = usize>) -> Self {
        Self { threads: threads.into_iter().collect(), ..self }
    }

    /// Sets the time for each grid: by default 3 s, or 20 s in all. Each solver gets ten runs
    /// even past it.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget: Some(budget), ..self }
    }

    /// Returns all that `tetrobench compare` would find, to be saved or drawn.
    ///
    /// # Errors
    ///
    /// If there is no solver, a family is unknown, a thread count is zero or threads cannot be
    /// started.
    pub fn measure(&self) -> io::Result<Run> {
        if self.solvers.is_empty() || self.threads.is_empty() {
            let words = tr!(
                "a race needs a solver and a thread count",
                "풀이와 스레드 수가 하나씩은 있어야 합니다"
            );
            return Err(io::Error::new(io::ErrorKind::InvalidInput, words));
        }
        Ok(self.measure_and_explain()?.0)
    }

    /// The same race, as a list: grid by grid, then solver by solver, then by thread count.
    ///
    /// # Errors
    ///
    /// If a family is unknown, a thread count is zero or threads cannot be started.
    pub fn run(&self) -> io::Result<Vec<Entry>> {
        let (run, failures) = self.measure_and_explain()?;
        Ok(Entry::all(&run, &failures))
    }

    fn measure_and_explain(&self) -> io::Result<(Run, Vec<Option<Failure>>)> {
        let solvers: Vec<_> = self.solvers.iter().map(Held::get).collect();
        let workloads = self.workloads()?;
        let usual = Plan::default().budget.min(BUDGET_FOR_ALL / workloads.len() as u32);
        measure_solvers(&solvers, &self.threads, &workloads, self.budget.unwrap_or(usual))
    }

    fn workloads(&self) -> io::Result<Vec<Workload>> {
        let given = |(number, grid): (usize, &Grid)| {
            Workload::given(Case::new(number.to_string(), grid.clone()))
        };
        let mut workloads: Vec<_> = self.grids.iter().enumerate().map(given).collect();
        if self.grids.is_empty() || !self.families.is_empty() || !self.sizes.is_empty() {
            let families = distinct_or(&self.families, "uniform".to_owned());
            let sizes = distinct_or(&self.sizes, Recipe::default().size);
            for name in &families {
                let unknown =
                    tr!("there is no family {name:?}", "그런 격자 종류가 없습니다({name:?})");
                let family = Family::find(name)
                    .ok_or(io::Error::new(io::ErrorKind::InvalidInput, unknown))?;
                workloads.extend(sizes.iter().map(|&size| {
                    let count = Workload::count_for(size, families.len() * sizes.len());
                    Workload::generated(family, Recipe { size, ..Recipe::default() }, count)
                }));
            }
        }
        Ok(workloads)
    }
}

/// Races solvers in this process. Also returns the failure of each, if it has one.
#[doc(hidden)]
pub fn measure_solvers(
    solvers: &[&dyn Solver],
    threads: &[usize],
    workloads: &[Workload],
    budget: Duration,
) -> io::Result<(Run, Vec<Option<Failure>>)> {
    let rows = solver_rows(solvers, threads, workloads)?;
    let mut lineup = Lineup::default();
    for (&solver, row) in solvers.iter().zip(&rows) {
        lineup.add_solver(if is_built_in(solver) { Role::Solver } else { Role::Function }, row);
    }
    let rules = Rules {
        plan: Some(Plan { budget, ..Plan::default() }),
        with_context: true,
        ..Rules::default()
    };
    let mut run = compare(&lineup, workloads, &rules, &|_| ControlFlow::Continue(()))?;
    let mut failures = vec![None; solvers.len()];
    for standing in run.standings_mut() {
        let Some(failed) = standing.failed.take() else { continue };
        let Some(solver) = lineup.contestant(failed.contestant) else { continue };
        let found = counterexample(solver, &failed.case.case, failed.case.attempt, Budget::SOLVER);
        let findings = diagnose(solver, &found, Budget::SOLVER);
        standing.counterexample = Some((&found).into());
        standing.findings.extend(findings.iter().map(Into::into));
        failures[failed.contestant.0] = Some(Failure::of(&found, findings));
    }
    Ok((run, failures))
}

/// Each solver at each thread count, or only as it is if it has threads of its own.
#[doc(hidden)]
pub fn solver_rows<'a>(
    solvers: &[&'a dyn Solver],
    threads: &[usize],
    workloads: &[Workload],
) -> io::Result<Vec<Vec<InProcess<'a>>>> {
    let row = |(&solver, in_bands): (&&'a dyn Solver, _)| {
        let own = (!is_built_in(solver)).then(|| InProcess::with_own_threads(solver, workloads));
        own.flatten().map_or(in_bands, |it| vec![it])
    };
    Ok(solvers.iter().zip(InProcess::rows(solvers, threads)?).map(row).collect())
}

/// A caller's own solver may have the name of a built-in one.
fn is_built_in(solver: &dyn Solver) -> bool {
    find_solver(solver.name()).is_some_and(|it| it.description() == solver.description())
}

fn distinct_or<T: Clone + Eq + Hash>(given: &[T], default: T) -> Vec<T> {
    if given.is_empty() { vec![default] } else { given.iter().unique().cloned().collect() }
}

impl Held<'_> {
    fn get(&self) -> &dyn Solver {
        match self {
            Self::Borrowed(solver) => *solver,
            Self::Owned(solver) => &**solver,
        }
    }
}
