//! Runs one built program on input after input.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::{Invocation, Pool, Report};

/// How to start a built program, and what it is allowed.
#[derive(Clone, Debug)]
pub struct Launch {
    pub invocation: Invocation,
    pub runtime: Runtime,
    pub time_limit: Duration,
    pub memory_limit: u64,
}

/// What runs the program, which decides whether a worker can keep it warm.
#[derive(Clone, Debug)]
pub enum Runtime {
    /// Nothing that a worker knows.
    Other,
    /// The command is `PYTHON [OPTION...] SCRIPT`, for CPython or PyPy.
    Python,
    /// The command is `JAVA [OPTION...] -cp PATH MAIN_CLASS`.
    Jvm { javac: Option<PathBuf> },
    /// The command is `NODE [OPTION...] SCRIPT`.
    Node,
}

pub struct Launcher {
    launch: Launch,
    pool: Pool,
}

impl Launcher {
    pub fn new(launch: Launch, pool: Pool) -> Self {
        Self { launch, pool }
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Runs a fresh process.
    pub fn run(&self, input: &[u8]) -> io::Result<Report> {
        let Launch { invocation, time_limit, memory_limit, .. } = &self.launch;
        self.pool.run(invocation, Some(input), *time_limit, Some(*memory_limit))
    }
}
