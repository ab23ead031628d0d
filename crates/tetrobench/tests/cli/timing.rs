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
fn what_is_wrong_on_a_band_by_itself_has_no_serial_rank() {
    let json = compare("wrong-in-bands.c", "--threads 1,2 --runs 6 --format json").exits(1).json();
    let serial = &json["cases"][0]["results"][0];
    assert!(serial["status"] == "wrong" && serial["rank"].is_null(), "{serial}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a C++ compiler"]
fn a_slow_core_does_not_pass_for_a_cache() {
    // Unless it is kept on one core, it meets each new grid on a slow one.
    let text = fixture("functions/per-shape.c").replace("solve(", "search(");
    let text = format!(
        "#include <sched.h>\n#include <unistd.h>\n{text}
        uint32_t solve(const uint16_t *cells, size_t rows, size_t cols) {{
            static unsigned last;
            unsigned now = cells[0] << 16 | cells[1];
            cpu_set_t cores;
            sched_getaffinity(0, sizeof cores, &cores);
            if (rows == 200 && now != last && CPU_COUNT(&cores) > 1) usleep(5000);
            last = now;
            return search(cells, rows, cols);
        }}"
    );
    let folder = folder_with(&[("a.cpp", &text)]);
    let mut compare = compare("a.cpp", "--size 200 --threads 1 --runs 6 --format json");
    let json = compare.current_dir(folder.path()).exits(0).json();
    assert_eq!(json["cases"][0]["results"][0]["rank"], 1);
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

#[test]
#[ignore = "needs a C compiler"]
fn one_wrong_answer_before_the_race_counts() {
    let once = "static int calls; if (rows == 300 && ++calls == 3) return 1; return best;";
    let folder =
        folder_with(&[("a.c", &fixture("functions/per-shape.c").replace("return best;", once))]);
    let line = "compare --function a.c --solver none --threads 1 --size 300 --runs 1 --format json";
    let json = tetrobench(line).current_dir(folder.path()).exits(1).json();
    assert_eq!(json["cases"][0]["results"][0]["status"], "wrong");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn threads_are_seen_although_the_largest_grid_fails() {
    let text = fixture("functions/steps/3-threads.cpp").replace("int solve(", "int search(")
        + "int solve(const std::vector<std::vector<int>> &g) { return g.size() > 500 ? 0 : search(g); }";
    let folder = folder_with(&[("a.cpp", &text)]);
    let line = "compare --function a.cpp --solver none --size 200,501 --runs 1 --format json";
    let mut compare = tetrobench(line);
    let json = compare.current_dir(folder.path()).env("OMP_NUM_THREADS", "2").exits(1).json();
    assert!(json["cases"][0]["results"][0]["cores_busy"].is_f64(), "{json}");
}
