//! Whatever read the outputs in `fixtures/released`, which each release wrote, must read today's.

use std::fs;

use super::*;

const COMPARE: &str = "compare fixtures/cases/sample-3.in --solver table,dfs-no-t --threads 1,2 --runs 6 \
    --program fixtures/programs/right/pictures.rs --format";
/// Fields whose values, and not only their types, are the same on every run.
const STEADY: &[&str] = &[
    "format", "name", "rows", "cols", "answer", "solver", "threads", "status", "verdict", "kind",
    "shapes",
];
/// What the changelog says is gone, and the fields that were never promised.
const GONE: &[&str] = &["own_rank", "interval_ns", "low_ns", "high_ns", "data"];
/// What a result lacks if its threads had no cores, or if it did not split the grid.
const ONLY_IF_RANKED: &[&str] = &[
    "rank",
    "ratio",
    "ratio_interval",
    "speed_up",
    "speed_up_limit",
    "over_bare_read",
    "cells_per_second",
    "samples_ns",
    "rounds",
];
const DRAWN: &[&str] = &[".conclusions", ".summary", ".warnings", ".crossovers"];

/// The file of this name, from each release that has one.
fn released(name: &str) -> Vec<String> {
    let files = files_in("fixtures/released").into_iter().map(|release| release.join(name));
    let texts: Vec<_> = files.filter_map(|file| fs::read_to_string(file).ok()).collect();
    assert!(!texts.is_empty(), "{name}");
    texts
}

fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            let is_unranked = new.contains_key("disturbed")
                || new.contains_key("unsplit")
                || new.get("kind").is_some_and(|it| it == "yardstick");
            let may_lack =
                |key: &str| GONE.contains(&key) || is_unranked && ONLY_IF_RANKED.contains(&key);
            for (key, value) in old.iter().filter(|(key, _)| !may_lack(key)) {
                let path = format!("{path}.{key}");
                let kept = new.get(key).unwrap_or_else(|| panic!("{path} is gone"));
                // A later release may run the generated cases in another order, but not given ones.
                let is_given_case = key == "failed_case"
                    && value.as_str().is_some_and(|case| case.starts_with("fixtures/"));
                match STEADY.contains(&key.as_str()) || is_given_case {
                    true => assert_eq!(
                        value.to_string(),
                        kept.to_string().replace("\\\\", "/"),
                        "{path}"
                    ),
                    false => assert_keeps(value, kept, &path),
                }
            }
        }
        // Which conclusions are drawn depends on the times.
        (Value::Array(old), Value::Array(new)) if DRAWN.iter().any(|it| path.ends_with(it)) => {
            assert!(!path.ends_with(".conclusions") || old.is_empty() == new.is_empty(), "{path}");
            assert!(new.iter().all(|it| it["kind"].is_string() && it["message"].is_string()));
        }
        (Value::Array(old), Value::Array(new)) => {
            // The first releases did not time a function under rayon.
            let is_banded =
                |it: &Value| it["solver"] == "fixtures/functions/table.rs" && it["threads"] == 2;
            let is_known = |it: &&Value| !is_banded(it) || old.iter().any(is_banded);
            let new: Vec<_> = new.iter().filter(is_known).collect();
            // A later release may find out more about a program.
            let may_grow = path.ends_with(".findings") && !old.is_empty();
            // These have nothing for threads that had no cores.
            let may_shrink = path.ends_with(".growth") || path.ends_with(".rayon_fixed_costs");
            assert!(
                old.len() == new.len() || may_shrink || may_grow && old.len() < new.len(),
                "{path}"
            );
            old.iter().zip(new).for_each(|(old, new)| assert_keeps(old, new, path));
        }
        // Under a microsecond a time may have a fraction.
        (Value::Number(old), Value::Number(new)) if !path.contains(".time_") => {
            assert_eq!(old.is_u64(), new.is_u64(), "{path}")
        }
        // Not every system tells the name of its CPU.
        _ if path.ends_with(".cpu") => {}
        _ => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}"),
    }
}

fn assert_json_keeps(name: &str, printed: Printed) {
    for old in released(name) {
        assert_keeps(&serde_json::from_str(&old).unwrap(), &printed.json(), name);
    }
}

#[test]
fn compare_keeps_its_json() {
    assert_json_keeps("compare.json", tetrobench(&format!("{COMPARE} json")).exits(1));
    let sweep = "compare --size 8,30 --solver table --threads 1,2 --runs 6 \
        --function fixtures/functions/table.rs --baseline table --format json";
    assert_json_keeps("compare-sweep.json", tetrobench(sweep).exits(0));
}

#[test]
fn compare_keeps_its_csv_columns_and_rows() {
    let new = tetrobench(&format!("{COMPARE} csv")).exits(1).stdout;
    let steady = |csv: &str| -> Vec<String> {
        csv.lines().map(|line| line.split(',').take(9).collect::<Vec<_>>().join(",")).collect()
    };
    for old in released("compare.csv") {
        let kept = old.lines().next().unwrap().split(',').filter(|title| !GONE.contains(title));
        assert!(new.starts_with(&kept.collect::<Vec<_>>().join(",")));
        assert_eq!(steady(&old), steady(&new));
    }
}

#[test]
fn judge_keeps_its_json() {
    let judge = || tetrobench("judge --format json --cases fixtures/cases");
    assert_json_keeps(
        "judge-accepted.json",
        judge().arg("fixtures/programs/right/pictures.rs").exits(0),
    );
    assert_json_keeps(
        "judge-wrong.json",
        judge().args(["--", EXECUTABLE, "solve", "--solver", "dfs-no-t"]).exits(1),
    );
    let folder = folder_with(&[("a.rs", "fn main() { x }")]);
    assert_json_keeps("judge-not-built.json", judge().arg(folder.path().join("a.rs")).exits(1));
}

#[test]
#[ignore = "it takes many seconds"]
fn judge_keeps_its_json_for_a_group() {
    let files = "fixtures/programs/right/pictures.rs fixtures/programs/wrong/greedy.rs";
    assert_json_keeps(
        "judge-group.json",
        tetrobench(&format!("judge --format json {files}")).exits(1),
    );
}
