//! Puts everything that is timed, on every grid, into the same interleaved rounds.

use std::cell::RefCell;
use std::convert::Infallible;
use std::hint::black_box;
use std::io;
use std::rc::Rc;

use itertools::Itertools;
use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_cases::{Case, text_of};
use tetrobench_core::internal::{bare_read, built_in};
use tetrobench_core::{GridView, Solver, read_grid};

use super::check::Record;
use super::lineup::Member;
use super::{Lineup, Rules};
use crate::contestant::{Contestant, InProcess, Mode};
use crate::measure::{
    Calls, Estimate, Group, Kind, Lap, Runner, Samples, Stopwatch, cores, estimates,
};
use crate::run::{FixedCost, Nanos, Role};
use crate::workload::Workload;

/// What only explains the times needs fewer turns than they do.
const CONTEXT_WEIGHT: f64 = 0.4;
/// With more grids, rayon's limit on each would take longer than all the rest.
const MOST_WITH_LIMITS: usize = 100;

/// What was timed on one workload. Whatever dropped out is missing.
pub(super) struct Measurement(Vec<(Slot, Samples, Estimate)>);

/// What a runner times. A number is a member of the lineup.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot {
    Search(usize, Mode),
    AfterInput(usize),
    Parsing,
    BareRead,
    /// A call that has nothing to search, on so many threads.
    Idle(usize, Mode),
}

/// One list for each workload.
type Groups<T> = Vec<Vec<T>>;

impl Measurement {
    pub(super) fn all(slots: &Groups<Slot>, samples: Groups<Option<Samples>>) -> Vec<Self> {
        let groups = slots.iter().zip(estimates(&samples)).zip(samples);
        let of_group = |((slots, estimates), samples): ((&Vec<_>, Vec<_>), Vec<Option<_>>)| {
            let all = slots.iter().zip(samples).zip(estimates);
            Self(all.filter_map(|((&slot, samples), time)| Some((slot, samples?, time?))).collect())
        };
        groups.map(of_group).collect()
    }

    pub(super) fn get(&self, wanted: Slot) -> Option<(&Samples, &Estimate)> {
        let found = self.0.iter().find(|(slot, ..)| *slot == wanted);
        found.map(|(_, samples, estimate)| (samples, estimate))
    }

    pub(super) fn undisturbed(&self, wanted: Slot) -> Option<&Estimate> {
        self.get(wanted).filter(|(samples, _)| !samples.is_disturbed).map(|(_, estimate)| estimate)
    }

    pub(super) fn fixed_costs(&self) -> Vec<FixedCost> {
        let cost = |&(slot, ..): &(Slot, _, _)| {
            let Slot::Idle(threads, Mode::Usual) = slot else { return None };
            let awake = self.undisturbed(slot)?.value();
            let asleep = self.undisturbed(Slot::Idle(threads, Mode::FromSleep));
            let waking_ns = asleep.map(|asleep| Nanos::of((asleep.value() - awake).max(0.0)));
            Some(FixedCost { threads, time_ns: Nanos::of(awake), waking_ns })
        };
        self.0.iter().filter_map(cost).collect()
    }
}

/// A runner for every contestant wherever it may be ranked. Each records any call that fails.
pub(super) fn runners<'a>(
    lineup: &Lineup<'a>,
    records: &'a RefCell<Vec<Record>>,
    workloads: &'a [Workload],
    rules: &Rules,
) -> io::Result<(Groups<Slot>, Vec<Group<'a>>)> {
    let group = |number| runners_on(lineup, records, workloads, number, rules);
    let mut groups: Vec<_> = (0..workloads.len()).map(group).collect();

    let on_rayon = lineup.members.iter().filter(|it| it.build.cores_busy.is_none());
    let counts = on_rayon.map(|it| it.threads).filter(|&it| it > 1 && rules.with_context);
    let pools: Vec<_> = counts.unique().sorted().filter(|&it| it <= cores()).collect();
    let zeros = Workload::given(Case::new("", Canvas::filled(size(64, 64), 0).into_grid()));
    let zeros = Rc::new(zeros);
    for team in InProcess::rows(&[&Idle], &pools)?.into_iter().flatten().map(Rc::new) {
        for mode in [Mode::Usual, Mode::FromSleep] {
            let (slot, team, zeros) =
                (Slot::Idle(team.threads(), mode), team.clone(), zeros.clone());
            let turn = move |calls| Ok(team.take_turn(&zeros, calls, mode)?.ok());
            let runner =
                Runner::new(Kind::Handover, turn).aside(false).with_weight(CONTEXT_WEIGHT / 2.0);
            groups[0].push((slot, if mode == Mode::Usual { runner } else { runner.unbatched() }));
        }
    }
    let split = |(group, workload): (Vec<_>, &Workload)| {
        let (slots, runners) = group.into_iter().unzip();
        (slots, Group { inputs: workload.cases().len(), runners })
    };
    Ok(groups.into_iter().zip(workloads).map(split).unzip())
}

fn runners_on<'a>(
    lineup: &Lineup<'a>,
    records: &'a RefCell<Vec<Record>>,
    workloads: &'a [Workload],
    number: usize,
    rules: &Rules,
) -> Vec<(Slot, Runner<'a>)> {
    let (workload, members) = (&workloads[number], &lineup.members);
    let is_timed = |&index: &usize| {
        records.borrow()[index].is_rankable(number)
            && !(workload.is_serial_only() && lineup.serial_twin(index).is_some())
    };
    let timed: Vec<_> = (0..members.len()).filter(is_timed).collect();

    // The question is about the user's code and the baseline, so they get half the time at least.
    let is_asked_about = |index: usize| {
        members[index].role.is_users_own() || rules.baseline.as_ref() == Some(&members[index].name)
    };
    let asked_about = timed.iter().filter(|&&index| is_asked_about(index)).count();
    let weight = ((timed.len() - asked_about) as f64 / asked_about.max(1) as f64).max(1.0);

    let mut runners = Vec::new();
    for &index in &timed {
        let (member, has_twin) = (&members[index], lineup.serial_twin(index).is_some());
        let Some(contestant) = member.contestant else { continue };
        let weight = if is_asked_about(index) { weight } else { 1.0 };
        let splits = contestant.splits(workload.size());
        let runner = |kind, mode| {
            let turn = move |calls| {
                let turn = contestant.take_turn(workload, calls, mode)?;
                Ok(records.borrow_mut()[index].note(number, turn))
            };
            (Slot::Search(index, mode), Runner::new(kind, turn))
        };
        let has_cores = member.threads <= cores();
        if splits || !has_twin {
            let (slot, whole) = runner(kind_of(member, splits), Mode::Usual);
            let is_pointless = splits && !has_cores;
            runners
                .push((slot, if is_pointless { whole.once() } else { whole.with_weight(weight) }));
        }
        if !rules.with_context {
            continue;
        }
        let has_limits = contestant.threads() > 1 && workloads.len() <= MOST_WITH_LIMITS;
        let asides = [
            (has_limits && has_cores && (splits || has_twin))
                .then(|| runner(Kind::Threaded, Mode::AtOnce)),
            (has_limits && splits).then(|| runner(Kind::Serial, Mode::BandByBand)),
            (has_limits && splits && !has_twin).then(|| runner(Kind::Serial, Mode::Alone)),
        ];
        for (slot, aside) in asides.into_iter().flatten() {
            let aside = aside.aside(depends_on_values(member));
            runners.push((slot, aside.with_weight(CONTEXT_WEIGHT * weight)));
        }
        if member.role == Role::Program {
            let runner = after_input(contestant, workload).with_weight(CONTEXT_WEIGHT * weight);
            runners.push((Slot::AfterInput(index), runner.aside(true)));
        }
    }
    if rules.with_context && timed.iter().any(|&index| !members[index].role.is_process()) {
        let read = Runner::new(Kind::Serial, |calls| Ok(Some(bare_reading(workload, calls))));
        let context = [(Slot::Parsing, parsing(workload)), (Slot::BareRead, read)];
        runners
            .extend(context.map(|(slot, it)| (slot, it.aside(false).with_weight(CONTEXT_WEIGHT))));
    }
    runners
}

fn kind_of(member: &Member<'_>, splits: bool) -> Kind {
    match member.contestant.and_then(Contestant::helpers) {
        _ if member.role.is_process() => Kind::Process,
        _ if member.threads > 1 && splits => Kind::Threaded,
        Some(_) => Kind::Unconfined,
        None => Kind::Serial,
    }
}

/// Only a built-in solver that never skips is known to take as long on any grid of a size.
fn depends_on_values(member: &Member<'_>) -> bool {
    let solver = built_in(&member.name).filter(|_| member.role == Role::Solver);
    let any_grid = Canvas::filled(size(4, 4), 0).into_grid();
    solver.and_then(|it| it.work(any_grid.view())).is_none_or(|work| work.skipped.is_some())
}

/// The judge sends no pipe, so a program that cannot cope with one only loses this figure.
fn after_input<'a>(contestant: &'a dyn Contestant, workload: &'a Workload) -> Runner<'a> {
    Runner::new(Kind::Process, |calls| contestant.take_turn_after_input(workload.case(calls.first)))
}

/// Text is written anew for each turn, since that of all grids would take three times their memory.
fn parsing(workload: &Workload) -> Runner<'_> {
    Runner::new(Kind::Serial, move |calls| {
        let count = workload.grids_per_chunk().min(workload.cases().len());
        let cases = calls.iter().take(count).map(|index| workload.case(index));
        let texts: Vec<_> = cases.map(|case| text_of(&case.grid)).collect();
        let texts = || texts.iter().cycle().take(calls.count);
        let parse = || texts().try_for_each(|it| read_grid(black_box(it.as_bytes())).map(drop));
        Ok(Stopwatch::serial(|watch| watch.time(parse)).ok())
    })
}

/// Each chunk is read once before it is timed, as it is for a contestant.
pub fn bare_reading(workload: &Workload, calls: Calls) -> Lap {
    let grids: Vec<_> = calls.iter().map(|index| workload.case(index).grid.cells()).collect();
    let Ok(lap) = Stopwatch::serial(|watch| {
        for chunk in grids.chunks(workload.grids_per_chunk()) {
            let read = || chunk.iter().for_each(|cells| _ = black_box(bare_read(black_box(cells))));
            read();
            watch.time(read);
        }
        Ok::<_, Infallible>(())
    });
    lap
}

/// Answers 0 at once, which is right for a grid of zeros.
struct Idle;

impl Solver for Idle {
    fn name(&self) -> &str {
        ""
    }

    fn solve(&self, _: GridView<'_>) -> u32 {
        0
    }
}
