//! Judges a solution: searches for a case that it fails, and gives a verdict.

mod group;
mod judgement;
pub(crate) mod pypy;
mod trial;
mod verdict;

pub use group::race_accepted;
pub use judgement::{Advice, Event, Judgement, judge};
pub use trial::{Progress, Scope, Trial, search};
pub use verdict::Verdict;
