//! The full tables, for one case.

use tetrobench_harness::measure::NOISE_BAND;
use tetrobench_harness::run::{CaseResult, Conclusion, Run, Standing, Statement};
use tetrobench_locale::units::{bytes, duration, megabytes, times};

use super::cells::{bound, estimated, gain, ranked_time, time_or_reason};
use super::sentences;
use super::view::{Row, View, bounds_note};
use crate::Column::{self, Left, Right};
use crate::{Document, Table, messages};

/// A column's title, and its cell in each row.
type Filled<'a> = (Column, Box<dyn Fn(&Row) -> Option<String> + 'a>);

pub(super) fn document(view: &View<'_>, case: &CaseResult) -> Document {
    let mut document = Document::default();
    document.paragraph(view.title());
    document.append(tables(view, case));
    conclusions(view, case, |_| true).into_iter().for_each(|it| document.paragraph(it));
    document
}

/// A paragraph for each thing that they are about.
pub(super) fn conclusions(
    view: &View<'_>,
    case: &CaseResult,
    is_wanted: impl Fn(&Conclusion) -> bool,
) -> Vec<String> {
    use Conclusion::*;
    let wanted: Vec<_> =
        case.conclusions.iter().filter(|it| it.typed().is_none_or(&is_wanted)).collect();
    let is_winner = |it: &Statement<_>| {
        matches!(it.typed(), Some(Fastest { .. } | NoClearWinner { .. } | OnlyOne { .. }))
    };
    let paragraphs = wanted.chunk_by(|last, next| match next.typed() {
        Some(GatePassed(_) | GateFailed(_) | GateCannotTell { .. } | SuperlinearSpeedUp(_)) => true,
        _ => is_winner(last) && is_winner(next),
    });
    paragraphs.map(|together| sentences(together.iter().map(|it| view.say(it)))).collect()
}

/// The user's own code leads, so programs come before the searches.
pub(super) fn tables(view: &View<'_>, case: &CaseResult) -> Document {
    let mut document = Document::default();
    if !case.programs.is_empty() {
        document.paragraph(messages::whole_processes());
        document.table(process_table(view, case));
    }
    if !case.results.is_empty() {
        document.table(search_table(view, case));
        bounds_table(view, case).into_iter().for_each(|table| document.table(table));
    }
    let baseline = baseline(view, case).map(|it| messages::ratios_to(view.short(&it.solver)));
    let notes = [baseline, bounds_note(case.standings()), view.unsplit_note(case)];
    if notes.iter().any(Option::is_some) {
        document.paragraph(sentences(notes.into_iter().flatten()));
    }
    document
}

/// What the marks in the tables mean, and what was timed to explain the times.
pub(super) fn method(run: &Run) -> Vec<String> {
    let (case, band) = (run.main_case(), (NOISE_BAND * 100.0).round());
    let has_intervals = case.standings().filter_map(Standing::interval).any(|time| time.is_known());
    let [read, parsing] =
        [&case.bare_read, &case.parsing].map(|time| Some(estimated(&time.as_ref()?.interval()?)));
    let context =
        read.zip(parsing).map(|(read, parsing)| messages::context(case.label(), read, parsing));
    let costs = run.rayon_fixed_costs.iter().flat_map(|it| {
        let waking = it.waking_ns.map(|nanos| messages::waking_cost(duration(nanos.0)));
        [messages::fixed_cost(it.threads, duration(it.time_ns.0))].into_iter().chain(waking)
    });
    let legends = [
        has_intervals.then(|| messages::legend(band)),
        case.standings().any(|it| it.speed_up_limit.is_some()).then(messages::limit_legend),
        case.standings().any(|it| it.extra_memory_bytes.is_some()).then(messages::memory_legend),
    ];
    legends.into_iter().flatten().chain(context).chain(costs).collect()
}

/// What each built-in solver is and what a sum costs it. A terminal has no room for the `reasons`.
pub(super) fn strategy_table(
    view: &View<'_>,
    case: &CaseResult,
    with_reasons: bool,
) -> Option<Table> {
    let mut columns: Vec<Filled<'_>> = vec![
        (Right(messages::one_sum()), Box::new(|row| time_for_a_sum(case, row.first(case)))),
        (Left(messages::strategy()), Box::new(|row| Some(row.first(case).built_in()?.idea()))),
        (
            Right(messages::over_bare_read()),
            Box::new(|row| row.first(case).over_bare_read.map(times)),
        ),
        (Left(messages::work()), Box::new(|row| work_of(row.first(case)))),
        (Left(messages::reason()), Box::new(|row| Some(row.first(case).built_in()?.reason()))),
    ];
    columns.truncate(if with_reasons { columns.len() } else { 2 });
    let mut rows = view.by_time(case);
    rows.retain(|row| columns.iter().any(|(_, cell)| cell(row).is_some()));
    (!rows.is_empty()).then(|| table(messages::solver(), &rows, columns))
}

pub(super) fn work_of(standing: &Standing) -> Option<String> {
    standing.work_data.map(|work| work.to_string()).or(standing.work.clone())
}

/// Sums are counted on the first grid. A solver that skips some adds up more or fewer on the others.
pub(super) fn time_for_a_sum(case: &CaseResult, standing: &Standing) -> Option<String> {
    let work = standing.work_data.filter(|it| it.sums_per_cell > 0.0 && standing.threads == 1)?;
    let time = duration(standing.nanos()? / (work.sums_per_cell * case.size().area() as f64));
    Some(if work.skipped.is_some() && case.grids != Some(1) { format!("≈{time}") } else { time })
}

/// The ratio and the memory are those of the first column, and stand beside it.
fn search_table(view: &View<'_>, case: &CaseResult) -> Table {
    let first = view.columns[0];
    let time = |column| time_column(view, case, column);
    let mut columns: Vec<Filled<'_>> = vec![
        time(first),
        (Right(messages::ratio()), Box::new(|row| ratio(view, case, row, first).map(times))),
        (Right(messages::memory()), Box::new(|row| row.first(case).extra_memory_bytes.map(bytes))),
    ];
    for column in view.thread_counts().map(Some).filter(|&column| column != first) {
        let limit = move |row: &Row| row.at(case, column)?.speed_up_limit;
        if view.is_measured(column) {
            columns.push(time(column));
            columns.push((
                Right(messages::speed_up()),
                Box::new(move |row| gain(row.at(case, column)?)),
            ));
            columns.push((Right(messages::limit()), Box::new(move |row| limit(row).map(times))));
        } else if view.thread_counts().count() == 1 && view.is_bounded(column) {
            columns.push(time(column));
        }
    }
    table(messages::solver(), &view.fastest_first(case, false), columns)
}

/// The thread counts that have only bounds, which would crowd the other table if there are several.
fn bounds_table(view: &View<'_>, case: &CaseResult) -> Option<Table> {
    let counts =
        view.thread_counts().map(Some).filter(|&it| view.is_bounded(it) && !view.is_measured(it));
    let columns: Vec<_> = counts.map(|column| time_column(view, case, column)).collect();
    (view.thread_counts().count() > 1 && !columns.is_empty())
        .then(|| table(messages::speed_up(), &view.fastest_first(case, false), columns))
}

fn time_column<'a>(view: &View<'_>, case: &'a CaseResult, column: Option<usize>) -> Filled<'a> {
    (Right(view.column_title(column)), Box::new(move |row| row.at(case, column).map(time_cell)))
}

fn process_table(view: &View<'_>, case: &CaseResult) -> Table {
    let part = |nanos: Option<u64>| nanos.map(|nanos| duration(nanos as f64));
    let columns: Vec<Filled<'_>> = vec![
        (Right(messages::time()), Box::new(|row| Some(time_cell(row.first(case))))),
        (Right(messages::ratio()), Box::new(|row| ratio(view, case, row, None).map(times))),
        (
            Right(messages::start_and_read()),
            Box::new(|row| part(row.first(case).start_and_read_ns)),
        ),
        (Right(messages::after_the_input()), Box::new(|row| part(row.first(case).after_input_ns))),
        (
            Right(messages::memory()),
            Box::new(|row| row.first(case).peak_memory_bytes.map(megabytes)),
        ),
    ];
    table(messages::program(), &view.fastest_first(case, true), columns)
}

/// A column with nothing in it is left out.
fn table(corner: String, rows: &[&Row], mut columns: Vec<Filled<'_>>) -> Table {
    columns.retain(|(_, cell)| rows.iter().any(|row| cell(row).is_some()));
    let (titles, cells): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
    let mut table = Table::new([Left(corner)].into_iter().chain(titles)).splittable();
    for row in rows {
        table.push(
            [row.name.clone()]
                .into_iter()
                .chain(cells.iter().map(|cell| cell(row).unwrap_or_default())),
        );
    }
    table
}

fn baseline<'c>(view: &View<'_>, case: &'c CaseResult) -> Option<&'c Standing> {
    case.contestant(view.run.baseline.as_ref()?)?.first().filter(|it| it.is_comparable())
}

/// To the baseline, or else to the fastest of its column.
fn ratio(view: &View<'_>, case: &CaseResult, row: &Row, column: Option<usize>) -> Option<f64> {
    let time = |row: &Row| row.at(case, column).filter(|it| it.is_comparable())?.nanos();
    let fastest = || view.rows.iter().filter_map(time).reduce(f64::min);
    Some(time(row)? / baseline(view, case).and_then(Standing::nanos).or_else(fastest)?)
}

fn time_cell(standing: &Standing) -> String {
    bound(standing)
        .unwrap_or_else(|| time_or_reason(standing, |time| ranked_time(standing.rank, time)))
}
