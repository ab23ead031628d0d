//! `compare --function`: the drivers, and functions that misbehave.

use serde_json::json;

use super::*;

const SIGNATURE: &str = "#include <stdint.h>\n#include <stddef.h>\nuint32_t solve(const uint16_t *c, size_t n, size_t m)";

fn compare(file: &str, text: &str, code: i32) -> Printed {
    let folder = folder_with(&[(file, text)]);
    tetrobench(
        "compare --size 12 --runs 6 --solver simd --threads 1 --time-limit 0.5 --format json",
    )
    .args(["--function", file])
    .current_dir(folder.path())
    .exits(code)
}

/// The function's result. The solver beside it must have been timed whatever the function did.
fn result_of(printed: &Printed) -> Value {
    let results = printed.json()["cases"][0]["results"].take();
    assert!(results[1]["rank"].is_u64(), "{results}");
    results[0].clone()
}

#[test]
#[ignore = "needs other toolchains"]
fn each_example_is_ranked_and_shows_its_flags() {
    for file in ["dfs.cpp", "per-shape.c", "table.rs"] {
        let result = result_of(&compare(file, &fixture(&format!("functions/{file}")), 0));
        assert_eq!([&result["solver"], &result["status"]], [file, "ok"]);
        assert!(result["median_ns"].as_f64().unwrap() > 0.0);
        assert_has(result["flags"].as_str().unwrap(), "=native");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_crash_a_hang_and_a_wrong_answer_are_rows_with_no_rank() {
    let bodies = [
        ("return *(volatile uint32_t *)0;", "crashed"),
        ("for (volatile int i = 0;;) i++;", "time-limit"),
        ("return c[0] + c[1] + c[2] + c[3];", "wrong"),
    ];
    for (body, status) in bodies {
        let result = result_of(&compare("a.c", &format!("{SIGNATURE} {{ {body} }}"), 1));
        assert_eq!((result["status"].as_str(), &result["rank"]), (Some(status), &Value::Null));
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn a_wrong_signature_is_shown_the_right_one() {
    let cases = [
        ("a.cpp", "int solve(int *cells, int n) { return 0; }", "const uint16_t *"),
        ("a.c", "void solve(int *cells, int n, int m) {}", "const uint16_t *"),
        ("a.rs", "pub fn solve(cells: &[u32]) -> u32 { cells[0] }", "cells: &[u16]"),
    ];
    for (file, text, wanted) in cases {
        let result = result_of(&compare(file, text, 1));
        assert_has(result["compiler_output"].as_str().unwrap(), wanted);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_best_that_is_never_reset_takes_away_the_rank() {
    let text = fixture("functions/dfs.cpp")
        .replace("uint32_t best = 0;", "static inline uint32_t best = 0;");
    let result = result_of(&compare("a.cpp", &text, 1));
    assert!(result["rank"].is_null());
    assert_has(result["findings"][0]["message"].as_str().unwrap(), "reset every global");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn what_a_function_prints_and_a_main_of_its_own_do_no_harm() {
    let text = fixture("functions/dfs.cpp").replace("return search", "puts(\"1\"); return search");
    let text = format!("#include <cstdio>\n{text}\nint main() {{ return 1; }}");
    assert_eq!(result_of(&compare("a.cpp", &text, 0))["status"], "ok");
}

#[test]
#[ignore = "needs other toolchains"]
fn builds_and_languages_race_in_one_table() {
    let line = "compare --size 30 --runs 6 --threads 1 --solver none --baseline g++-O2 --format json \
        --function fixtures/functions/steps/1-table.cpp --function fixtures/functions/table.py --function fixtures/functions/Table.java";
    let builds = ["g++ -O2", "g++ -O3", "clang++ -O3", "g++ --no-such-flag $(touch x)"]
        .map(|build| ["--build", build]);
    let json = tetrobench(line).args(builds.concat()).exits(1).json();
    let results = json["cases"][0]["results"].as_array().unwrap();
    let statuses: Vec<_> = results.iter().map(|entry| &entry["status"]).collect();
    assert_eq!(statuses, ["ok", "ok", "ok", "compile-error", "ok", "ok"]);
    assert_eq!(json["baseline"], "fixtures/functions/steps/1-table.cpp@g++-O2");
    assert!(results[0]["flags"].as_str().unwrap().ends_with("-march=native -O2"));
    assert_has(results[2]["compiler"].as_str().unwrap(), "clang");
    assert_has(results[3]["compiler_output"].as_str().unwrap(), "--no-such-flag");
    assert!(results[5]["warm_up"]["calls"].is_u64() && results[4]["warm_up"].is_null());
}

#[test]
#[ignore = "needs other toolchains"]
fn a_function_that_changes_its_grid_gets_a_fresh_one() {
    let cpp = fixture("functions/steps/1-table.cpp")
        .replace("return best;", "grid[0][0] = 9999; grid.pop_back(); return best;");
    let rust = format!(
        "pub fn solve(grid: &[Vec<i64>]) -> i64 {{
            let cells: Vec<u16> = grid.concat().into_iter().map(|cell| cell as u16).collect();
            flat::solve(&cells, grid.len(), grid[0].len()).into()
        }}
        mod flat {{ {} }}",
        fixture("functions/table.rs")
    );
    let files = [
        ("a.cpp", cpp.replace("(const std::vector", "(std::vector")),
        (
            "b.cpp",
            cpp.replace(
                "(const std::vector<std::vector<int>> &",
                "(std::vector<std::vector<int>> ",
            ),
        ),
        (
            "a.py",
            fixture("functions/table.py").replace(
                "    return best",
                "    grid[0][0] = 9999\n    grid.pop()\n    return best",
            ),
        ),
        (
            "Table.java",
            fixture("functions/Table.java")
                .replace("return best;", "grid[0][0] = 9999; return best;"),
        ),
        ("a.rs", rust),
    ];
    for (file, text) in files {
        assert_eq!(result_of(&compare(file, &text, 0))["status"], "ok", "{file}");
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_remembered_answer_gets_no_rank_on_a_given_grid() {
    let text = fixture("functions/steps/1-table.cpp").replace("int solve(", "int search(")
        + "int solve(const std::vector<std::vector<int>> &grid) {
            static std::vector<std::vector<int>> last;
            static int answer;
            return grid == last ? answer : answer = search(last = grid);
        }";
    let folder = folder_with(&[("a.cpp", &text)]);
    let mut compare = tetrobench(
        "compare fixtures/cases/sample-3.in --solver simd --threads 1 --runs 6 --format json --function",
    );
    let result = result_of(&compare.arg(folder.path().join("a.cpp")).exits(1));
    assert_eq!((result["status"].as_str(), &result["rank"]), (Some("remembers"), &Value::Null));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn threads_are_shown_as_threads() {
    let spinner = "static int once = (std::thread([] { for (volatile int x = 0;;) x = 1; }).detach(), 0); return best;";
    let leaving = "#include <thread>\n".to_owned()
        + &fixture("functions/steps/2-per-shape.cpp").replace("return best;", spinner);
    let folder = folder_with(&[("leaves.cpp", &leaving)]);
    let line = "compare --size 200 --runs 6 --solver simd --threads 1,2 --format json \
        --function fixtures/functions/steps/2-per-shape.cpp --function fixtures/functions/steps/3-threads.cpp --function";
    let json = tetrobench(line)
        .arg(folder.path().join("leaves.cpp"))
        .env("OMP_NUM_THREADS", "2")
        .exits(0)
        .json();
    let results = &json["cases"][0]["results"].as_array().unwrap()[..4];
    // The first is also split under rayon, and the others are not.
    assert_eq!(results.iter().map(|entry| &entry["threads"]).collect::<Vec<_>>(), [1, 2, 2, 2]);
    assert!(results[1]["cores_busy"].is_null() && results[2]["cores_busy"].is_f64());
    assert_has(results[2]["flags"].as_str().unwrap(), "-fopenmp");
}

/// As when they start on the caller's core.
#[test]
#[ignore = "needs a C++ compiler"]
fn openmp_threads_that_do_nothing_at_first_are_still_seen() {
    let late = "static int calls; if (rows == 200 && ++calls < 9) for (auto end = clock() + CLOCKS_PER_SEC / 16; clock() < end;);
        #pragma omp parallel";
    let text = fixture("functions/steps/3-threads.cpp").replace("#pragma omp parallel", late);
    let folder = folder_with(&[("a.cpp", &format!("#include <ctime>\n{text}"))]);
    let mut compare = tetrobench(
        "compare --size 200 --runs 6 --solver simd --threads 1 --format json --function",
    );
    let printed = compare.arg(folder.path().join("a.cpp")).env("OMP_NUM_THREADS", "2").exits(0);
    assert!(result_of(&printed)["cores_busy"].is_f64(), "{}", printed.stdout);
}

/// As spinning threads do on a machine that has become busy.
#[test]
#[ignore = "needs a C++ compiler"]
fn many_calls_together_are_not_held_to_the_limit_for_one() {
    let text = fixture("functions/steps/1-table.cpp").replace("int solve(", "int search(")
        + "#include <ctime>
        int solve(const std::vector<std::vector<int>> &grid) {
            static int calls;
            if (++calls > 500) for (auto end = clock() + CLOCKS_PER_SEC / 100; clock() < end;);
            return search(grid);
        }";
    assert_eq!(result_of(&compare("a.cpp", &text, 0))["status"], "ok");
}

#[test]
#[ignore = "it takes many seconds"]
fn rayon_is_pointed_at_the_library() {
    let text = "use rayon::prelude::*;\npub fn solve(grid: &[Vec<i32>]) -> i32 { 0 }";
    assert_has(result_of(&compare("a.rs", text, 1))["compiler_output"].as_str().unwrap(), "Race");
}

/// The results of one function on a grid that is large enough to be split.
fn on_two_threads(file: &str, text: &str) -> (Vec<Value>, String) {
    let folder = folder_with(&[(file, text)]);
    let line = "compare --size 100 --runs 6 --solver none --threads 1,2 --format json --function";
    let printed = tetrobench(line).arg(file).current_dir(folder.path()).exits(0);
    let results = printed.json()["cases"][0]["results"].as_array().unwrap().clone();
    (results, printed.stdout + &printed.stderr)
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_of_rayons_threads_has_its_own_globals() {
    // It fails if a second thread ever comes to the same copy.
    let text = fixture("functions/globals.cpp").replace(
        "return best;",
        "static auto owner = std::this_thread::get_id(); return best + (owner != std::this_thread::get_id());",
    );
    let (results, _) = on_two_threads("a.cpp", &format!("#include <thread>\n{text}"));
    assert_eq!([&results[1]["threads"], &results[1]["status"]], [&json!(2), &json!("ok")]);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_function_that_fails_in_bands_keeps_its_serial_rank() {
    // All copies share the environment, so one sees that another has been loaded.
    let text = fixture("functions/per-shape.c");
    let copy = r#"#include <stdlib.h>
        __attribute__((constructor)) void load(void) { if (getenv("LOADED")) abort(); putenv("LOADED=1"); }"#;
    let (results, said) = on_two_threads("a.c", &format!("{copy}\n{text}"));
    assert_eq!((results.len(), &results[0]["rank"]), (1, &json!(1)));
    assert_has(&said, "not timed under rayon");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_mistake_that_only_a_large_grid_shows_takes_away_the_rank() {
    let text = fixture("functions/per-shape.c")
        .replace("cells + row * cols + col", "cells + (uint16_t)(row * cols + col)");
    assert_eq!(result_of(&compare("a.c", &text, 1))["status"], "wrong");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_cache_that_saves_only_part_of_the_work_gets_no_rank_on_a_given_grid() {
    let text = fixture("functions/steps/1-table.cpp").replace("int solve(", "int search(")
        + "int solve(const std::vector<std::vector<int>> &grid) {
            static std::vector<std::vector<int>> last;
            static volatile int answer;
            // It takes five searches for a new grid, and two for the same one again.
            for (int pass = grid == last ? 3 : 0; pass < 5; pass++) answer = search(last = grid);
            return answer;
        }";
    let folder = folder_with(&[("a.cpp", &text)]);
    let mut compare = tetrobench(
        "compare fixtures/cases/sample-3.in --solver simd --threads 1 --runs 6 --format json --function",
    );
    assert_eq!(
        result_of(&compare.arg(folder.path().join("a.cpp")).exits(1))["status"],
        "remembers"
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs a C compiler"]
fn one_that_sleeps_for_nearly_all_of_its_time_is_never_shown_faster() {
    for work in ["", "if (!fork()) _exit(0); wait(0);"] {
        let nap = format!("if (rows == 100) {{ usleep(20000); {work} }} return best;");
        let text = fixture("functions/per-shape.c").replace("return best;", &nap);
        let (results, _) =
            on_two_threads("a.c", &format!("#include <sys/wait.h>\n#include <unistd.h>\n{text}"));
        assert!(results[0]["time_ns"].as_f64().unwrap() >= 19e6, "{}", results[0]);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs other toolchains"]
fn sleep_and_the_work_of_children_are_in_the_time() {
    let python = |body: &str| {
        let search = fixture("functions/table.py").replace("def solve(", "def search(");
        format!(
            "import os, time\n{search}
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end: pass
def child(seconds):
    if not (pid := os.fork()): burn(seconds); os._exit(0)
    return pid
def solve(grid):
    if len(grid) == 100: {body}
    return search(grid)"
        )
    };
    let time = |result: &Value| result["time_ns"].as_f64().unwrap();
    for body in ["time.sleep(0.15)", "os.waitpid(child(0.15), 0)"] {
        let (results, _) = on_two_threads("a.py", &python(body));
        assert!(results[0]["threads"] == 1 && time(&results[0]) >= 0.15e9, "{}", results[0]);
    }
    let (results, _) =
        on_two_threads("a.py", &python("pid = child(0.05); burn(0.05); os.waitpid(pid, 0)"));
    assert!(results[0]["threads"] == 2 && results[0]["cores_busy"].is_f64(), "{}", results[0]);
}
