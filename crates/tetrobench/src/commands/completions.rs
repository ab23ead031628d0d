//! `tetrobench completions`

use anyhow::Result;
use clap_complete::{Generator, Shell};

use super::Status;
use crate::messages::help;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = help::examples("  source <(tetrobench completions bash)"))]
pub struct Args {
    #[arg(help = help::shell())]
    shell: Shell,
}

pub fn run(args: &Args, command: clap::Command) -> Result<Status> {
    let mut command = command.bin_name("tetrobench");
    command.build();
    terminal::emit_with(|stdout| args.shell.try_generate(&command, stdout))?;
    Ok(Status::AllWell)
}
