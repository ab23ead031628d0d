//! Someone's own program, as a contestant.

use std::io;
use std::time::Duration;

use tetrobench_core::Grid;
use tetrobench_runner::Program;
use tetrobench_runner::process::{Ending, Launch, Launcher, Report};

use super::{Attempt, Contestant, Crash, Outcome, Timeout};
use crate::case::text_of;

/// A program that has no name or source, such as an edited copy of one that has.
impl Contestant for Launcher {
    fn name(&self) -> &str {
        ""
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(attempt_of(self.run(text_of(grid).as_bytes())?, self.launch()))
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        self.attempt_warm_within(grid, self.launch().time_limit)
    }

    fn attempt_warm_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        let (report, limit) = self.run_warm(text_of(grid).as_bytes(), limit)?;
        Ok(attempt_under(report, limit, self.launch().memory_limit))
    }

    fn distrust_warm(&self) -> bool {
        self.distrust_warm()
    }

    fn time_after_input(&self, grid: &Grid) -> io::Result<Option<Attempt>> {
        let report = self.run_holding_back(text_of(grid).as_bytes())?;
        let attempt = report.and_then(|report| {
            let elapsed = report.after_input?;
            Some(Attempt { elapsed, cpu_time: None, ..attempt_of(report, self.launch()) })
        });
        Ok(attempt.filter(|attempt| attempt.answer().is_some()))
    }
}

impl Contestant for Program {
    fn name(&self) -> &str {
        self.name()
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(naming_source(self, self.launcher().attempt(grid)?))
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(naming_source(self, self.launcher().attempt_warm(grid)?))
    }

    fn attempt_warm_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        Ok(naming_source(self, self.launcher().attempt_warm_within(grid, limit)?))
    }

    fn distrust_warm(&self) -> bool {
        self.launcher().distrust_warm()
    }

    fn time_after_input(&self, grid: &Grid) -> io::Result<Option<Attempt>> {
        self.launcher().time_after_input(grid)
    }

    fn program(&self) -> Option<&Program> {
        Some(self)
    }
}

pub(crate) fn attempt_of(report: Report, launch: &Launch) -> Attempt {
    attempt_under(report, launch.time_limit, launch.memory_limit)
}

/// Makes a traceback name the user's file, and not the copy that was run.
fn naming_source(program: &Program, mut attempt: Attempt) -> Attempt {
    if !attempt.stderr.is_empty() {
        attempt.stderr = program.with_source_name(&attempt.stderr);
    }
    attempt
}

fn attempt_under(report: Report, time_limit: Duration, memory_limit: u64) -> Attempt {
    let outcome = outcome_of(&report, time_limit, memory_limit);
    let Report { elapsed, cpu_time, peak_memory, stdout, stderr, .. } = report;
    Attempt { outcome, elapsed, cpu_time, peak_memory, stdout, stderr }
}

fn outcome_of(report: &Report, time_limit: Duration, memory_limit: u64) -> Outcome {
    if report.peak_memory.is_some_and(|bytes| bytes > memory_limit) || was_refused_memory(report) {
        return Outcome::OutOfMemory;
    }
    match report.ending {
        Ending::OutputLimit => Outcome::OutputFlood,
        Ending::MemoryLimit => Outcome::OutOfMemory,
        Ending::TimeLimit => {
            Outcome::TimedOut(Timeout { limit: time_limit, was_waiting: report.was_waiting })
        }
        Ending::Failure(exit) => Outcome::Crashed(Crash::Exit(exit)),
        Ending::Success => {
            // As for the judge, `007` and `+7` are not `7`.
            let text = report.stdout.trim_ascii();
            let answer = text.parse::<i64>().ok().filter(|answer| answer.to_string() == text);
            answer.map_or(Outcome::NotANumber, Outcome::Answer)
        }
    }
}

/// Whether the runtime itself ended the program, or a thread of it, for want of memory.
fn was_refused_memory(report: &Report) -> bool {
    let has_failed = matches!(report.ending, Ending::Failure(_));
    let says = |words: &str| report.stderr.contains(words);
    // A JVM exits with 0 when a thread other than `main` dies, or waits for that thread for ever.
    let is_uncaught = |line: &str| {
        line.contains("java.lang.OutOfMemoryError")
            && (line.starts_with("Exception in thread") || line.starts_with("Exception: "))
    };
    let last_line = report.stderr.lines().next_back().unwrap_or_default();
    report.stderr.lines().any(is_uncaught)
        || says("java.lang.OutOfMemoryError") && (has_failed || report.stdout.is_empty())
        || has_failed
            && (says("JavaScript heap out of memory")
                || last_line.split(':').next() == Some("MemoryError"))
}
