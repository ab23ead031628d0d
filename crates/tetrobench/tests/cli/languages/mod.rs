//! One right program for each language, saved as Korean Windows would save it, and judged in an
//! environment full of settings that would break it.

mod dialects;
#[cfg(unix)]
mod machine;
mod one_file;

use std::fs;

use tetrobench_cases::samples;
use tetrobench_diagnose::{Outcome, Subject};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::Program;
use tetrobench_runner::source::Source;
use tetrobench_runner::toolchain::BuildError;

use super::*;

const JUDGE_SAMPLE: &str = "judge --format json --cases fixtures/cases/sample-1.in";

const HOSTILE_ENVIRONMENT: &[(&str, &str)] = &[
    ("LANG", "C"),
    ("LC_ALL", "C"),
    ("FORCE_COLOR", "1"),
    ("NODE_OPTIONS", "--require=absent"),
    ("JAVA_TOOL_OPTIONS", "-verbose:gc"),
    ("_JAVA_OPTIONS", "-Xmx1k"),
    ("JDK_JAVA_OPTIONS", "--absent"),
    ("JDK_JAVAC_OPTIONS", "--absent"),
    ("CLASSPATH", "absent"),
    ("PYTHONHOME", "absent"),
    ("PYTHONIOENCODING", "utf-16"),
    ("RUBYOPT", "-rabsent"),
    ("GOFLAGS", "-absent"),
    ("GOOS", "plan9"),
    ("MONO_ENV_OPTIONS", "--absent"),
];

fn right(file: &str) -> String {
    fs::read_to_string(root().join("fixtures/programs/right").join(file)).unwrap()
}

fn build(file: &str, text: &str) -> Result<Program, BuildError> {
    Program::from_source(Source { path: file.into(), text: text.into() }, &build_options())
}

/// `options` are for `judge`.
fn accepts(file: &str, options: &str, text: &str) {
    let comment = match file.rsplit('.').next() {
        Some("py") => "# -*- coding: cp949 -*-\n#",
        Some("rb") => "#",
        _ => "//",
    };
    let text = format!("{comment} 테트로미노\n{text}").replace('\n', "\r\n");
    let folder = tempfile::Builder::new().prefix("내 풀이").tempdir().unwrap();
    let copy = folder.path().join(file);
    fs::write(&copy, encoding_rs::EUC_KR.encode(&text).0).unwrap();
    // The scratch folder lies under it too.
    fs::write(folder.path().join("package.json"), r#"{"type": "module"}"#).unwrap();
    let mut judge = tetrobench(&format!("{JUDGE_SAMPLE} {options}"));
    judge.arg(copy).envs(HOSTILE_ENVIRONMENT.iter().copied()).env("TMPDIR", folder.path());
    assert_eq!(judge.exits(0).json()["verdict"], "AC");
}

#[test]
#[ignore = "needs a C compiler"]
fn c() {
    accepts("-O0.C", "", &right("pictures.c"));
}

#[test]
#[ignore = "needs a C++ compiler"]
fn cpp() {
    let macros = "#if !defined(ONLINE_JUDGE) || !defined(BOJ)\n#error\n#endif\n";
    for file in ["unrolled.cpp", "per-shape.cpp", "table.cpp", "dfs.cpp"] {
        accepts(file, "", &(right(file) + macros));
    }
}

#[test]
fn rust() {
    accepts("14500 풀이.rs", "", &right("pictures.rs"));
}

#[test]
#[ignore = "needs Go"]
fn go() {
    accepts("boj_test.go", "", &right("pictures.go").replace("package main", "package boj"));
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    accepts("A.JAVA", "", &right("Pictures.java").replace("class Pictures", "class 백준_14500"));
}

#[test]
#[ignore = "needs Kotlin"]
fn kotlin() {
    accepts("14500.kt", "", &format!("package boj.gold\n{}", right("Pictures.kt")));
}

#[test]
#[ignore = "needs .NET or Mono"]
fn csharp() {
    accepts("Pictures.cs", "", &right("Pictures.cs"));
}

#[test]
#[ignore = "needs Python"]
fn python() {
    accepts("random.py", "", &format!("import random\nrandom.seed(1)\n{}", right("rows.py")));
    accepts("sys.py", "", &right("pictures.py"));
}

#[test]
#[ignore = "needs PyPy"]
fn pypy() {
    accepts("rows.py", "--lang pypy", &format!("import __pypy__\n{}", right("rows.py")));
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    accepts("importance.js", "", &right("importance.js"));
    let import = "import { createRequire } from 'module';\n\
                      const require = createRequire(import.meta.url);\n";
    accepts("A.MJS", "", &(import.to_owned() + &right("pictures.js")));
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    accepts("pictures.rb", "", &right("pictures.rb"));
}

#[test]
#[ignore = "needs Node.js"]
fn limits_are_the_judges_unless_they_are_given() {
    let limits_under = |limits| {
        let source = Source { path: "a.js".into(), text: String::new() };
        let program = Program::from_source(source, &BuildOptions { limits, ..build_options() });
        let launch = program.unwrap().launcher().launch().clone();
        (launch.time_limit.as_secs(), launch.memory_limit >> 20)
    };
    assert_eq!(limits_under(Limits::default()), (8, 1024));
    let time = Some(std::time::Duration::from_secs(1));
    assert_eq!(limits_under(Limits { time, memory_bytes: Some(64 << 20) }), (1, 64));
}

#[test]
#[ignore = "needs other toolchains"]
fn compile_errors_name_the_users_file_and_line() {
    let cases = [
        ("풀이.c", "int x;\nint main() { y; }", "풀이.c:2:"),
        ("풀이.cpp", "int x;\nint main() { y; }", "풀이.cpp:2:"),
        ("풀이.c", "#include <cstdio>\nint main() { y; }", "풀이.c:2:"),
        ("풀이.rs", "\nfn main() { y; }", "풀이.rs:2:"),
        ("풀이.go", "package main\nfunc main() { y() }", "풀이.go:2:"),
        ("풀이.java", "public class A {\nint x = y; }", "풀이.java:2:"),
        ("풀이.cs", "class A {\nstatic void Main() { y(); } }", "풀이.cs(2,"),
        ("풀이.py", "x = 1\nif x\n", "\"풀이.py\", line 2"),
        ("풀이.js", "let x;\nlet x;", "풀이.js:2"),
        ("풀이.js", "import fs from 'fs';\nlet fs;", "풀이.js:2"),
        ("풀이.rb", "x = 1\nend", "풀이.rb:2:"),
    ];
    for (file, text, place) in cases {
        let error = build(file, text).err().unwrap();
        assert!(error.is_compile_error(), "{error}");
        assert_has(error.compiler_output(), place);
        assert!(!error.compiler_output().contains("tetrobench-"), "{error}");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn a_compile_error_mentions_none_of_our_flags() {
    let error = build("a.c", "int main(void) {\n    if (1)\n}").err().unwrap();
    let words = error.compiler_output();
    assert_has(words, "a.c:3:");
    assert!(!words.contains("-Wno-") && !words.contains("top level"), "{words}");
}

#[test]
#[ignore = "needs .NET or Mono"]
fn csharp_errors_come_once_and_endless_recursion_is_a_crash() {
    let error = build("a.cs", "class A { static void Main() { y(); } }").err().unwrap();
    assert_eq!(error.compiler_output().matches("CS0103").count(), 1, "{error}");
    let endless = "class A { static int F(int n) { return F(n + 1) + 1; }
        static void Main() { Console.WriteLine(F(0)); } }";
    let attempt = Solution(build("a.cs", endless).unwrap()).attempt(&samples()[0].grid).unwrap();
    assert!(matches!(attempt.outcome, Outcome::Crashed(_)), "{:?}", attempt.outcome);
}

/// The shim is for other systems. Here, a read by the name would start at the file's beginning again.
#[test]
#[ignore = "needs Node.js"]
fn node_can_read_dev_stdin_through_its_descriptor() {
    let script = "const fs = require('fs'); fs.readSync(0, Buffer.alloc(2));\
                  process.stdout.write(fs.readFileSync('/dev/stdin', 'utf8').split('\\n')[0])";
    let shim = root().join("crates/tetrobench-runner/src/toolchain/recipes/dev-stdin.cjs");
    let mut node = std::process::Command::new("node");
    node.arg("--require").arg(shim).args(["-e", script]);
    node.stdin(fs::File::open(root().join("fixtures/cases/sample-3.in")).unwrap());
    assert_eq!(node.output().unwrap().stdout, b"10");
}

#[test]
#[ignore = "needs Node.js"]
fn node_is_told_that_it_runs_on_linux() {
    let shim = root().join("crates/tetrobench-runner/src/toolchain/recipes/dev-stdin.cjs");
    let script = "Object.defineProperty(process, 'platform', { value: 'darwin' });\
                  require(process.argv[1]); console.log(process.platform, require('os').platform())";
    let node = std::process::Command::new("node").args(["-e", script]).arg(shim).output();
    assert_eq!(node.unwrap().stdout, b"linux linux\n");
}
