//! Programs that misbehave get the right verdict, and nothing of theirs is left running.

use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use super::*;

fn script(name: &str) -> PathBuf {
    root().join("fixtures/programs/unruly").join(name)
}

fn verdict_on(name: &str, flags: &str) -> Value {
    tetrobench(&format!("judge --format json {flags}")).arg(script(name)).exits(1).json()
}

#[track_caller]
fn assert_all_gone(pid_file: &Path) {
    let pids = fs::read_to_string(pid_file).unwrap();
    assert!(!pids.is_empty());
    for pid in pids.lines() {
        let is_alive = Command::new("sh")
            .args(["-c", "kill -0 \"$0\" 2>/dev/null", pid])
            .status()
            .unwrap()
            .success();
        assert!(!is_alive, "process {pid} outlived the judge");
    }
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

#[test]
fn children_do_not_outlive_a_run() {
    let pids = tempfile::NamedTempFile::new().unwrap();
    tetrobench("judge --cases fixtures/cases --")
        .arg(script("leaves-children.sh"))
        .arg(pids.path())
        .args([EXECUTABLE, "solve"])
        .exits(0);
    assert_all_gone(pids.path());
}

#[test]
fn nothing_outlives_ctrl_c() {
    let (pids, scratch) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    let mut judge = Command::new(EXECUTABLE);
    judge
        .args(["judge", "--time-limit", "600", "--"])
        .arg(script("leaves-children.sh"))
        .arg(pids.path());
    let mut judge = judge
        .arg(script("ignores-sigterm.sh"))
        .env("TMPDIR", scratch.path())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    while pids.path().metadata().unwrap().len() == 0 && judge.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(10));
    }
    Command::new("sh").args(["-c", "kill -INT \"$0\"", &judge.id().to_string()]).status().unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(130));
    assert_all_gone(pids.path());
    assert_eq!(files_in(scratch.path()), [] as [PathBuf; 0]);
}
