//! `tetrobench list`

use anyhow::Result;
use tetrobench_core::all_solvers;
use tetrobench_harness::internal::{FAMILIES, idea_of, purpose_of};
use tetrobench_runner::toolchain::Language;

use super::Status;
use crate::messages::report;
use crate::render::Column::{Left, Right};
use crate::render::{Document, Table};
use crate::{locale, terminal};

pub fn run() -> Result<Status> {
    let mut solvers = Table::new([Left(report::solver()), Left(report::strategy())]);
    all_solvers().for_each(|solver| solvers.push([solver.name(), &idea_of(solver, locale())]));
    let mut families = Table::new([Left(report::family()), Left(report::purpose())]);
    FAMILIES.iter().for_each(|family| families.push([family.name, &purpose_of(family, locale())]));

    let mut document = Document::default();
    [solvers, families, languages()].into_iter().for_each(|table| document.table(table));
    terminal::emit_styled(&document.for_terminal())?;
    Ok(Status::AllWell)
}

fn languages() -> Table {
    let mut table = Table::new([
        Left(report::language()),
        Left(report::name()),
        Left(report::extensions()),
        Right(report::time()),
        Right(report::memory()),
        Left(report::installed()),
    ]);
    for language in Language::all() {
        table.push([
            language.name.to_owned(),
            language.title.to_owned(),
            language
                .extensions
                .iter()
                .map(|extension| format!(".{extension}"))
                .collect::<Vec<_>>()
                .join(" "),
            format!("{:?}", language.time_limit),
            format!("{} MB", language.memory_limit >> 20),
            if language.is_installed() { report::yes() } else { report::no() },
        ]);
    }
    table
}
