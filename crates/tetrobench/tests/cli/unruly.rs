//! Programs that misbehave get the right verdict, and nothing of theirs is left running.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use tetrobench_cases::samples;
use tetrobench_core::Grid;
use tetrobench_diagnose::{Outcome, Subject};
use tetrobench_programs::solution::Solution;
use tetrobench_runner::Program;

use super::*;

mod lifetimes;
mod limits;

fn script(name: &str) -> PathBuf {
    root().join("fixtures/programs/unruly").join(name)
}

fn verdict_on(name: &str, flags: &str) -> Value {
    tetrobench(&format!("judge --format json {flags}")).arg(script(name)).exits(1).json()
}

/// A shell script as a program, with the usual limits unless `time_limit` is given.
fn shell(script: &str, time_limit: Option<Duration>) -> Solution {
    let mut options = build_options();
    options.limits.time = time_limit;
    Solution(
        Program::command("sh".into(), vec!["sh".into(), "-c".into(), script.into()], &options)
            .unwrap(),
    )
}

fn sample() -> Grid {
    samples().swap_remove(0).grid
}

fn send_signal(signal: &str, pid: impl ToString) -> bool {
    let kill = format!("kill -{signal} {} 2>/dev/null", pid.to_string());
    Command::new("sh").args(["-c", &kill]).status().unwrap().success()
}

#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let has_happened = (0..6000).any(|_| {
        is_done() || {
            thread::sleep(Duration::from_millis(10));
            false
        }
    });
    assert!(has_happened, "it did not happen within a minute");
}

#[test]
fn ignoring_sigterm_does_not_help() {
    let json = verdict_on("ignores-sigterm.sh", "--time-limit 0.2");
    assert_eq!([&json["verdict"], &json["findings"][0]["kind"]], ["TLE", "too-slow"]);
}

#[test]
fn never_reading_is_noticed() {
    let json = verdict_on("never-reads.sh", "");
    assert_eq!([&json["verdict"], &json["findings"][0]["kind"]], ["WA", "ignores-input"]);
}

#[test]
fn endless_output_is_cut_off() {
    let json = verdict_on("prints-for-ever.sh", "--time-limit 60");
    assert_eq!(json["verdict"], "OLE");
    assert!(json["counterexample"]["output"].as_str().unwrap().len() <= 4096);
}

#[test]
fn binary_output_is_escaped() {
    let shown = tetrobench("judge")
        .arg(script("prints-binary.sh"))
        .env("CLICOLOR_FORCE", "1")
        .exits(1)
        .stdout;
    assert_has(&shown, r"\u{0}\u{1b}[2J\u{1b}]0;title\u{7}");
    assert_has(&shown, "unexplained");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_limited_while_the_program_runs() {
    assert_eq!(
        verdict_on("eats-memory.rs", "--memory-limit 100 --time-limit 300")["verdict"],
        "MLE"
    );
}

#[test]
fn a_crash_is_told_with_its_stderr() {
    let json = tetrobench("judge --format json -- sh -c")
        .arg("echo oops >&2; kill -SEGV $$")
        .exits(1)
        .json();
    assert_eq!([&json["verdict"], &json["counterexample"]["stderr"]], ["RE", "oops\n"]);
    assert_has(json["counterexample"]["message"].as_str().unwrap(), "SIGSEGV");
}

#[test]
fn a_full_stderr_and_padding_do_no_harm() {
    let padded = ["sh", "-c", "printf '\\n  %s \\r\\n\\n' \"$(\"$0\" solve)\"", EXECUTABLE];
    let json = tetrobench("judge --format json --time-limit 60 --cases fixtures/cases --")
        .arg(script("fills-stderr.sh"))
        .args(padded)
        .exits(0)
        .json();
    assert!(json["worst_memory"]["bytes"].as_u64().unwrap() < 16 << 20, "{json}");
}
