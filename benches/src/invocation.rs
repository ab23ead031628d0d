//! How the benchmarks were started. Criterion reads the same things, but keeps them to itself.

use std::env;
use std::path::PathBuf;
use std::process::Command;

pub(crate) fn has_flag(flag: &str) -> bool {
    words().any(|word| word == flag)
}

pub(crate) fn value_of(flags: &[&str]) -> Option<String> {
    words().skip_while(|word| !flags.contains(&word.as_str())).nth(1)
}

fn words() -> impl Iterator<Item = String> {
    env::args().flat_map(|word| word.splitn(2, '=').map(String::from).collect::<Vec<_>>())
}

/// What runs these benchmarks again, up to criterion's own flags. In another crate it must name the
/// bench, or Cargo hands those flags to the library's tests too, which refuse them.
pub(crate) fn command() -> String {
    let executable = env::current_exe().unwrap_or_default();
    let name = executable.file_stem().unwrap_or_default().to_string_lossy();
    match name.split_once('-') {
        None | Some(("criterion", "report") | ("criterion_report", _)) => "cargo bench --".into(),
        // Cargo has made every `-` of the bench's name a `_`. Its `--bench` takes a pattern.
        Some((bench, _hash)) => {
            shell_words::join(["cargo", "bench", "--bench", &bench.replace('_', "?"), "--"])
        }
    }
}

/// Criterion's folder, by its own rule.
pub(crate) fn folder() -> PathBuf {
    // Cargo has moved into the package's folder, so a relative path is meant from the shell's.
    let given = |variable| {
        let path = PathBuf::from(env::var_os(variable)?);
        let from_shell = PathBuf::from(env::var_os("PWD").unwrap_or_default()).join(&path);
        Some(if from_shell.is_dir() { from_shell } else { path })
    };
    let from_cargo = || {
        let mut cargo = Command::new(env::var_os("CARGO")?);
        let output = cargo.args(["metadata", "--format-version=1", "--no-deps"]).output().ok()?;
        let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
        metadata["target_directory"].as_str().map(PathBuf::from)
    };
    let target = || given("CARGO_TARGET_DIR").or_else(from_cargo).unwrap_or("target".into());
    env::var_os("CRITERION_HOME").map_or_else(|| target().join("criterion"), PathBuf::from)
}
