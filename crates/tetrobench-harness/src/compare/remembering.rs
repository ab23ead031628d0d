//! Finds a search that remembers its answers, since repeating it would time no search.

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use tetrobench_cases::canvas::size;
use tetrobench_cases::{Family, Recipe};
use tetrobench_core::JUDGE_SIDES;

use super::Lineup;
use super::check::Record;
use crate::contestant::{Contestant, FailedCase, Mode};
use crate::measure::{Calls, Machine, median};
use crate::run::Role;
use crate::workload::Workload;

/// A trained branch predictor makes a repeat at most about half as fast again...
const REMEMBERED_GAIN: f64 = 3.0;
/// ...and on a grid with such sides, it has too much to learn to gain this.
const UNLEARNABLE: (usize, f64) = (200, 1.2);
/// So many new grids in a row must show the gain.
const REMEMBERING_TRIALS: usize = 7;
/// Far from the seeds that people choose.
const UNSEEN_SEED: u64 = 7_300_001;
/// On a smaller grid the clock is too coarse for one call.
const LEAST_PROBE_AREA: usize = 64 * 64;

/// A search that is faster when it is called on the same cells again.
#[derive(Clone, Copy, Debug)]
pub struct Remembering {
    pub gain: f64,
}

/// Marks each row that does.
pub(super) fn look_for_remembering(
    lineup: &Lineup<'_>,
    records: &mut [Record],
    workloads: &[Workload],
    machine: &dyn Machine,
) -> io::Result<()> {
    let mut unseen = HashMap::new();
    let is_repeated = workloads.iter().any(|workload| workload.cases().len() == 1);
    for row in lineup.rows() {
        let (index, member) = (row.start, &lineup.members[row.start]);
        let timed = (0..workloads.len()).filter(|&number| records[index].is_rankable(number));
        let largest = timed.max_by_key(|&number| workloads[number].size().area());
        let Some((contestant, largest)) = member.contestant.zip(largest) else { continue };
        if member.role != Role::Function {
            continue;
        }
        let is_fit = |side: usize| JUDGE_SIDES.contains(&side);
        let usual = match workloads[largest].size() {
            timed if timed.area() < LEAST_PROBE_AREA => size(64, 64),
            timed if is_fit(timed.rows()) && is_fit(timed.cols()) => timed,
            _ => Recipe::default().size,
        };
        let large = size(UNLEARNABLE.0, UNLEARNABLE.0);
        let mut probes = vec![(usual, REMEMBERED_GAIN), (large, UNLEARNABLE.1)];
        if usual.area() >= large.area() {
            probes = vec![(usual, UNLEARNABLE.1)];
        } else if !is_repeated || records[index].is_too_slow_to_check {
            probes.pop();
        }
        for (size, least_gain) in probes {
            let recipe = Recipe { size, seed: UNSEEN_SEED, ..Recipe::default() };
            let generate =
                || Workload::generated(Family::named("uniform"), recipe, REMEMBERING_TRIALS);
            let (unseen, mut gain) = (unseen.entry(size).or_insert_with(generate), Ok(Ok(None)));
            // Calls that alternate between a slow core and a fast one would pass for a cache.
            let core = machine.current_core().filter(|_| contestant.helpers().is_none());
            machine.on_core(core, &mut || gain = gain_on_repeats(contestant, unseen, least_gain));
            match gain? {
                Ok(None) => continue,
                Ok(found) => records[row.clone()].iter_mut().for_each(|it| it.remembering = found),
                Err(failed) => records[index].fail(largest, failed),
            }
            break;
        }
    }
    Ok(())
}

/// Calls it twice on each grid, for as long as the second call gains so much.
fn gain_on_repeats(
    contestant: &dyn Contestant,
    unseen: &Workload,
    least_gain: f64,
) -> io::Result<Result<Option<Remembering>, Box<FailedCase>>> {
    let mut gains = Vec::new();
    for at in 0..unseen.cases().len() {
        let call = || contestant.take_turn(unseen, Calls::one(at), Mode::Usual);
        let (first, again) = match (call()?, call()?) {
            (Ok(first), Ok(again)) => (first.elapsed, again.elapsed),
            (Err(failed), _) | (_, Err(failed)) => return Ok(Err(failed)),
        };
        gains.push(first.div_duration_f64(again.max(Duration::from_nanos(1))));
        if gains[at] < least_gain {
            return Ok(Ok(None));
        }
    }
    Ok(Ok(Some(Remembering { gain: median(gains) })))
}
