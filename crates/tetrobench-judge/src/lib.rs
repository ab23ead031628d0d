//! Judges people's own programs.
//!
//! ```text
//! judgement --fails--> explanation --> line_search --> suggest
//!                          |                 \           /
//!                        clues             edits, experiment
//! ```
//!
//! This crate serves the `tetrobench` command, and may change in any release.

pub mod clues;
mod edits;
mod experiment;
pub mod explanation;
pub mod faulty_lines;
pub mod group;
pub mod judgement;
pub mod line_search;
pub mod messages;
mod pypy;
pub mod report;
pub mod suggest;
