//! One edited copy of a program.

use std::ffi::OsString;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use tetrobench_core::Grid;
use tetrobench_diagnose::{Attempt, Subject};
use tetrobench_programs::solution::Unnamed;
use tetrobench_runner::Program;
use tetrobench_runner::process::Launcher;

/// An edited copy, ready to run.
pub struct Variant {
    // Fields drop in order: the launcher goes before the files that it runs.
    pub(super) launcher: Launcher,
    pub(super) _files: Arc<dyn Send + Sync>,
    /// What the other copies in its bundle add to every run.
    pub(super) overhead: Duration,
}

impl Variant {
    pub fn attempt(&self, grid: &Grid, time_limit: Duration) -> io::Result<Attempt> {
        Unnamed(&self.launcher).attempt_warm_within(grid, time_limit + self.overhead)
    }

    pub fn attempt_fresh(&self, grid: &Grid, time_limit: Duration) -> io::Result<Attempt> {
        Unnamed(&self.launcher).attempt_within(grid, time_limit + self.overhead)
    }
}

/// The script or the main class that the program's command names.
pub(super) fn last_word(program: &Program) -> String {
    let word = program.launcher().launch().invocation.command.last();
    word.map(|word| word.to_string_lossy().into_owned()).unwrap_or_default()
}

pub(super) fn replace_last(command: &mut Vec<OsString>, word: impl Into<OsString>) {
    command.pop();
    command.push(word.into());
}
