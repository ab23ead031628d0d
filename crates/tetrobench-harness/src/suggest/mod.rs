//! Searches for a small edit with which a wrong program passes.
use crate::{diagnose::*, judge::*, locate::*, messages::*};
use tetrobench_runner::Program;
pub struct Edit {
    pub line: usize,
    pub old: String,
    pub new: String,
    pub source: String,
}
pub enum Suggestion {
    Edit(Edit),
    None,
}
impl Describe for Suggestion {
    fn describe(&self, _: Locale) -> String {
        String::new()
    }
}
pub const SUGGEST_BUDGET: std::time::Duration = std::time::Duration::ZERO;
pub fn wrong_entry(_: &Program, _: &Counterexample, _: &[Finding]) -> Option<Clue> {
    None
}
pub fn suggest(
    _: &Program,
    _: &Counterexample,
    _: &[Finding],
    _: &[usize],
    _: &Trial,
    _: std::time::Duration,
) -> std::io::Result<Suggestion> {
    Ok(Suggestion::None)
}
