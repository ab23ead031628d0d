//! What `compare --function` says of the usual first mistakes.

use super::*;

/// The report on a function that gets no rank, with its lines joined again.
fn rejection(file: &str, text: &str) -> String {
    let folder = folder_with(&[(file, text)]);
    let mut compare = tetrobench("compare --size 4 --threads 1 --solver none --function");
    let printed = compare.arg(file).current_dir(folder.path()).exits(1);
    printed.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_is_whole_program(file: &str, text: &str) {
    let said = rejection(file, text);
    assert_has(&said, "It is a whole program");
    for untrue in ["does not compile", "fixed grids", "Traceback"] {
        assert!(!said.contains(untrue), "{said}");
    }
}

#[test]
fn a_whole_program_in_rust_is_sent_to_the_other_flag() {
    assert_is_whole_program("a.rs", "fn solve() {}\nfn main() { solve() }");
    assert!(!rejection("a.rs", "// fn main()\nfn solve() {}").contains("whole program"));
}

#[test]
#[ignore = "needs other toolchains"]
fn a_whole_program_in_any_language_is_sent_to_the_other_flag() {
    let programs = [
        ("a.c", "int main(void) { return 0; }"),
        ("a.cpp", "void solve() {}\nsigned main() { solve(); }"),
        ("Main.java", "public class Main { public static void main(String[] words) {} }"),
        ("a.py", "n, m = map(int, input().split())"),
        ("a.py", "def solve():\n    n, m, *cells = open(0).read().split()\nsolve()"),
        ("a.py", "import sys\nif __name__ == '__main__':\n    sys.stdin.read()"),
    ];
    programs.into_iter().for_each(|(file, text)| assert_is_whole_program(file, text));
    let unguarded = rejection("a.py", "def solve(grid):\n    return 4\ninput()");
    assert!(unguarded.contains("__main__") && !unguarded.contains("driver"), "{unguarded}");
}

#[test]
#[ignore = "needs other toolchains"]
fn an_exception_is_shown_as_in_a_program() {
    let cpp = "#include <stdexcept>
        int solve(int *cells, int n, int m) { throw std::out_of_range(\"too far\"); }";
    let said = rejection("a.cpp", cpp);
    assert!(said.contains("std::out_of_range") && said.contains("too far"), "{said}");

    let global = "int first = (throw 1, 0);\nint solve(int *cells, int n, int m) { return first; }";
    let said = rejection("a.cpp", global);
    assert!(
        said.contains("while the file was being loaded") && !said.contains("Rust cannot"),
        "{said}"
    );

    let java = "class A { static int solve(int[][] grid) { return grid[-1][0]; } }";
    let said = rejection("A.java", java);
    assert!(said.contains("A.solve(A.java:1)") && !said.contains("Driver"), "{said}");
}

#[test]
#[ignore = "needs Python"]
fn a_global_that_has_moved_into_solve_is_named() {
    let using = |name: &str| {
        let solve = "def solve(grid):\n    best = 0\n    return visit()";
        let said = rejection("a.py", &format!("def visit():\n    return {name}\n{solve}"));
        assert_has(&said, "line 2, in visit");
        assert!(!said.contains("driver") && !said.contains("tetrobench-hidden"), "{said}");
        said
    };
    assert_has(&using("best"), "Write `global best` at the top of `solve`");
    assert_has(&using("grid"), "`grid` is a parameter of `solve`");
    assert!(!using("misspelt").contains("global"));
}
