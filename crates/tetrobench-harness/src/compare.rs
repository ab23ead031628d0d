//! Checks contestants on one case, then times the right ones against each other.

use std::hint::black_box;
use std::io;

use tetrobench_core::read_grid;

use crate::case::{Case, text_of};
use crate::contestant::{Attempt, Contestant};
use crate::measure::{Estimate, Plan, Runner, Timing, WallClock, measure, rank, time_calls};

#[derive(Debug)]
pub struct Comparison {
    /// In the order of the contestants.
    pub standings: Vec<Standing>,
    /// Nanoseconds to read the case from the judge's text.
    pub parsing: Option<Estimate>,
}

#[derive(Debug)]
pub struct Standing {
    pub name: String,
    pub threads: usize,
    pub is_right: bool,
    /// The attempt that failed; or else the first, with the peak memory of them all.
    pub attempt: Attempt,
    /// Only for a contestant that was right every time.
    pub timing: Option<Timing>,
}

/// Without a plan it only checks. `progress` is told what fraction of the timing is done.
pub fn compare(
    contestants: &[&dyn Contestant],
    case: &Case,
    plan: Option<&Plan>,
    time_parsing: bool,
    progress: &dyn Fn(f64),
) -> io::Result<Comparison> {
    let check = |contestant: &&dyn Contestant| {
        let attempt = contestant.attempt(&case.grid)?;
        let (name, threads) = (contestant.name().to_owned(), contestant.threads());
        Ok(Standing { name, threads, is_right: attempt.gives(case.answer), attempt, timing: None })
    };
    let mut standings = contestants.iter().map(check).collect::<io::Result<Vec<_>>>()?;
    let Some(plan) = plan.filter(|_| standings.iter().any(|standing| standing.is_right)) else {
        return Ok(Comparison { standings, parsing: None });
    };

    let pairs = contestants.iter().zip(&mut standings);
    let mut runners: Vec<_> =
        pairs.map(|(&contestant, standing)| runner(contestant, case, standing)).collect();
    if time_parsing {
        let text = text_of(&case.grid);
        let parse = move || read_grid(black_box(text.as_bytes())).is_ok();
        runners.push(Runner::new(move |calls| Ok(time_calls(calls, &parse))));
    }
    let mut samples = measure(runners, plan, &WallClock::start(), progress)?;
    let parsing =
        samples.split_off(standings.len()).pop().flatten().map(|samples| samples.estimate());
    for (standing, timing) in standings.iter_mut().zip(rank(samples)) {
        standing.timing = timing;
    }
    Ok(Comparison { standings, parsing })
}

/// Checks every timed call, and drops out at the first wrong one.
fn runner<'a>(
    contestant: &'a dyn Contestant,
    case: &'a Case,
    standing: &'a mut Standing,
) -> Runner<'a> {
    let runner = Runner::new(move |calls| {
        if !standing.is_right {
            return Ok(None);
        }
        let attempt = contestant.repeat(&case.grid, case.answer, calls)?;
        if !attempt.gives(case.answer) {
            (standing.is_right, standing.attempt) = (false, attempt);
            return Ok(None);
        }
        standing.attempt.peak_memory = standing.attempt.peak_memory.max(attempt.peak_memory);
        Ok(Some(attempt.elapsed))
    });
    runner.with_pool(contestant.threads() > 1)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU32, Ordering};

    use tetrobench_core::{GridView, Solver, find_solver, reference_answer};

    use super::*;
    use crate::contestant::InProcess;
    use crate::contestant::Outcome;
    use crate::generate::samples;

    /// Right for so many calls, and panics from then on.
    struct Tires(AtomicU32);

    impl Solver for Tires {
        fn name(&self) -> &str {
            "tires"
        }

        fn solve(&self, grid: GridView<'_>) -> u32 {
            let left = self
                .0
                .fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(1));
            assert!(left.is_ok(), "worn out");
            reference_answer(grid)
        }
    }

    #[test]
    fn only_those_that_stay_right_get_a_time() {
        let (at_once, later) = (Tires(0.into()), Tires(3.into()));
        let solvers =
            [find_solver("table").unwrap(), find_solver("dfs-no-t").unwrap(), &at_once, &later];
        let entrants = InProcess::every_pairing(&solvers, &[1, 2]).unwrap();
        let contestants: Vec<_> =
            entrants.iter().map(|entrant| entrant as &dyn Contestant).collect();
        let plan = Plan { min_runs: 6, max_runs: 6, ..Plan::default() };
        let comparison = compare(&contestants, &samples()[2], Some(&plan), true, &|_| ()).unwrap();

        let timed: Vec<_> =
            comparison.standings.iter().map(|standing| standing.timing.is_some()).collect();
        assert_eq!(timed, [true, true, false, false, false, false, false, false]);
        assert_eq!(comparison.standings[2].attempt.outcome, Outcome::Answer(6));
        for standing in &comparison.standings[4..] {
            assert_eq!(
                standing.attempt.outcome,
                Outcome::Crashed(crate::contestant::Crash::Panic(Some("worn out".to_owned())))
            );
        }
        assert!(comparison.parsing.is_some());
    }
}
