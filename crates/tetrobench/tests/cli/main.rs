//! The command, as a user runs it from the root of the repository.

mod audit;
mod compare;
mod entry_points;
mod first_tries;
mod functions;
mod generate;
mod group;
mod judge;
mod korean;
mod languages;
mod lines;
mod manual;
mod mutants;
mod own_code;
mod pages;
mod released;
mod removals;
mod report;
#[cfg(unix)]
mod revisions;
mod solve;
mod suggest;
mod test_sets;
#[cfg(unix)]
mod timing;
mod unruly;
mod verdicts;
#[cfg(unix)]
mod watch;
mod workers;

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;
use tetrobench_runner::process::Supervisor;
use tetrobench_runner::{BuildOptions, Limits};

const EXECUTABLE: &str = env!("CARGO_BIN_EXE_tetrobench");

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The words of `line`, to which paths can be added with `arg`.
fn tetrobench(line: &str) -> Command {
    let mut command = Command::new(EXECUTABLE);
    command.current_dir(root()).args(line.split_whitespace()).env_remove("CLICOLOR_FORCE");
    command.env_remove("LC_ALL").env_remove("LANGUAGE").env("LC_MESSAGES", "C");
    command
}

struct Printed {
    stdout: String,
    stderr: String,
}

impl Printed {
    fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

trait Exits {
    fn exits(&mut self, code: i32) -> Printed;
}

impl Exits for Command {
    #[track_caller]
    fn exits(&mut self, code: i32) -> Printed {
        let output = self.assert().code(code).get_output().clone();
        Printed {
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

/// For tests that build a program themselves, with the command as its supervisor.
fn build_options() -> BuildOptions {
    let supervisor = Supervisor::new(EXECUTABLE.into(), vec!["__supervise".into()]);
    BuildOptions::new(supervisor)
}

/// A temporary folder with these files, whose names may have folders in them.
fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// The JSON of `judge`, for a program that is saved under this name.
#[track_caller]
fn judged_text(file: &str, text: &str, flags: &str, code: i32) -> Value {
    let folder = folder_with(&[(file, text)]);
    let mut judge = tetrobench(&format!("judge --format json {flags}"));
    judge.arg(folder.path().join(file)).exits(code).json()
}

fn fixture(name: &str) -> String {
    std::fs::read_to_string(root().join("fixtures").join(name)).unwrap()
}

fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        root().join(folder).read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}
