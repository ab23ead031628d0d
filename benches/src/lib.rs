//! The criterion report. Criterion measures each benchmark's distribution, and its change against
//! a baseline. The front page concludes from one interleaved run, as `compare` does.
//!
//! A solver of your own joins it from a bench file with `harness = false`:
//!
//! ```no_run
//! use tetrobench_harness::{reference_answer, solver_fn};
//!
//! fn main() -> std::io::Result<()> {
//!     tetrobench_benches::report(&[&solver_fn("mine", reference_answer)])
//! }
//! ```

mod groups;
mod invocation;
mod stored;
mod timer;

use std::time::{Duration, Instant};
use std::{env, fs, io, path};

use criterion::Criterion;
use tetrobench_cases::FAMILIES;
use tetrobench_core::{Solver, right_solvers};
use tetrobench_harness::measure::NOISE_BAND;
use tetrobench_harness::run::usual_threads;
use tetrobench_harness::{Run, measure_solvers};
use tetrobench_locale::Locale;
use tetrobench_report::criterion::{FrontPage, messages};

use crate::groups::{FAMILY_SIDE, SIDES, workload};
use crate::invocation::{command, has_flag, value_of};

/// The interleaved run takes half as long as criterion did, within these bounds.
const RACE_TIME: (Duration, Duration) = (Duration::from_secs(8), Duration::from_secs(60));

/// Benchmarks the built-in solvers and these, as the command line of `cargo bench` asks. Then it
/// writes the front page, and prints its path.
///
/// # Errors
///
/// If threads cannot be started, or criterion's folder cannot be read or written.
pub fn report(own: &[&dyn Solver]) -> io::Result<()> {
    Locale::from_environment().unwrap_or_default().make_current();
    let (folder, start) = (path::absolute(invocation::folder())?, Instant::now());
    let mut criterion = Criterion::default()
        .output_directory(&folder)
        .sample_size(20)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1200))
        .nresamples(10_000)
        .noise_threshold(NOISE_BAND)
        .configure_from_args();
    let solvers: Vec<_> = own.iter().copied().chain(right_solvers().map(|it| it as _)).collect();
    let entrants = groups::entrants(&solvers, own.len())?;
    let (mut benchmarks, mut count) = (Vec::new(), 0);
    for jobs in groups::all(&entrants) {
        count += jobs.len();
        benchmarks.extend(timer::run(&mut criterion, &folder, &jobs)?);
    }
    criterion.final_summary();

    if let Some(flag) =
        ["--discard-baseline", "--load-baseline"].into_iter().find(|it| has_flag(it))
    {
        eprintln!("{}", messages::nothing_saved(flag));
    }
    let (name, run) = match benchmarks.len() {
        0 => return Ok(()),
        chosen if chosen < count => ("filtered.html", None),
        _ => ("index.html", Some(race(&solvers, start.elapsed() / 2)?)),
    };
    let noise_threshold = value_of(&["--noise-threshold"]).and_then(|it| it.parse().ok());
    let page = FrontPage {
        run: run.as_ref(),
        benchmarks: &benchmarks,
        command: &command(),
        noise_threshold: noise_threshold.unwrap_or(NOISE_BAND),
    };
    fs::write(folder.join(name), page.html())?;
    run.iter().try_for_each(|run| fs::write(folder.join("run.json"), run.json()))?;
    println!("{}", folder.join(name).display());
    Ok(())
}

fn race(solvers: &[&dyn Solver], time: Duration) -> io::Result<Run> {
    let count = SIDES.len() + FAMILIES.len() - 1;
    let by_size = SIDES.map(|side| workload(&FAMILIES[0], side, SIDES.len()));
    let by_family =
        FAMILIES[1..].iter().map(|family| workload(family, FAMILY_SIDE, count).serial_only());
    let workloads: Vec<_> = by_size.into_iter().chain(by_family).collect();
    let budget = time.clamp(RACE_TIME.0, RACE_TIME.1) / count as u32;
    let (mut run, _) = measure_solvers(solvers, &[1, usual_threads()], &workloads, budget)?;
    let flags = shell_words::join(env::args().skip(1).filter(|flag| flag != "--bench"));
    run.command = Some(format!("{} {flags}", command()).trim_end().to_owned());
    Ok(run)
}
