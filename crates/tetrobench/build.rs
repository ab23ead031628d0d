//! Records the compiler and the profile, which belong with any timing, and links for a quick start.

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
    // Relocating a position-independent executable takes about a tenth of a run of `solve`.
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
