//! `report`: saved runs, drawn again.

use serde_json::json;

use super::*;

const FORMATS: [&str; 6] = ["table", "json", "csv", "markdown", "html", "svg"];

fn report(json: impl Into<Vec<u8>>, flags: &str) -> Command {
    let mut command = tetrobench(&format!("report - {flags}"));
    command.write_stdin(json);
    command
}

#[test]
fn a_run_is_drawn_as_it_was_saved() {
    let saved =
        tetrobench("compare --size 8,20 --solver table,simd,dfs-no-t --runs 6 --format json")
            .exits(1);
    let again = report(&*saved.stdout, "--format json").exits(0);
    assert_eq!(
        (&again.stdout, &again.stderr),
        (&saved.stdout, &saved.stderr.replace(&debug_warning(&saved), ""))
    );
    assert_has(saved.json()["command"].as_str().unwrap(), "tetrobench compare --size 8,20");
    let korean = report(&*saved.stdout, "--messages ko").exits(0).stdout;
    assert!(!korean.contains(" the "), "{korean}");
    assert_has(
        &report(&*saved.stdout, "--format html").exits(0).stdout,
        saved.json()["date"].as_str().unwrap(),
    );

    // PowerShell's `>` saves UTF-16.
    let utf16: Vec<_> = "\u{feff}"
        .encode_utf16()
        .chain(saved.stdout.encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(report(utf16, "--format json").exits(0).stdout, saved.stdout);
}

/// It is about the build that is measuring, so it is not saved.
fn debug_warning(printed: &Printed) -> String {
    printed
        .stderr
        .split_inclusive("--release`\n")
        .next()
        .filter(|it| it.contains("debug build"))
        .unwrap_or_default()
        .into()
}

/// Nothing is timed, so two runs can be compared.
#[test]
fn the_table_is_the_one_that_compare_prints() {
    let compare = |format: &str| {
        tetrobench(&format!(
            "compare --check-only --size 9 --solver dfs-no-t,simd --format {format}"
        ))
        .exits(1)
        .stdout
    };
    assert_eq!(report(compare("json"), "").exits(0).stdout, compare("table"));
}

#[test]
fn every_released_run_opens_in_every_format() {
    for file in [
        "71f5cfb/compare.json",
        "ca27a5c/compare.json",
        "ca27a5c/compare-sweep.json",
        "370f59e/compare.json",
        "370f59e/compare-sweep.json",
    ] {
        let saved = fixture(&format!("released/{file}"));
        for (format, language) in
            FORMATS.into_iter().flat_map(|format| [(format, "en"), (format, "ko")])
        {
            assert_has(
                &report(&*saved, &format!("--format {format} --messages {language}"))
                    .exits(0)
                    .stdout,
                "table",
            );
        }
        assert_eq!(
            report(&*saved, "--format json").exits(0).json(),
            serde_json::from_str::<Value>(&saved).unwrap()
        );
    }
    let csv = report(fixture("released/ca27a5c/compare.json"), "--format csv").exits(0).stdout;
    assert_eq!(csv.lines().count(), fixture("released/ca27a5c/compare.csv").lines().count());
}

#[test]
fn what_is_no_run_names_its_cause() {
    let saved = fixture("released/ca27a5c/compare.json");
    let files = [
        (String::new(), "empty"),
        (saved[..saved.len() / 2].to_owned(), "cut"),
        (saved.replacen("\"format\":1", "\"format\":2", 1), "newer"),
        (saved.replacen("\"rows\":4", "\"rows\":\"4\"", 1), "damaged"),
        (fixture("released/ca27a5c/judge-wrong.json"), "compare"),
        (fixture("released/ca27a5c/compare.csv"), "JSON"),
    ];
    for (text, cause) in files {
        assert_has(&report(text, "").exits(2).stderr, cause);
    }
}

/// A run of three solvers, with every time of each multiplied by its factor.
fn scaled(run: &Value, factors: [f64; 3]) -> String {
    let mut run = run.clone();
    for (result, factor) in
        run["cases"][0]["results"].as_array_mut().unwrap().iter_mut().zip(factors)
    {
        let nanos = (1000.0 * factor) as u64;
        (result["time_ns"], result["samples_ns"]) = (nanos.into(), vec![nanos; 6].into());
    }
    run.to_string()
}

#[test]
fn runs_side_by_side_show_only_the_changes_that_are_there() {
    let line = "compare --size 9 --solver table,dfs,prefix --threads 1 --runs 6 --format json";
    let run = tetrobench(line).exits(0).json();
    let mut wrong = run.clone();
    wrong["cases"][0]["results"][1] = json!({"solver": "dfs", "threads": 1, "status": "wrong"});
    wrong["warnings"] = json!([{"kind": "interrupted"}]);
    let folder = folder_with(&[
        ("a.json", &scaled(&run, [2.0, 4.0, 1.0])),
        ("slow.json", &scaled(&run, [6.0, 13.0, 3.0])),
        ("swapped.json", &scaled(&run, [2.0, 1.0, 4.0])),
        ("wrong.json", &wrong.to_string()),
        ("old.json", &fixture("released/370f59e/compare-sweep.json")),
    ]);
    let drawn = |line: &str| {
        let printed =
            tetrobench(&format!("report a.json {line}")).current_dir(folder.path()).exits(0);
        printed.stdout.replace('\n', " ")
    };
    assert_has(&drawn("slow.json"), "show no change");
    assert_has(&drawn("swapped.json"), "prefix and dfs changed places");
    let date = run["date"].as_str().unwrap();
    for part in ["dfs passes in run 1, but fails in run 2", "WRONG", "cut short", date] {
        assert_has(&drawn("wrong.json"), part);
    }
    assert_has(&drawn("old.json"), "nothing in them can be compared");
    assert_has(&drawn("old.json"), "differ in the grids");
    for format in FORMATS {
        assert_has(&drawn(&format!("swapped.json --format {format}")), "prefix");
    }
}

#[test]
fn a_released_run_stands_beside_todays() {
    let today = tetrobench("compare --size 8,30 --solver table --runs 6 --format json").exits(0);
    let mut both = report(today.stdout, "fixtures/released/370f59e/compare-sweep.json");
    let drawn = both.exits(0).stdout;
    for part in ["uniform 30×30", "table.rs", "0.1.1"] {
        assert_has(&drawn, part);
    }
}

/// A saved run, with these cases. Each has the results of `table`, with these fields.
fn made_up(cases: impl IntoIterator<Item = (String, Vec<Value>)>) -> String {
    let result = |mut it: Value| {
        (it["solver"], it["status"]) = (json!("table"), json!("ok"));
        (it["time_interval_ns"], it["runs"]) = (json!([it["time_ns"], it["time_ns"]]), json!(9));
        it
    };
    let case = |(name, results): (_, Vec<_>)| {
        let results: Value = results.into_iter().map(result).collect();
        json!({"name": name, "rows": 9, "cols": 9, "answer": 7, "results": results, "programs": []})
    };
    let saved: Value = serde_json::from_str(&fixture("released/370f59e/compare.json")).unwrap();
    let cases: Value = cases.into_iter().map(case).collect();
    json!({"format": 1, "environment": saved["environment"], "cases": cases}).to_string()
}

#[test]
fn memory_and_bounds_are_in_every_format_and_a_disturbed_time_in_none() {
    let results = vec![
        json!({"threads": 1, "time_ns": 9000, "extra_memory_bytes": 3 << 20}),
        json!({"threads": 2, "time_ns": 5000, "speed_up": 1.8}),
        json!({"threads": 8, "time_ns": 7777, "disturbed": true, "speed_up_bound": 7.31, "split_work": 1.08}),
    ];
    let saved = made_up([("a.in".to_owned(), results)]);
    for (format, parts) in [
        ("table", ["3.00 MB", "at most 7.3× (+8%)"]),
        ("markdown", ["3.00 MB", "at most 7.3× (+8%)"]),
        ("html", ["3.00 MB", "at most 7.3× (+8%)"]),
        ("svg", ["3.00 MB", r#"stroke-dasharray="4 4""#]),
        ("csv", [",3145728,", ",1.08,7.31,"]),
    ] {
        let drawn = report(&*saved, &format!("--format {format}")).exits(0).stdout;
        parts.into_iter().for_each(|part| assert_has(&drawn, part));
        assert!(!drawn.contains("cores busy") && !drawn.contains(",7777,"), "{drawn}");
    }
}

#[test]
fn runs_differ_in_their_grids_but_not_in_a_toolchain_that_is_listed_twice() {
    let run = |last: usize, counts: &[usize]| {
        let result = |threads| json!({"threads": threads, "time_ns": 9, "flags": "cc -O2"});
        let results: Vec<_> = counts.iter().map(result).collect();
        made_up([1, 2, 3, last].map(|number| (format!("{number}.in"), results.clone())))
    };
    let folder = folder_with(&[("a.json", &run(4, &[1])), ("b.json", &run(5, &[1, 1]))]);
    let drawn = tetrobench("report a.json b.json").current_dir(&folder).exits(0).stdout;
    assert_has(&drawn, "2: b.json  5.in");
    assert_has(&drawn, "They agree in the machine, the build of tetrobench and the toolchains.");
}

#[test]
fn many_files_lead_with_the_slowest_and_are_shortened_only_in_a_terminal() {
    let case = |number| {
        let nanos = if number == 17 { 61_000 } else { 1000 };
        (format!("case{number}.in"), vec![json!({"threads": 1, "time_ns": nanos})])
    };
    let saved = made_up((0..40).map(case));
    let table = report(&*saved, "").exits(0).stdout;
    let first: Vec<_> = table.lines().nth(3).unwrap().split_whitespace().collect();
    assert_eq!(first, ["table", "100µs", "61.0µs", "case17.in"]);
    assert!(!table.contains("case39.in"), "{table}");
    assert_has(&report(&*saved, "--format markdown").exits(0).stdout, "case39.in");
}

#[test]
fn a_library_solver_is_told_what_it_was_compiled_for() {
    let results = vec![json!({"kind": "function", "threads": 1, "time_ns": 9})];
    let mut run: Value = serde_json::from_str(&made_up([("a.in".to_owned(), results)])).unwrap();
    let drawn = |run: &Value| report(run.to_string(), "").exits(0).stdout;
    assert!(!drawn(&run).contains("Compiled for"), "older releases did not save it");
    run["environment"]["version"] = json!("0.3.0");
    assert_has(&drawn(&run), "Compiled for any CPU: table. Set RUSTFLAGS=");
    run["environment"]["target_features"] = json!("native");
    assert_has(&drawn(&run), "Compiled for native: table.");
}
