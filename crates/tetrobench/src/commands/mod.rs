//! The command line: one file for each subcommand.

mod compare;
mod completions;
mod generate;
mod judge;
mod list;
mod solve;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Benchmark, stress and judge solutions of BOJ 14500: the largest sum under one tetromino
#[derive(Parser)]
#[command(name = "tetrobench", version, max_term_width = 80, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  tetrobench compare
  tetrobench judge main.py
  tetrobench generate --suite stress --out tests

Exit codes: 0 all is well; 1 a contestant is wrong or rejected; 2 bad usage, bad input or an I/O error.";

// Building only the chosen subcommand's flags is a measurable part of `solve`'s two milliseconds.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Cross-check the solvers, then time them serially and with rayon
    Compare(compare::Args),
    /// Print a seeded grid, or write grids and their answers to a folder
    Generate(generate::Args),
    /// Print the answer for one grid
    Solve(solve::Args),
    /// Test your own solution, shrink a counterexample and name the mistake
    Judge(judge::Args),
    /// Describe the solvers and the families of grids
    #[command(after_help = "Example:\n  tetrobench list")]
    List,
    /// Print a completion script for a shell
    Completions(completions::Args),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy)]
pub enum Status {
    AllWell,
    Rejected,
}

impl Cli {
    pub fn run(self) -> Result<Status> {
        match self.command {
            Command::Compare(args) => compare::run(&args),
            Command::Generate(args) => generate::run(&args),
            Command::Solve(args) => solve::run(&args),
            Command::Judge(args) => judge::run(args),
            Command::List => list::run(),
            Command::Completions(args) => completions::run(&args),
        }
    }
}
