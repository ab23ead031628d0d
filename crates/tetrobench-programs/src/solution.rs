//! Someone's own program, as a contestant.

use std::io;
use std::ops::Deref;
use std::time::Duration;

use tetrobench_cases::{Case, Constraints, text_of};
use tetrobench_core::Grid;
use tetrobench_harness::contestant::{
    Attempt, Contestant, Crash, FailedCase, Mode, Outcome, Subject, Timeout, Turn,
};
use tetrobench_harness::measure::{Calls, Clock, Lap};
use tetrobench_harness::workload::Workload;
use tetrobench_runner::Program;
use tetrobench_runner::process::{Ending, Exit, Launch, Launcher, Report, Span, Wait};

pub struct Solution(pub Program);

/// A program that has no name or source, such as an edited copy of one that has.
pub struct Unnamed<'a>(pub &'a Launcher);

impl Solution {
    fn run_holding_back(&self, grid: &Grid) -> io::Result<Option<(Attempt, Lap)>> {
        let report = self.launcher().run_holding_back(text_of(grid).as_bytes())?;
        Ok(report.and_then(|report| {
            let lap = lap_of(report.after_input?, None);
            Some((attempt_of(report, self.launcher().launch()), lap))
        }))
    }
}

impl Deref for Solution {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.0
    }
}

pub fn constraints_of(program: &Program) -> Constraints {
    let own = |(max_side, max_value)| Constraints { max_side, max_value };
    program.options().constraints.map_or(Constraints::JUDGE, own)
}

impl Unnamed<'_> {
    /// In a fresh process, whose start counts.
    pub fn attempt_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        let report = self.0.run_within(text_of(grid).as_bytes(), limit)?;
        Ok(attempt_under(report, limit, self.0.launch().memory_limit))
    }
}

impl Subject for Unnamed<'_> {
    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        self.attempt_within(grid, self.0.launch().time_limit)
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        self.attempt_warm_within(grid, self.0.launch().time_limit)
    }

    fn attempt_warm_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        let (report, limit) = self.0.run_warm(text_of(grid).as_bytes(), limit)?;
        Ok(attempt_under(report, limit, self.0.launch().memory_limit))
    }

    fn distrust_warm(&self) -> bool {
        self.0.distrust_warm()
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.0.launch().time_limit)
    }
}

impl Subject for Solution {
    fn constraints(&self) -> Constraints {
        constraints_of(self)
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(naming_source(self, Unnamed(self.launcher()).attempt(grid)?))
    }

    fn attempt_warm(&self, grid: &Grid) -> io::Result<Attempt> {
        Ok(naming_source(self, Unnamed(self.launcher()).attempt_warm(grid)?))
    }

    fn attempt_warm_within(&self, grid: &Grid, limit: Duration) -> io::Result<Attempt> {
        Ok(naming_source(self, Unnamed(self.launcher()).attempt_warm_within(grid, limit)?))
    }

    fn distrust_warm(&self) -> bool {
        self.launcher().distrust_warm()
    }

    fn time_after_input(&self, grid: &Grid) -> io::Result<Option<Attempt>> {
        let run = self.run_holding_back(grid)?.filter(|(attempt, _)| attempt.answer().is_some());
        Ok(run.map(|(attempt, lap)| Attempt { elapsed: lap.elapsed, cpu_time: None, ..attempt }))
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.launcher().launch().time_limit)
    }
}

impl Contestant for Solution {
    fn name(&self) -> &str {
        self.0.name()
    }

    fn take_turn_after_input(&self, case: &Case) -> io::Result<Option<Lap>> {
        let run = self.run_holding_back(&case.grid)?;
        Ok(run.filter(|(attempt, _)| attempt.gives(case.answer)).map(|(_, lap)| lap))
    }

    fn take_turn(&self, workload: &Workload, calls: Calls, _: Mode) -> io::Result<Turn> {
        let mut total = Lap::default();
        for case in calls.iter().map(|index| workload.case(index)) {
            let report = self.launcher().run(text_of(&case.grid).as_bytes())?;
            total = total + lap_of(report.whole, report.peak_memory);
            let attempt = attempt_of(report, self.launcher().launch());
            if !attempt.gives(case.answer) {
                return Ok(Err(FailedCase::boxed(case, naming_source(self, attempt))));
            }
        }
        Ok(Ok(total))
    }
}

pub fn attempt_of(report: Report, launch: &Launch) -> Attempt {
    attempt_under(report, launch.time_limit, launch.memory_limit)
}

fn lap_of(Span { elapsed, wait }: Span, peak_memory: Option<u64>) -> Lap {
    let clock = if wait == Wait::LeftOut { Clock::Cpu } else { Clock::Wall };
    Lap { elapsed, clock, is_disturbed: wait == Wait::Included, peak_memory, ..Lap::default() }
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
    // .NET says this and then lists every frame, which can take longer than the time limit.
    if report.ending != Ending::Success && report.stderr.lines().any(|it| it == "Stack overflow.") {
        return Outcome::Crashed(Crash::Named("StackOverflowException".to_owned()));
    }
    if report.peak_memory.is_some_and(|bytes| bytes > memory_limit) || was_refused_memory(report) {
        return Outcome::OutOfMemory;
    }
    match report.ending {
        Ending::OutputLimit => Outcome::OutputFlood,
        Ending::MemoryLimit => Outcome::OutOfMemory,
        Ending::TimeLimit => {
            Outcome::TimedOut(Timeout { limit: time_limit, was_waiting: report.was_waiting })
        }
        Ending::Failure(exit) => Outcome::Crashed(match (exit.name(), exit) {
            (Some(name), _) => Crash::Named(name.to_owned()),
            (None, Exit::Code(code)) => Crash::Code(code),
            (None, Exit::Signal(signal)) => Crash::Signal(signal),
        }),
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
