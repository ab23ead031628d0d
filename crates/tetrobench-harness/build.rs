//! Records the compiler, the profile and the CPU that it builds for, which belong with any timing.

use std::env;
use std::process::Command;

fn main() {
    let rustc =
        env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("--version").output().ok());
    let version = rustc.and_then(|output| String::from_utf8(output.stdout).ok());
    println!(
        "cargo::rustc-env=TETROBENCH_RUSTC={}",
        version.as_deref().unwrap_or("unknown").trim()
    );
    println!("cargo::rustc-env=TETROBENCH_PROFILE={}", env::var("PROFILE").unwrap_or_default());
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default();
    let targets = flags.split('\x1f').filter_map(|flag| Some(&flag[flag.find("target-")?..]));
    let targets = targets.collect::<Vec<_>>().join(" ");
    if !targets.is_empty() {
        println!("cargo::rustc-env=TETROBENCH_TARGET_FEATURES={targets}");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
