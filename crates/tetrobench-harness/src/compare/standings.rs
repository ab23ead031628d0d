//! Turns what was checked and measured into each case's standings, with ranks and ratios.

use std::ops::Range;

use itertools::Itertools;
use tetrobench_core::internal::built_in;
use tetrobench_locale::in_english;

use super::check::Record;
use super::rounds::{Measurement, Slot};
use super::{Lineup, Rules, threads};
use crate::contestant::{Attempt, Mode};
use crate::measure::ranks;
use crate::messages::TooSlowToCheck;
use crate::run::{
    Bilingual, Build, CaseResult, Conclusion, Failed, Failure, Role, SavedFinding, Spread,
    Standing, Status, Time, rounded,
};
use crate::workload::Workload;

pub(super) fn cases(
    lineup: &Lineup<'_>,
    records: &[Record],
    workloads: &[Workload],
    measured: &[Measurement],
    rules: &Rules,
) -> Vec<CaseResult> {
    let mut all = Vec::new();
    for (number, workload) in workloads.iter().enumerate() {
        let checked = |index| checked(lineup, index, &records[index], number, workload);
        let mut standings: Vec<_> = (0..records.len()).map(checked).collect();
        if let Some(measured) = measured.get(number) {
            let is_rankable = |index: usize| records[index].is_rankable(number);
            add_times(&mut standings, &is_rankable, lineup, measured, workload, rules);
            add_ranks(&mut standings, rules);
        }
        all.push(standings);
    }
    add_failures(&mut all, lineup, records);

    let case = |(number, (workload, standings)): (usize, (&Workload, Vec<Standing>))| {
        let time = |slot| measured.get(number)?.get(slot).map(|(all, time)| Time::of(all, time));
        let met = |are_processes| {
            let is_among = |&at: &usize| standings[at].kind.is_process() == are_processes;
            let timed = (0..standings.len()).filter(is_among);
            let timed =
                timed.filter_map(|at| measured.get(number)?.get(Slot::Search(at, Mode::Usual)));
            timed.flat_map(|(samples, _)| &samples.lots).map(|lot| lot.end).max()
        };
        let (by_searches, by_programs) = (met(false), met(true));
        let grids = by_searches.or(by_programs).unwrap_or(workload.cases().len());
        let (programs, results) = standings.into_iter().partition(|it| it.kind.is_process());
        CaseResult {
            name: workload.case(0).name.clone(),
            rows: workload.size().rows(),
            cols: workload.size().cols(),
            answer: workload.case(0).answer,
            family: workload.family().map(String::from),
            grids: Some(grids),
            program_grids: by_programs.filter(|&met| met != grids),
            results,
            programs,
            parsing: time(Slot::Parsing),
            bare_read: time(Slot::BareRead),
            ..CaseResult::default()
        }
    };
    workloads.iter().zip(all).enumerate().map(case).collect()
}

fn checked(
    lineup: &Lineup<'_>,
    index: usize,
    record: &Record,
    number: usize,
    workload: &Workload,
) -> Standing {
    let (member, attempt) = (&lineup.members[index], record.attempts[number].as_ref());
    let note = match record.is_too_slow_to_check {
        true => Some(Bilingual::of(&TooSlowToCheck(member.build.note.as_ref()))),
        false => member.build.note.clone(),
    };
    Standing {
        solver: member.name.clone(),
        kind: member.role,
        threads: lineup.column_of(member),
        status: match (attempt, record.failure_on(number)) {
            (None, _) => Status::CompileError,
            _ if record.is_withdrawn => Status::Ok,
            (_, Some(failure)) => Status::of_failure(&failure.outcome),
            _ if record.remembering.is_some() => Status::Remembers,
            _ => Status::Ok,
        },
        answer: attempt.and_then(Attempt::answer),
        unsplit: member.contestant.is_some_and(|it| !it.splits(workload.size())),
        build: Build { note, ..member.build.clone() },
        peak_memory_bytes: attempt.and_then(|attempt| attempt.peak_memory),
        ..Standing::default()
    }
}

fn add_times(
    standings: &mut [Standing],
    is_rankable: &dyn Fn(usize) -> bool,
    lineup: &Lineup<'_>,
    measured: &Measurement,
    workload: &Workload,
    rules: &Rules,
) {
    for index in 0..standings.len() {
        let (earlier, [standing, ..]) = standings.split_at_mut(index) else { return };
        if !is_rankable(index) {
            continue;
        }
        let twin = lineup.serial_twin(index).map(|twin| &earlier[twin]);
        let Some((samples, estimate)) = measured.get(Slot::Search(index, Mode::Usual)) else {
            if let Some(twin) = twin.filter(|_| standing.unsplit && !workload.is_serial_only()) {
                (standing.time, standing.clock) = (twin.time.clone(), twin.clock);
                standing.speed_up = twin.nanos().map(|_| 1.0);
                threads::add_gains(standing, Some(twin), measured, index);
            }
            continue;
        };
        (standing.time, standing.clock) = (Time::of(samples, estimate), Some(samples.clock));
        standing.samples_ns = samples.nanos.iter().map(|nanos| nanos.round() as u64).collect();
        standing.rounds = samples.rounds.clone();
        standing.disturbed = samples.is_disturbed
            || threads::is_unexplained(measured, index, standing.threads, workload.size());
        standing.estimate = (!standing.disturbed).then(|| estimate.clone());
        threads::add_gains(standing, twin, measured, index);
        if standing.disturbed {
            continue;
        }
        let time = estimate.value();
        standing.cells_per_second = Some((workload.size().area() as f64 / time * 1e9) as u64);
        let read = measured.undisturbed(Slot::BareRead).filter(|_| !standing.kind.is_process());
        standing.over_bare_read = read.map(|read| rounded(time / read.value()));
        // The two come from different runs, so noise can make the part look longer than the whole.
        let part = measured.undisturbed(Slot::AfterInput(index)).filter(|it| it.value() < time);
        standing.after_input_ns = part.map(|part| part.value().round() as u64);
        standing.start_and_read_ns = standing.after_input_ns.map(|part| time.round() as u64 - part);
        standing.after_input = part.cloned();
        if rules.with_context && standing.kind == Role::Solver && twin.is_none() {
            let grid = workload.case(0).grid.view();
            standing.work_data = built_in(&standing.solver).and_then(|solver| solver.work(grid));
            standing.work = standing.work_data.map(|work| in_english(|| work.to_string()));
        }
    }
}

/// For each serial search whose time surely differs between the workload's grids.
pub(super) fn spreads(case: &CaseResult, workload: &Workload) -> Vec<Conclusion> {
    let name = |grids: &Range<usize>| {
        let [first, last] = [grids.start, grids.end - 1].map(|at| &workload.case(at).name);
        match last.rsplit_once("seed").filter(|_| grids.len() > 1) {
            Some((_, seed)) => format!("{first}…{seed}"),
            None => first.clone(),
        }
    };
    let spread = |standing: &Standing| {
        let spread = standing.estimate.as_ref()?.spread.as_ref()?;
        let [slowest, fastest] = [&spread.slowest, &spread.fastest].map(name);
        Some(Spread { name: standing.solver.clone(), slowest, fastest, ratio: spread.ratio })
    };
    let may_vary = |it: &&Standing| it.work_data.is_none_or(|work| work.skipped.is_some());
    let serial = case.results.iter().filter(|it| it.threads == 1).filter(may_vary);
    serial.filter_map(spread).map(Conclusion::DependsOnGrid).collect()
}

/// A rank is within one column. A ratio is to the baseline, or to the fastest search or program.
fn add_ranks(standings: &mut [Standing], rules: &Rules) {
    let estimates: Vec<_> = standings.iter().map(|standing| standing.estimate.clone()).collect();
    let among = |standings: &[Standing], is_rival: &dyn Fn(&Standing) -> bool| {
        let rivals = (0..standings.len()).filter(|&index| is_rival(&standings[index]));
        let timed = rivals.filter_map(|index| Some((index, estimates[index].as_ref()?)));
        timed.unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let baseline = standings.iter().position(|it| rules.baseline.as_ref() == Some(&it.solver));
    let baseline = baseline.and_then(|index| estimates[index].as_ref());
    for are_processes in [false, true] {
        let (rivals, times) = among(standings, &|it| it.kind.is_process() == are_processes);
        let fastest = times.iter().copied().min_by(|a, b| a.value().total_cmp(&b.value()));
        for (index, time) in rivals.into_iter().zip(times) {
            let ratio = baseline.or(fastest).map(|unit| time.over(unit).interval());
            standings[index].ratio = ratio.map(|ratio| rounded(ratio.value));
            standings[index].ratio_interval = ratio.map(|it| [it.low, it.high].map(rounded));
        }
    }
    for column in standings.iter().map(Standing::column).unique().collect_vec() {
        let (rivals, times) =
            among(standings, &|it| it.column() == column && it.kind != Role::Yardstick);
        rivals
            .into_iter()
            .zip(ranks(&times))
            .for_each(|(at, rank)| standings[at].rank = Some(rank));
    }
}

/// One failure for each row: its other thread counts would say the same. One in the fixed check
/// is told with the first grid.
fn add_failures(cases: &mut [Vec<Standing>], lineup: &Lineup<'_>, records: &[Record]) {
    for mut row in lineup.rows() {
        if let Some(remembering) = records[row.start].remembering {
            cases[0][row.start]
                .findings
                .push(SavedFinding::new("remembers", &remembering, || None));
        }
        if records[row.clone()].iter().any(|record| record.is_withdrawn) {
            let note = &lineup.members[row.start].excuse;
            cases.iter_mut().for_each(|case| case[row.start].build.note = note.clone());
            continue;
        }
        let failed = row.find_map(|index| Some((index, records[index].first_failure()?)));
        let Some((index, failed)) = failed else { continue };
        let failures = || records[index].failures.iter().map(Option::as_deref);
        let workload =
            failures().position(|it| it.is_some_and(|it| it.case.name == failed.case.name));
        let standing = &mut cases[workload.unwrap_or(0)][index];
        standing.failed_case = Some(failed.case.name.clone());
        standing.failure_data = Some(Failure {
            expected: failed.case.answer,
            outcome: failed.attempt.outcome.clone(),
            is_in_check: workload.is_none(),
            other_grids: failures().flatten().count() - usize::from(workload.is_some()),
        });
        let contestant = lineup.members[index].place;
        standing.failed = Some(Box::new(Failed { contestant, workload, case: failed.clone() }));
    }
}
