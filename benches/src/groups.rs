//! Criterion's benchmarks. Their names are short because its charts cut long labels off.

use std::cell::LazyCell;
use std::hint::black_box;
use std::io;
use std::rc::Rc;

use tetrobench_cases::canvas::size;
use tetrobench_cases::{FAMILIES, Family, Recipe, text_of};
use tetrobench_core::{Solver, read_grid};
use tetrobench_harness::compare::bare_reading;
use tetrobench_harness::contestant::{Contestant, InProcess, Mode};
use tetrobench_harness::measure::{Calls, Kind, Stopwatch};
use tetrobench_harness::run::usual_threads;
use tetrobench_harness::workload::Workload;
use tetrobench_harness::{check, solver_rows};
use tetrobench_report::criterion::{BARE_READ, Benchmark, Group, PARSE_CLEAN, free_name};

use crate::timer::Job;

/// The sides of uniform grids. The last is the judge's largest.
pub(crate) const SIDES: [usize; 5] = [10, 30, 100, 300, 500];
/// Large enough for `simd` to skip, and a third of the work of the largest.
pub(crate) const FAMILY_SIDE: usize = 300;
const LARGEST: usize = SIDES[SIDES.len() - 1];
/// The other built-in solvers do the same work whatever the values are.
const DEPEND_ON_VALUES: [&str; 2] = ["dfs-pruned", "simd"];

/// A solver at one thread count.
pub(crate) struct Entrant<'a> {
    place: usize,
    name: String,
    is_own: bool,
    contestant: InProcess<'a>,
}

/// The first so many solvers are the user's. A wrong one gets no benchmarks, and the front page
/// says what is wrong with it.
pub(crate) fn entrants<'a>(solvers: &[&'a dyn Solver], own: usize) -> io::Result<Vec<Entrant<'a>>> {
    let fewer = (0..).map(|power| 1 << power).take_while(|&threads| threads < usual_threads());
    let threads: Vec<_> = fewer.chain([usual_threads()]).collect();
    let rows =
        solver_rows(solvers, &threads, &[Workload::generated(&FAMILIES[0], recipe(LARGEST), 1)])?;
    // Built-in solvers keep their names, and so their baselines.
    let mut taken: Vec<_> = solvers[own..].iter().map(|it| it.name().to_owned()).collect();
    let mut entrants = Vec::new();
    for (place, (&solver, row)) in solvers.iter().zip(rows).enumerate() {
        let is_own = place < own;
        let name = if is_own { free_name(solver.name(), &taken) } else { solver.name().to_owned() };
        if !is_own || check(solver).is_ok() {
            let entrant = |contestant| Entrant { place, name: name.clone(), is_own, contestant };
            entrants.extend(row.into_iter().map(entrant));
        }
        taken.push(name);
    }
    Ok(entrants)
}

/// The jobs of each group that has any. Grids are made only if a filter leaves a job that needs them.
pub(crate) fn all<'a>(entrants: &'a [Entrant<'a>]) -> impl Iterator<Item = Vec<Job<'a>>> {
    let (uniform, usual) = (&FAMILIES[0], usual_threads());
    let on = |group, family, side, is_wanted: &dyn Fn(&Entrant<'_>) -> bool| {
        searches(group, family, side, entrants.iter().filter(|it| is_wanted(it)))
    };
    let is_serial = |it: &Entrant<'_>| it.kind() == Kind::Serial;
    let has_fewer = |it: &Entrant<'_>| (2..usual).contains(&it.contestant.threads());
    let is_sensitive =
        |it: &Entrant<'_>| is_serial(it) && (it.is_own || DEPEND_ON_VALUES.contains(&&*it.name));

    // Violin plots show five decades at most, which these sizes and solvers just fill.
    let growth = SIDES[1..4].iter().flat_map(|&side| on(Group::Growth, uniform, side, &is_serial));
    let families =
        FAMILIES.iter().flat_map(|it| on(Group::Families, it, FAMILY_SIDE, &is_sensitive));
    let groups = [
        on(Group::Serial, uniform, LARGEST, &is_serial),
        on(Group::Rayon, uniform, LARGEST, &|it| !is_serial(it) && !has_fewer(it)),
        growth.collect(),
        families.collect(),
        on(Group::Threads, uniform, LARGEST, &has_fewer),
        text(),
    ];
    groups.into_iter().filter(|jobs| !jobs.is_empty())
}

/// As one of so many that share the memory.
pub(crate) fn workload(family: &'static Family, side: usize, workloads: usize) -> Workload {
    Workload::generated(family, recipe(side), Workload::count_for(size(side, side), workloads))
}

fn recipe(side: usize) -> Recipe {
    Recipe { size: size(side, side), ..Recipe::default() }
}

impl Entrant<'_> {
    fn kind(&self) -> Kind {
        let is_alone = self.contestant.threads() == 1 && self.contestant.helpers().is_none();
        if is_alone { Kind::Serial } else { Kind::Threaded }
    }
}

/// One that would not split the grid is left out, since it would make the serial call again.
fn searches<'a>(
    group: Group,
    family: &'static Family,
    side: usize,
    entrants: impl Iterator<Item = &'a Entrant<'a>>,
) -> Vec<Job<'a>> {
    let (size, grids) =
        (size(side, side), Rc::new(LazyCell::new(move || workload(family, side, 1))));
    let job = |subject: &str, contestant, kind, turn| Job {
        benchmark: Benchmark {
            group,
            subject: subject.into(),
            contestant,
            family: family.name,
            size,
        },
        kind,
        inputs: Workload::count_for(size, 1),
        turn,
    };
    let mut jobs = Vec::new();
    for entrant in entrants.filter(|it| it.contestant.splits(size)) {
        let (Entrant { place, name, contestant, .. }, grids) = (entrant, grids.clone());
        let turn = move |calls| contestant.take_turn(&grids, calls, Mode::Usual).ok()?.ok();
        jobs.push(job(name, Some((*place, contestant.threads())), entrant.kind(), Box::new(turn)));
    }
    if group == Group::Serial {
        let read = move |calls| Some(bare_reading(&grids, calls));
        jobs.push(job(BARE_READ, None, Kind::Serial, Box::new(read)));
    }
    jobs
}

fn text() -> Vec<Job<'static>> {
    let generate = || FAMILIES[0].grid(black_box(recipe(LARGEST)));
    let grid = generate();
    let clean = text_of(&grid);
    let parsing = |name, text: String| {
        let parse = move || read_grid(black_box(text.as_bytes())).expect("the text is a grid").grid;
        assert_eq!(parse(), grid, "{name}");
        on_text(name, parse)
    };
    assert_eq!(byte_loop(clean.as_bytes())[2..], *grid.cells());
    vec![
        parsing(PARSE_CLEAN, clean.clone()),
        parsing("parse CRLF", clean.replace('\n', "\r\n")),
        parsing("parse CSV", clean.replace(' ', ",")),
        on_text("byte loop", move || byte_loop(black_box(clean.as_bytes()))),
        on_text("generate", generate),
        on_text("write", move || text_of(black_box(&grid))),
    ]
}

fn on_text<T>(name: &str, call: impl Fn() -> T + 'static) -> Job<'static> {
    let (group, family, size) = (Group::Text, FAMILIES[0].name, size(LARGEST, LARGEST));
    let turn = move |calls: Calls| {
        let all = || calls.iter().for_each(|_| drop(black_box(call())));
        Stopwatch::serial(|watch| {
            watch.time(all);
            io::Result::Ok(())
        })
        .ok()
    };
    let benchmark = Benchmark { group, subject: name.into(), contestant: None, family, size };
    Job { benchmark, kind: Kind::Serial, inputs: 1, turn: Box::new(turn) }
}

/// The usual fast parser: one byte at a time, trusting the text completely. Returns every number,
/// the header's two included.
fn byte_loop(text: &[u8]) -> Vec<u16> {
    let mut numbers = Vec::with_capacity(text.len() / 2);
    let mut number = 0;
    for &byte in text {
        if byte >= b'0' {
            number = number * 10 + u16::from(byte - b'0');
        } else {
            numbers.push(number);
            number = 0;
        }
    }
    numbers
}
