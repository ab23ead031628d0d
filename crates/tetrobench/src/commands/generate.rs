//! `tetrobench generate`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use rayon::prelude::*;
use tetrobench_core::write_grid;
use tetrobench_harness::internal::{Case, Family, Recipe, stress_suite};

use super::Status;
use crate::arguments::{self, GridArgs};
use crate::render::text::counted;
use crate::store::{self, Pair};
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tetrobench generate --size 6x8 --max 9
  tetrobench generate --family spike --count 10 --out tests
  tetrobench generate --suite stress --out tests")]
pub struct Args {
    /// Write NAME.in and NAME.out here, instead of one grid to stdout
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// How many grids of each family and size, from consecutive seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = arguments::count())]
    count: usize,

    /// A fixed set of cases, the same on every machine
    #[arg(long, requires = "out", conflicts_with_all = ["count", "family", "size", "min", "max", "seed"])]
    suite: Option<Suite>,

    /// Overwrite files that exist with other contents
    #[arg(long, requires = "out")]
    force: bool,

    #[command(flatten)]
    grids: GridArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// Cases that expose wrong and slow solutions, all within the judge's limits
    Stress,
}

/// A case that is made only when it is needed, so that many large ones never share the memory.
enum Order {
    Made(Case),
    FromRecipe(&'static Family, Recipe),
}

pub fn run(args: &Args) -> Result<Status> {
    let recipes = args.grids.recipes()?;
    let Some(folder) = &args.out else {
        ensure!(
            args.count == 1 && recipes.len() == 1,
            "stdout takes one grid; add --out DIR to write several"
        );
        let grid = recipes[0].0.grid(recipes[0].1);
        terminal::emit_with(|stdout| write_grid(&grid, stdout))?;
        return Ok(Status::AllWell);
    };
    let reseeded = |(family, recipe): (&'static Family, Recipe)| {
        (0..args.count as u64).map(move |step| {
            Order::FromRecipe(family, Recipe { seed: recipe.seed.wrapping_add(step), ..recipe })
        })
    };
    let orders: Vec<_> = match args.suite {
        Some(Suite::Stress) => stress_suite().into_iter().map(Order::Made).collect(),
        None => recipes.into_iter().flat_map(reseeded).collect(),
    };
    write_all(&orders, folder, args.force)?;
    terminal::note(&format!("{} in {}", counted(orders.len(), "case"), folder.display()));
    Ok(Status::AllWell)
}

fn write_all(orders: &[Order], folder: &Path, force: bool) -> Result<()> {
    store::make_folder(folder)?;
    let progress = terminal::progress("generating", orders.len());
    // Look before writing anything, so that a refusal leaves the folder as it was.
    let at_risk =
        orders.par_iter().filter(|order| !force && store::is_taken(folder, &order.name()));
    if let Some(file) =
        at_risk.find_map_first(|order| order.pair(folder).clash().map(Path::to_owned))
    {
        bail!(
            "{} exists with other contents; pass --force to overwrite it, or choose another --out",
            file.display()
        );
    }
    orders
        .par_iter()
        .try_for_each(|order| order.pair(folder).write(force).map(|()| progress.inc(1)))
}

impl Order {
    fn name(&self) -> String {
        match self {
            Self::Made(case) => case.name.clone(),
            Self::FromRecipe(family, recipe) => family.case_name(*recipe),
        }
    }

    fn pair(&self, folder: &Path) -> Pair {
        match self {
            Self::Made(case) => Pair::new(folder, case),
            Self::FromRecipe(family, recipe) => Pair::new(folder, &family.case(*recipe)),
        }
    }
}
