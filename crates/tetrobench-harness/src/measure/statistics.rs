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

/// How one time stands to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Difference {
    /// By this factor, which is above 1.
    Slower(Estimate),
    /// By this factor, which is above 1.
    Faster(Estimate),
    /// The ratio of the first time to the second.
    CannotTell(Estimate),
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
    /// Its time over the fastest contestant's, unless a baseline was asked for.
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

    /// Whether `low` and `high` are a 95% interval, and not merely the range of a few samples.
    pub fn has_interval(&self) -> bool {
        self.count >= FEWEST_FOR_INTERVAL
    }

    /// The farther end of the interval, as a fraction of the median.
    pub fn margin(&self) -> Option<f64> {
        let reach = (self.high - self.median).max(self.median - self.low);
        self.has_interval().then(|| reach / self.median)
    }

    /// For a ratio of two times: what its interval supports.
    pub fn difference(&self) -> Difference {
        let inverse = Self {
            median: self.median.recip(),
            low: self.high.recip(),
            high: self.low.recip(),
            ..*self
        };
        if self.is_clearly_above_one() {
            Difference::Slower(*self)
        } else if inverse.is_clearly_above_one() {
            Difference::Faster(inverse)
        } else {
            Difference::CannotTell(*self)
        }
    }

    /// For a ratio: whether its whole interval lies above the noise band.
    pub fn is_clearly_above_one(&self) -> bool {
        self.has_interval() && self.low > 1.0 + NOISE_BAND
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
        self.paired_with(other, |own, other| own / other)
    }

    /// What `combine` makes of the two times of each round in which both took a turn.
    pub(crate) fn paired_with(&self, other: &Self, combine: fn(f64, f64) -> f64) -> Estimate {
        let paired = self.rounds.iter().zip(&self.nanos).filter_map(|(round, &nanos)| {
            Some(combine(nanos, other.nanos[other.rounds.binary_search(round).ok()?]))
        });
        Estimate::of(paired.collect())
    }
}

/// Orders contestants, and starts a new rank only where everyone behind is clearly slower than
/// everyone ahead.
pub(crate) fn rank(contestants: &[Option<&Samples>]) -> Vec<Option<Timing>> {
    let timed = contestants.iter().enumerate();
    let mut order: Vec<_> = timed.filter_map(|(index, &samples)| Some((index, samples?))).collect();
    let Some(&(_, most_run)) = order.iter().max_by_key(|(_, samples)| samples.rounds.len()) else {
        return vec![None; contestants.len()];
    };
    // By paired ratios, as plain medians may come from different rounds. The bits of a positive
    // float sort as the float does.
    order.sort_by_cached_key(|(_, samples)| samples.ratio_to(most_run).median.to_bits());

    // Paired ratios need not be transitive, so the fastest is whoever is beaten by least.
    let worst_ratio = |candidate: &Samples| {
        order.iter().map(|(_, other)| candidate.ratio_to(other).median.to_bits()).max()
    };
    let fastest =
        order.iter().map(|&(_, samples)| samples).min_by_key(|samples| worst_ratio(samples));
    let fastest = fastest.unwrap_or(most_run);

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
        let (nanos, mut ratio) = (samples.estimate(), samples.ratio_to(fastest));
        // Where near-equal times beat each other in a circle, nobody is faster than the fastest.
        (ratio.median, ratio.high) = (ratio.median.max(1.0), ratio.high.max(1.0));
        timings[index] = Some(Timing { samples: samples.clone(), nanos, ratio, rank });
    }
    timings
}
