//! One summary for several cases: a few sentences, the times, and how they grow.

use tetrobench_harness::run::{CaseResult, Conclusion, Standing};
use tetrobench_locale::units::{self, bytes, duration, listed, megabytes};

use super::cells::{bound, gain, time_or_reason};
use super::sentences;
use super::view::{Row, View, bounds_note};
use crate::Column::{Left, Right};
use crate::{Document, Table, messages};

/// Of more files than this, a terminal shows only the `SHOWN_OF_MANY` slowest.
const MOST_FILES: usize = 20;
const SHOWN_OF_MANY: usize = 5;
/// So many slowest cases are named for the user's code, and for all where the contestants are few.
const SLOWEST_NAMED: usize = 3;

pub(super) fn document(view: &View<'_>, is_brief: bool) -> Document {
    let mut document = Document::default();
    document.paragraph(view.title());
    document.append(totals(view));
    view.run.summary.iter().for_each(|sentence| document.paragraph(view.say(sentence)));
    document.append(times(view, is_brief));
    document.append(growth(view));
    oddities(view).into_iter().for_each(|sentence| document.paragraph(sentence));
    document
}

/// Each contestant's total and its slowest cases. In a sweep over sizes the largest would be all.
pub(super) fn totals(view: &View<'_>) -> Document {
    let (cases, mut document) = (&view.run.cases, Document::default());
    if cases.iter().all(|case| case.family.is_some()) && view.run.size_sweeps().next().is_some() {
        return document;
    }
    let mut table =
        Table::new([Left(messages::solver()), Right(messages::total()), Left(messages::slowest())]);
    let mut rows: Vec<_> = view.rows.iter().map(|row| (row, slowest_first(view, row))).collect();
    let total = |times: &[(usize, f64)]| times.iter().map(|(_, nanos)| nanos).sum::<f64>();
    rows.retain(|(_, times)| times.len() == cases.len());
    rows.sort_by_key(|(row, times)| {
        (!row.first(&cases[0]).kind.is_users_own(), total(times).to_bits())
    });
    for (row, times) in &rows {
        let is_of_note = row.first(&cases[0]).kind.is_users_own() || rows.len() <= 4;
        let mut start = [row.name.clone(), duration(total(times))];
        for &(case, nanos) in times.iter().take(if is_of_note { SLOWEST_NAMED } else { 1 }) {
            let start = std::mem::take(&mut start);
            table.push(start.into_iter().chain([format!(
                "{:>6}  {}",
                duration(nanos),
                view.labels[case]
            )]));
        }
    }
    if !rows.is_empty() {
        document.table(table);
    }
    document
}

/// The places of the cases on which a row has a time in its first column, with those times.
fn slowest_first(view: &View<'_>, row: &Row) -> Vec<(usize, f64)> {
    let all = view.run.cases.iter().map(|case| row.first(case)).enumerate();
    let timed = all.filter(|(_, it)| it.is_comparable());
    let mut times: Vec<_> = timed.filter_map(|(at, it)| Some((at, it.nanos()?))).collect();
    times.sort_by(|a, b| b.1.total_cmp(&a.1));
    times
}

/// The largest spread between grids, and the largest gain that threads cannot explain.
pub(super) fn oddities(view: &View<'_>) -> Vec<String> {
    let largest = |size: fn(&Conclusion) -> Option<f64>| {
        let all = view
            .run
            .cases
            .iter()
            .flat_map(|case| case.conclusions.iter().map(move |it| (case, it)));
        let unsaid = all.filter(|(_, it)| !view.run.summary.contains(it));
        let sized = unsaid.filter_map(|(case, it)| Some((size(it.typed()?)?, case, it)));
        let (_, case, conclusion) = sized.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(format!("{}: {}", case.label(), view.say(conclusion)))
    };
    let spread =
        largest(
            |it| if let Conclusion::DependsOnGrid(it) = it { Some(it.ratio.low) } else { None },
        );
    let gain =
        largest(
            |it| if let Conclusion::SuperlinearSpeedUp(it) = it { Some(it.speed_up) } else { None },
        );
    spread.into_iter().chain(gain).collect()
}

/// A table for each column: a line for each case, with the contestants side by side.
pub(super) fn times(view: &View<'_>, is_brief: bool) -> Document {
    let (cases, mut document) = (&view.run.cases, Document::default());
    let mut shown = Vec::from_iter(0..cases.len());
    let has_many = cases.iter().filter(|case| case.family.is_none()).count() > MOST_FILES;
    let by_own = [true, false].into_iter().flat_map(|kind| view.fastest_first(&cases[0], kind));
    let mut slowest =
        by_own.map(|row| (row, slowest_first(view, row))).filter(|it| !it.1.is_empty());
    if let Some((row, times)) = slowest.next().filter(|_| is_brief && has_many) {
        shown = times.into_iter().take(SHOWN_OF_MANY).map(|(case, _)| case).collect();
        document.paragraph(messages::only_slowest(shown.len(), cases.len(), &row.name));
    }
    let (mut columns, mut has_marks) = (view.columns.clone(), false);
    // The user's own programs lead.
    columns.sort_unstable();
    for column in columns.into_iter().filter(|&it| view.is_measured(it) || view.is_bounded(it)) {
        let rows: Vec<_> = view.rows_in(column).collect();
        let names = rows.iter().map(|row| Right(row.name.clone()));
        let mut table =
            Table::new([Left(view.column_title(column))].into_iter().chain(names)).splittable();
        // A mark that is the same on every line says nothing.
        let is_first =
            |row: &Row, at: usize| row.at(&cases[at], column).is_some_and(|it| it.rank == Some(1));
        let marks = rows
            .iter()
            .any(|row| shown.iter().any(|&at| is_first(row, at) != is_first(row, shown[0])));
        for &at in &shown {
            let cell = |row: &&Row| {
                row.at(&cases[at], column).map(|it| cell(it, marks)).unwrap_or_default()
            };
            let cells: Vec<_> = rows.iter().map(cell).collect();
            has_marks |= cells.iter().any(|cell| cell.starts_with('*'));
            if cells.iter().any(|cell| !cell.is_empty()) {
                table.push([&view.labels[at]].into_iter().chain(&cells));
            }
        }
        document.table(table);
    }
    let standings = || shown.iter().flat_map(|&at| cases[at].standings());
    let notes = [
        has_marks.then(messages::first_rank),
        standings().find_map(gain).map(|_| messages::gains_legend()),
        limits(standings()),
        bounds_note(standings()),
    ];
    let notes = Some(sentences(notes.into_iter().flatten())).filter(|it| !it.is_empty());
    notes.into_iter().chain(memory(view)).for_each(|it| document.paragraph(it));
    document
}

/// A table for each family that was swept over sizes.
pub(super) fn growth(view: &View<'_>) -> Document {
    let (run, mut document) = (view.run, Document::default());
    for (family, cases) in run.size_sweeps() {
        let crossovers = || run.crossovers.iter().filter(|it| it.family == family);
        let growths = || run.growth.iter().filter(|it| it.family == family);
        let (Some(_), &[.., smaller, largest]) = (growths().next(), &cases[..]) else { continue };
        let [from, to] = [smaller, largest].map(|case| format!("{:#}", case.size()));
        document.paragraph(messages::growth_legend(from, to));
        let mut columns =
            vec![Left(family.to_owned()), Right(messages::fixed()), Right(messages::per_cell())];
        columns.extend(crossovers().next().map(|_| Left("rayon".to_owned())));
        let mut table = Table::new(columns).splittable();
        for row in &view.rows {
            let first = row.first(&run.cases[0]);
            let growth =
                growths().find(|it| it.solver == first.solver && it.threads == first.threads);
            let Some(growth) = growth else { continue };
            let per_cell =
                [smaller, largest].map(|case| per_cell(row, case).map_or("-".to_owned(), duration));
            table.push([
                row.name.clone(),
                growth.fixed_ns.filter(|it| it.0 > 0.0).map_or("-".to_owned(), |it| duration(it.0)),
                per_cell.join(" → "),
                crossovers()
                    .find(|it| it.solver == first.solver)
                    .map(|it| it.crossover.to_string())
                    .unwrap_or_default(),
            ]);
        }
        document.table(table);
    }
    document
}

pub(super) fn per_cell(row: &Row, case: &CaseResult) -> Option<f64> {
    let standing = Some(row.first(case)).filter(|it| it.is_comparable())?;
    Some(standing.nanos()? / case.size().area() as f64)
}

/// Under rayon the gain says more than the time.
fn cell(standing: &Standing, marks_first_rank: bool) -> String {
    let mark = if marks_first_rank && standing.rank == Some(1) { "*" } else { "" };
    gain(standing).or_else(|| bound(standing)).unwrap_or_else(|| {
        time_or_reason(standing, |time| format!("{mark}{}", duration(time.value)))
    })
}

/// The range of the limits on the most threads that have any.
fn limits<'s>(all: impl Iterator<Item = &'s Standing>) -> Option<String> {
    let mut all: Vec<_> = all.filter_map(|it| Some((it.threads, it.speed_up_limit?))).collect();
    all.sort_by_key(|&(threads, limit)| (threads, limit.to_bits()));
    let &(threads, most) = all.last()?;
    let [least, most] = [all.iter().find(|it| it.0 == threads)?.1, most].map(units::times);
    Some(messages::limits(threads, if least == most { most } else { format!("{least}–{most}") }))
}

/// The most on any case: a sentence for the programs, and one for the searches.
pub(super) fn memory(view: &View<'_>) -> Vec<String> {
    let list = |amount: fn(&Standing) -> Option<u64>, shown: fn(u64) -> String| {
        let all = view.rows.iter().filter_map(|row| {
            let most = view.run.cases.iter().filter_map(|case| amount(row.first(case))).max()?;
            Some(messages::amount_for(shown(most), &row.name))
        });
        Some(listed(&all.collect::<Vec<_>>())).filter(|list| !list.is_empty())
    };
    let programs = list(|it| it.peak_memory_bytes.filter(|_| it.kind.is_process()), megabytes);
    let searches = list(|it| it.extra_memory_bytes, bytes);
    programs
        .map(messages::peak_memory)
        .into_iter()
        .chain(searches.map(messages::extra_memory))
        .collect()
}
