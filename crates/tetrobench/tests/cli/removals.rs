//! Lines found by experiment, and edits of several steps, for the programs in `fixtures/programs/lines`.

use super::*;

fn judged(file: &str, flags: &str) -> Value {
    tetrobench(&format!("judge --format json {flags} fixtures/programs/lines/{file}"))
        .exits(1)
        .json()
}

/// Each line that is shown, with its role.
fn lines(json: &Value) -> Vec<(u64, &str)> {
    let lines = json["findings"][0]["lines"].as_array().into_iter().flatten();
    lines.map(|it| (it["line"].as_u64().unwrap(), it["role"].as_str().unwrap())).collect()
}

fn changed_lines(json: &Value) -> Vec<u64> {
    let changes = json["edit"]["changes"].as_array().unwrap_or_else(|| panic!("{json}"));
    changes.iter().map(|change| change["line"].as_u64().unwrap()).collect()
}

#[test]
#[ignore = "needs Python"]
fn two_entries_for_one_shape_are_both_shown() {
    let json = judged("duplicate-entry.py", "");
    assert_eq!(lines(&json), [7, 10, 7, 10].map(|line| (line, "repeated-entry")));
}

#[test]
#[ignore = "needs Python"]
fn a_stray_statement_is_the_cause_and_its_place_has_a_plain_rule() {
    let json = judged("inner-t-dropped.py", "");
    assert_eq!(
        (lines(&json), &json["findings"][0]["line"]),
        (vec![(22, "stray-statement")], &22.into())
    );
    assert_eq!(json["findings"][0]["message"], "It misses every T whose centre is off the border.");
}

#[test]
#[ignore = "needs Python"]
fn a_mark_that_stays_is_named_as_a_method_and_as_a_line() {
    let json = judged("never-unmarked.py", "");
    assert_eq!(lines(&json), [(10, "never-unmarked")]);
    assert_has(json["findings"][1]["message"].as_str().unwrap(), "a flood fill");
}

#[test]
#[ignore = "needs Python"]
fn rows_that_are_one_list_are_the_cause() {
    let text = fixture("programs/to-mutate/dfs.py")
        .replace("[[False] * m for _ in range(n)]", "[[False] * m] * n");
    let json = judged_text("a.py", &text, "", 1);
    assert_eq!(lines(&json), [(8, "shared-rows")]);
}

#[test]
#[ignore = "needs Python"]
fn a_maximum_that_is_thrown_away_is_the_cause() {
    let text = fixture("programs/to-mutate/dfs.py").replace("best = total", "max(best, total)");
    assert_eq!(lines(&judged_text("a.py", &text, "", 1)), [(17, "wrong-line")]);
}

#[test]
#[ignore = "needs Python"]
fn a_guard_that_lets_a_negative_index_through_is_the_cause() {
    let text =
        fixture("programs/to-mutate/dfs.py").replace("0 <= nx < m and not", "nx < m and not");
    let json = judged_text("a.py", &text, "", 1);
    assert_eq!(lines(&json), [(21, "wrong-line")]);
}

#[test]
#[ignore = "needs Python"]
fn a_line_that_no_edit_mends_is_shown_but_not_called_the_cause() {
    let json = judged("side-of-four.py", "");
    assert_eq!(lines(&json), [(25, "counts-shape"), (23, "decides-where"), (21, "decides-where")]);
    assert!(json["findings"][0]["line"].is_null());
    assert_eq!(
        json["findings"][0]["message"],
        "It misses I0, I90 along a side whose length is exactly 4."
    );
}

#[test]
#[ignore = "needs Python and a C++ compiler"]
fn four_bounds_move_at_once() {
    let json = judged("starts-inside-only.py", "");
    assert_eq!(lines(&json)[..2], [(16, "wrong-line"), (17, "wrong-line")]);

    // The same slip in C++, where judging the edit takes seconds.
    let text = fixture("programs/to-mutate/dfs.cpp");
    let (start, end) = text.rsplit_once("for (int i = 0; i < n; i++)").unwrap();
    let end = end.replacen("for (int j = 0; j < m; j++)", "for (int j = 1; j < m - 1; j++)", 1);
    let json = judged_text(
        "a.cpp",
        &format!("{start}for (int i = 1; i < n - 1; i++){end}"),
        "--suggest",
        1,
    );
    assert_eq!((changed_lines(&json).len(), &json["edit"]["source"]), (2, &text.into()));
}

#[test]
#[ignore = "needs Python"]
fn every_print_but_the_answers_is_shown() {
    assert_eq!(lines(&judged("print-without-literal.py", "")), [(5, "prints-text")]);
    let json = judged("three-prints-one-named.py", "");
    assert_eq!(lines(&json), [5, 21, 23].map(|line| (line, "prints-text")));
}

#[test]
#[ignore = "needs Python"]
fn the_answers_own_print_is_not_blamed_for_being_no_plain_number() {
    let text = fixture("programs/right/pictures.py");
    let json = judged_text("a.py", &text.replace("print(best)", "print(7)\nprint([best])"), "", 1);
    let answers_print = (text.lines().count() as u64 + 1, "prints-text");
    assert!(text.ends_with("print(best)\n") && !lines(&json).contains(&answers_print), "{json}");
}

#[test]
#[ignore = "needs a JDK"]
fn a_method_named_input_has_no_prompt() {
    let text = fixture("programs/to-mutate/Dfs.java")
        .replace("System.out.println(", "input(1);\nSystem.out.println(0);\nSystem.out.println(");
    let (text, _) = text.rsplit_once('}').unwrap();
    let json = judged_text("Dfs.java", &format!("{text}static void input(int n) {{}} }}"), "", 1);
    let line = text.lines().position(|line| line.ends_with("println(0);")).unwrap() as u64 + 1;
    assert_eq!(lines(&json), [(line, "prints-text")]);
}

#[test]
#[ignore = "needs Python and a C compiler"]
fn words_beside_the_answer_and_a_prompt_are_shown_too() {
    let c = fixture("programs/right/pictures.c").replace("printf(\"%d", "printf(\"answer: %d");
    let python = fixture("programs/right/pictures.py")
        .replace("sys.stdin.readline().split())\n", "input('N M? ').split())\n");
    for (file, text, words) in [("a.c", &c, "answer: "), ("a.py", &python, "N M?")] {
        let json = judged_text(file, text, "", 1);
        let line = text.lines().position(|line| line.contains(words)).unwrap() as u64 + 1;
        assert_eq!(lines(&json), [(line, "prints-text")]);
    }
}

#[test]
#[ignore = "needs Python and a C++ compiler"]
fn unread_cells_and_a_runaway_loop_are_told() {
    assert_eq!(judged("test-grid-left-in.py", "")["findings"][0]["kind"], "ignores-cells");
    assert_eq!(lines(&judged("runaway-loop.cpp", "")), [(8, "runaway-loop")]);
}

#[test]
#[ignore = "needs Python"]
fn lines_and_edits_are_looked_for_only_if_there_is_code_for_the_t() {
    let judge =
        |flags| tetrobench(&format!("judge {flags} fixtures/programs/wrong/no-t.py")).exits(1);
    assert!(!judge("").stdout.contains("--suggest"));
    assert_has(&judge("--suggest").stdout, "No edit was looked for");

    let mistyped = fixture("programs/to-mutate/dfs.py").replace("depth == 2", "depth == 3");
    let json = judged_text("a.py", &mistyped, "", 1);
    assert_eq!(json["findings"][0]["shapes"].as_array().unwrap().len(), 4);
    assert_eq!(lines(&json), [(23, "wrong-line")]);
}

#[test]
fn no_edit_is_looked_for_where_the_method_is_wrong() {
    let printed = tetrobench("judge --suggest fixtures/programs/wrong/greedy.rs")
        .exits(1)
        .stdout
        .replace('\n', " ");
    assert_has(&printed, "it answers like greedy growth");
    assert_has(&printed, "No edit was looked for");
}

/// In C++, since judging an edited script would race the search's budget.
#[test]
#[ignore = "needs a C++ compiler"]
fn a_mark_is_undone_and_prints_are_removed() {
    let right = fixture("programs/to-mutate/dfs.cpp");
    let edited = |text: String| judged_text("a.cpp", &text, "--suggest --quick", 1);

    let json = edited(right.replace("visited[ny][nx] = false;", ""));
    assert_has(json["edit"]["new"].as_str().unwrap(), "visited[ny][nx] = false;");

    let noisy = right.replace("&n, &m);\n", "&n, &m);\n    printf(\"%d\\n\", n);\n");
    let json = edited(noisy.replace("best);\n}", "best);\n    printf(\"end\");\n}"));
    assert_eq!(changed_lines(&json), [44, 57]);
}

#[test]
#[ignore = "needs Python"]
fn absent_shapes_get_one_place_to_add_them() {
    let said = tetrobench("judge --quick fixtures/programs/lines/four-shapes-absent.py").exits(1);
    assert_has(&said.stdout, "Adding what is missing fixes the counterexample.");
    assert_eq!(said.stdout.matches("-->").count(), 1, "{}", said.stdout);
}
