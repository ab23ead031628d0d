//! Medians, their intervals, paired ratios and ranks. None of it assumes a distribution.

/// A ratio within this fraction of 1 is not called a difference, however certain it is: code
/// layout and allocation alone move times that much.
pub const NOISE_BAND: f64 = 0.03;
/// With fewer samples, even their whole range is not a 95% interval.
pub const FEWEST_FOR_INTERVAL: usize = 6;

/// A median and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub median: f64,
    pub low: f64,
    pub high: f64,
    pub count: usize,
}

/// Nanoseconds per call, in the order they were taken, and the round of each.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    pub nanos: Vec<f64>,
    pub rounds: Vec<usize>,
}

/// One contestant's time, and its place among the others.
#[derive(Clone, Debug)]
pub struct Timing {
    pub samples: Samples,
    pub nanos: Estimate,
    /// Its time over the fastest contestant's.
    pub ratio: Estimate,
    pub rank: usize,
}

impl Estimate {
    /// The interval runs between two order statistics: the sign test, inverted.
    pub(crate) fn of(mut values: Vec<f64>) -> Self {
        values.sort_by(f64::total_cmp);
        let count = values.len();
        let outside = outside_interval(count);
        let median = f64::midpoint(values[(count - 1) / 2], values[count / 2]);
        Self { median, low: values[outside], high: values[count - 1 - outside], count }
    }

    /// The farther end of the interval, as a fraction of the median.
    pub fn margin(&self) -> f64 {
        (self.high - self.median).max(self.median - self.low) / self.median
    }

    /// For a ratio: whether its whole interval lies above the noise band.
    pub fn is_clearly_above_one(&self) -> bool {
        self.count >= FEWEST_FOR_INTERVAL && self.low > 1.0 + NOISE_BAND
    }
}

/// How many values lie beyond each end: the largest k with P(Binomial(count, ½) ≤ k) ≤ 2.5%.
fn outside_interval(count: usize) -> usize {
    // In logarithms, since 2^-count underflows from 1075 samples on.
    let mut log_chance = -(count as f64) * std::f64::consts::LN_2;
    let mut tail = 0.0;
    for k in 0..count {
        tail += log_chance.exp();
        if tail > 0.025 {
            return k.saturating_sub(1);
        }
        log_chance += ((count - k) as f64 / (k + 1) as f64).ln();
    }
    0
}

impl Samples {
    pub(super) fn record(&mut self, round: usize, nanos: f64) {
        self.rounds.push(round);
        self.nanos.push(nanos);
    }

    pub fn estimate(&self) -> Estimate {
        Estimate::of(self.nanos.clone())
    }

    /// This time over `other`'s, from the rounds in which both took a turn. Both must come from
    /// one measurement.
    pub fn ratio_to(&self, other: &Self) -> Estimate {
        let paired = self.rounds.iter().zip(&self.nanos).filter_map(|(round, nanos)| {
            Some(nanos / other.nanos[other.rounds.binary_search(round).ok()?])
        });
        Estimate::of(paired.collect())
    }
}

/// Orders contestants, and starts a new rank only where everyone behind is clearly slower than
/// everyone ahead.
pub(crate) fn rank(contestants: Vec<Option<Samples>>) -> Vec<Option<Timing>> {
    let timed = contestants.iter().enumerate();
    let mut order: Vec<_> =
        timed.filter_map(|(index, samples)| Some((index, samples.as_ref()?))).collect();
    let Some(&(_, yardstick)) = order.iter().max_by_key(|(_, samples)| samples.rounds.len()) else {
        return vec![None; contestants.len()];
    };
    // By paired ratios, as plain medians may come from different rounds. The bits of a positive
    // float sort as the float does.
    order.sort_by_cached_key(|(_, samples)| samples.ratio_to(yardstick).median.to_bits());

    let mut timings = vec![None; contestants.len()];
    let mut rank = 1;
    for (place, &(index, samples)) in order.iter().enumerate() {
        let (ahead, behind) = order.split_at(place);
        let is_clearly_slower = |slow: &Samples| {
            ahead.iter().rev().all(|(_, fast)| slow.ratio_to(fast).is_clearly_above_one())
        };
        if behind.iter().all(|(_, slow)| is_clearly_slower(slow)) {
            rank = place + 1;
        }
        let (nanos, ratio) = (samples.estimate(), samples.ratio_to(order[0].1));
        timings[index] = Some(Timing { samples: samples.clone(), nanos, ratio, rank });
    }
    timings
}
