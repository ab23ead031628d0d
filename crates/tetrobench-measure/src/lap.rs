//! What one turn took.

use std::ops::Add;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Threads had their cores if together they lost no more than this share of the turn.
const MOST_LOST_SHARE: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    /// The wait for a core is left out, and nothing else.
    #[default]
    Cpu,
    Wall,
}

/// The time of all the calls of a turn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lap {
    pub elapsed: Duration,
    pub clock: Clock,
    /// It includes a wait for a core, and so says nothing of the runner.
    pub is_disturbed: bool,
    pub usage: Usage,
    /// For parts of a call that were timed one after another: the least that threads would need.
    pub span: Duration,
    /// Resident bytes, for a process.
    pub peak_memory: Option<u64>,
}

/// The same calls on other clocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub wall: Duration,
    /// The CPU time of the thread that made them.
    pub caller: Duration,
    /// That of any other threads and processes that worked for them.
    pub helpers: Duration,
}

impl Lap {
    pub fn on_wall_clock(elapsed: Duration) -> Self {
        Self { elapsed, clock: Clock::Wall, ..Self::default() }
    }

    /// For threads that were kept from running for so long, all together.
    pub fn having_lost(self, lost: Duration) -> Self {
        let is_disturbed = self.is_disturbed || lost > self.elapsed.mul_f64(MOST_LOST_SHARE);
        Self { is_disturbed, ..self }
    }
}

impl Add for Lap {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            elapsed: self.elapsed + other.elapsed,
            clock: self.clock.max(other.clock),
            is_disturbed: self.is_disturbed || other.is_disturbed,
            usage: Usage {
                wall: self.usage.wall + other.usage.wall,
                caller: self.usage.caller + other.usage.caller,
                helpers: self.usage.helpers + other.usage.helpers,
            },
            span: self.span + other.span,
            peak_memory: self.peak_memory.max(other.peak_memory),
        }
    }
}
