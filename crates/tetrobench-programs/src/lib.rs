//! Makes contestants of people's own code: a whole program, or one function that a driver calls.
//!
//! This crate serves the `tetrobench` command, and may change in any release.

pub mod build_failure;
pub mod function;
mod messages;
pub mod solution;
