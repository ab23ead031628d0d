//! `compare`, with the user's own functions and programs.

use super::*;

/// Right, and slowed down by so many searches more.
fn function(searches: u32) -> String {
    format!(
        "pub fn solve(cells: &[u16], rows: usize, cols: usize) -> u32 {{
            (0..{searches}).map(|_| table::solve(std::hint::black_box(cells), rows, cols)).max().unwrap()
        }}
        mod table {{ {} }}",
        fixture("functions/table.rs")
    )
}

#[test]
#[ignore = "it takes many seconds"]
fn the_gate_fails_a_slower_edit_and_passes_a_faster_one() {
    let folder = folder_with(&[("old.rs", &function(1)), ("new.rs", &function(30))]);
    let gate = |function: &str, baseline: &str| {
        let mut command = tetrobench(&format!(
            "compare --size 60 --threads 1 --solver none --runs 20 --function {function} --baseline {baseline} --max-slowdown 5 --format json"
        ));
        command.current_dir(folder.path());
        command
    };
    let failed = gate("new.rs", "old.rs").exits(1);
    assert_has(&failed.stderr, "The gate fails: new.rs is more than 5% slower than old.rs");
    let json = gate("old.rs", "new.rs").exits(0).json();
    let [old, new] = &json["cases"][0]["results"].as_array().unwrap()[..] else { panic!("{json}") };
    assert_eq!((new["solver"].as_str(), new["ratio"].as_f64()), (Some("new.rs"), Some(1.0)));
    assert!(old["ratio"].as_f64().unwrap() < 1.0 && old["flags"].is_string());
}

#[test]
fn a_failed_gate_is_told_once_on_stderr() {
    for format in ["json", "markdown"] {
        let line =
            "compare --size 6 --threads 1 --solver none --runs 6 --baseline table --max-slowdown 5";
        let folder = folder_with(&[("a.rs", "pub fn solve(_: &[Vec<u16>]) -> u32 { 0 }")]);
        let mut compare = tetrobench(&format!("{line} --function a.rs --format {format}"));
        let told = compare.current_dir(&folder).exits(1).stderr;
        assert_eq!(told.matches("The gate fails").count(), 1, "{told}");
    }
}

#[test]
fn a_function_leads_the_solvers_table_and_the_conclusion() {
    let table = tetrobench(
        "compare --size 30 --runs 6 --solver simd,table --function fixtures/functions/table.rs",
    )
    .exits(0)
    .stdout;
    let first_row = table.lines().skip_while(|line| !line.starts_with("solver")).nth(1).unwrap();
    assert!(first_row.starts_with("table.rs"), "{table}");
    assert_has(&table, "\n\ntable.rs ");
    assert_has(&table.replace('\n', " "), "target-cpu=native");
}

#[test]
#[ignore = "it takes many seconds"]
fn in_a_folder_what_does_not_build_or_is_wrong_is_a_row_and_the_rest_run() {
    let folder = folder_with(&[
        ("broken.rs", "fn main() { x }"),
        ("greedy.rs", &fixture("programs/wrong/greedy.rs")),
        ("right.rs", &fixture("programs/right/pictures.rs")),
        ("notes.txt", ""),
    ]);
    let compare = |format: &str| {
        tetrobench(&format!(
            "compare --size 9 --family constant --runs 6 --solver none --format {format} --program"
        ))
        .arg(folder.path())
        .exits(1)
    };
    let json = compare("json").json();
    let programs = json["cases"][0]["programs"].as_array().unwrap();
    assert_eq!(
        programs.iter().map(|program| &program["status"]).collect::<Vec<_>>(),
        ["compile-error", "wrong", "ok", "ok"]
    );
    assert_has(programs[0]["compiler_output"].as_str().unwrap(), "broken.rs");
    assert_eq!((&programs[2]["rank"], &programs[3]["kind"]), (&1.into(), &"yardstick".into()));

    let table = compare("table").stdout;
    let yardstick = table.lines().find(|line| line.starts_with("tetrobench solve")).unwrap();
    assert!(!yardstick.contains('#') && !table.contains("solve is fastest"), "{table}");
}

#[test]
fn what_cannot_be_compared_names_its_cause() {
    let requests = [
        ("compare --solver none", "nothing to compare"),
        ("compare --solver none,simd", "beside other names"),
        ("compare --baseline nobody", "--baseline nobody is no solver"),
        ("compare --baseline simd --max-slowdown 5", "besides the baseline"),
        ("compare --max-slowdown 5", "--baseline"),
        (
            "compare --function fixtures/functions/table.rs --program fixtures/programs/right/pictures.rs --baseline pictures.rs --max-slowdown 5",
            "against a whole program",
        ),
        ("compare --baseline simd --max-slowdown nan", "percentage"),
        (
            "compare --function fixtures/functions/table.rs --baseline simd --max-slowdown 5 --runs 5",
            "could never fail",
        ),
        ("compare --function fixtures/functions/table.rs --build g++", "suits no file"),
        ("compare --build 'g++", "every quote closed"),
        (
            "compare --function fixtures/functions/dfs.cpp --build -O1 --build -O2 --baseline dfs.cpp",
            "dfs.cpp@O1, ",
        ),
        ("compare --program fixtures/cases", "no source files"),
    ];
    for (line, cause) in requests {
        assert_has(&tetrobench(line).exits(2).stderr, cause);
    }
}

#[test]
#[ignore = "needs git and a C compiler"]
fn a_commit_is_a_baseline_with_the_files_that_it_includes() {
    let search = fixture("functions/per-shape.c").replace("solve(", "search(")
        + "#include <passes.h>
        uint32_t solve(const uint16_t *cells, size_t rows, size_t cols) {
            uint32_t best = 0;
            for (int pass = 0; pass < PASSES; pass++) {
                const uint16_t *volatile again = cells;
                best |= search(again, rows, cols);
            }
            return best;
        }";
    let folder =
        folder_with(&[("full/src/a.c", &search), ("full/inc/passes.h", "#define PASSES 1")]);
    let (full, shallow) = (folder.path().join("full"), folder.path().join("shallow"));
    let git = |line: &str| {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=a", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=0"]);
        git.args(line.split(' ')).current_dir(&full).exits(0).stdout
    };
    let gate = |folder: &Path, revision: &str| {
        let mut gate =
            tetrobench("compare --size 60 --solver none --function src/a.c --build -Iinc");
        gate.args(["--threads", "1", "--max-slowdown", "100", "--runs", "20"]);
        gate.arg(format!("--baseline=git:{revision}")).current_dir(folder);
        gate
    };
    assert_has(&gate(&full, "HEAD").exits(2).stderr, "git repository");
    for line in ["init", "add inc", "commit -m header", "add src", "commit -m search"] {
        git(line);
    }
    assert_has(&gate(&full, "HEAD").exits(0).stdout, "a.c@git:HEAD");
    assert_has(&gate(&full, "HEAD~").exits(2).stderr, "did not exist at HEAD~");
    assert_has(&gate(&full, "--all").exits(2).stderr, "no such commit");
    git("clone --no-local --depth 1 . ../shallow");
    assert_has(&gate(&shallow, "HEAD~").exits(2).stderr, "--unshallow");

    std::fs::write(full.join("inc/passes.h"), "#define PASSES 30").unwrap();
    let index = std::fs::read(full.join(".git/index")).unwrap();
    gate(&full, "HEAD").exits(1);
    assert_eq!(std::fs::read(full.join(".git/index")).unwrap(), index);
    assert_eq!(git("status --porcelain"), " M inc/passes.h\n");
}
