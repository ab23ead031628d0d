//! Which language a file is in, and how to build it.

mod build_dir;
mod csharp;
mod java;
mod languages;

use std::io;
use std::time::Duration;

pub use build_dir::{BuildDir, find_tool};
pub use languages::Language;

pub(crate) const USUAL_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The compiler's own words.
    #[error("it does not compile")]
    Rejected(String),
    #[error("`{tool}` is not on the PATH; install {package}")]
    MissingTool { tool: &'static str, package: &'static str },
    #[error(
        "it is not executable, and its extension is none of {}; run anything else with `judge -- COMMAND`",
        Language::extensions()
    )]
    UnknownKind,
    #[error(transparent)]
    Io(#[from] io::Error),
}
