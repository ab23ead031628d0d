//! Judges a file again each time that it is saved.
//!
//! It reads the file by name ten or twenty times a second. Unlike waiting for the system's events,
//! that works alike for editors that save by renaming, on network drives and under WSL.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::{Result, ensure};
use rayon::ThreadPool;
use tetrobench_cases::Case;
use tetrobench_diagnose::check::Trial;
use tetrobench_runner::process::stdout_has_no_reader;

use super::Args;
use super::single::{self, Subject};
use crate::arguments::Format;
use crate::commands::Status;
use crate::messages::{errors, notes};
use crate::programs::Builder;
use crate::terminal;

const POLL: Duration = Duration::from_millis(50);
/// Enough for any source. An executable's later bytes are covered by its time and length.
const MOST_BYTES_COMPARED: u64 = 1 << 18;

/// Ends with Ctrl-C, or when nobody reads its output any more.
pub(super) fn run(file: &Path, mut trial: Trial, args: &Args, jobs: &ThreadPool) -> Result<Status> {
    ensure!(!matches!(args.format, Format::Csv | Format::Html), errors::watch_format());
    let mut judged_version = Version::of(file);
    loop {
        let builder = Builder::new(&args.programs, 1)?.within(args.constraints.constraints());
        let (counterexample, saved) = thread::scope(|scope| {
            let round = scope.spawn(|| jobs.install(|| round(file, &builder, &trial, args)));
            let saved = next_save(file, judged_version.as_ref());
            builder.cancel();
            (round.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), saved)
        });
        if saved.is_none() {
            return Ok(Status::AllWell);
        }
        judged_version = saved;
        // An abandoned round, or one that did not build, leaves the last counterexample in place.
        if let Some(counterexample) = counterexample {
            trial.first = vec![counterexample];
        }
        terminal::write_stderr("\n");
        terminal::note(&notes::saved_again(file.display()));
    }
}

fn round(file: &Path, builder: &Builder, trial: &Trial, args: &Args) -> Option<Case> {
    let result = single::report(Subject::File(file), builder, trial, args);
    if !builder.is_cancelled() {
        if let Err(error) = &result {
            terminal::failure(error);
        }
        terminal::write_stderr("\n");
        terminal::note(&notes::watching(file.display()));
    }
    let (_, counterexample) = result.ok()?;
    Some(Case::new("last-counterexample", counterexample?))
}

/// The contents count too, since some file systems keep times to whole seconds.
#[derive(PartialEq)]
struct Version {
    modified: Option<SystemTime>,
    length: u64,
    start: Vec<u8>,
}

impl Version {
    /// `None` while the file is missing or empty, as it is in the middle of a save.
    fn of(file: &Path) -> Option<Self> {
        let (file, mut start) = (File::open(file).ok()?, Vec::new());
        let metadata = file.metadata().ok()?;
        file.take(MOST_BYTES_COMPARED).read_to_end(&mut start).ok()?;
        (!start.is_empty()).then(|| Self {
            modified: metadata.modified().ok(),
            length: metadata.len(),
            start,
        })
    }
}

/// Waits for another version that two looks in a row agree on. `None` once stdout has no reader.
fn next_save(file: &Path, current: Option<&Version>) -> Option<Version> {
    let mut earlier = None;
    while !stdout_has_no_reader() {
        thread::sleep(POLL);
        match Version::of(file) {
            Some(version) if Some(&version) != current && Some(&version) == earlier.as_ref() => {
                return Some(version);
            }
            version => earlier = version,
        }
    }
    None
}
