//! Which of a runner's turns count.

use std::ops::Range;

use crate::interval::FEWEST_FOR_INTERVAL;
use crate::lap::{Clock, Lap};

/// With a smaller share of undisturbed turns, those are luck: too short to be interrupted, or
/// taken while the machine was in another state than for the serial turns.
const LEAST_CLEAN_SHARE: f64 = 0.25;

/// Nanoseconds per call, in the order they were taken, and the round of each.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    pub nanos: Vec<f64>,
    pub rounds: Vec<usize>,
    /// The inputs of each. If it is empty, all had the same.
    pub lots: Vec<Range<usize>>,
    pub clock: Clock,
    /// Too few turns had their cores. The samples are then of all turns, and support nothing.
    pub is_disturbed: bool,
    /// The state of the machine that they are evidence of, in each round.
    pub shows: Option<State>,
    /// The share of a lap that is its [`span`](Lap::span). It is the lower quartile, since noise
    /// in any one part lengthens the span.
    pub span_share: f64,
}

/// What may change about the machine from one round to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// How fast one core is.
    Core,
    /// How much the other cores add. A virtual machine's may share one real core for a while.
    OtherCores,
}

pub(crate) struct Turn {
    pub round: usize,
    pub lot: Range<usize>,
    pub calls: usize,
    pub lap: Lap,
}

#[derive(Default)]
pub(crate) struct Turns {
    all: Vec<Turn>,
    undisturbed: usize,
    rounds: usize,
}

impl Turns {
    pub(crate) fn push(&mut self, turn: Turn) {
        self.undisturbed += usize::from(!turn.lap.is_disturbed);
        self.rounds += usize::from(self.all.last().is_none_or(|last| last.round < turn.round));
        self.all.push(turn);
    }

    pub(crate) fn undisturbed(&self) -> usize {
        self.undisturbed
    }

    /// How many it has been in.
    pub(crate) fn rounds(&self) -> usize {
        self.rounds
    }

    /// Whether disturbed turns have left it short of so many, and another is likely to help.
    pub(crate) fn can_catch_up(&self, due: usize) -> bool {
        let count = self.all.len();
        self.undisturbed < due && (count < FEWEST_FOR_INTERVAL || is_usual(self.undisturbed, count))
    }

    /// Of the first so many rounds, for a runner that needs so many runs and has so many lots.
    pub(crate) fn samples(
        &self,
        rounds: usize,
        runs: usize,
        lots: usize,
        shows: Option<State>,
    ) -> Option<Samples> {
        let all = || self.all.iter().filter(|turn| turn.round < rounds);
        let (count, clean) = (all().count(), all().filter(|it| !it.lap.is_disturbed).count());
        let needed = runs.min(FEWEST_FOR_INTERVAL).max(lots);
        let is_disturbed = clean < count && (clean < needed || !is_usual(clean, count));
        let kept = || all().filter(|turn| is_disturbed || !turn.lap.is_disturbed);
        let nanos = |turn: &Turn| turn.lap.elapsed.as_nanos().max(1) as f64;
        let mut shares: Vec<_> =
            kept().map(|it| it.lap.span.as_nanos() as f64 / nanos(it)).collect();
        shares.sort_by(f64::total_cmp);
        Some(Samples {
            clock: kept().map(|turn| turn.lap.clock).max()?,
            nanos: kept().map(|turn| nanos(turn) / turn.calls as f64).collect(),
            rounds: kept().map(|turn| turn.round).collect(),
            lots: kept().map(|turn| turn.lot.clone()).collect(),
            is_disturbed,
            shows: shows.filter(|_| !is_disturbed),
            span_share: shares[shares.len() / 4],
        })
    }
}

pub(crate) fn is_usual(clean: usize, count: usize) -> bool {
    clean as f64 >= LEAST_CLEAN_SHARE * count as f64
}
