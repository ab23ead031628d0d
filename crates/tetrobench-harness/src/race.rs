//! `compare`, for people who use the crate as a library.

use std::time::Duration;
use std::{fmt, io};

use tetrobench_core::{Grid, Solver};

use crate::case::Case;
use crate::compare::compare;
use crate::contestant::Contestant;
use crate::contestant::InProcess;
use crate::diagnose::{Budget, explain};
use crate::measure::Plan;
use crate::messages::{Describe, Locale};

/// How one solver did at one thread count. It displays as one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The solver's name.
    pub solver: String,
    /// 1 for the plain serial call, more for rayon.
    pub threads: usize,
    /// The median time of a call, or `None` if the solver was wrong or panicked.
    pub median: Option<Duration>,
    /// Its place from 1, shared with those it cannot be told apart from. `None` without a time.
    pub rank: Option<usize>,
    /// What is wrong with it, a sentence for each mistake. Empty if it was right.
    pub mistakes: Vec<String>,
}

/// Checks each solver at each thread count against the reference, then times the right ones in
/// interleaved rounds for about three seconds.
///
/// Fails if a thread count is zero or threads cannot be started.
pub fn race(solvers: &[&dyn Solver], grid: &Grid, threads: &[usize]) -> io::Result<Vec<Entry>> {
    let entrants = InProcess::every_pairing(solvers, threads)?;
    let contestants: Vec<_> = entrants.iter().map(|entrant| entrant as &dyn Contestant).collect();
    let case = Case::new("grid", grid.clone());
    let standings = compare(&contestants, &case, Some(&Plan::default()), false, &|_| ())?.standings;
    let entries = contestants.iter().zip(standings).map(|(&contestant, standing)| {
        let findings = match standing.is_right {
            true => Vec::new(),
            false => explain(contestant, &case, standing.attempt, Budget::SOLVER).findings,
        };
        Entry {
            solver: standing.name,
            threads: standing.threads,
            median: standing.timing.as_ref().map(|t| Duration::from_secs_f64(t.nanos.median / 1e9)),
            rank: standing.timing.map(|timing| timing.rank),
            mistakes: findings
                .into_iter()
                .map(|finding| finding.describe(Locale::English))
                .collect(),
        }
    });
    Ok(entries.collect())
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:<12} threads {:<3}", self.solver, self.threads)?;
        match self.median.zip(self.rank) {
            Some((median, rank)) => write!(f, "{median:>10.1?}  rank {rank}"),
            None => write!(f, " wrong: {}", self.mistakes.join(" ")),
        }
    }
}
