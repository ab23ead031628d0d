//! `compare --function` on the searches in `fixtures/timing`. Their times are the yardstick's to check.

use super::*;

fn compare(file: &str, flags: &str) -> Command {
    let mut compare = tetrobench(&format!("compare --solver none --function {file} {flags}"));
    compare.current_dir(root().join("fixtures/timing"));
    compare
}

fn results(file: &str, flags: &str) -> Vec<Value> {
    let json = compare(file, &format!("--runs 6 --format json {flags}")).exits(0).json();
    json["cases"][0]["results"].as_array().unwrap().clone()
}

#[test]
#[ignore = "needs other toolchains"]
fn large_stacks_and_many_copies_of_thread_locals_run_under_rayon() {
    for file in ["large-stack.c", "thread-local.cpp", "thread-local.rs"] {
        let results = results(file, "--size 100 --threads 1,2,8");
        assert!(results.len() == 3 && results.iter().all(|it| it["time_ns"].is_number()), "{file}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_gate_fails_what_is_wrong_on_the_threads_that_it_was_asked_about() {
    let gate = "--baseline plain.c --max-slowdown 900 --runs 6";
    let printed = compare("wrong-in-bands.c", &format!("{gate} --threads 2")).exits(1);
    assert_has(&printed.stderr.replace('\n', " "), "The gate fails");
    assert!(!printed.stdout.contains("gate passes"), "{}", printed.stdout);
    let gate = "--baseline wrong-in-bands.c --max-slowdown 900 --runs 6 --threads 2";
    assert_has(&compare("plain.c", gate).exits(2).stderr, "could not be timed");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_gate_meets_all_the_grids_however_small_its_budget() {
    let flags =
        "--baseline plain.c --max-slowdown 9000 --threads 1 --time-budget 0.001 --format json";
    assert_eq!(compare("rarely-slow.c", flags).exits(0).json()["cases"][0]["grids"], 32);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs other toolchains"]
fn memory_is_what_a_call_touches_wherever_that_lies() {
    let memory = |file| results(file, "--threads 1")[0]["extra_memory_bytes"].as_f64().unwrap();
    for (file, bytes) in [("static-table.c", 3 << 20), ("rolling-with-table.rs", 1_000_000)] {
        assert!((memory(file) / f64::from(bytes) - 1.0).abs() < 0.1, "{file}");
    }
    assert!(memory("plain.c") < 128e3);
}

#[test]
fn a_built_in_solver_has_the_memory_of_its_tables() {
    let line = "compare --size 100 --solver table,dfs --threads 1 --runs 1 --format json";
    let results = tetrobench(line).exits(0).json()["cases"][0]["results"].take();
    assert_eq!(
        [&results[0]["extra_memory_bytes"], &results[1]["extra_memory_bytes"]],
        [0, 100 * 100]
    );
}
