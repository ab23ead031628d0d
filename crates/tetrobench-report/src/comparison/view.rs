//! The rows and names that all tables and charts of a run share.

use std::collections::HashMap;

use tetrobench_core::all_solvers;
use tetrobench_harness::run::{CaseResult, Role, Run, Standing, Status};

use super::cells::bound;
use crate::charts::Chart;
use crate::messages::{self, Noun, counted};
use crate::text::short_names;

pub(super) struct View<'a> {
    pub run: &'a Run,
    /// The searches in the order they were named, and then the whole programs.
    pub rows: Vec<Row>,
    /// The thread counts of the searches from the fewest, and `None` for any programs.
    pub columns: Vec<Option<usize>>,
    /// For each case: only what differs among them.
    pub labels: Vec<String>,
    names: HashMap<&'a str, String>,
}

/// A contestant at each of its thread counts.
pub(super) struct Row {
    pub name: String,
    pub style: usize,
    index: usize,
}

/// A built-in solver has one colour and marker in every report. The others follow, by their `place`.
pub(crate) fn style_of(name: &str, place: usize) -> usize {
    let right = || all_solvers().filter(|solver| !solver.is_wrong_on_purpose());
    right().position(|solver| solver.name() == name).unwrap_or(right().count() + place)
}

impl<'a> View<'a> {
    pub fn of(run: &'a Run) -> Self {
        let first = &run.cases[0];
        let whole: Vec<_> = first.standings().map(|standing| standing.solver.as_str()).collect();
        let names: HashMap<_, _> = whole.iter().copied().zip(short_names(&whole)).collect();
        let mut others = 0;
        let rows = first.contestants().enumerate().map(|(index, row)| {
            let style = style_of(&row[0].solver, others);
            others += usize::from(row[0].kind != Role::Solver);
            Row { name: names[&*row[0].solver].clone(), style, index }
        });
        let (rows, labels) = (rows.collect(), labels(&run.cases));
        Self { run, rows, columns: first.columns(), labels, names }
    }

    pub fn short(&self, name: &str) -> String {
        self.names.get(name).cloned().unwrap_or_else(|| name.to_owned())
    }

    /// A sentence, with each contestant's path cut to the name that the tables give it.
    pub fn say(&self, sentence: &impl ToString) -> String {
        let mut names: Vec<_> = self.names.iter().filter(|(whole, short)| whole != short).collect();
        names.sort_by_key(|(whole, _)| (std::cmp::Reverse(whole.len()), **whole));
        names
            .into_iter()
            .fold(sentence.to_string(), |text, (whole, short)| text.replace(whole, short))
    }

    pub fn rows_in(&self, column: Option<usize>) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(move |row| row.at(&self.run.cases[0], column).is_some())
    }

    /// The columns of those who run on threads.
    pub fn thread_counts(&self) -> impl Iterator<Item = usize> {
        self.columns.iter().flatten().copied().filter(|&threads| threads > 1)
    }

    /// Whether a column has anything to show but bounds, and that its cores were busy.
    pub fn is_measured(&self, column: Option<usize>) -> bool {
        let all = || self.run.standings().filter(|it| it.column() == column);
        let is_only_cell = |row: &Row| row.first(&self.run.cases[0]).column() == column;
        all().any(|it| it.is_comparable() || it.status != Status::Ok)
            || all().all(|it| !it.disturbed)
            || self.rows.iter().any(is_only_cell)
    }

    pub fn is_bounded(&self, column: Option<usize>) -> bool {
        self.run.standings().any(|it| it.column() == column && bound(it).is_some())
    }

    /// Every row of a case, the programs first, and each kind from the fastest.
    pub fn by_time(&self, case: &CaseResult) -> Vec<&Row> {
        let mut rows = Vec::from_iter(&self.rows);
        // The bits of a positive float sort as the float does.
        let order =
            |it: &Standing| (!it.kind.is_process(), it.nanos().map_or(u64::MAX, f64::to_bits));
        rows.sort_by_key(|row| order(row.first(case)));
        rows
    }

    /// The user's own first, and each kind by its time in its first column.
    pub fn fastest_first(&self, case: &CaseResult, are_processes: bool) -> Vec<&Row> {
        let mut rows = self.by_time(case);
        rows.retain(|row| row.first(case).kind.is_process() == are_processes);
        rows.sort_by_key(|row| !row.first(case).kind.is_users_own());
        rows
    }

    /// A column of functions that start their own threads has nothing to do with rayon.
    pub fn column_title(&self, column: Option<usize>) -> String {
        let is_on_rayon = |row: &Row| row.first(&self.run.cases[0]).build.cores_busy.is_none();
        match column {
            None => messages::program(),
            Some(1) => messages::serial(),
            Some(threads) if self.rows_in(column).any(is_on_rayon) => messages::rayon(threads),
            Some(threads) => messages::thread_count(threads),
        }
    }

    /// What was timed, and on which machine.
    pub fn title(&self) -> String {
        let grids = match &self.run.cases[..] {
            [case] => grids_of(case),
            cases => messages::sweep_title(counted(cases.len(), Noun::Grid)),
        };
        format!("{grids} ({})", machine_of(self.run))
    }

    pub fn titled(&self, chart: Chart, title: &str, caption: &str) -> Chart {
        chart.titled(title, caption, &machine_of(self.run))
    }

    /// Says that some made the serial call on a case although they had threads.
    pub fn unsplit_note(&self, case: &CaseResult) -> Option<String> {
        let mut unsplit = case.results.iter().filter(|it| it.unsplit && it.nanos().is_some());
        let first = unsplit.next()?;
        Some(match unsplit.all(|other| other.solver == first.solver) {
            true => messages::unsplit(self.short(&first.solver)),
            false => messages::all_unsplit(),
        })
    }
}

/// Says what is in the brackets of a bound's cell, if one of these has any.
pub(super) fn bounds_note<'s>(mut all: impl Iterator<Item = &'s Standing>) -> Option<String> {
    all.any(|it| bound(it).is_some()).then(messages::bounds_legend)
}

impl Row {
    pub fn of<'c>(&self, case: &'c CaseResult) -> &'c [Standing] {
        case.contestants().nth(self.index).expect("every case has the same contestants")
    }

    /// At its fewest threads.
    pub fn first<'c>(&self, case: &'c CaseResult) -> &'c Standing {
        &self.of(case)[0]
    }

    pub fn at<'c>(&self, case: &'c CaseResult, column: Option<usize>) -> Option<&'c Standing> {
        self.of(case).iter().find(|standing| standing.column() == column)
    }
}

pub(crate) fn machine_of(run: &Run) -> String {
    let machine = &run.environment;
    let (cpu, cores) =
        (machine.cpu.as_ref().unwrap_or(&machine.arch), counted(machine.cores, Noun::Core));
    format!("{cpu}, {cores}, {}", machine.simd)
}

/// Which grids a case stands for.
pub(super) fn grids_of(case: &CaseResult) -> String {
    let parts = case.name.rsplit_once("-seed").zip(case.family.as_ref());
    let Some(((recipe, seed), family)) = parts.filter(|_| case.grids > Some(1)) else {
        return messages::grid_title(&case.name, case.answer);
    };
    let range = recipe.rsplit_once('-').and_then(|(_, last)| last.split_once("to"));
    let range = range.map(|(min, max)| messages::values_from(min, max)).unwrap_or_default();
    let (count, size) = (case.grids.unwrap_or(1), format!("{:#}", case.size()));
    messages::grids_title(count, family, size, range, seed)
        + &case.program_grids.map(messages::program_grids).unwrap_or_default()
}

fn labels(cases: &[CaseResult]) -> Vec<String> {
    let are_alike = |same: fn(&CaseResult, &CaseResult) -> bool| {
        cases.iter().all(|case| case.family.is_some() && same(case, &cases[0]))
    };
    let alike = (are_alike(|a, b| a.family == b.family), are_alike(|a, b| a.size() == b.size()));
    let paths = short_names(&cases.iter().map(|case| case.name.as_str()).collect::<Vec<_>>());
    let label = |(case, path): (&CaseResult, String)| match (&case.family, alike) {
        (None, _) => path,
        (_, (true, _)) => format!("{:#}", case.size()),
        (Some(family), (_, true)) => family.clone(),
        _ => case.label(),
    };
    cases.iter().zip(paths).map(label).collect()
}
