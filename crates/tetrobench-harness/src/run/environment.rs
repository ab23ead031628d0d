//! The machine and the build that a timing comes from.

use std::{env, fs};

use serde::{Deserialize, Serialize};
use tetrobench_core::simd_level;
use tetrobench_measure::cores;

pub const MOST_THREADS: usize = 1024;

#[derive(Debug, Serialize, Deserialize)]
pub struct Environment {
    /// Where the operating system tells it in a file.
    pub cpu: Option<String>,
    pub cores: usize,
    pub simd: String,
    pub os: String,
    pub arch: String,
    pub rustc: String,
    pub profile: String,
    /// The CPU and its features, if the compiler was told of any. Otherwise it built for any CPU.
    pub target_features: Option<String>,
    pub version: String,
}

impl Environment {
    pub fn detect() -> Self {
        let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            cpuinfo.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        Self {
            cpu: model
                .map(|(_, name)| name.trim().to_owned())
                .or_else(|| env::var("PROCESSOR_IDENTIFIER").ok()),
            cores: cores(),
            simd: simd_level().into(),
            os: env::consts::OS.into(),
            arch: env::consts::ARCH.into(),
            rustc: env!("TETROBENCH_RUSTC").into(),
            profile: env!("TETROBENCH_PROFILE").into(),
            target_features: option_env!("TETROBENCH_TARGET_FEATURES").map(String::from),
            version: env!("CARGO_PKG_VERSION").into(),
        }
    }
}

/// The threads for rayon, if nobody asks for a count. `RAYON_NUM_THREADS` comes first, as in rayon.
pub fn usual_threads() -> usize {
    let asked = env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    asked.filter(|count| (1..=MOST_THREADS).contains(count)).unwrap_or(cores().max(2))
}
