//! A value with its interval, and what that supports.

use serde::{Deserialize, Serialize};

/// A ratio within this fraction of 1 is not called a difference, however certain it is: code
/// layout and allocation alone move times that much.
pub const NOISE_BAND: f64 = 0.03;
/// With fewer samples, even their whole range is not a 95% interval.
pub const FEWEST_FOR_INTERVAL: usize = 6;

/// A value and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    /// Of the samples behind it.
    pub count: usize,
}

impl Interval {
    /// Whether `low` and `high` are a 95% interval, and not merely the range of a few samples.
    pub fn is_known(&self) -> bool {
        self.count >= FEWEST_FOR_INTERVAL
    }

    /// The farther end of the interval, as a fraction of the value.
    pub fn margin(&self) -> Option<f64> {
        let reach = (self.high - self.value).max(self.value - self.low);
        self.is_known().then(|| reach / self.value)
    }

    pub fn inverse(&self) -> Self {
        let [value, low, high] = [self.value, self.high, self.low].map(f64::recip);
        Self { value, low, high, count: self.count }
    }

    pub fn is_above(&self, bound: f64) -> bool {
        self.is_known() && self.low > bound
    }

    pub fn is_at_most(&self, bound: f64) -> bool {
        self.is_known() && self.high <= bound
    }

    /// For a ratio: whether its whole interval lies above the noise band.
    pub fn is_surely_above_one(&self) -> bool {
        self.is_above(1.0 + NOISE_BAND)
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}
