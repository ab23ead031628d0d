//! `tetrobench list`

use anyhow::Result;
use tetrobench_core::all_solvers;
use tetrobench_harness::internal::FAMILIES;

use super::Status;
use crate::render::{Document, Table};
use crate::terminal;

pub fn run() -> Result<Status> {
    let mut solvers = Table::new(["<solver", "<strategy"]);
    all_solvers().for_each(|solver| solvers.push([solver.name(), solver.description()]));
    let mut families = Table::new(["<family", "<purpose"]);
    FAMILIES.iter().for_each(|family| families.push([family.name, family.purpose]));

    let mut document = Document::default();
    document.table(solvers);
    document.table(families);
    terminal::emit_styled(&document.for_terminal())?;
    Ok(Status::AllWell)
}
