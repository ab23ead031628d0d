//! Sets outside programs up, with this very executable as their supervisor.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Once;
use std::{env, io, process};

use anyhow::{Context, Result};
use tetrobench_runner::process::{Supervisor, serve_supervisor, stop_everything};
use tetrobench_runner::toolchain::BuildError;
use tetrobench_runner::{BuildOptions, Limits, Program};

use crate::commands::Status;
use crate::terminal;

/// Kept from clap, so that it shows in neither help nor completions.
const SUPERVISOR_ARGUMENT: &str = "__supervise";
/// What a shell reports for a command ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// A program that is ready to run, or what its compiler said instead.
pub enum Build {
    Ready(Box<Program>),
    Failed(String),
}

pub fn serve_if_supervisor() -> Option<Result<Status>> {
    (env::args_os().nth(1)? == SUPERVISOR_ARGUMENT).then(|| {
        serve_supervisor(io::stdin(), io::stdout())?;
        Ok(Status::AllWell)
    })
}

pub fn build(path: &Path, limits: Limits) -> Result<Build> {
    let progress = terminal::progress("building", 1);
    progress.tick();
    match Program::from_file(path, &options(limits)?) {
        Ok(program) => Ok(Build::Ready(Box::new(program))),
        Err(BuildError::Rejected(words)) => Ok(Build::Failed(words)),
        Err(error) => Err(error).with_context(|| format!("cannot run {}", path.display())),
    }
}

pub fn command(command: Vec<OsString>, limits: Limits) -> Result<Program> {
    let name = command.join(" ".as_ref()).display().to_string();
    Ok(Program::command(name, command, &options(limits)?)?)
}

/// `tetrobench solve`, as the program to beat.
pub fn own_solve(limits: Limits) -> Result<Program> {
    let command = vec![env::current_exe()?.into(), "solve".into()];
    Ok(Program::command("tetrobench solve".to_owned(), command, &options(limits)?)?)
}

fn options(limits: Limits) -> Result<BuildOptions> {
    Ok(BuildOptions { language: None, limits, supervisor: supervisor()? })
}

fn supervisor() -> Result<Supervisor> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without it supervisors still kill their programs; only scratch folders would stay.
        let _ = ctrlc::set_handler(|| {
            stop_everything();
            process::exit(INTERRUPTED);
        });
    });
    let executable = env::current_exe().context("cannot find the tetrobench executable")?;
    Ok(Supervisor::new(executable, vec![SUPERVISOR_ARGUMENT.into()]))
}
