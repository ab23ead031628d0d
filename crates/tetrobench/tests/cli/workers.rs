//! A warm worker gives the outcome that a fresh process gives, or leaves the run to one.

use std::fs;
use std::time::Duration;

use tetrobench_cases::samples;
use tetrobench_core::Grid;
use tetrobench_diagnose::{Attempt, Outcome, Subject};
use tetrobench_programs::solution::{Solution, Unnamed};
use tetrobench_runner::Program;

use super::*;

const SHORT: Duration = Duration::from_millis(100);

/// Snippets in one file, each under a line `=== warm: what it does` or `=== fresh: ...`, which says
/// where it should run.
fn snippets(name: &str) -> Vec<(String, String)> {
    let text = fs::read_to_string(root().join("fixtures/programs/unruly").join(name)).unwrap();
    let parts = text.split("\n=== ").skip(1).map(|part| part.split_once('\n').unwrap());
    parts.map(|(title, source)| (title.to_owned(), source.to_owned())).collect()
}

fn build(name: &str, source: &str) -> Solution {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    Solution(Program::from_file(&folder.path().join(name), &build_options()).unwrap())
}

fn grids() -> Vec<Grid> {
    samples().into_iter().map(|case| case.grid).collect()
}

fn is_warm(attempt: &Attempt) -> bool {
    attempt.cpu_time.is_none()
}

/// The second warm run would show whatever the first had left behind.
#[track_caller]
fn assert_alike(contestant: &dyn Subject, title: &str) {
    let grids = grids();
    contestant.attempt_warm(&grids[0]).unwrap();
    let warm = contestant.attempt_warm(&grids[1]).unwrap();
    let fresh = contestant.attempt(&grids[1]).unwrap();
    let seen = |attempt: &Attempt| (attempt.outcome.clone(), attempt.stdout.clone());
    assert_eq!(seen(&warm), seen(&fresh), "{title}\n{}\n{}", warm.stderr, fresh.stderr);
    assert_eq!(warm.stderr.is_empty(), fresh.stderr.is_empty(), "{title}\n{}", warm.stderr);
    assert_eq!(is_warm(&warm), title.starts_with("warm"), "{title}");
}

/// Runs each snippet as a variant of the first, so that they all share its workers.
fn assert_scripts_alike(program: &Solution, list: &str, extension: &str) {
    let folder = tempfile::tempdir().unwrap();
    for (index, (title, source)) in snippets(list).into_iter().enumerate() {
        let script = folder.path().join(format!("테트로미노{index}.{extension}"));
        fs::write(&script, source).unwrap();
        let mut invocation = program.launcher().launch().invocation.clone();
        *invocation.command.last_mut().unwrap() = script.into();
        assert_alike(&Unnamed(&program.launcher().variant(invocation)), &title);
    }
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn python_behaves_as_it_does_fresh() {
    assert_scripts_alike(&build("a.py", ""), "python.txt", "py");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn a_module_loaded_for_one_script_does_not_help_another() {
    let program = build("a.py", "import dataclasses\nprint(1)");
    assert_alike(&program, "warm");
    let other = build("b.py", "import sys\nprint('dataclasses' in sys.modules)");
    let mut invocation = program.launcher().launch().invocation.clone();
    invocation.folder.clone_from(&other.launcher().launch().invocation.folder);
    assert_alike(&Unnamed(&program.launcher().variant(invocation)), "fresh");
}

#[cfg(unix)]
#[test]
#[ignore = "needs Python"]
fn warm_python_meets_many_hash_seeds() {
    let (program, grid) = (build("a.py", "print(hash('a'))"), &grids()[0]);
    let mut runs_by_hash = std::collections::BTreeMap::<_, usize>::new();
    for _ in 0..5000 {
        let attempt = program.attempt_warm(grid).unwrap();
        assert!(is_warm(&attempt));
        *runs_by_hash.entry(attempt.stdout).or_default() += 1;
        if runs_by_hash.len() == 4 {
            break;
        }
    }
    // The fourth worker has only begun.
    assert_eq!(runs_by_hash.values().filter(|&&runs| runs >= 25).count(), 3, "{runs_by_hash:?}");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Python with NumPy"]
fn numpy_is_loaded_once_and_starts_no_thread() {
    let imports = "import os, sys\ninput = sys.stdin.readline\nimport numpy as np\n";
    let program = build("a.py", &format!("{imports}print(np.ones((2, 2)).dot([1, 2]))"));
    assert_alike(&program, "warm");
    let threads = build("a.py", &format!("{imports}print(len(os.listdir('/proc/self/task')))"));
    assert_eq!(threads.attempt(&grids()[0]).unwrap().outcome, Outcome::Answer(1));
    // A child that had to import it would have read its files.
    let reads = build("a.py", &format!("{imports}print(open('/proc/self/io').read().split()[1])"));
    let [warm, fresh] = [reads.attempt_warm(&grids()[0]), reads.attempt(&grids()[0])]
        .map(|attempt| attempt.unwrap().answer().unwrap());
    assert!(warm * 100 < fresh, "{warm} and {fresh} bytes");
}

#[test]
#[ignore = "needs Node.js"]
fn node_behaves_as_it_does_fresh() {
    let program = build("a.js", "");
    assert_scripts_alike(&program, "commonjs.txt", "cjs");
    assert_scripts_alike(&program, "es-modules.txt", "mjs");
}

#[test]
#[ignore = "needs a JDK"]
fn java_behaves_as_it_does_fresh() {
    // One source for them all, as `javac` is slow to start.
    let snippets = snippets("java.txt");
    let classes = snippets.iter().enumerate();
    let classes = classes.map(|(index, (_, body))| format!("class Case{index} {{\n{body}\n}}\n"));
    let main = "public class Main { public static void main(String[] a) {} }";
    let source =
        format!("import java.io.*; import java.util.*; {main}\n{}", classes.collect::<String>());
    let program = build("Main.java", &source);
    for (index, (title, _)) in snippets.iter().enumerate() {
        let mut invocation = program.launcher().launch().invocation.clone();
        *invocation.command.last_mut().unwrap() = format!("Case{index}").into();
        assert_alike(&Unnamed(&program.launcher().variant(invocation)), title);
    }
}

#[test]
#[ignore = "needs other toolchains"]
fn a_worker_that_hangs_is_replaced() {
    // Each hangs on the grid of 5 rows, and answers the one of 4.
    let sources = [
        ("a.py", "n = int(input().split()[0])\nwhile n == 5: pass\nprint(n)"),
        (
            "a.js",
            "const n = parseInt(require('fs').readFileSync(0, 'utf8')); while (n == 5); console.log(`${n}`)",
        ),
        (
            "Main.java",
            "public class Main { public static void main(String[] a) throws Exception {
                int n = System.in.read() - '0'; while (n == 5); System.out.println(n); } }",
        ),
    ];
    let grids = grids();
    for (name, source) in sources {
        let program = build(name, source);
        let hung = program.attempt_warm_within(&grids[0], SHORT).unwrap().outcome;
        assert!(matches!(hung, Outcome::TimedOut(timeout) if !timeout.was_waiting), "{hung:?}");
        assert_eq!(program.attempt_warm(&grids[1]).unwrap().outcome, Outcome::Answer(4));
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_distrusted_program_runs_fresh() {
    let program = build("a.js", "console.log('1')");
    assert_alike(&program, "warm");
    assert!(program.distrust_warm());
    assert_alike(&program, "fresh");
}

#[test]
#[ignore = "needs other toolchains"]
fn every_example_gives_the_same_outcomes_warm_and_fresh() {
    let mut warm_runs = 0;
    for path in ["right", "wrong"]
        .into_iter()
        .flat_map(|it| files_in(Path::new("fixtures/programs").join(it)))
    {
        let extension = path.extension().unwrap_or_default();
        if !["py", "java", "js", "mjs", "kt"].iter().any(|known| extension == *known) {
            continue;
        }
        let program = Solution(Program::from_file(&path, &build_options()).unwrap());
        for grid in grids() {
            let (warm, fresh) =
                (program.attempt_warm(&grid).unwrap(), program.attempt(&grid).unwrap());
            warm_runs += usize::from(is_warm(&warm));
            assert_eq!(
                (warm.outcome, warm.stdout),
                (fresh.outcome, fresh.stdout),
                "{}",
                path.display()
            );
        }
    }
    assert!(warm_runs > 0);
}
