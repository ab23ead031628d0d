//! Someone's own search, built with a driver that times it, as a contestant.
use super::*;
use crate::{case::Case, messages::*};
pub struct Function;
#[derive(Debug)]
pub enum FunctionError {
    Build(tetrobench_runner::toolchain::BuildError),
    Language,
}
impl std::fmt::Display for FunctionError {
    fn fmt(&self, _: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Ok(())
    }
}
impl std::error::Error for FunctionError {}
impl Describe for FunctionError {
    fn describe(&self, _: Locale) -> String {
        String::new()
    }
}
impl Describe for KeptState {
    fn describe(&self, _: Locale) -> String {
        String::new()
    }
}
impl FunctionError {
    pub fn words(&self) -> &str {
        ""
    }
    pub fn is_compile_error(&self) -> bool {
        false
    }
}
#[derive(Clone, Debug)]
pub struct KeptState {
    pub case: Case,
    pub attempt: Attempt,
}
impl Function {
    pub fn build(
        _: &std::path::Path,
        _: &tetrobench_runner::BuildOptions,
    ) -> Result<Self, FunctionError> {
        Err(FunctionError::Language)
    }
    pub fn flags(&self) -> &str {
        ""
    }
    pub fn kept_state(&self, _: &[Case]) -> io::Result<Option<KeptState>> {
        Ok(None)
    }
}
impl Contestant for Function {
    fn name(&self) -> &str {
        ""
    }
    fn attempt(&self, _: &Grid) -> io::Result<Attempt> {
        panic!()
    }
}
