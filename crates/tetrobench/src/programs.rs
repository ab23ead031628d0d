//! Sets outside programs up, with this very executable as their supervisor.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, io};

use anyhow::{Context, Result};
use tetrobench_cases::Constraints;
use tetrobench_programs::build_failure::BuildFailure;
use tetrobench_programs::function::{
    Function, FunctionError, GridFiles, HOST_ARGUMENT, serve_function,
};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::process::{Supervisor, serve_supervisor, stop_on_interrupt};
use tetrobench_runner::toolchain::{Compiler, Language};
use tetrobench_runner::{BuildOptions, Limits, Program};

use crate::arguments::ProgramArgs;
use crate::messages::{errors, notes};
use crate::terminal;

/// Kept from clap, so that it shows in neither help nor completions.
const SUPERVISOR_ARGUMENT: &str = "__supervise";

/// Something that is ready to run, or why its source does not build.
pub enum Build<T> {
    Ready(Box<T>),
    Failed(BuildFailure),
}

/// Builds the files of one run.
pub struct Builder {
    options: BuildOptions,
    /// Among several files, `--lang` is only for those of its own family.
    has_several: bool,
    /// Made for the first function, so that the solvers alone need no temporary folder.
    grids: OnceLock<Arc<GridFiles>>,
    is_cancelled: AtomicBool,
}

/// Does the work of a supervisor or of a function's host, if this process was started as one.
pub fn serve_if_child() -> Option<Result<()>> {
    let served = match env::args_os().nth(1)?.to_str()? {
        SUPERVISOR_ARGUMENT => serve_supervisor(io::stdin(), io::stdout()),
        HOST_ARGUMENT => serve_function(env::args_os().skip(2).collect()),
        _ => return None,
    };
    Some(served.map_err(Into::into))
}

/// `tetrobench solve`, as a yardstick. The user's limits are not meant for it.
pub fn own_solve() -> Result<Solution> {
    let command = vec![own_executable()?.into(), "solve".into()];
    let limits = Limits { time: Some(Duration::from_secs(600)), ..Limits::default() };
    let options = BuildOptions { limits, ..BuildOptions::new(supervisor()?) };
    Ok(Solution(Program::command("tetrobench solve".to_owned(), command, &options)?))
}

impl Builder {
    pub fn new(args: &ProgramArgs, files: usize) -> Result<Self> {
        let options = BuildOptions {
            language: args.lang,
            limits: args.limits(),
            ..BuildOptions::new(supervisor()?)
        };
        let (grids, is_cancelled) = Default::default();
        Ok(Self { options, has_several: files > 1, grids, is_cancelled })
    }

    pub fn within(mut self, Constraints { max_side, max_value }: Constraints) -> Self {
        self.options.constraints = Some((max_side, max_value));
        self
    }

    pub fn program(&self, file: &Path, compiler: Option<&Compiler>) -> Result<Build<Solution>> {
        let _bar = building();
        match Program::from_file(file, &self.options_for(file, compiler))
            .map_err(BuildFailure::try_from)
        {
            Ok(program) => Ok(Build::Ready(Box::new(Solution(program)))),
            Err(Ok(failure)) => Ok(Build::Failed(failure)),
            Err(Err(error)) => Err(error).with_context(|| errors::cannot_run(file.display())),
        }
    }

    pub fn function(&self, file: &Path, compiler: Option<&Compiler>) -> Result<Build<Function>> {
        let _bar = building();
        let grids = match self.grids.get() {
            Some(grids) => Arc::clone(grids),
            None => Arc::new(GridFiles::new()?),
        };
        let grids = Arc::clone(self.grids.get_or_init(|| grids));
        match Function::build(file, &self.options_for(file, compiler), grids) {
            Ok(function) => Ok(Build::Ready(Box::new(function))),
            Err(FunctionError::Rejected(failure)) => Ok(Build::Failed(failure)),
            Err(error) => Err(error).with_context(|| errors::cannot_run(file.display())),
        }
    }

    pub fn command(&self, command: Vec<OsString>) -> Result<Solution> {
        let name = command.join(" ".as_ref()).display().to_string();
        Ok(Solution(Program::command(name, command, &self.options)?))
    }

    /// The language that a file is first tried as.
    pub fn language_of(&self, file: &Path) -> Option<&'static Language> {
        self.options_for(file, None).language.or(Language::of(file))
    }

    /// Kills whatever has been started through this builder, and refuses to start more.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
        self.options.supervisor.cancel();
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    /// What a cancelled run has found is outdated, and may be cut short.
    pub fn ensure_not_cancelled(&self) -> io::Result<()> {
        if self.is_cancelled() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    fn options_for(&self, file: &Path, compiler: Option<&Compiler>) -> BuildOptions {
        let is_meant = |language: &&Language| {
            !self.has_several
                || Language::of(file).is_some_and(|usual| usual.family == language.family)
        };
        BuildOptions {
            language: self.options.language.filter(is_meant),
            compiler: compiler.cloned(),
            ..self.options.clone()
        }
    }
}

fn building() -> indicatif::ProgressBar {
    let bar = terminal::progress(notes::building(), 1);
    bar.tick();
    bar
}

fn own_executable() -> Result<PathBuf> {
    env::current_exe().with_context(errors::own_executable_lost)
}

pub fn supervisor() -> Result<Supervisor> {
    stop_on_interrupt();
    Ok(Supervisor::new(own_executable()?, vec![SUPERVISOR_ARGUMENT.into()]))
}
