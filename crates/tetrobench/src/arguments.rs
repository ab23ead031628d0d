//! Flags and values that mean the same in every subcommand.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{Args, value_parser};
use tetrobench_core::{MAX_VALUE, Size, Solver, all_solvers, find_solver};
use tetrobench_harness::internal::{DEFAULT_SEED, FAMILIES, Family, Recipe};
use tetrobench_runner::Limits;

// Doc comments on these two would replace a subcommand's description in its help.
#[derive(Args)]
#[command(next_help_heading = "Generated grids")]
pub struct GridArgs {
    /// Kinds of grid, as `list` describes them [default: uniform]
    #[arg(long, value_delimiter = ',', value_name = "F,G", value_parser = family(), hide_possible_values = true)]
    family: Vec<&'static Family>,

    /// Rows x columns, or one number for a square [default: 500x500]
    #[arg(long, value_delimiter = ',', value_name = "RxC", value_parser = size)]
    size: Vec<Size>,

    /// The smallest value of a cell [default: 1]
    #[arg(long, value_name = "V", value_parser = value_parser!(u16).range(..=i64::from(MAX_VALUE)))]
    min: Option<u16>,

    /// The largest value of a cell [default: 1000]
    #[arg(long, value_name = "V", value_parser = value_parser!(u16).range(..=i64::from(MAX_VALUE)))]
    max: Option<u16>,

    /// A seed gives the same grid on every machine and in every release
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

impl GridArgs {
    pub fn are_given(&self) -> bool {
        !self.family.is_empty() || !self.size.is_empty() || self.min.is_some() || self.max.is_some()
    }

    /// Each family at each size.
    pub fn recipes(&self) -> Result<Vec<(&'static Family, Recipe)>> {
        let usual = Recipe::default();
        let (min, max) = (self.min.unwrap_or(usual.min), self.max.unwrap_or(usual.max));
        ensure!(min <= max, "--min {min} is above --max {max}; give both, the smaller first");
        let (families, sizes) =
            (or_default(&self.family, [&FAMILIES[0]]), or_default(&self.size, [usual.size]));
        for size in &sizes {
            // Asking first turns an abort into an error.
            let has_room = Vec::<u16>::new().try_reserve_exact(size.area()).is_ok();
            ensure!(has_room, "not enough memory for a {size} grid; try a smaller --size");
        }
        let recipe = |&size: &Size| Recipe { size, min, max, seed: self.seed };
        Ok(families
            .iter()
            .flat_map(|&family| sizes.iter().map(move |size| (family, recipe(size))))
            .collect())
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits on a program")]
pub struct LimitArgs {
    /// Wall-clock time for one case [default: 2; Java 5; Python and JavaScript 8]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Peak resident memory
    #[arg(long, value_name = "MB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    memory_limit: Option<u64>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory_bytes: self.memory_limit.map(|megabytes| megabytes << 20),
        }
    }
}

pub fn or_default<T: Clone>(given: &[T], default: impl IntoIterator<Item = T>) -> Vec<T> {
    if given.is_empty() { default.into_iter().collect() } else { given.to_vec() }
}

pub fn solver() -> impl TypedValueParser<Value = &'static dyn Solver> {
    PossibleValuesParser::new(all_solvers().map(Solver::name))
        .try_map(|name| find_solver(&name).ok_or("no such solver"))
}

fn family() -> impl TypedValueParser<Value = &'static Family> {
    PossibleValuesParser::new(FAMILIES.iter().map(|family| family.name))
        .map(|name| Family::named(&name))
}

pub fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1024)
}

/// A number of runs or of grids.
pub fn count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1_000_000)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds from 0.001 to 86400, such as 2 or 0.5")
}

fn size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Size::new(rows, cols).map_err(|error| error.to_string()),
        _ => Err("expected rows x columns, such as 500x500, or one number for a square".to_owned()),
    }
}
