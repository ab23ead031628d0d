//! Holds each line that is named against the mutation, a traceback or the compiler's own report.

use std::fs::{self, File};
use std::process::Command;

use regex_lite::Regex;
use tetrobench_cases::text_of;
use tetrobench_core::{Grid, Size};
use tetrobench_diagnose::{Counterexample, Subject};
use tetrobench_judge::clues::{Clue, Observation};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::toolchain::Family;

use super::claims::{Refuted, claim};
use super::mutate::Mutant;

pub fn check(clue: &Clue, found: &Counterexample, mutant: &Mutant, program: &Solution) -> Refuted {
    let names_line = |report: &str| {
        let place = |line| Regex::new(&format!(r"(line |\.java:|\.cpp:){line}\b")).unwrap();
        clue.line.is_some_and(|line| place(line).is_match(report))
    };
    match &clue.observation {
        Observation::IgnoresCells { answer } => {
            let grid =
                Grid::from_fn(Size::new(4, 4).unwrap(), |row, col| (row * 90 + col + 1) as u16)
                    .unwrap();
            claim("any values", program.attempt(&grid).unwrap().answer() == Some(*answer))
        }
        Observation::Exception { name, .. } | Observation::TooDeep { name } if !is_cpp(program) => {
            let stderr = program.attempt(&found.grid).unwrap().stderr;
            claim("in the traceback", stderr.contains(name) && names_line(&stderr))
        }
        Observation::NoInput => {
            let reads = Regex::new(r"cin|scanf|stdin|input\(|System\.in").unwrap();
            claim("reads nothing", !reads.is_match(&mutant.text))
        }
        Observation::OpensFile { .. }
        | Observation::WritesFile { .. }
        | Observation::ReplacesInput
        | Observation::VoidMain => Err("no mutant does that"),
        _ => claim("in the compiler's report", names_line(&complaints(program, found))),
    }
}

pub fn is_undefined(program: &Solution, found: &Counterexample) -> bool {
    let signs = ["runtime error", "AddressSanitizer", "uninitialized", "-Wreturn-type", "-Wformat"];
    is_cpp(program) && {
        let complaints = complaints(program, found);
        signs.iter().any(|sign| complaints.contains(sign))
    }
}

fn is_cpp(program: &Solution) -> bool {
    program.language().is_some_and(|language| language.family == Family::Cpp)
}

/// The warnings, and what the sanitizers say on the counterexample.
fn complaints(program: &Solution, found: &Counterexample) -> String {
    let folder = tempfile::tempdir().unwrap();
    let [source, input, built] = ["a.cpp", "a.in", "a"].map(|name| folder.path().join(name));
    fs::write(&source, &program.source().unwrap().text).unwrap();
    fs::write(&input, text_of(&found.grid)).unwrap();
    let compile = |flags: &[&str]| {
        Command::new("c++").args(flags).arg(&source).arg("-o").arg(&built).output().unwrap().stderr
    };
    let warnings = compile(&["-O2", "-Wall", "-c"]);
    compile(&["-g", "-fsanitize=address,undefined", "-fsanitize-recover=address"]);
    let mut run = Command::new("sh");
    run.args(["-c", "ulimit -t 3; exec \"$0\""]).arg(&built).stdin(File::open(input).unwrap());
    run.env("ASAN_OPTIONS", "halt_on_error=0");
    String::from_utf8_lossy(&[warnings, run.output().unwrap().stderr].concat()).into_owned()
}
