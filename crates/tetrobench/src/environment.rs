//! The machine and the build that a timing comes from.

use std::num::NonZero;

use serde::Serialize;
use tetrobench_core::simd_level;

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

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
