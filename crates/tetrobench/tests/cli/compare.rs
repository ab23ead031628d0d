use std::fs;

use serde_json::json;
use tetrobench_core::right_solvers;

use super::*;

const SAMPLE: &str = "fixtures/cases/sample-3.in";

#[track_caller]
fn assert_fits_a_plain_terminal(text: &str) {
    assert!(
        text.lines().all(|line| line.chars().count() <= 80 && !line.contains('\x1b')),
        "{text}"
    );
}

#[test]
fn the_table_has_every_right_solver() {
    let table = tetrobench("compare --runs 6").exits(0).stdout;
    assert_fits_a_plain_terminal(&table);
    for solver in right_solvers() {
        let line =
            table.lines().find(|line| line.starts_with(&format!("{} ", solver.name()))).unwrap();
        let is_unranked = !table.contains("speed-up")
            || ["unsplit", "at most", "cores busy"].iter().any(|cell| line.contains(cell));
        assert_eq!(line.matches('#').count(), 2 - usize::from(is_unranked), "{line}");
        assert!(line.contains(['±', '–']), "{line}");
    }
    assert!(table.starts_with("6 uniform 500×500 grids, from seed 14500"), "{table}");
    // Busy cores add a legend, and a sentence about the bounds.
    let screen = if table.contains("at most") { 40 } else { 34 };
    assert!(table.lines().count() <= screen, "{table}");
    assert_has(&table, "\n\nOf the four classic strategies");
    assert!(!table.contains("dfs-no-t") && !table.contains("95%"), "{table}");
}

#[test]
fn several_grids_give_one_summary() {
    let summary =
        tetrobench("compare --size 8,60 --family uniform,checkerboard --threads 1,2,3 --runs 6")
            .exits(0)
            .stdout;
    assert_fits_a_plain_terminal(&summary);
    for part in ["on 4 grids", "per cell", "fixed cost"] {
        assert_has(&summary, part);
    }
}

#[test]
fn json_holds_the_samples_and_no_time_for_a_wrong_solver() {
    let printed = tetrobench(&format!(
        "compare {SAMPLE} --solver table,table,dfs-no-t --threads 1 --runs 7 --format json"
    ))
    .exits(1);
    assert_has(&printed.stderr, &format!("dfs-no-t returned 6 on {SAMPLE}, but the answer is 7."));
    let json = printed.json();
    assert_eq!(json["format"], 1);
    assert!(json["environment"]["rustc"].as_str().unwrap().starts_with("rustc 1."));
    let case = &json["cases"][0];
    assert_eq!(
        [&case["name"], &case["rows"], &case["cols"], &case["answer"]],
        [&json!(SAMPLE), &json!(4), &json!(10), &json!(7)]
    );

    let [first, second, wrong] = &case["results"].as_array().unwrap()[..] else { panic!("{case}") };
    for right in [first, second] {
        assert_eq!(
            [&right["solver"], &right["threads"], &right["status"], &right["answer"]],
            [&json!("table"), &json!(1), &json!("ok"), &json!(7)]
        );
        let mut samples: Vec<_> = right["samples_ns"]
            .as_array()
            .unwrap()
            .iter()
            .map(|sample| sample.as_u64().unwrap())
            .collect();
        samples.sort();
        assert_eq!(right["median_ns"], samples[3]);
        assert!(right["rank"].is_u64());
    }
    assert_eq!((&wrong["status"], &wrong["answer"]), (&json!("wrong"), &json!(6)));
    assert_eq!((wrong.get("median_ns"), wrong.get("rank")), (None, None));
    assert_eq!(wrong["findings"][0]["kind"], "missing-shape");
}

#[test]
fn a_disagreement_on_a_large_grid_shrinks_to_4x4() {
    let printed = tetrobench("compare --solver dfs-no-t --family checkerboard").exits(1);
    for part in [
        "returned 2002",
        "the answer is 3001",
        "this 4x4 grid",
        "T0, T90, T180, T270",
        "A walk cannot draw a T",
    ] {
        assert_has(&printed.stdout.replace('\n', " "), part);
    }
}

#[test]
fn a_wrong_stored_answer_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(root().join(SAMPLE), folder.path().join("a.in")).unwrap();
    fs::write(folder.path().join("a.out"), b"\xff\xfe7\0\r\0\n\0").unwrap();
    tetrobench("compare --check-only").arg(folder.path()).exits(0);
    fs::write(folder.path().join("a.ans"), "6\n").unwrap();
    let printed = tetrobench("compare --check-only").arg(folder.path()).exits(1);
    assert_has(&printed.stdout.replace('\n', " "), "a.ans holds \"6\", but the answer is 7");
}

#[test]
fn a_compiled_a_out_is_no_answer_and_ans_wins_in_nested_folders() {
    let grid = &fixture("cases/sample-3.in");
    let folder = folder_with(&[
        ("data/sample/a.in", grid),
        ("data/sample/a.out", "\x7fELF\x02\x01"),
        ("data/secret/group1/b.in", grid),
        ("data/secret/group1/b.ans", "7\n"),
        ("data/secret/group1/b.out", "6\n"),
        ("data/invalid_input/c.in", "broken"),
    ]);
    let printed = tetrobench("compare --check-only --solver simd").arg(folder.path()).exits(0);
    assert_has(&printed.stdout, "on 2 grids: every answer is right");
}

#[test]
fn a_solver_that_is_lucky_on_the_grid_still_gets_no_rank_and_every_format_says_why() {
    let compare = |format: &str| {
        tetrobench(&format!(
            "compare --solver table,dfs-no-t --family constant --size 9 --runs 6 --format {format}"
        ))
        .exits(1)
        .stdout
    };
    let json: Value = serde_json::from_str(&compare("json")).unwrap();
    let lucky = &json["cases"][0]["results"][2];
    assert_eq!(
        (&lucky["status"], &lucky["answer"], lucky.get("rank")),
        (&json!("wrong"), &json!(4000), None)
    );
    assert_eq!(lucky["findings"][0]["kind"], "missing-shape");
    let fixed = json["check"]["fixed_grids"].as_u64().unwrap();
    for format in ["markdown", "html"] {
        assert_has(&compare(format), &format!("Checked before ranking: {fixed} fixed grids"));
    }
    let csv = compare("csv");
    let checked = csv.split(',').position(|title| title == "checked_grids").unwrap();
    assert_eq!(
        csv.lines().last().unwrap().split(',').nth(checked),
        Some(&*(fixed + 1).to_string())
    );
}

#[test]
fn one_run_claims_no_interval_and_no_winner() {
    let table = tetrobench("compare --size 30 --runs 1").exits(0).stdout.replace('\n', " ");
    for claim in ["±", "does not speed up", "rayon makes", "classic"] {
        assert!(!table.contains(claim), "{table}");
    }
    assert_has(&table, "cannot tell which is fastest");
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_is_an_error_and_no_abort() {
    for line in [
        "compare --size 7000",
        "compare --size 7000 --check-only",
        "generate --size 7000 --out never-made",
    ] {
        let mut limited = Command::new("sh");
        limited.args([
            "-c",
            &format!("ulimit -v 200000; exec \"$0\" --messages en {line}"),
            EXECUTABLE,
        ]);
        assert_has(&limited.exits(2).stderr, "not enough memory for a 7000x7000 grid");
    }
}

#[test]
fn colour_is_for_terminals_that_want_it() {
    let list = |variable| {
        tetrobench("list")
            .env_remove("NO_COLOR")
            .env("CLICOLOR_FORCE", "1")
            .env(variable, "1")
            .exits(0)
            .stdout
    };
    assert!(list("ANYTHING").contains('\x1b'));
    assert_fits_a_plain_terminal(&list("NO_COLOR"));
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text_in_every_format() {
    let folder = tempfile::tempdir().unwrap();
    let name = "=1,\"x\"|<b>*\x1b[2J.in";
    fs::copy(root().join(SAMPLE), folder.path().join(name)).unwrap();
    let shown = |format: &str| {
        tetrobench(&format!("compare --solver simd --runs 1 --format {format}"))
            .current_dir(folder.path())
            .arg(name)
            .exits(0)
    };
    assert_has(&shown("table").stdout, r#"=1,"x"|<b>*\u{1b}[2J.in"#);
    assert_has(&shown("csv").stdout, r#""'=1,""x""|<b>*\u{1b}[2J.in",4,10,solver,simd,1,ok,7,7,"#);
    assert_has(&shown("markdown").stdout, r#"=1,"x"\|&lt;b&gt;\*\\u{1b}\[2J.in"#);
    assert_eq!(shown("json").json()["cases"][0]["name"], name);
}

#[test]
#[ignore = "it takes many seconds"]
fn programs_race_apart_from_solvers() {
    let line =
        "compare --size 20 --solver simd --runs 6 --program fixtures/programs/right/pictures.rs";
    let json = tetrobench(&format!("{line} --format json")).exits(0).json();
    let programs = json["cases"][0]["programs"].as_array().unwrap();
    assert_eq!(
        programs.iter().map(|program| &program["solver"]).collect::<Vec<_>>(),
        ["fixtures/programs/right/pictures.rs", "tetrobench solve"]
    );
    assert!(
        programs
            .iter()
            .all(|program| program["median_ns"].is_u64() && program["peak_memory_bytes"].is_u64())
    );

    let table =
        tetrobench(&format!("{line} --family bridge --program fixtures/programs/wrong/greedy.rs"))
            .exits(1)
            .stdout;
    assert_fits_a_plain_terminal(&table);
    for part in ["Whole programs", " MB", "WRONG", "incomplete-search"] {
        assert_has(&table, part);
    }
}

#[test]
fn ratios_and_speed_ups_are_quotients_of_the_times() {
    let json = tetrobench("compare --size 40 --runs 8 --threads 1,2 --format json").exits(0).json();
    let results = json["cases"][0]["results"].as_array().unwrap();
    let is_ranked = |entry: &&Value| entry["rank"].is_u64();
    let time = |entry: &Value| entry["time_ns"].as_f64().unwrap();
    let is_near =
        |value: &Value, quotient: f64| (value.as_f64().unwrap() / quotient - 1.0).abs() < 0.002;
    let fastest = results.iter().filter(is_ranked).map(time).fold(f64::INFINITY, f64::min);
    for pair in results.chunks(2) {
        match pair[1]["disturbed"] == true {
            true => assert!(pair[1]["speed_up"].is_null() && pair[1]["rank"].is_null(), "{pair:?}"),
            false => {
                assert!(is_near(&pair[1]["speed_up"], time(&pair[0]) / time(&pair[1])), "{pair:?}")
            }
        }
        assert!(is_near(&pair[0]["ratio"], time(&pair[0]) / fastest), "{pair:?}");
    }
    let ranked = || results.iter().filter(is_ranked);
    for (a, b) in ranked().flat_map(|a| ranked().map(move |b| (a, b))) {
        let is_ahead = a["rank"].as_u64() < b["rank"].as_u64();
        assert!(a["threads"] != b["threads"] || !is_ahead || time(a) <= time(b), "{a} {b}");
    }
}

#[test]
fn rayon_num_threads_sets_the_default() {
    for (asked, expected) in [("3", json!([1, 3])), ("1", json!([1]))] {
        let mut compare = tetrobench("compare --size 9 --solver simd --check-only --format json");
        let json = compare.env("RAYON_NUM_THREADS", asked).exits(0).json();
        let results = json["cases"][0]["results"].as_array().unwrap();
        assert_eq!(
            results.iter().map(|entry| entry["threads"].clone()).collect::<Value>(),
            expected
        );
    }
}

#[test]
fn what_is_named_twice_or_out_of_order_is_raced_once_and_in_order() {
    let line = "compare --solver table --threads 2,1,2 --size 12,12 --family spike,spike --runs 6";
    let json = tetrobench(&format!("{line} --format json")).exits(0).json();
    let [case] = &json["cases"].as_array().unwrap()[..] else { panic!("{json}") };
    let threads = case["results"].as_array().unwrap().iter().map(|it| it["threads"].clone());
    assert_eq!(threads.collect::<Value>(), json!([1, 2]));
}

#[test]
fn classic_and_all_stand_for_their_members() {
    let line = "compare --solver classic,simd --family spike,all --size 9 --threads 1 --check-only";
    let json = tetrobench(&format!("{line} --format json")).exits(0).json();
    let names = |all: &Value, field| {
        all.as_array().unwrap().iter().map(|it| it[field].clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        names(&json["cases"][0]["results"], "solver"),
        ["unrolled", "table", "dfs", "prefix", "simd"]
    );
    let families = names(&json["cases"], "family");
    assert_eq!((&families[0], families.len()), (&json!("spike"), tetrobench_cases::FAMILIES.len()));
}

#[test]
fn sizes_too_close_say_nothing_of_growth() {
    let growth = |sizes: &str| {
        let line =
            format!("compare --solver table --threads 1 --runs 6 --format json --size {sizes}");
        tetrobench(&line).exits(0).json()["growth"].clone()
    };
    assert_eq!(growth("20,20x21"), json!([]));
    assert!(growth("10,20")[0]["fixed_ns"].is_number());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_rounds() {
    use std::process::Stdio;
    let line = "compare --size 60 --solver table --threads 1 --runs 1000000 --format json";
    // One that comes before the timing ends the command at once, so it waits longer each time.
    let output = (0..6).map(|attempt| {
        let mut compare = std::process::Command::new(EXECUTABLE);
        compare.args(line.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null());
        let compare = compare.spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_secs(1 << attempt));
        Command::new("sh").args(["-c", &format!("kill -INT {}", compare.id())]).exits(0);
        compare.wait_with_output().unwrap()
    });
    let output =
        output.into_iter().find(|output| output.stdout.windows(7).any(|it| it == b"time_ns"));
    let (status, json) =
        output.map(|it| (it.status, serde_json::from_slice::<Value>(&it.stdout).unwrap())).unwrap();
    assert_eq!((status.code(), &json["interrupted"]), (Some(130), &json!(true)));
    assert_eq!(json["warnings"][0]["kind"], "interrupted");
}
