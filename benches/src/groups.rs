//! Criterion's benchmarks. Each piece of work is in one group. Groups are numbered to keep their
//! places in criterion's index, and names are short because its charts cut long labels off.

use std::cell::LazyCell;
use std::hint::black_box;
use std::io;

use criterion::measurement::WallTime;
use criterion::{AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, Throughput};
use tetrobench_cases::canvas::size;
use tetrobench_cases::{FAMILIES, Family, Recipe, text_of};
use tetrobench_core::{Solver, find_solver, read_grid};
use tetrobench_harness::compare::bare_reading;
use tetrobench_harness::contestant::{Contestant, InProcess, Mode};
use tetrobench_harness::measure::{Calls, Lap};
use tetrobench_harness::run::usual_threads;
use tetrobench_harness::workload::Workload;

use crate::{FAMILY_SIDE, SIDES, with_built_ins, workload};

const LARGEST: usize = SIDES[SIDES.len() - 1];
/// The other built-in solvers do the same work whatever the values are.
const DEPEND_ON_VALUES: [&str; 2] = ["dfs-pruned", "simd"];

struct Group<'a> {
    group: BenchmarkGroup<'a, WallTime>,
    count: &'a mut usize,
}

/// Returns how many benchmarks there are, whether or not a filter left them out.
pub(crate) fn all(criterion: &mut Criterion, own: &[&dyn Solver]) -> io::Result<usize> {
    let (solvers, uniform, mut count) = (with_built_ins(own), &FAMILIES[0], 0);

    let mut group = Group::new(criterion, "1-serial-500", &mut count);
    group.solvers(&solvers, 1, (uniform, LARGEST), None)?;
    let grids = LazyCell::new(|| workload(uniform, LARGEST, 1));
    group.turns(BenchmarkId::from_parameter("bare read"), |calls| bare_reading(&grids, calls));
    drop(group);
    Group::new(criterion, "2-rayon-500", &mut count).solvers(
        &solvers,
        usual_threads(),
        (uniform, LARGEST),
        None,
    )?;

    let mut group = Group::new(criterion, "3-growth", &mut count);
    // Violin plots show five decades at most, which these sizes and solvers just fill.
    for side in [SIDES[1], SIDES[2], FAMILY_SIDE] {
        group.solvers(&solvers, 1, (uniform, side), Some((side * side).to_string()))?;
    }
    drop(group);

    let mut group = Group::new(criterion, "4-families", &mut count);
    let mut sensitive = own.to_vec();
    sensitive
        .extend(DEPEND_ON_VALUES.into_iter().filter_map(find_solver).map(|it| it as &dyn Solver));
    for family in &FAMILIES[1..] {
        group.solvers(&sensitive, 1, (family, FAMILY_SIDE), Some(family.name.to_owned()))?;
    }
    drop(group);

    let mut group = Group::new(criterion, "5-threads", &mut count);
    for threads in (1..).map(|power| 1 << power).take_while(|&threads| threads < usual_threads()) {
        group.solvers(&solvers, threads, (uniform, LARGEST), Some(threads.to_string()))?;
    }
    drop(group);

    Group::new(criterion, "6-parse-generate", &mut count).text();
    Ok(count)
}

impl<'a> Group<'a> {
    /// The solvers span a thousandfold, so on a linear axis the slowest would flatten the rest.
    fn new(criterion: &'a mut Criterion, name: &str, count: &'a mut usize) -> Self {
        let mut group = criterion.benchmark_group(name);
        group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
        Self { group, count }
    }

    /// One that would not split the grid is left out, since it would make the serial call again.
    fn solvers(
        &mut self,
        solvers: &[&dyn Solver],
        threads: usize,
        (family, side): (&'static Family, usize),
        parameter: Option<String>,
    ) -> io::Result<()> {
        // Made only if a filter leaves a benchmark that needs them.
        let grids: LazyCell<Workload, _> = LazyCell::new(|| workload(family, side, 1));
        self.group.throughput(Throughput::Elements((side * side) as u64));
        let pairings = InProcess::rows(solvers, &[threads])?;
        for solver in pairings.iter().flatten().filter(|solver| solver.splits(size(side, side))) {
            let id = match &parameter {
                Some(parameter) => BenchmarkId::new(solver.name(), parameter),
                None => BenchmarkId::from_parameter(solver.name()),
            };
            self.turns(id, |calls| {
                let turn =
                    solver.take_turn(&grids, calls, Mode::Usual).expect("a solver needs no I/O");
                turn.unwrap_or_else(|failed| {
                    panic!("{} fails on {}", solver.name(), failed.case.name)
                })
            });
        }
        Ok(())
    }

    /// Each call takes the next grid, as in `compare`, and has its answer checked.
    fn turns(&mut self, id: BenchmarkId, turn: impl Fn(Calls) -> Lap) {
        let mut next = 0;
        *self.count += 1;
        self.group.bench_function(id, |bencher| {
            bencher.iter_custom(|calls| {
                next += calls as usize;
                turn(Calls {
                    first: next - calls as usize,
                    count: calls as usize,
                    inputs: usize::MAX,
                })
                .elapsed
            });
        });
    }

    fn text(&mut self) {
        let generate = || FAMILIES[0].grid(black_box(Recipe::default()));
        let grid = generate();
        let clean = text_of(&grid);
        let texts = [
            ("parse clean", clean.clone()),
            ("parse CRLF", clean.replace('\n', "\r\n")),
            ("parse CSV", clean.replace(' ', ",")),
        ];
        for (name, text) in texts {
            let parse = || read_grid(black_box(text.as_bytes())).expect("the text is a grid").grid;
            assert_eq!(parse(), grid, "{name}");
            self.calls(name, parse);
        }
        assert_eq!(byte_loop(clean.as_bytes())[2..], *grid.cells());
        self.calls("byte loop", || byte_loop(black_box(clean.as_bytes())));
        self.calls("generate", generate);
        self.calls("write", || text_of(black_box(&grid)));
    }

    fn calls<T>(&mut self, name: &str, call: impl Fn() -> T) {
        *self.count += 1;
        self.group.bench_function(name, |bencher| bencher.iter(&call));
    }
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
