//! Someone's own solution, as a contestant. This limits a program; it does not sandbox one.
//!
//! ```text
//! Program  --requests-->  supervisor process  --spawns-->  the solution, in a group of its own
//! ```
//!
//! The supervisor is there for two reasons. On Linux a child's peak memory starts at its
//! parent's, so the parent must be small. And when the harness dies, however abruptly, the
//! supervisor sees its pipe close and kills whatever is running.

mod cleanup;
mod client;
mod csharp;
mod java;
mod languages;
mod platform;
mod protocol;
mod supervisor;
mod workshop;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tetrobench_core::Grid;

use cleanup::Scratch;
pub use cleanup::stop_everything;
use client::Pool;
pub use client::Supervisor;
use languages::Language;
use protocol::{Ending, Invocation, Report};
pub use supervisor::serve_supervisor;
use workshop::Workshop;

use crate::contestant::{Attempt, Contestant, Outcome};

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// `None` is the judge's limit for the language.
    pub time: Option<Duration>,
    pub memory_bytes: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler's own words.
    #[error("it does not compile")]
    Rejected(String),
    #[error("`{tool}` is not on the PATH; install {package}")]
    MissingTool { tool: &'static str, package: &'static str },
    #[error(
        "it is not executable, and its extension is none of {}; run anything else with `judge -- COMMAND`",
        Language::extensions()
    )]
    UnknownKind,
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Program {
    name: String,
    invocation: Invocation,
    time_limit: Duration,
    memory_limit: u64,
    // Fields drop in order: processes end before their folder goes.
    pool: Pool,
    scratch: Scratch,
}

impl Program {
    /// A command, run as it is in the current folder with no shell.
    pub fn command(
        name: String,
        command: Vec<OsString>,
        limits: Limits,
        supervisor: &Supervisor,
    ) -> io::Result<Self> {
        let scratch = Scratch::new()?;
        Ok(Self {
            name,
            invocation: Invocation { command, ..Invocation::default() },
            time_limit: limits.time.unwrap_or(USUAL_TIME_LIMIT),
            memory_limit: limits.memory_bytes,
            pool: Pool::new(supervisor.clone(), scratch.path()),
            scratch,
        })
    }

    /// An executable, or source that is built here, once, in a scratch folder.
    pub fn from_file(
        path: &Path,
        limits: Limits,
        supervisor: &Supervisor,
    ) -> Result<Self, BuildError> {
        if !path.metadata()?.is_file() {
            return Err(
                io::Error::other("it is not a file; name one source file or executable").into()
            );
        }
        let absolute: PathBuf = std::path::absolute(path)?;
        let mut program = Self::command(
            path.display().to_string(),
            vec![absolute.clone().into()],
            limits,
            supervisor,
        )?;
        match Language::of(path) {
            Some(language) => {
                let workshop = Workshop::open(
                    &absolute,
                    program.scratch.path(),
                    &program.pool,
                    limits.memory_bytes,
                )?;
                program.invocation = (language.build)(&workshop)?;
                program.time_limit = limits.time.unwrap_or(language.time_limit);
            }
            None if platform::is_executable(path) => {}
            None => return Err(BuildError::UnknownKind),
        }
        Ok(program)
    }

    /// Whether the file's extension is that of a language that can be built.
    pub fn is_source(path: &Path) -> bool {
        Language::of(path).is_some()
    }

    fn outcome(&self, report: &Report) -> Outcome {
        if report.peak_memory.is_some_and(|bytes| bytes > self.memory_limit) {
            return Outcome::OutOfMemory;
        }
        match &report.ending {
            Ending::OutputLimit => Outcome::OutputFlood,
            Ending::MemoryLimit => Outcome::OutOfMemory,
            Ending::TimeLimit => Outcome::TimedOut(self.time_limit),
            // The JVM is given the limit as its heap size, and enforces that by itself.
            Ending::Failure(_) if report.stderr.contains("java.lang.OutOfMemoryError") => {
                Outcome::OutOfMemory
            }
            Ending::Failure(how) => Outcome::Crashed(how.clone()),
            Ending::Success => {
                // As for the judge, `007` and `+7` are not `7`.
                let text = report.stdout.trim_ascii();
                let answer = text.parse::<i64>().ok().filter(|answer| answer.to_string() == text);
                answer.map_or(Outcome::NotANumber, Outcome::Answer)
            }
        }
    }
}

impl Contestant for Program {
    fn name(&self) -> &str {
        &self.name
    }

    fn attempt(&self, grid: &Grid) -> io::Result<Attempt> {
        let report = self.pool.run(
            &self.invocation,
            Some(grid),
            self.time_limit,
            Some(self.memory_limit),
        )?;
        let outcome = self.outcome(&report);
        let Report { elapsed, peak_memory, stdout, stderr, .. } = report;
        Ok(Attempt { outcome, elapsed, peak_memory, stdout, stderr })
    }
}
