//! `judge --suggest`.

use std::fs;

use super::*;

/// Judges `original` with one slip made in it, and returns the report.
fn suggestion_for(original: &str, right: &str, wrong: &str, flags: &str) -> Printed {
    let text = fixture(&format!("programs/to-mutate/{original}"));
    assert_has(&text, right);
    let text = text.replacen(right, wrong, 1);
    let folder = folder_with(&[(original, &text)]);
    let printed =
        tetrobench(&format!("judge {original} {flags}")).current_dir(folder.path()).exits(1);
    assert_eq!(files_in(folder.path()), [folder.path().join(original)]);
    assert_eq!(fs::read_to_string(folder.path().join(original)).unwrap(), text);
    printed
}

#[test]
#[ignore = "needs other toolchains"]
fn a_slip_is_undone_in_each_kind_of_language_and_the_file_is_left_alone() {
    let slips = [
        ("unrolled.cpp", "j + 3 < m", "j + 3 < n"),
        ("Table.java", "{2, 0}, {3, 0}", "{2, 0}, {2, 0}"),
        ("window.py", "len(row) - 3", "len(row) - 4"),
    ];
    for (file, right, wrong) in slips {
        let edit =
            suggestion_for(file, right, wrong, "--suggest --format json").json()["edit"].take();
        let line = edit["line"].as_u64().unwrap() as usize;
        let edited = edit["source"].as_str().unwrap();
        assert_has(edit["old"].as_str().unwrap(), wrong);
        assert_eq!(edited.lines().nth(line - 1), edit["new"].as_str());
        let folder = folder_with(&[(file, edited)]);
        tetrobench("judge --cases fixtures/cases").arg(folder.path().join(file)).exits(0);
    }
}

#[test]
#[ignore = "needs a C++ compiler"]
fn the_edit_is_a_diff_and_is_shown_only_when_asked_for() {
    let judge = |flags| suggestion_for("table.cpp", "s < 19", "s < 18", flags).stdout;
    let (plain, asked) = (judge(""), judge("--suggest"));
    assert!(plain.contains("--suggest") && !plain.contains("s <= 18") && !plain.contains("s < 19"));
    for sign in ["- ", "+ "] {
        assert!(
            asked.lines().any(|line| line.contains(sign) && line.contains("for (int s")),
            "{asked}"
        );
    }
}

#[test]
#[ignore = "needs Python"]
fn an_edit_that_mends_one_of_two_faults_is_not_offered() {
    // The second fault shows on large grids alone. No edit can reach it, as it lies in a string,
    // nor delete it, as the same statement reads the input.
    let search =
        fixture("programs/right/pictures.py").replace("print(best)", "assert n * m < 99999");
    let source = format!("exec({search:?})\nprint(best + 1)\n");
    let folder = folder_with(&[("a.py", &source)]);
    let mut judge = tetrobench("judge a.py --suggest --format json");
    let json = judge.current_dir(folder.path()).exits(1).json();
    assert!(json["edit"].is_null(), "{json}");
    assert_has(json["no_edit"].as_str().unwrap(), "gets RE on a large case");
}

#[cfg(unix)]
#[test]
fn an_executable_has_no_source_to_edit() {
    let printed = tetrobench("judge --suggest fixtures/programs/unruly/never-reads.sh").exits(1);
    assert_has(&printed.stdout, "give the source file");
}

#[test]
#[ignore = "needs Python and PyPy"]
fn an_edit_that_passes_only_as_pypy_is_offered_as_that() {
    let slow = "exec('while n * m > 99999 and sys.implementation.name != \"pypy\": pass')";
    let ending = format!("{slow}\nprint(best + 1)");
    let source = fixture("programs/to-mutate/dfs.py").replace("print(best)", &ending);
    let folder = folder_with(&[("a.py", &source)]);
    let mut judge = tetrobench("judge a.py --suggest --time-limit 4 --format json");
    let json = judge.current_dir(folder.path()).exits(1).json();
    assert_eq!(json["edit"]["needs_pypy"], true, "{json}");
}

#[test]
#[ignore = "needs Kotlin"]
fn a_kotlin_slip_is_undone_from_one_bundle() {
    let text = fixture("programs/right/Pictures.kt").replace("println(best)", "println(best + 1)");
    let folder = folder_with(&[("a.kt", &text)]);
    let mut judge = tetrobench("judge a.kt --suggest --format json");
    let json = judge.current_dir(folder.path()).exits(1).json();
    assert_has(json["edit"]["old"].as_str().unwrap(), "best + 1");
}

#[test]
#[ignore = "needs Python"]
fn the_search_is_mentioned_after_a_crash() {
    let said = suggestion_for("window.py", "len(row) - 3", "len(rwo) - 3", "--quick").stdout;
    assert!(said.starts_with("RE") && said.contains("--suggest"), "{said}");
}
