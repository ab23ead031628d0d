//! Source that does not build, through a fault of its own and not of the machine.

use std::time::Duration;

use tetrobench_runner::toolchain::BuildError;

#[derive(Clone, Debug)]
pub struct BuildFailure {
    /// It may be empty.
    pub compiler_output: String,
    pub remark: Option<Remark>,
}

/// What there is to say beyond the compiler's own words.
#[derive(Clone, Debug)]
pub enum Remark {
    TooSlow(Duration),
    TooLarge(u64),
    /// It has no `solve` with one of these signatures.
    Signature(Vec<String>),
    /// It has no such `solve` either, and reads its own input.
    WholeProgram(Vec<String>),
    /// Any of these could be the `solve` that is meant.
    SeveralEntries(Vec<String>),
    DoesNotLoad,
    ThrowsOnLoad,
    LacksOpenMp,
    UsesRayon,
    /// It lacks what is in this file beside it.
    OtherFile(String),
}

impl TryFrom<BuildError> for BuildFailure {
    type Error = BuildError;

    /// Any other error is no fault of the source.
    fn try_from(error: BuildError) -> Result<Self, BuildError> {
        let (compiler_output, remark) = match error {
            BuildError::Rejected(words) => (words, None),
            BuildError::NeedsOtherFile { file, words } => (words, Some(Remark::OtherFile(file))),
            BuildError::BuildTooSlow { limit } => (String::new(), Some(Remark::TooSlow(limit))),
            BuildError::BuildTooLarge { limit } => (String::new(), Some(Remark::TooLarge(limit))),
            other => return Err(other),
        };
        Ok(Self { compiler_output, remark })
    }
}

impl From<Remark> for BuildFailure {
    fn from(remark: Remark) -> Self {
        Self { compiler_output: String::new(), remark: Some(remark) }
    }
}
