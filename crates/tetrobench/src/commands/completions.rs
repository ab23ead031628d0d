//! `tetrobench completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Generator, Shell};

use super::{Cli, Status};
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(tetrobench completions bash)")]
pub struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut command = Cli::command().bin_name("tetrobench");
    command.build();
    terminal::emit_with(|stdout| args.shell.try_generate(&command, stdout))?;
    Ok(Status::AllWell)
}
