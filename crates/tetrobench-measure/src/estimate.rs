//! One estimate for each runner, from which every time, ratio, rank and exponent is derived.
//!
//! Intervals come from the jackknife. The run is cut into stretches of consecutive rounds, and
//! the whole [fit](crate::fit) is worked out again without each stretch in turn.

use crate::fit::{Spread, fit};
use crate::interval::{FEWEST_FOR_INTERVAL, Interval};
use crate::samples::{Samples, State};

const MOST_STRETCHES: usize = 12;
/// Student's t for an interval of 95%, and of 99%, by degrees of freedom from 1.
const T_95: [f64; 11] =
    [12.71, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228, 2.201];
const T_99: [f64; 11] =
    [63.66, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.25, 3.169, 3.106];
/// A smaller rise in time from one size to the next is too much noise to divide by.
const LEAST_RISE: f64 = 1.1;

/// The logarithm of a time in nanoseconds, or of a ratio of times.
#[derive(Clone, Debug)]
pub struct Estimate {
    log: f64,
    /// The same without each stretch. Empty with too few samples.
    leave_outs: Vec<f64>,
    /// The least and the most that single samples gave.
    range: (f64, f64),
    count: usize,
    /// How many samples are left after trimming. Only those tell how sure it is.
    untrimmed: f64,
    /// If the time surely depends on the input.
    pub spread: Option<Spread>,
}

impl Estimate {
    pub fn value(&self) -> f64 {
        self.log.exp()
    }

    /// The ratio to another estimate of the same measurement.
    pub fn over(&self, other: &Self) -> Self {
        Self {
            log: self.log - other.log,
            leave_outs: self.leave_outs.iter().zip(&other.leave_outs).map(|(a, b)| a - b).collect(),
            range: (self.range.0 - other.range.1, self.range.1 - other.range.0),
            count: self.count.min(other.count),
            untrimmed: self.untrimmed.min(other.untrimmed),
            spread: None,
        }
    }

    pub fn interval(&self) -> Interval {
        self.interval_by(&T_95)
    }

    /// At 99%, for one who may look five times and must be wrong only once in twenty.
    pub fn strict_interval(&self) -> Interval {
        self.interval_by(&T_99)
    }

    fn interval_by(&self, quantiles: &[f64]) -> Interval {
        let reach = reach(&self.leave_outs, self.untrimmed, quantiles);
        let (low, high) = reach.map_or(self.range, |by| (self.log - by, self.log + by));
        Interval { value: self.value(), low: low.exp(), high: high.exp(), count: self.count }
    }

    pub fn is_surely_above(&self, other: &Self) -> bool {
        self.over(other).interval().is_surely_above_one()
    }
}

/// The estimates of a whole measurement, in the shape of its samples.
pub fn estimates(groups: &[Vec<Option<Samples>>]) -> Vec<Vec<Option<Estimate>>> {
    let starts = stretch_starts(groups.iter().flatten().flatten());
    let stretch_of =
        |round: usize| starts.partition_point(|&start| start <= round).saturating_sub(1);
    let of_group = |group: &Vec<Option<Samples>>| {
        let runners: Vec<_> = group.iter().flatten().collect();
        let whole = fit(&runners, |_| true);
        let without = |stretch| {
            let fitted = fit(&runners, |round| stretch_of(round) != stretch);
            fitted.iter().map(|runner| runner.log_mean()).collect::<Vec<_>>()
        };
        let leave_outs: Vec<_> = (0..starts.len()).map(without).collect();
        let mut estimates = runners.iter().enumerate().map(|(index, samples)| {
            let (count, logs) = (samples.nanos.len(), samples.nanos.iter().map(|nanos| nanos.ln()));
            let leave_outs = leave_outs.iter().filter(|_| count >= FEWEST_FOR_INTERVAL);
            let log = whole[index].log_mean();
            Estimate {
                log,
                leave_outs: leave_outs.map(|logs| logs[index]).collect(),
                range: logs.fold((log, log), |(low, high), log| (low.min(log), high.max(log))),
                count,
                untrimmed: whole[index].untrimmed(),
                spread: whole[index].spread(),
            }
        });
        group.iter().map(|samples| samples.as_ref().and_then(|_| estimates.next())).collect()
    };
    groups.iter().map(of_group).collect()
}

/// A rank is one more than the number that are surely faster. It is raised where needed, so that
/// a larger time never has the better rank, and one that is surely larger never has the same.
pub fn ranks(estimates: &[&Estimate]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..estimates.len()).collect();
    order.sort_by(|&a, &b| estimates[a].log.total_cmp(&estimates[b].log));
    let (mut ranks, mut least) = (vec![1; estimates.len()], 1);
    for (place, &index) in order.iter().enumerate() {
        let faster = order[..place]
            .iter()
            .filter(|&&other| estimates[index].is_surely_above(estimates[other]));
        let behind = faster.clone().map(|&other| ranks[other]).max().unwrap_or(0);
        least = least.max(1 + faster.count().max(behind));
        ranks[index] = least;
    }
    ranks
}

/// The power of the size that time grows as, at the large end. The sizes rise, and are well apart.
///
/// With three, it is the `k` for which the two increases in time are those of `size^k`. No fixed
/// cost moves that. With two, or where time hardly rises at first, it is the slope of the last step.
pub fn exponent(points: &[(f64, &Estimate)]) -> Option<Interval> {
    let [.., (middle, second), (large, third)] = *points else { return None };
    let first = points.len().checked_sub(3).map(|at| points[at]);
    let rises = |from, to: &Estimate| to.over(from).interval().is_above(LEAST_RISE);
    let first = first.filter(|(_, first)| rises(first, second) && rises(second, third));
    let fitted = |log: &dyn Fn(&Estimate) -> f64| {
        let Some((small, first)) = first else {
            return (log(third) - log(second)) / (large / middle).ln();
        };
        let increases = |[a, b, c]: [f64; 3]| (c - b) / (b - a);
        let (wanted, mut low, mut high) =
            (increases([first, second, third].map(log).map(f64::exp)), 0.0, 8.0);
        while high - low > 1e-6 {
            let k = f64::midpoint(low, high);
            let is_too_small = increases([small, middle, large].map(|size| size.powf(k))) < wanted;
            *(if is_too_small { &mut low } else { &mut high }) = k;
        }
        low
    };
    let stretches = second.leave_outs.len().min(third.leave_outs.len());
    let leave_outs: Vec<_> = (0..stretches).map(|at| fitted(&|time| time.leave_outs[at])).collect();
    let reach = reach(&leave_outs, second.untrimmed.min(third.untrimmed), &T_95)?;
    let value = fitted(&|time| time.log);
    let count = second.count.min(third.count);
    Some(Interval { value, low: value - reach, high: value + reach, count })
}

/// Half the width of an interval. As for any trimmed mean, what was trimmed adds no degree of freedom.
fn reach(leave_outs: &[f64], untrimmed: f64, quantiles: &[f64]) -> Option<f64> {
    let count = (leave_outs.len() >= FEWEST_FOR_INTERVAL).then_some(leave_outs.len() as f64)?;
    let freedom = count.min(untrimmed) - 1.0;
    let [below, above] = [freedom.floor(), freedom.ceil()].map(|it| quantiles[it as usize - 1]);
    let quantile = below + freedom.fract() * (above - below);
    let mean = leave_outs.iter().sum::<f64>() / count;
    let squares: f64 = leave_outs.iter().map(|value| (value - mean).powi(2)).sum();
    Some(quantile * (squares * (count - 1.0) / count).sqrt())
}

/// The first round of each stretch. They are cut so that even the slowest runner is in each.
fn stretch_starts<'a>(samples: impl Iterator<Item = &'a Samples>) -> Vec<usize> {
    let enough = samples.filter(|samples| samples.rounds.len() >= FEWEST_FOR_INTERVAL);
    // Turns on threads that escaped a burst of load are not spread over the run.
    let fewest = enough.min_by_key(|it| (it.shows != Some(State::Core), it.rounds.len()));
    let fewest = fewest.map(|samples| &samples.rounds[..]).unwrap_or_default();
    let count = fewest.len().min(MOST_STRETCHES);
    (0..count).map(|stretch| fewest[stretch * fewest.len() / count]).collect()
}
