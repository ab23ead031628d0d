//! `tetrobench solve`

use std::path::PathBuf;

use anyhow::Result;
use tetrobench_core::{Grid, Solver, best_placement};
use tetrobench_harness::internal::InProcess;

use super::Status;
use crate::render::{Document, picture};
use crate::{arguments, environment, load, terminal};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tetrobench solve grid.txt --show\n  tetrobench generate | tetrobench solve"
)]
pub struct Args {
    /// A grid file, or - for stdin
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The strategy, as `list` describes it
    #[arg(long, value_name = "NAME", default_value = "simd", value_parser = arguments::solver())]
    solver: &'static dyn Solver,

    /// 1 is the plain serial call; more means rayon [default: all cores where that pays, else 1]
    #[arg(long, value_name = "N", value_parser = arguments::thread_count())]
    threads: Option<usize>,

    /// Also draw the best placement
    #[arg(long)]
    show: bool,

    /// Accept only what the judge would send: its limits, single spaces, LF
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let grid = load::grid(&args.file, args.strict)?;
    let threads = args.threads.unwrap_or_else(|| threads_that_pay(args.solver, &grid));
    let answer = InProcess::every_pairing(&[args.solver], &[threads])?[0].solve(&grid);
    terminal::emit(&format!("{answer}\n"))?;
    if args.show {
        let best = best_placement(grid.view());
        let mut document = Document::default();
        document.paragraph(picture::caption(&grid, best));
        document.picture(picture::of_grid(&grid, &best.cells()));
        terminal::emit_styled(&document.for_terminal())?;
        if answer != best.sum(grid.view()) {
            terminal::warning(&format!("{} answers {answer}, which is wrong", args.solver.name()));
            return Ok(Status::Rejected);
        }
    }
    Ok(Status::AllWell)
}

/// Starting a pool costs a few tenths of a millisecond, so the search must take about one.
fn threads_that_pay(solver: &dyn Solver, grid: &Grid) -> usize {
    let fewest_cells = if solver.name() == "simd" { 8_000_000 } else { 250_000 };
    if grid.size().area() >= fewest_cells { environment::cores() } else { 1 }
}
