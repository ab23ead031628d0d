//! Turns results into text. Nothing here reads, runs, prints or decides anything.

pub mod comparison;
mod document;
mod explanation;
pub mod judgement;
pub mod picture;
mod source;
mod table;
pub mod text;

use anyhow::Result;
use maud::Markup;
use serde::Serialize;

pub use document::Document;
pub use table::{Column, Table};

/// The columns of a terminal that output is made to fit.
pub const WIDTH: usize = 80;

/// The version of every JSON output. Fields may be added without raising it.
const JSON_FORMAT: u32 = 1;

fn json_line(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value)? + "\n")
}

fn csv_of(records: impl IntoIterator<Item = impl Serialize>) -> Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    records.into_iter().try_for_each(|record| writer.serialize(record))?;
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn html_page(title: &str, body: &Markup) -> String {
    tetrobench_charts::page(crate::locale().tag(), title, body)
}
