//! `tetrobench solve`

use std::path::PathBuf;

use anyhow::Result;
use tetrobench_core::{Grid, GridView, Solver, Team, best_placement, read_grid_in_bands};

use super::Status;
use crate::render::{Document, picture};
use crate::{arguments, environment, load, terminal};

/// Starting a pool costs a few tenths of a millisecond, so the search must take about one.
const FEWEST_CELLS_FOR_THREADS: usize = 250_000;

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
    // `simd` searches faster than text can be read, so threads could only shave off a sliver.
    let threads = args.threads.or((args.solver.name() == "simd").then_some(1));
    if threads == Some(1) && !args.show && !args.strict {
        return solve_while_reading(args);
    }
    let grid = load::grid(&args.file, args.strict)?;
    let pays = grid.size().area() >= FEWEST_CELLS_FOR_THREADS;
    let threads = threads.unwrap_or_else(|| if pays { environment::cores() } else { 1 });
    let answer = Team::new(threads.try_into()?)?.solve(args.solver, grid.view());
    terminal::emit(&format!("{answer}\n"))?;
    if args.show { show(&grid, args.solver, answer) } else { Ok(Status::AllWell) }
}

/// Fresh memory for a whole grid would cost more than parsing and searching together.
fn solve_while_reading(args: &Args) -> Result<Status> {
    let mut best = 0;
    let visit = |band: GridView<'_>| best = best.max(args.solver.solve(band));
    let last_band = load::grid_with(&args.file, |input| read_grid_in_bands(input, visit))?;
    terminal::emit(&format!("{}\n", best.max(args.solver.solve(last_band.view()))))?;
    Ok(Status::AllWell)
}

fn show(grid: &Grid, solver: &dyn Solver, answer: u32) -> Result<Status> {
    let best = best_placement(grid.view());
    let mut document = Document::default();
    document.paragraph(picture::caption(grid, best));
    document.picture(picture::of_grid(grid, &best.cells()));
    terminal::emit_styled(&document.for_terminal())?;
    if answer == best.sum(grid.view()) {
        return Ok(Status::AllWell);
    }
    terminal::warning(&format!("{} answers {answer}, which is wrong", solver.name()));
    Ok(Status::Rejected)
}
