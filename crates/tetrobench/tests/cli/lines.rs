//! The line behind a failure. In the programs written here, `HERE` marks the line to be named.

use tetrobench_core::{Grid, Size, reference_answer};
use tetrobench_diagnose::Subject;
use tetrobench_judge::clues::{Clue, Observation, collect_clues};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::Program;
use tetrobench_runner::source::Source;

use super::*;

/// Ones, with 1000 in the given cells.
fn grid(rows: usize, cols: usize, hot: &[(usize, usize)]) -> Grid {
    Grid::from_fn(
        Size::new(rows, cols).unwrap(),
        |row, col| if hot.contains(&(row, col)) { 1000 } else { 1 },
    )
    .unwrap()
}

fn small_grid() -> Grid {
    grid(4, 4, &[(1, 0), (1, 1), (1, 2), (2, 1)])
}

#[track_caller]
fn clues(file: &str, text: &str, grid: &Grid) -> Vec<Clue> {
    let source = Source { path: file.into(), text: text.into() };
    let program = Solution(Program::from_source(source, &build_options()).unwrap());
    let attempt = program.attempt(grid).unwrap();
    assert!(!attempt.gives(reference_answer(grid.view())), "it is right:\n{text}");
    collect_clues(&program, grid, &attempt).matched_with(&[])
}

/// The only clue must be a cause of this kind, on the marked line.
#[track_caller]
fn assert_cause(file: &str, text: &str, grid: &Grid, kind: &str) {
    let line = text.lines().position(|line| line.contains("HERE")).map(|index| index + 1);
    let clues = clues(file, text, grid);
    let found: Vec<_> = clues.iter().map(|clue| (clue.kind(), clue.line, clue.is_cause)).collect();
    assert_eq!(found, [(kind, line, true)], "{clues:?}\n{text}");
}

/// A C or C++ program that tries every row of four, with `parts` in place of their usual text.
fn rows_of_four(parts: &[(&str, &str)]) -> String {
    let text = "#include <stdio.h>
        int a[500][500], n, m;
        int main() {
            int best = 0;
            scanf(\"%d %d\", &n, &m);
            for (int i = 0; i < n; i++) for (int j = 0; j < m; j++)
                scanf(\"%d\", &a[i][j]);
            for (int i = 0; i < n; i++) for (int j = 0; j + 3 < m; j++) {
                int sum = 0;
                for (int k = 0; k < 4; k++) sum += a[i][j + k];
                if (sum > best) best = sum;
            }
            printf(\"%d\\n\", best);
        }";
    parts.iter().fold(text.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

#[test]
#[ignore = "needs a C++ compiler and Python"]
fn the_known_wrong_programs_get_their_lines() {
    let cases = [
        ("no-guards.cpp", "row-overrun", 39),
        ("array-too-small.cpp", "out-of-bounds", 31),
        ("no-return.cpp", "missing-return", 28),
        ("reads-own-file.py", "opens-file", 2),
        ("prompts.py", "prints-text", 25),
    ];
    for (file, kind, line) in cases {
        let mut judge = tetrobench("judge --format json");
        let report = judge.arg(format!("fixtures/programs/wrong/{file}")).exits(1).json();
        let findings = report["findings"].as_array().unwrap();
        let mut lines: Vec<_> = findings.iter().filter_map(|it| it["line"].as_u64()).collect();
        lines.dedup();
        assert_eq!(lines, [line], "{file}");
        assert!(findings.iter().any(|it| it["kind"] == kind), "{file}: {findings:?}");
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn a_traceback_gives_the_users_own_frame() {
    let cases = [
        ("json.py", "import fractions\ndef f(x):\n  return fractions.Fraction(x) # HERE\nf('a')"),
        ("a.py", "try:\n  1 // 0\nexcept Exception:\n  [][0] # HERE"),
        ("풀 이.js", "function f(x) {\n  return JSON.parse(x); // HERE\n}\nf('{');"),
        ("a.rb", "def f(x)\n  Integer(x) # HERE\nend\nf('a')"),
        ("a.rs", "fn main() {\n  \"a\".parse::<u8>().unwrap(); // HERE\n}"),
        (
            "a.go",
            "package p\nfunc f(a []int) int {\n  return a[3] // HERE\n}\nfunc main() { f(nil) }",
        ),
        ("a.cs", "class A {\n  static void Main() {\n    int.Parse(\"a\"); // HERE\n  } }"),
        (
            "Integer.java",
            "public class A { public static void main(String[] a) {\n  new Thread(() ->\n    \
             Integer.parseInt(\"a\") // HERE\n  ).start(); } }",
        ),
    ];
    for (file, text) in cases {
        assert_cause(file, text, &small_grid(), "exception");
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn endless_recursion_is_shown_at_the_call() {
    let cases = [
        ("a.py", "def g(): pass\ndef f():\n  g()\n  f() # HERE\nf()"),
        ("a.js", "function f(n) {\n  n++;\n  return f(n) + 1; // HERE\n}\nf(0);"),
        ("a.rb", "def f(n)\n  f(n + 1) # HERE\nend\nf(0)"),
        (
            "a.c",
            "int n;\nvoid f(int *p) { int x[64] = {*p};\n  f(x); // HERE\n  n += x[n]; }\nint main() { scanf(\"%d\", &n); f(&n); }",
        ),
    ];
    for (file, text) in cases {
        assert_cause(file, text, &small_grid(), "recursion-limit");
    }
}

#[test]
#[ignore = "needs Python 3.11 or later"]
fn python_marks_the_part_that_failed() {
    let text = "a = [0]\nif a:\n\tprint(a[0] + a[1])  # 합\n";
    let [clue] = &clues("a.py", text, &small_grid())[..] else { panic!() };
    assert!(
        matches!(&clue.observation, Observation::Exception { name, .. } if name == "IndexError")
    );
    assert_eq!(clue.span.clone().map(|span| &text[span]), Some("a[1]"));
}

#[test]
#[ignore = "needs a C compiler"]
fn of_two_stray_reads_the_harmful_one_is_named() {
    let text = rows_of_four(&[
        ("int sum = 0;", "int sum = 0; volatile int unused = a[i][j + 500];"),
        ("j + 3 < m", "j < m"),
        ("a[i][j + k];", "a[i][j + k]; // HERE"),
    ]);
    assert_cause("a.c", &text, &grid(4, 500, &[(0, 499), (1, 0)]), "row-overrun");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_harmless_stray_read_is_not_blamed_for_a_missing_shape() {
    let text = rows_of_four(&[("int sum = 0;", "int unused, sum = 0 * a[i + 1][j - 1];")]);
    assert_eq!(clues("a.c", &text.replace("0 * a", "0; volatile int x = a"), &small_grid()), []);
}

#[test]
#[ignore = "needs a C compiler"]
fn a_small_array_is_shown_where_it_is_filled() {
    let text = rows_of_four(&[("[500][500]", "[100][100]"), ("&a[i][j]);", "&a[i][j]); // HERE")]);
    assert_cause("a.c", &text, &grid(4, 104, &[(0, 101)]), "row-overrun");
}

#[test]
#[ignore = "needs a C compiler"]
fn a_file_is_blamed_only_if_it_is_opened() {
    let flat = grid(4, 4, &[]);
    let starting =
        |code: &str| rows_of_four(&[("int best = 0;", &format!("int best = 0;\n{code}\n"))]);
    let read = r#"freopen("C:\\boj\\입력.txt", "r", stdin);"#;
    let write = r#"freopen("out.txt", "w", stdout);"#;
    let text = starting(&format!("// {read}\n#ifdef LOCAL\n{read}\n#endif\n{read} // HERE"));
    assert_cause("a.c", &text, &flat, "opens-file");
    assert_cause("a.c", &starting(&format!("{write} // HERE")), &flat, "writes-file");
    let both = clues("a.c", &starting(&format!("{read}\n{write}")), &flat);
    assert_eq!(both.iter().map(|clue| clue.line).collect::<Vec<_>>(), [Some(5), Some(6)]);

    let if_it_exists = r#"const char *p = "in.txt"; if (fopen(p, "r")) freopen(p, "r", stdin);"#;
    for unused in [&format!("#ifndef ONLINE_JUDGE\n{read}\n#endif"), if_it_exists] {
        assert_eq!(clues("a.c", &starting(unused), &small_grid()), []);
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn a_missing_file_is_recognised_in_any_traceback() {
    let java = "class Main { public static void main(String[] a) throws Exception {\n  \
                System.setIn(new java.io.FileInputStream(\"in.txt\")); // HERE\n} }";
    let cases = [
        ("a.js", "const fs = require('fs');\nfs.readFileSync('./in.txt'); // HERE"),
        ("Main.java", java),
    ];
    for (file, text) in cases {
        assert_cause(file, text, &small_grid(), "opens-file");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_program_that_never_reads_is_told_so() {
    assert_cause("a.py", "print(19)", &small_grid(), "no-input");
    let pasted = "import io, sys\nsys.stdin = io.StringIO('19') # HERE\nprint(input())";
    assert_cause("a.py", pasted, &small_grid(), "no-input");
    assert_cause("a.py", "open(0).read()\nprint(19)", &small_grid(), "ignores-cells");
}
