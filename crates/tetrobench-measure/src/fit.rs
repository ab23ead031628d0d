//! Takes the machine's changing speed out of the turns, and gives each runner its mean.
//!
//! ```text
//! log time of a turn  =  the runner's on that lot  +  the machine's state in that round  +  noise
//! ```
//!
//! The machine's state is the median of what the round's serial turns have in excess. Turns on
//! threads share a second state, found in the same way. With those taken out, the time on a
//! [lot](crate::lots) is the mean of the middle half of its turns. A median would jump when the
//! machine spends half the run at each of two speeds; this moves smoothly. A runner's time is the
//! plain mean over its lots.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::interval::{FEWEST_FOR_INTERVAL, Interval, median};
use crate::samples::{Samples, State};

/// Times and states are fitted in turn, so many times each.
const SWEEPS: usize = 3;
/// Noise alone puts the two extremes of a thousand lots fewer standard errors apart than this.
const SPREAD_ERRORS: f64 = 6.0;
/// Where an input lies in memory moves a time by up to about a tenth.
const LEAST_SPREAD: f64 = 1.25;

/// One runner's turns, at the machine's usual state.
pub(crate) struct Fitted(Vec<Lot>);

struct Lot {
    inputs: Range<usize>,
    /// The round and the log time of each.
    turns: Vec<(usize, f64)>,
}

/// The two lots on which a runner's time differs most.
#[derive(Clone, Debug)]
pub struct Spread {
    pub slowest: Range<usize>,
    pub fastest: Range<usize>,
    /// Its interval allows for their having been picked as the extremes.
    pub ratio: Interval,
}

/// From the rounds that are kept.
pub(crate) fn fit(runners: &[&Samples], is_kept: impl Fn(usize) -> bool) -> Vec<Fitted> {
    let mut fitted: Vec<_> = runners.iter().map(|samples| by_lot(samples, &is_kept)).collect();
    let shows = |state| move |index: usize| runners[index].shows == Some(state);
    level(&mut fitted, shows(State::Core), |_| true);
    level(&mut fitted, shows(State::OtherCores), shows(State::OtherCores));
    fitted
}

impl Fitted {
    pub(crate) fn log_mean(&self) -> f64 {
        let total: f64 = self.0.iter().map(|lot| lot.inputs.len() as f64 * lot.log().exp()).sum();
        (total / self.0.iter().map(|lot| lot.inputs.len()).sum::<usize>() as f64).ln()
    }

    /// How many whole turns are worth as much as those that trimming leaves (Kish's formula).
    pub(crate) fn untrimmed(&self) -> f64 {
        let of_lot = |lot: &Lot| middle_weights(lot.turns.len()).map(|it| it * it).sum::<f64>();
        self.0.iter().map(|lot| of_lot(lot).recip()).sum()
    }

    /// Repeated turns on each lot tell how much is noise.
    pub(crate) fn spread(&self) -> Option<Spread> {
        let repeated = self.0.iter().filter(|lot| lot.turns.len() > 1);
        let mut lots: Vec<_> = repeated.map(|lot| (lot, lot.log())).collect();
        lots.sort_by(|a, b| a.1.total_cmp(&b.1));
        let [(fastest, least), .., (slowest, most)] = lots[..] else { return None };
        let count: usize = lots.iter().map(|(lot, _)| lot.turns.len() - 1).sum();
        let squares = |&(lot, usual): &(&Lot, f64)| {
            lot.turns.iter().map(|it| (it.1 - usual).powi(2)).sum::<f64>()
        };
        let variance = lots.iter().map(squares).sum::<f64>() / count as f64;
        let error = |lot: &Lot| variance / lot.turns.len() as f64;
        let reach = SPREAD_ERRORS * (error(fastest) + error(slowest)).sqrt();
        let [value, low, high] = [0.0, -reach, reach].map(|by| (most - least + by).exp());
        (count >= 2 * FEWEST_FOR_INTERVAL && low > LEAST_SPREAD).then(|| Spread {
            slowest: slowest.inputs.clone(),
            fastest: fastest.inputs.clone(),
            ratio: Interval { value, low, high, count },
        })
    }
}

impl Lot {
    fn log(&self) -> f64 {
        middle_mean(self.turns.iter().map(|&(_, log)| log).collect())
    }
}

fn by_lot(samples: &Samples, is_kept: impl Fn(usize) -> bool) -> Fitted {
    let mut lots = BTreeMap::new();
    for (at, (&round, nanos)) in samples.rounds.iter().zip(&samples.nanos).enumerate() {
        if is_kept(round) {
            let inputs = samples.lots.get(at).cloned().unwrap_or(0..1);
            let lot = lots.entry(inputs.start).or_insert(Lot { inputs, turns: Vec::new() });
            lot.turns.push((round, nanos.ln()));
        }
    }
    Fitted(lots.into_values().collect())
}

/// Moves the turns of some runners to the machine's usual state, which the voters' turns show.
fn level(runners: &mut [Fitted], votes: impl Fn(usize) -> bool, is_moved: impl Fn(usize) -> bool) {
    let voters = runners.iter().enumerate().filter(|(at, _)| votes(*at));
    // A lot's only turn cannot tell a slow machine from a slow input.
    let voters: Vec<_> = voters.flat_map(|it| &it.1.0).filter(|lot| lot.turns.len() > 1).collect();
    let rounds = voters.iter().flat_map(|lot| &lot.turns).map(|it| it.0 + 1).max().unwrap_or(0);
    let mut states: Vec<Option<f64>> = vec![None; rounds];
    for _ in 0..SWEEPS {
        let mut excesses = vec![Vec::new(); rounds];
        for Lot { turns, .. } in &voters {
            let corrected = |&(round, log): &(usize, f64)| log - states[round].unwrap_or(0.0);
            let usual = middle_mean(turns.iter().map(corrected).collect());
            turns.iter().for_each(|&(round, log)| excesses[round].push(log - usual));
        }
        states = excesses.into_iter().map(shared_excess).collect();
    }
    let usual = middle_mean(states.iter().flatten().copied().collect());
    let moved = runners.iter_mut().enumerate().filter(|(at, _)| is_moved(*at));
    for (round, log) in moved.flat_map(|it| &mut it.1.0).flat_map(|lot| &mut lot.turns) {
        *log += usual - states.get(*round).copied().flatten().unwrap_or(usual);
    }
}

/// What a round's turns have in common. One turn alone cannot tell the machine from its own noise,
/// and of two only as much is taken as both show.
fn shared_excess(excesses: Vec<f64>) -> Option<f64> {
    match excesses[..] {
        [] | [_] => None,
        [a, b] => Some(median(vec![a, b, 0.0])),
        _ => Some(median(excesses)),
    }
}

/// The interquartile mean.
fn middle_mean(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    middle_weights(values.len()).zip(values).map(|(weight, value)| weight * value).sum()
}

/// For so many values in order. One that straddles a quartile counts in part.
fn middle_weights(count: usize) -> impl Iterator<Item = f64> {
    let (low, high) = (0.25 * count as f64, 0.75 * count as f64);
    let weight = move |at: f64| ((at + 1.0).min(high) - at.max(low)).max(0.0) / (high - low);
    (0..count).map(move |at| weight(at as f64))
}
