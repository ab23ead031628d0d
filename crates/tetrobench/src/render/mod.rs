//! Turns results into text. Nothing here reads, runs or prints anything.

pub mod comparison;
mod document;
mod explanation;
pub mod judgement;
pub mod picture;
pub mod text;

pub use document::{Document, Table, WIDTH};

/// The version of both JSON outputs. Fields may be added without raising it.
const JSON_FORMAT: u32 = 1;

fn json_line(value: &impl serde::Serialize) -> anyhow::Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}
