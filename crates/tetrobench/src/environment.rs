//! The machine and the build that a timing comes from.

use std::hint::black_box;
use std::num::NonZero;

use anyhow::{Result, ensure};
use serde::Serialize;
use tetrobench_core::{Size, simd_level};

use crate::messages::errors;

#[derive(Serialize)]
pub struct Environment {
    /// Where the operating system tells it in a file.
    pub cpu: Option<String>,
    pub cores: usize,
    pub simd: &'static str,
    pub os: &'static str,
    pub arch: &'static str,
    pub rustc: &'static str,
    pub profile: &'static str,
    pub version: &'static str,
}

impl Environment {
    pub fn detect() -> Self {
        let cpuinfo = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            cpu: model
                .map(|(_, name)| name.trim().to_owned())
                .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok()),
            cores: cores(),
            simd: simd_level(),
            os: std::env::consts::OS,
            arch: std::env::consts::ARCH,
            rustc: env!("TETROBENCH_RUSTC"),
            profile: env!("TETROBENCH_PROFILE"),
            version: env!("CARGO_PKG_VERSION"),
        }
    }
}

/// Asks for the memory that work on a grid will need, which turns an abort into an error.
pub fn ensure_memory(bytes: usize, largest: Size) -> Result<()> {
    ensure!(
        black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok(),
        errors::not_enough_memory(largest)
    );
    Ok(())
}

/// The command that was run, quoted for a shell.
pub fn command_line() -> String {
    let arguments =
        std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    shell_words::join(["tetrobench".to_owned()].into_iter().chain(arguments))
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
