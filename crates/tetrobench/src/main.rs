//! The `tetrobench` command. Only this crate knows about terminals, files and exit codes.

mod arguments;
mod commands;
mod environment;
mod load;
mod programs;
mod render;
mod store;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use commands::{Cli, Status};

fn main() -> ExitCode {
    let status = programs::serve_if_supervisor().unwrap_or_else(|| Cli::parse().run());
    match status {
        Ok(Status::AllWell) => ExitCode::SUCCESS,
        Ok(Status::Rejected) => ExitCode::from(1),
        Err(error) => {
            terminal::error(&format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
