//! `tetrobench list`

use anyhow::Result;
use tetrobench_cases::FAMILIES;
use tetrobench_cases::mistakes::mistakes;
use tetrobench_core::internal::built_ins;
use tetrobench_locale::units::listed;
use tetrobench_report::Column::{Left, Right};
use tetrobench_report::{Document, Table, messages};
use tetrobench_runner::toolchain::Language;

use super::Status;
use crate::terminal;

/// What a terminal has left beside the names.
const STRATEGY_WIDTH: usize = 66;

pub fn run() -> Result<Status> {
    let mut solvers = Table::new([Left(messages::solver()), Left(messages::strategy())]);
    for solver in built_ins() {
        let text = format!("{}. {}", solver.idea(), solver.reason());
        for (at, line) in tetrobench_report::text::wrapped(&text, STRATEGY_WIDTH).iter().enumerate()
        {
            solvers.push([if at == 0 { solver.name() } else { "" }, line]);
        }
    }
    let classic: Vec<_> = built_ins().filter(|it| it.is_classic()).map(|it| it.name()).collect();
    let mut families = Table::new([Left(messages::family()), Left(messages::purpose())]);
    FAMILIES.iter().for_each(|family| families.push([family.name, &(family.purpose)()]));

    let mut known = Table::new([Left(messages::mistake()), Left(messages::what_it_does())]);
    mistakes().for_each(|mistake| known.push([mistake.name, &(mistake.sentence)()]));

    let mut document = Document::default();
    document.table(solvers);
    document.paragraph(messages::classic_solvers(listed(&classic)));
    [families, known, languages()].into_iter().for_each(|table| document.table(table));
    terminal::emit_styled(&document.for_terminal())?;
    Ok(Status::AllWell)
}

fn languages() -> Table {
    let mut table = Table::new([
        Left(messages::language()),
        Left(messages::name()),
        Left(messages::extensions()),
        Right(messages::time()),
        Right(messages::memory()),
        Left(messages::installed()),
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
            if language.is_installed() { messages::yes() } else { messages::no() },
        ]);
    }
    table
}
