//! Reads what criterion has stored for the last run of each benchmark.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;
use walkdir::WalkDir;

pub struct Benchmark {
    pub group: String,
    /// The solver, or whatever else was timed.
    pub subject: String,
    /// The number of cells or threads, or the family, in a group that varies one.
    pub parameter: String,
    /// Criterion's page for it, relative to the folder.
    pub link: String,
    /// Nanoseconds, and their 95% interval.
    pub median: f64,
    pub ends: (f64, f64),
}

pub fn read(folder: &Path) -> Result<Vec<Benchmark>> {
    let mut benchmarks = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.ends_with("new/benchmark.json") {
            let benchmark = parse(&json(&path)?, &json(&path.with_file_name("estimates.json"))?);
            benchmarks.push(
                benchmark
                    .with_context(|| format!("{} is not in criterion's format", path.display()))?,
            );
        }
    }
    Ok(benchmarks)
}

fn json(path: &Path) -> Result<Value> {
    let read = || anyhow::Ok(serde_json::from_slice(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn parse(id: &Value, estimates: &Value) -> Option<Benchmark> {
    let mut names = [&id["function_id"], &id["value_str"]].into_iter().filter_map(Value::as_str);
    let interval = &estimates["median"]["confidence_interval"];
    Some(Benchmark {
        group: id["group_id"].as_str()?.to_owned(),
        subject: names.next()?.to_owned(),
        parameter: names.next().unwrap_or_default().to_owned(),
        link: format!("{}/report/index.html", id["directory_name"].as_str()?),
        median: estimates["median"]["point_estimate"].as_f64()?,
        ends: (interval["lower_bound"].as_f64()?, interval["upper_bound"].as_f64()?),
    })
}
