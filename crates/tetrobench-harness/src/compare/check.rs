//! What each contestant has answered so far, and which ranks its failures cost it.

use std::io;
use std::num::NonZero;
use std::time::Duration;

use rayon::prelude::*;
use tetrobench_cases::{Case, check_cases, large_check_cases};
use tetrobench_core::{Grid, GridView, Team};
use tetrobench_diagnose::check::{Checker, Start, first_failure};

use super::lineup::Member;
use super::{Lineup, OnProgress, Progress, Remembering, Rules};
use crate::contestant::{Attempt, Contestant, FailedCase, Mode, Outcome, Turn};
use crate::measure::{Calls, Lap, Plan, shortest_turn};
use crate::workload::Workload;

/// Turns beyond the timed runs: to check, to calibrate, and to look for a remembered answer.
const UNTIMED_TURNS: usize = 4;
/// A shorter wait needs no announcement, however small the budget.
const LONG_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Record {
    /// At the first grid of each workload. `None` if it was not built.
    pub(super) attempts: Vec<Option<Attempt>>,
    /// For each workload.
    pub(super) failures: Vec<Option<Box<FailedCase>>>,
    /// A failure that shows the contestant to be wrong, so that it is ranked on no grid.
    pub(super) disqualification: Option<FailedCase>,
    pub(super) remembering: Option<Remembering>,
    /// Its row has failed only in bands, which is excused. It takes no further part there.
    pub(super) is_withdrawn: bool,
    /// It ran out of time or memory on a large grid of the check, which so proves nothing.
    pub(super) is_too_slow_to_check: bool,
}

/// Everyone meets the largest grid first, so that a long wait can be announced at once.
pub(super) fn check_all(
    lineup: &Lineup<'_>,
    workloads: &[Workload],
    rules: &Rules,
    progress: OnProgress<'_>,
) -> io::Result<Vec<Record>> {
    let largest = (0..workloads.len()).rev().max_by_key(|&at| workloads[at].size().area());
    let largest = largest.ok_or(io::ErrorKind::InvalidInput)?;
    let mut records = Vec::new();
    for member in &lineup.members {
        let mut record = Record {
            attempts: vec![None; workloads.len()],
            failures: vec![None; workloads.len()],
            disqualification: member.disqualification.clone(),
            ..Record::default()
        };
        record.answer(member, workloads, largest)?;
        records.push(record);
    }
    if let Some(plan) = &rules.plan
        && let Some(overrun) = overrun(lineup, &mut records, workloads, largest, plan)?
    {
        let _ = progress(overrun);
    }
    for (member, record) in lineup.members.iter().zip(&mut records) {
        let Some(contestant) = member.contestant else { continue };
        for number in (0..workloads.len()).filter(|&number| number != largest) {
            record.answer(member, workloads, number)?;
        }
        for (number, failed) in &member.failures {
            record.fail(*number, Box::new(failed.clone()));
        }
        if record.disqualification.is_none() && !rules.skips_check {
            let mut checker = Checker::new(contestant, &|_| ());
            checker.passes(check_cases(), Start::Warm)?;
            record.disqualification = checker.tally.failure;
            if member.role.is_users_own() && record.disqualification.is_none() {
                record.check_large_grids(contestant)?;
            }
        }
        if record.first_failure().is_none() {
            // Timing needs no workers, and an idle JVM may still be compiling.
            contestant.distrust_warm();
        }
    }
    share_failures(lineup, &mut records)?;
    Ok(records)
}

/// How long the fewest runs will take, if that is far more than the whole budget.
fn overrun<'a>(
    lineup: &'a Lineup<'_>,
    records: &mut [Record],
    workloads: &[Workload],
    largest: usize,
    plan: &Plan,
) -> io::Result<Option<Progress<'a>>> {
    let grids = plan.min_inputs.min(workloads[largest].cases().len());
    let turns = (plan.min_runs.max(grids) + UNTIMED_TURNS) as u32;
    let too_long = LONG_WAIT.max(plan.budget.mul_f64(1.5 * workloads.len() as f64));
    let area = |workload: &Workload| workload.size().area() as f64;
    let (mut time, mut slowest) = (Duration::ZERO, (Duration::ZERO, None));
    for (member, record) in lineup.members.iter().zip(records) {
        let attempt = record.attempts[largest].as_ref().filter(|_| record.is_rankable(largest));
        let Some((contestant, attempt)) = member.contestant.zip(attempt) else { continue };
        let mut call = attempt.elapsed;
        // A first call is slow for a cold cache or a JIT, and the timed ones will not be.
        if call * turns * workloads.len() as u32 > too_long / lineup.members.len() as u32 {
            let turn = contestant.take_turn(&workloads[largest], Calls::one(0), Mode::Usual)?;
            call = record.note(largest, turn).map_or(call, |lap| lap.elapsed);
        }
        let (mut searching, mut whole) = (Duration::ZERO, Duration::ZERO);
        for workload in workloads.iter().filter(|it| contestant.splits(it.size())) {
            let call = call.mul_f64(area(workload) / area(&workloads[largest]));
            searching += call * turns;
            whole += call.max(shortest_turn(member.threads > 1)) * turns;
        }
        time += whole;
        slowest = slowest.max((searching, Some(member.name.as_str())));
    }
    let slowest = slowest
        .1
        .filter(|_| slowest.0 > time / 3 && slowest.0 / workloads.len() as u32 > LONG_WAIT / 20);
    Ok((time > too_long).then_some(Progress::Overrun { time, slowest }))
}

impl Record {
    /// Too slow for one grid, or wrong outside the judge's limits, costs only that grid's rank.
    pub(super) fn fail(&mut self, workload: usize, failed: Box<FailedCase>) {
        if !is_slow(&failed.attempt) && failed.case.grid.is_within_judge_limits() {
            self.disqualification.get_or_insert_with(|| (*failed).clone());
        }
        self.failures[workload].get_or_insert(failed);
    }

    /// Takes in a timed turn of any kind. Returns its lap if every answer was right.
    pub(super) fn note(&mut self, workload: usize, turn: Turn) -> Option<Lap> {
        let lap = turn.map_err(|failed| self.fail(workload, failed)).ok()?;
        let attempt = self.attempts[workload].as_mut()?;
        attempt.peak_memory = attempt.peak_memory.max(lap.peak_memory);
        Some(lap)
    }

    /// The attempt for which it gets no rank on this workload.
    pub(super) fn failure_on(&self, workload: usize) -> Option<&Attempt> {
        let failed = self.failures[workload].as_deref().or(self.disqualification.as_ref());
        failed.map(|failed| &failed.attempt)
    }

    pub(super) fn is_rankable(&self, workload: usize) -> bool {
        self.attempts[workload].is_some()
            && !self.is_withdrawn
            && self.remembering.is_none()
            && self.failure_on(workload).is_none()
    }

    pub(super) fn first_failure(&self) -> Option<&FailedCase> {
        self.disqualification.as_ref().or(self.failures.iter().find_map(Option::as_deref))
    }

    /// Side by side, so that a slow language waits for one call.
    fn check_large_grids(&mut self, contestant: &dyn Contestant) -> io::Result<()> {
        let cases = large_check_cases();
        let attempts: Vec<_> = cases.par_iter().map(|it| contestant.attempt(&it.grid)).collect();
        for (case, attempt) in cases.iter().zip(attempts) {
            let attempt = attempt?;
            if is_slow(&attempt) {
                self.is_too_slow_to_check = true;
            } else if !attempt.gives(case.answer) {
                self.disqualification.get_or_insert(FailedCase { case: case.clone(), attempt });
            }
        }
        Ok(())
    }

    fn answer(
        &mut self,
        member: &Member<'_>,
        workloads: &[Workload],
        number: usize,
    ) -> io::Result<()> {
        let Some(contestant) = member.contestant else { return Ok(()) };
        let case = workloads[number].case(0);
        let attempt = contestant.attempt(&case.grid)?;
        if !attempt.gives(case.answer) {
            self.fail(number, FailedCase::boxed(case, attempt.clone()));
        }
        self.attempts[number] = Some(attempt);
        Ok(())
    }
}

fn is_slow(attempt: &Attempt) -> bool {
    matches!(attempt.outcome, Outcome::TimedOut(_) | Outcome::OutOfMemory)
}

/// A search that fails serially is disqualified at every thread count. One that fails only in bands
/// may be excused. A wrong answer there casts doubt on every thread count, and a crash only on its own.
pub(super) fn share_failures(lineup: &Lineup<'_>, records: &mut [Record]) -> io::Result<()> {
    for row in lineup.rows().filter(|row| lineup.members[row.start].threads == 1) {
        let members = &lineup.members[row.clone()];
        let [serial, in_bands @ ..] = &mut records[row] else { continue };
        let failed = in_bands
            .iter()
            .zip(&members[1..])
            .find_map(|(it, by)| it.first_failure().zip(Some(by)));
        if let Some((failed, by)) = failed.filter(|_| serial.first_failure().is_none()) {
            serial.disqualification = failure_on_a_band(&members[0], &failed.case, by.threads)?;
        }
        let is_excused = members[0].excuse.is_some() && serial.first_failure().is_none();
        let is_wrong = in_bands
            .iter()
            .filter_map(Record::first_failure)
            .any(|it| it.attempt.answer().is_some());
        for record in in_bands {
            record.is_withdrawn = is_excused && (is_wrong || record.first_failure().is_some());
            record.disqualification =
                record.disqualification.take().or(serial.disqualification.clone());
        }
    }
    Ok(())
}

/// A band is a grid too. A search that fails one by itself is wrong, and threads are not the cause.
fn failure_on_a_band(
    serial: &Member<'_>,
    whole: &Case,
    threads: usize,
) -> io::Result<Option<FailedCase>> {
    let Some((contestant, threads)) = serial.contestant.zip(NonZero::new(threads)) else {
        return Ok(None);
    };
    let case = |band: GridView<'_>| {
        let grid = Grid::new(band.size(), band.iter_rows().flatten().copied().collect()).ok()?;
        let name = format!("band-{}x{}", band.rows(), band.cols());
        grid.is_within_judge_limits().then(|| Case::new(name, grid))
    };
    let bands = Team::new(threads)?.bands(whole.grid.view(), 1);
    let cases: Vec<_> = bands.into_iter().filter_map(case).collect();
    Ok(first_failure(contestant, &cases)?.filter(|failed| !is_slow(&failed.attempt)))
}
