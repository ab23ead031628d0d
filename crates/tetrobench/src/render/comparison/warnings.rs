//! Reasons to doubt a run's times.

use tetrobench_harness::internal::FEWEST_FOR_INTERVAL;

use super::{CaseReport, Report};

/// An interval wider than this fraction of its median says little.
const WIDE_MARGIN: f64 = 0.1;
/// Waking threads costs next to nothing beside a search of this many nanoseconds.
const LONG_SEARCH: f64 = 5e6;
/// Even two threads that share a physical core gain more than this.
const LEAST_SPEED_UP: f64 = 1.15;

impl Report {
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.noise_warning().into_iter().chain(self.busy_core_warning())
    }

    fn noise_warning(&self) -> Option<String> {
        let estimates: Vec<_> = self
            .cases
            .iter()
            .flat_map(CaseReport::rows)
            .filter_map(|row| Some(row.timing()?.nanos))
            .collect();
        if estimates.iter().any(|estimate| estimate.count < FEWEST_FOR_INTERVAL) {
            return Some(format!(
                "under {FEWEST_FOR_INTERVAL} runs give no 95% interval, so nothing is ranked apart; raise --runs"
            ));
        }
        let wide = estimates.iter().filter(|estimate| estimate.margin() > WIDE_MARGIN).count();
        (wide * 3 > estimates.len()).then(|| {
            format!(
                "the machine was noisy: {wide} of {} times are uncertain by over {:.0}%. Close other programs or \
                 raise --time-budget; ratios and ranks suffer less than times",
                estimates.len(),
                WIDE_MARGIN * 100.0
            )
        })
    }

    /// A steady load leaves the intervals narrow, and would pass for rayon not paying.
    fn busy_core_warning(&self) -> Option<String> {
        let solvers = self.cases.iter().flat_map(|case| self.by_solver(case));
        let gains = solvers.flat_map(|rows| {
            let with_cores =
                rows.iter().filter(|row| row.standing.threads <= self.environment.cores);
            with_cores.filter_map(|row| {
                Some(Gain {
                    nanos: row.timing()?.nanos.median,
                    speed_up: Self::speed_up(rows, row)?.median,
                })
            })
        });
        no_long_search_gains(gains).then(|| {
            "even the slowest solvers gained next to nothing from threads, so the other cores were \
             probably busy. Close other programs and run again"
                .to_owned()
        })
    }
}

/// A solver's time under rayon, and how many times faster than the serial call that is.
struct Gain {
    nanos: f64,
    speed_up: f64,
}

fn no_long_search_gains(gains: impl Iterator<Item = Gain>) -> bool {
    let long = gains.filter(|gain| gain.nanos >= LONG_SEARCH);
    long.map(|gain| gain.speed_up).reduce(f64::max).is_some_and(|best| best < LEAST_SPEED_UP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_searches_show_that_cores_are_busy() {
        let warns = |gains: &[(f64, f64)]| {
            no_long_search_gains(gains.iter().map(|&(nanos, speed_up)| Gain { nanos, speed_up }))
        };
        assert!(warns(&[(2e4, 0.5), (2e7, 1.07), (4e7, 0.97)]));
        assert!(!warns(&[(2e4, 0.5), (2e7, 1.07), (4e7, 1.4)]));
        assert!(!warns(&[(2e4, 0.5)]));
        assert!(!warns(&[]));
    }
}
