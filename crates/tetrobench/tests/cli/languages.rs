//! One right program for each language, saved as Korean Windows would save it.

use std::fs;

use super::*;

fn accepts(file: &str, tools: &[&str], edit: fn(String) -> String) {
    if !has_any(tools) {
        return;
    }
    let source =
        edit(fs::read_to_string(root().join("fixtures/programs/right").join(file)).unwrap());
    let comment = if file.ends_with(".py") { "# -*- coding: cp949 -*-\n#" } else { "//" };
    let source = format!("{comment} 테트로미노\n{source}").replace('\n', "\r\n");
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(format!("내 풀이 {file}"));
    fs::write(&copy, encoding_rs::EUC_KR.encode(&source).0).unwrap();
    assert_has(
        &tetrobench("judge --cases fixtures/cases").arg(copy).exits(0).stdout,
        "AC  9 cases passed",
    );
}

const AS_IT_IS: fn(String) -> String = |source| source;

#[test]
fn c() {
    accepts("pictures.c", &["gcc", "clang"], AS_IT_IS);
}

#[test]
fn cpp() {
    for file in ["unrolled.cpp", "per-shape.cpp", "table.cpp", "dfs.cpp"] {
        accepts(file, &["g++", "clang++"], |source| {
            source + "#if !defined(ONLINE_JUDGE) || !defined(BOJ)\n#error\n#endif\n"
        });
    }
}

#[test]
fn rust() {
    accepts("pictures.rs", &["rustc"], AS_IT_IS);
}

#[test]
fn go() {
    accepts("pictures.go", &["go"], AS_IT_IS);
}

#[test]
fn java() {
    accepts("Pictures.java", &["javac"], |source| {
        source.replace("class Pictures", "class 백준_14500")
    });
}

#[test]
fn csharp() {
    accepts("Pictures.cs", &["dotnet", "mcs"], AS_IT_IS);
}

#[test]
fn python() {
    accepts("pictures.py", &["python3", "py"], AS_IT_IS);
}

#[test]
fn javascript() {
    accepts("pictures.js", &["node"], AS_IT_IS);
}
