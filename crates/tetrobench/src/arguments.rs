//! Flags and values that mean the same in every subcommand.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use tetrobench_cases::{Constraints, DEFAULT_SEED, FAMILIES, Family, Recipe};
use tetrobench_core::internal::built_ins;
use tetrobench_core::{JUDGE_SIDES, MAX_VALUE, Size, Solver, all_solvers, find_solver};
use tetrobench_harness::run::MOST_THREADS;
use tetrobench_locale::Locale;
use tetrobench_runner::Limits;
use tetrobench_runner::toolchain::{Compiler, Language};

use crate::messages::{errors, help};

/// What a problem's own limit on values may be. The small designed grids need values up to 9.
pub const LARGEST_VALUES: RangeInclusive<u16> = 9..=Constraints::JUDGE.max_value;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Html,
}

impl Format {
    /// The language of what is written in it.
    pub fn locale(self) -> Locale {
        if matches!(self, Self::Json | Self::Csv) { Locale::English } else { Locale::current() }
    }
}

// Doc comments on these would replace a subcommand's description in its help.
#[derive(Args)]
#[command(next_help_heading = help::grids_heading())]
pub struct GridArgs {
    #[arg(long, value_delimiter = ',', value_name = "F,G", value_parser = family(), hide_possible_values = true, help = help::family())]
    family: Vec<&'static [Family]>,

    #[arg(long, value_delimiter = ',', value_name = "RxC", value_parser = size, help = help::size())]
    size: Vec<Size>,

    #[arg(long, value_name = "V", value_parser = whole(0..=MAX_VALUE), help = help::min())]
    min: Option<u16>,

    #[arg(long, value_name = "V", value_parser = whole(0..=MAX_VALUE), help = help::max())]
    pub max: Option<u16>,

    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED, value_parser = whole(0..=u64::MAX), help = help::grid_seed())]
    pub seed: u64,
}

#[derive(Args)]
#[command(next_help_heading = help::constraints_heading())]
pub struct ConstraintArgs {
    #[arg(long, value_name = "N", value_parser = whole(JUDGE_SIDES), help = help::max_side())]
    pub max_side: Option<usize>,

    #[arg(long, value_name = "V", value_parser = whole(LARGEST_VALUES), help = help::max())]
    pub max: Option<u16>,
}

#[derive(Args)]
#[command(next_help_heading = help::programs_heading())]
pub struct ProgramArgs {
    #[arg(long, value_name = "NAME", value_parser = language(), hide_possible_values = true, help = help::lang())]
    pub lang: Option<&'static Language>,

    #[arg(long, value_name = "SECONDS", value_parser = seconds, help = help::time_limit())]
    time_limit: Option<Duration>,

    #[arg(long, value_name = "MB", value_parser = whole(1..=1_u64 << 20), help = help::memory_limit())]
    memory_limit: Option<u64>,
}

impl GridArgs {
    pub fn are_given(&self) -> bool {
        !self.family.is_empty() || !self.size.is_empty() || self.min.is_some() || self.max.is_some()
    }

    /// Each family at each size. One that is named twice counts once.
    pub fn recipes(&self) -> Result<Vec<(&'static Family, Recipe)>> {
        let usual = Recipe::default();
        let (min, max) = (self.min.unwrap_or(usual.min), self.max.unwrap_or(usual.max));
        ensure!(min <= max, errors::min_above_max(min, max));
        let (families, sizes) =
            (or_default(&self.family, [&FAMILIES[..1]]), or_default(&self.size, [usual.size]));
        let recipe = |&size: &Size| Recipe { size, min, max, seed: self.seed };
        let all = families
            .into_iter()
            .flatten()
            .flat_map(|family| sizes.iter().map(move |size| (family, recipe(size))));
        let mut seen = std::collections::HashSet::new();
        Ok(all.filter(|(family, recipe)| seen.insert(family.case_name(*recipe))).collect())
    }
}

impl ConstraintArgs {
    pub fn constraints(&self) -> Constraints {
        let Constraints { max_side, max_value } = Constraints::JUDGE;
        Constraints {
            max_side: self.max_side.unwrap_or(max_side),
            max_value: self.max.unwrap_or(max_value),
        }
    }
}

impl ProgramArgs {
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

/// A run can also be drawn as a chart.
pub fn run_format() -> impl TypedValueParser<Value = tetrobench_report::Format> {
    use tetrobench_report::Format::*;
    const ALL: [(&str, tetrobench_report::Format); 6] = [
        ("table", Table),
        ("json", Json),
        ("csv", Csv),
        ("markdown", Markdown),
        ("html", Html),
        ("svg", Svg),
    ];
    PossibleValuesParser::new(ALL.map(|(name, _)| name))
        .map(|name| ALL.iter().find(|it| it.0 == name).expect("it is one of the names").1)
}

pub fn solver() -> impl TypedValueParser<Value = &'static dyn Solver> {
    PossibleValuesParser::new(all_solvers().map(Solver::name))
        .map(|name| find_solver(&name).expect("it is one of the names"))
}

/// The solvers that one word stands for.
pub fn solvers() -> impl TypedValueParser<Value = Vec<&'static dyn Solver>> {
    PossibleValuesParser::new(all_solvers().map(Solver::name).chain(["classic", "none"])).map(
        |name| {
            let meant =
                built_ins().filter(|it| it.name() == name || name == "classic" && it.is_classic());
            meant.map(|it| it as &dyn Solver).collect()
        },
    )
}

pub fn thread_count() -> impl TypedValueParser<Value = usize> {
    whole(1..=MOST_THREADS)
}

/// A number of runs or of grids.
pub fn count() -> impl TypedValueParser<Value = usize> {
    whole(1..=1_000_000_usize)
}

pub fn whole<T>(range: RangeInclusive<T>) -> impl TypedValueParser<Value = T>
where
    T: FromStr + Display + PartialOrd + Clone + Send + Sync + 'static,
{
    move |text: &str| {
        let number = text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| errors::expected_whole(range.start(), range.end()))
    }
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(errors::expected_seconds)
}

pub fn percent(text: &str) -> Result<f64, String> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    percent
        .filter(|percent| (0.0..f64::INFINITY).contains(percent))
        .ok_or_else(errors::expected_percent)
}

/// The text is split into words as a shell would split it, and nothing in it is expanded.
pub fn compiler(text: &str) -> Result<Compiler, String> {
    shell_words::split(text).ok().and_then(Compiler::from_words).ok_or_else(errors::expected_build)
}

fn family() -> impl TypedValueParser<Value = &'static [Family]> {
    PossibleValuesParser::new(FAMILIES.iter().map(|family| family.name).chain(["all"]))
        .map(|name| Family::find(&name).map_or(FAMILIES, std::slice::from_ref))
}

fn language() -> impl TypedValueParser<Value = &'static Language> {
    PossibleValuesParser::new(Language::all().iter().map(|language| language.name))
        .map(|name| Language::named(&name).expect("it is one of the names"))
}

fn size(text: &str) -> Result<Size, String> {
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    match (rows.trim().parse(), cols.trim().parse()) {
        (Ok(rows), Ok(cols)) => Size::new(rows, cols).map_err(|error| error.to_string()),
        _ => Err(errors::expected_size()),
    }
}
