//! The commands that the README and the quick start show must work.

use std::fs;

use super::*;

/// Runs each `tetrobench` line of a page's `sh` blocks, in order, where `fixtures` is the only folder.
#[cfg(unix)]
fn run_commands_of(page: &str) {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root().join("fixtures"), folder.path().join("fixtures")).unwrap();
    let text = fs::read_to_string(root().join(page)).unwrap();
    let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let mut count = 0;
    for line in blocks.flat_map(str::lines) {
        let Some(line) = ["tetrobench ", "cargo run --release -- "]
            .iter()
            .find_map(|start| line.strip_prefix(start))
        else {
            continue;
        };
        let arguments = line.split(" #").next().unwrap();
        if arguments.contains(".cpp") && !has_any(&["g++", "clang++"])
            || arguments.contains(".py") && !has_any(&["python3", "python"])
        {
            continue;
        }
        let is_meant_to_fail = arguments.contains("/wrong/") || arguments.contains("dfs-no-t");
        let mut command = tetrobench(arguments);
        if arguments.starts_with("compare") {
            command.args(["--runs", "1"]);
        }
        command.current_dir(folder.path()).exits(i32::from(is_meant_to_fail));
        count += 1;
    }
    assert!(count >= 3, "{page} shows only {count} commands");
}

#[cfg(unix)]
#[test]
fn the_readme() {
    run_commands_of("README.md");
}

#[cfg(unix)]
#[test]
fn the_korean_quick_start() {
    run_commands_of("docs/quick-start.ko.md");
}

#[test]
fn every_subcommand_has_an_example_and_every_flag_is_in_the_manual() {
    let manual = fs::read_to_string(root().join("docs/commands.md")).unwrap();
    for subcommand in ["compare", "generate", "solve", "judge", "list", "completions"] {
        let help = tetrobench(subcommand).arg("--help").exits(0).stdout;
        assert_has(help.split("Example").nth(1).unwrap(), &format!("tetrobench {subcommand}"));
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        words.filter(|word| word.starts_with("--")).for_each(|flag| assert_has(&manual, flag));
    }
    assert_has(&tetrobench("--version").exits(0).stdout, env!("CARGO_PKG_VERSION"));
    assert_has(&tetrobench("completions bash").exits(0).stdout, "--check-only");
}
