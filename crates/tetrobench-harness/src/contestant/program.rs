//! Someone's own program, as a contestant.

use std::io;

use tetrobench_core::Grid;
use tetrobench_runner::Program;
use tetrobench_runner::process::{Ending, Launch, Report};

use super::{Attempt, Contestant, Crash, Outcome, Timeout};
use crate::case::text_of;

impl Contestant for Program {
    fn name(&self) -> &str {
        self.name()
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        let report = self.launcher().run(text_of(grid).as_bytes())?;
        Ok(attempt_of(report, self.launcher().launch()))
    }

    fn program(&self) -> Option<&Program> {
        Some(self)
    }
}

pub(crate) fn attempt_of(report: Report, launch: &Launch) -> Attempt {
    let outcome = outcome_of(&report, launch);
    let Report { elapsed, peak_memory, stdout, stderr, .. } = report;
    Attempt { outcome, elapsed, cpu_time: None, peak_memory, stdout, stderr }
}

fn outcome_of(report: &Report, launch: &Launch) -> Outcome {
    if report.peak_memory.is_some_and(|bytes| bytes > launch.memory_limit) {
        return Outcome::OutOfMemory;
    }
    match &report.ending {
        Ending::OutputLimit => Outcome::OutputFlood,
        Ending::MemoryLimit => Outcome::OutOfMemory,
        Ending::TimeLimit => {
            Outcome::TimedOut(Timeout { limit: launch.time_limit, was_waiting: false })
        }
        // The JVM is given the limit as its heap size, and enforces that by itself.
        Ending::Failure(_) if report.stderr.contains("java.lang.OutOfMemoryError") => {
            Outcome::OutOfMemory
        }
        Ending::Failure(how) => Outcome::Crashed(Crash::Exit(how.clone())),
        Ending::Success => {
            // As for the judge, `007` and `+7` are not `7`.
            let text = report.stdout.trim_ascii();
            let answer = text.parse::<i64>().ok().filter(|answer| answer.to_string() == text);
            answer.map_or(Outcome::NotANumber, Outcome::Answer)
        }
    }
}
