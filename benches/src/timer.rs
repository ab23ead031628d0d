//! Hands benchmarks to criterion, and notes what came of each.

use std::cell::Cell;
use std::path::Path;
use std::{io, mem};

use criterion::{AxisScale, BenchmarkId, Criterion, PlotConfiguration, SamplingMode, Throughput};
use tetrobench_harness::measure::{Calls, Kind, Lap, Runner, Series, ThisMachine};
use tetrobench_report::criterion::{Benchmark, Group, Outcome, messages};

use crate::invocation::has_flag;
use crate::stored::{Stored, replace_page, withdraw};

/// A benchmark, and how it takes a turn. That gives `None` if a call fails.
pub(crate) struct Job<'a> {
    pub benchmark: Benchmark,
    pub kind: Kind,
    pub inputs: usize,
    pub turn: Box<dyn Fn(Calls) -> Option<Lap> + 'a>,
}

/// Runs the jobs of one group. One that a filter skips, or that criterion does not save, has no result.
pub(crate) fn run(
    criterion: &mut Criterion,
    folder: &Path,
    jobs: &[Job<'_>],
) -> io::Result<Vec<(Benchmark, Outcome)>> {
    let (machine, name) = (ThisMachine::start(), jobs[0].benchmark.group.name());
    let is_saving = has_flag("--bench")
        && !["--test", "--profile-time", "--discard-baseline"].into_iter().any(has_flag);
    let mut group = criterion.benchmark_group(name);
    // The solvers span a thousandfold, so on a linear axis the slowest would flatten the rest.
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    // Each page then leads with the mean. Its other figure, the slope, only removes a fixed cost
    // for each sample, which these turns do not have.
    group.sampling_mode(SamplingMode::Flat);

    let mut results = Vec::new();
    for Job { benchmark, kind, inputs, turn } in jobs {
        // Criterion's line chart has the throughput along its axis, if there is one.
        if !matches!(benchmark.group, Group::Threads | Group::Text) {
            group.throughput(Throughput::Elements(benchmark.size.area() as u64));
        }
        let id = match (benchmark.parameter(), &benchmark.subject) {
            (Some((parameter, _)), subject) => BenchmarkId::new(subject, parameter),
            (None, subject) => BenchmarkId::from_parameter(subject),
        };
        let (files, has_failed) = (folder.join(benchmark.id()), Cell::new(false));
        let (earlier, mut series, mut is_short) = (Stored::in_folder(&files), None, false);
        let runner = || {
            Runner::new(*kind, |calls| {
                let lap = turn(calls);
                has_failed.set(has_failed.get() || lap.is_none());
                Ok(lap)
            })
        };
        group.bench_function(id, |bencher| {
            let start = || Series::start(runner(), *inputs, &machine).expect("a turn needs no I/O");
            let series = series.get_or_insert_with(start);
            bencher.iter_custom(|calls| {
                let time = series.time(calls as usize).ok().flatten().filter(|_| !has_failed.get());
                is_short |= time.is_none();
                // Criterion drops a benchmark that has a sample of no time.
                time.unwrap_or_default()
            });
        });

        let missing = if has_failed.get() { Outcome::Failed } else { Outcome::CoresBusy };
        let missing = (is_short && is_saving).then_some(missing);
        let Some(outcome) = Stored::in_folder(&files).since(&earlier).or(missing) else { continue };
        if let Some(reason) = outcome.reason() {
            let note = messages::left_out(benchmark.id(), reason);
            eprintln!("{note}");
            withdraw(&files, &note)?;
            replace_page(&folder.join(name), &note)?;
        }
        results.push((benchmark.clone(), outcome));
    }

    // Dropping a group writes its summary, which panics if there are folders but no samples.
    let folders = || jobs.iter().map(|job| folder.join(job.benchmark.id()));
    if folders().any(|it| it.is_dir()) && !folders().any(|it| it.join("new/sample.json").exists()) {
        mem::forget(group);
    }
    Ok(results)
}
