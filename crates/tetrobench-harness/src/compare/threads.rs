//! What threads gained, and the most that they could have.

use tetrobench_core::Size;

use super::rounds::{Measurement, Slot};
use crate::contestant::Mode;
use crate::measure::Estimate;
use crate::run::{Standing, rounded};

/// Threads that have their cores take no more than this many times what their bands need...
const MOST_EXCESS: f64 = 1.5;
/// ...and so many nanoseconds for each call and each cell, to hand the bands from core to core.
const HANDOVER_NANOS: (f64, f64) = (50_000.0, 0.1);

/// For the member of this index, and its serial `twin` if it has one.
pub(super) fn add_gains(
    standing: &mut Standing,
    twin: Option<&Standing>,
    measured: &Measurement,
    index: usize,
) {
    let serial = twin.and_then(|twin| twin.estimate.as_ref());
    let alone = serial.or(measured.undisturbed(Slot::Search(index, Mode::Alone)));
    if let Some(((samples, work), alone)) =
        measured.get(Slot::Search(index, Mode::BandByBand)).zip(alone)
    {
        let split_work = work.over(alone).value();
        standing.split_work = Some(rounded(split_work));
        standing.speed_up_bound = Some(rounded((split_work * samples.span_share).recip()));
    }
    let Some(serial) = serial else { return };
    if let Some(gain) = standing.estimate.as_ref().map(|time| serial.over(time).interval()) {
        standing.speed_up = Some(rounded(gain.value));
        standing.speed_up_interval = Some([gain.low, gain.high].map(rounded));
    }
    let at_once = measured.undisturbed(Slot::Search(index, Mode::AtOnce));
    let gains = standing.speed_up.zip(at_once.map(|time| rounded(serial.over(time).value())));
    standing.speed_up_limit =
        gains.and_then(|(gain, at_once)| possible(gain, at_once, standing.threads));
}

/// Whether the threads took far longer than their bands need. That shows a host which kept their
/// cores waiting, even where the system does not tell of it.
pub(super) fn is_unexplained(
    measured: &Measurement,
    index: usize,
    threads: usize,
    size: Size,
) -> bool {
    let time = |slot| measured.undisturbed(slot).map(Estimate::value);
    let Some((bands, work)) = measured.get(Slot::Search(index, Mode::BandByBand)) else {
        return false;
    };
    // Hyperthreads and memory slow whole searches at once just as much.
    let at_once = time(Slot::Search(index, Mode::AtOnce)).unwrap_or(work.value());
    let needed = at_once.max(work.value() * bands.span_share);
    let handover = HANDOVER_NANOS.0 + HANDOVER_NANOS.1 * size.area() as f64;
    let allowed =
        MOST_EXCESS * needed + handover + time(Slot::Idle(threads, Mode::Usual)).unwrap_or(0.0);
    time(Slot::Search(index, Mode::Usual)).is_some_and(|usual| usual > allowed)
}

/// The one rule for the gain that was possible. It is that of whole searches at once, but what was
/// gained was possible, and threads give no more than their number. A larger gain is not theirs alone.
fn possible(gain: f64, at_once: f64, threads: usize) -> Option<f64> {
    (gain <= threads as f64).then(|| at_once.clamp(gain, threads as f64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::Samples;

    #[test]
    fn what_is_possible_lies_between_the_gain_and_the_number_of_threads() {
        let limits =
            [(1.5, 1.9), (1.8, 1.7), (1.5, 2.2), (5.0, 2.0)].map(|it| possible(it.0, it.1, 2));
        assert_eq!(limits, [Some(1.9), Some(1.8), Some(2.0), None]);
    }

    /// A simulated host, for bands that take 1.2 ms one after another.
    #[test]
    fn threads_that_wait_unseen_are_told_from_cores_that_give_little() {
        let is_marked = |usual: f64, at_once: f64| {
            let times = [(Mode::Usual, usual), (Mode::AtOnce, at_once), (Mode::BandByBand, 1.2e6)];
            let samples = times.map(|(_, nanos)| {
                let (nanos, rounds) = (vec![nanos; 10], (0..10).collect());
                Some(Samples { nanos, rounds, span_share: 0.5, ..Samples::default() })
            });
            let slots = times.map(|(mode, _)| Slot::Search(0, mode));
            let measured = Measurement::all(&vec![slots.into()], vec![samples.into()]);
            is_unexplained(&measured[0], 0, 2, Size::new(500, 500).unwrap())
        };
        assert!(is_marked(1.3e6, 0.6e6));
        assert!(!is_marked(0.7e6, 0.6e6) && !is_marked(1.3e6, 1.2e6));
    }
}
