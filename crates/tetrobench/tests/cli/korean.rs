//! Messages in Korean.

use regex_lite::Regex;
use textwrap::core::display_width;

use super::*;

/// Three English words in a row are a sentence, where names and flags come in ones and twos.
#[track_caller]
fn assert_no_english(text: &str) {
    let commands = Regex::new(r"`[^`]*`|(?m)(^ +|사용법: )(source <\()?tetrobench .*$").unwrap();
    let text = commands.replace_all(text, "");
    let sentence = Regex::new(r"(?m)(^| )[A-Za-z]+ [a-z]+ [a-z]+\b").unwrap().find(&text);
    assert!(sentence.is_none(), "{sentence:?} in:\n{text}");
    assert!(text.contains(|c| ('가'..='힣').contains(&c)), "{text}");
}

fn in_korean(line: &str, code: i32) -> String {
    let printed = tetrobench(&format!("--messages ko {line}")).exits(code);
    printed.stdout + &printed.stderr
}

#[test]
fn the_flag_wins_then_each_variable_in_turn() {
    let is_korean = |flag: &str, variables: [&str; 3]| {
        let mut list = tetrobench(&format!("list {flag}"));
        list.envs(["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().zip(variables))
            .exits(0)
            .stdout
            .contains("전략")
    };
    assert!(is_korean("", ["", "", "ko_KR.UTF-8"]));
    assert!(is_korean("", ["", "ko_KR.UTF-8", "C"]));
    assert!(!is_korean("", ["C", "ko_KR.UTF-8", "ko_KR.UTF-8"]));
    assert!(!is_korean("--messages en", ["ko_KR.UTF-8"; 3]));
    assert!(is_korean("--messages=ko", ["C"; 3]));
}

#[test]
fn help_and_errors_have_no_english() {
    for subcommand in
        ["", "compare", "report", "generate", "audit", "solve", "judge", "list", "completions"]
    {
        let help = in_korean(&format!("{subcommand} --help"), 0);
        assert_no_english(&help);
        assert!(
            !["Usage", "Options", "default", "Print", "values"]
                .iter()
                .any(|word| help.contains(word)),
            "{help}"
        );
    }
    let lines = [
        "",
        "judge",
        "jugde",
        "compare --sizes 4",
        "compare --size 1",
        "compare --threads 0",
        "compare --format x",
        "compare -r 1 -m 2",
        "generate --size 6 --layout icpc",
        "generate --suite compact --max 1 --out target/never",
        "audit docs",
        "judge nowhere.py",
        "judge LICENSE",
        "judge -- no-such-program",
    ];
    lines.iter().for_each(|line| assert_no_english(&in_korean(line, 2)));
    for file in files_in("fixtures/inputs/refused") {
        assert_no_english(&tetrobench("solve --messages ko").arg(file).exits(2).stderr);
    }
}

#[test]
fn reports_have_no_english_and_their_columns_line_up() {
    assert_no_english(&in_korean("list", 0));
    assert_no_english(&in_korean("compare --size 8,30 --threads 1,2,3 --runs 6", 0));
    let saved =
        tetrobench("compare --size 8,30 --solver simd,dfs-no-t --runs 6 --format json").exits(1);
    let folder = folder_with(&[("a.json", &saved.stdout), ("b.json", &saved.stdout)]);
    for files in ["a.json", "a.json b.json"] {
        let drawn = tetrobench(&format!("report --messages ko {files}"))
            .current_dir(folder.path())
            .exits(0);
        assert_no_english(&(drawn.stdout + &drawn.stderr));
    }
    let report = in_korean("compare --size 30 --runs 6 --solver simd,table,dfs-no-t", 1);
    assert_no_english(&report);
    let end_of = |start: &str, cell: &str| {
        let line = report.lines().find(|line| line.starts_with(start)).unwrap();
        let at = line.find(cell).unwrap();
        display_width(&line[..at + cell.len()])
    };
    assert_eq!(end_of("풀이", "배율"), end_of("table", "×"));
}

#[test]
fn generate_and_audit_have_no_english() {
    let folder = folder_with(&[("notes.md", ""), ("lone.out", "1"), ("cut.in", "4 4\n1")]);
    for (line, code) in [
        ("generate --family constant --size 6,11 --count 2 --max 9 --out .", 0),
        ("audit . --max-side 10 --max 9 --fill .", 1),
        ("generate --suite compact --max-side 10 --layout icpc --out My.zip", 0),
    ] {
        let printed = tetrobench(&format!("--messages ko {line}")).current_dir(&folder).exits(code);
        assert_no_english(&(printed.stdout + &printed.stderr));
    }
}

#[test]
#[ignore = "needs Python"]
fn a_wrong_python_solution_is_explained_with_no_english_and_json_stays_english() {
    let shown = in_korean("judge fixtures/programs/wrong/no-t.py", 1);
    assert_no_english(&shown);
    ["틀렸습니다", "반례", "ㅗ"].iter().for_each(|word| assert_has(&shown, word));
    assert_no_english(&in_korean("judge --quick fixtures/programs/right/pictures.py", 0));
    for format in ["json", "csv"] {
        let printed = tetrobench(&format!(
            "judge --messages ko --format {format} fixtures/programs/wrong/no-t.py"
        ))
        .exits(1);
        assert!(printed.stdout.is_ascii(), "{}", printed.stdout);
    }
}

#[test]
fn a_damaged_run_is_refused_with_no_english() {
    let mut run =
        tetrobench("compare --check-only --size 4 --solver simd --format json").exits(0).json();
    run["cases"][0]["rows"] = 0.into();
    let folder = folder_with(&[("a.json", &run.to_string())]);
    let refusal = tetrobench("report --messages ko a.json").current_dir(&folder).exits(2).stderr;
    assert_has(&refusal, "손상");
    assert_no_english(&refusal);
}
