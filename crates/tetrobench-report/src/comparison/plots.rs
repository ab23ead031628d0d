//! The charts of a run.

use maud::{Markup, html};
use tetrobench_cases::Family;
use tetrobench_harness::run::{CaseResult, Run, Standing};
use tetrobench_locale::units::{self, bytes, duration, without_zeros};

use super::cells::{bound, gain, time_or_reason};
use super::view::{Row, View, bounds_note, grids_of};
use super::{sentences, sweep};
use crate::charts::{
    Chart, Dot, DotRow, HeatCell, Point, Series, Strip, Up, family_picture, heat_table,
};
use crate::messages;
use crate::text::printable;

/// The chart that says most of a run: its growth, its families, its scaling, or else its times.
pub(crate) fn leading_chart(run: &Run) -> Chart {
    let view = View::of(run);
    let by_family = by_size(&view).into_iter().next().map(|cases| families(&view, &cases));
    let chart = growth(&view).into_iter().next().or(by_family).or_else(|| scaling(&view));
    // Only the chart of times has memory of its own.
    let chart = chart.map(|chart| chart.noted(&sentences(sweep::memory(&view))));
    chart.unwrap_or_else(|| times(&view, run.main_case()))
}

/// A line for each contestant, with a dot for its first column and a ring for each other.
pub(super) fn times(view: &View<'_>, case: &CaseResult) -> Chart {
    let line = |row: &Row| {
        let first = row.first(case);
        let time = time_or_reason(first, |time| duration(time.value));
        let memory = first.extra_memory_bytes.map(|it| format!(" · {}", bytes(it)));
        let gain = captioned(row, case).and_then(|it| {
            Some(match (gain(it), it.speed_up_limit.map(units::times)) {
                (Some(gain), Some(limit)) => {
                    messages::with_rayon_and_limit(gain, it.threads, limit)
                }
                (gain, _) => messages::with_rayon(gain.or_else(|| bound(it))?, it.threads),
            })
        });
        DotRow {
            label: row.name.clone(),
            captions: [time + &memory.unwrap_or_default()].into_iter().chain(gain).collect(),
            is_emphasised: first.kind.is_users_own(),
            dots: row.of(case).iter().filter_map(|standing| dot(row, standing)).collect(),
        }
    };
    let rows: Vec<_> = view.by_time(case).into_iter().map(line).collect();
    let caption = [
        Some(times_caption(&rows)),
        case.standings().find_map(|it| it.extra_memory_bytes).map(|_| messages::memory_caption()),
        bounds_note(view.rows.iter().filter_map(|row| captioned(row, case))),
    ];
    let title = messages::times_title(grids_of(case));
    view.titled(
        Chart::dots(&rows, &time_tick, &[]),
        &title,
        &sentences(caption.into_iter().flatten()),
    )
}

/// A row at the most threads on which it has a gain, or else a bound.
fn captioned<'c>(row: &Row, case: &'c CaseResult) -> Option<&'c Standing> {
    let threaded = || row.of(case)[1..].iter();
    threaded().rfind(|it| gain(it).is_some()).or_else(|| threaded().rfind(|it| bound(it).is_some()))
}

/// Explains only the marks that the rows have.
fn times_caption(rows: &[DotRow]) -> String {
    let dots = || rows.iter().flat_map(|row| &row.dots);
    let intervals = dots().any(|dot| dot.at.is_known()).then(messages::intervals_caption);
    let rings = dots().any(|dot| dot.is_hollow).then(messages::rings_caption);
    sentences([messages::times_caption()].into_iter().chain(intervals).chain(rings))
}

pub(super) fn samples(view: &View<'_>, case: &CaseResult) -> Chart {
    let rows = view.by_time(case).into_iter();
    let strips = rows.flat_map(|row| row.of(case).iter().map(move |it| (row, it))).filter_map(
        |(row, standing)| {
            let (centre, samples) = (standing.nanos()?, &standing.samples_ns);
            let range =
                units::duration_range(*samples.iter().min()? as f64, *samples.iter().max()? as f64);
            Some(Strip {
                label: if standing.threads > 1 {
                    format!("{} ×{}", row.name, standing.threads)
                } else {
                    row.name.clone()
                },
                caption: messages::sample_range(samples.len(), range),
                style: row.style,
                centre,
                rounds: &standing.rounds,
                values: samples,
            })
        },
    );
    let chart = Chart::strips(&strips.collect::<Vec<_>>());
    view.titled(chart, &messages::samples_title(grids_of(case)), &messages::samples_caption())
}

/// The time for each cell, for each family that was swept over sizes.
pub(super) fn growth(view: &View<'_>) -> Vec<Chart> {
    let per_cell = |row: &Row, case: &CaseResult| {
        Some(Point { y: sweep::per_cell(row, case)?, ..Point::default() })
    };
    let has_growth =
        |(family, _): &(&str, _)| view.run.growth.iter().any(|it| it.family == *family);
    let chart = |(family, cases): (&str, Vec<_>)| {
        let series = over_sizes(view, &cases, &per_cell);
        let chart = Chart::lines(&series, &size_tick(&cases), &Up::Log(&time_tick))?;
        Some(view.titled(chart, &messages::per_cell_title(family), &messages::per_cell_caption()))
    };
    view.run.size_sweeps().filter(has_growth).filter_map(chart).collect()
}

/// The speed-up by threads, and by size.
pub(super) fn gains(view: &View<'_>) -> Vec<Chart> {
    let mut charts = Vec::from_iter(scaling(view));
    for (family, cases) in view.run.size_sweeps() {
        for threads in view.thread_counts() {
            let series =
                over_sizes(view, &cases, &|row, case| gain_point(row.at(case, Some(threads))?));
            let title = messages::gain_by_size_title(threads, family);
            charts.extend(gain_chart(view, &series, &size_tick(&cases), threads, &title));
        }
    }
    charts
}

/// The speed-up on the main case, if there are several counts of threads.
fn scaling(view: &View<'_>) -> Option<Chart> {
    let (main, most) = (view.run.main_case(), view.thread_counts().skip(1).last()?);
    let series = series(view, |row| {
        let serial = Point { x: 1.0, y: 1.0, ..Point::default() };
        [serial].into_iter().chain(row.of(main).iter().filter_map(gain_point)).collect()
    });
    let title = messages::gain_by_threads_title(main.label());
    gain_chart(view, &series, &|threads| threads.to_string(), most, &title)
}

/// At its number of threads.
fn gain_point(standing: &Standing) -> Option<Point> {
    let is_bound = standing.disturbed;
    let y = if is_bound { standing.speed_up_bound } else { standing.speed_up }?;
    let has_interval = !is_bound && standing.interval()?.is_known();
    let interval = standing.speed_up_interval.filter(|_| has_interval);
    Some(Point { x: standing.threads as f64, y, interval, is_bound })
}

fn gain_chart(
    view: &View<'_>,
    series: &[Series<'_>],
    across: &dyn Fn(f64) -> String,
    threads: usize,
    title: &str,
) -> Option<Chart> {
    let points = || series.iter().flat_map(|series| &series.points);
    let caption = [
        Some(messages::gain_caption()),
        points().find_map(|it| it.interval).map(|_| messages::intervals_caption()),
        points().any(|it| it.is_bound).then(messages::bounds_caption),
    ];
    let chart = Chart::lines(series, across, &Up::Gain(threads))?;
    Some(view.titled(chart, title, &sentences(caption.into_iter().flatten())))
}

/// For each size that has several families: a table with their pictures, and a chart.
pub(super) fn family_maps(view: &View<'_>) -> Vec<Markup> {
    let rows: Vec<_> = view
        .rows
        .iter()
        .filter(|row| row.first(&view.run.cases[0]).column() == view.columns[0])
        .collect();
    let line = |case: &&CaseResult| {
        let cell = |row: &&Row| {
            let (first, mut effects) = (row.first(case), view.run.family_effects.iter());
            let effect = effects.find(|it| {
                it.subject.name == first.solver
                    && it.size == case.size()
                    && Some(&it.slow) == case.family.as_ref()
            });
            HeatCell {
                text: time_or_reason(first, |time| duration(time.value)),
                excess: effect.map(|it| it.ratio.value),
            }
        };
        let name = case.family.as_deref().unwrap_or_default();
        let label = html! { div.family {
            @if let Some(family) = Family::find(name) {
                (family_picture(family))
                span { (family.name) " " span.aside { ((family.purpose)()) } }
            } @else { (printable(name)) }
        } };
        (label, rows.iter().map(cell).collect())
    };
    let map = |cases: Vec<&CaseResult>| {
        let header = [format!("{:#}", cases[0].size())]
            .into_iter()
            .chain(rows.iter().map(|row| printable(&row.name)));
        html! {
            (heat_table(&header.collect::<Vec<_>>(), &cases.iter().map(line).collect::<Vec<_>>()))
            p.aside { (messages::families_caption()) }
            details { summary { (messages::as_a_chart()) } (families(view, &cases)) }
        }
    };
    by_size(view).into_iter().map(map).collect()
}

/// The generated cases of each size that has several, from the largest size.
fn by_size<'a>(view: &View<'a>) -> Vec<Vec<&'a CaseResult>> {
    let mut cases: Vec<_> = view.run.cases.iter().filter(|case| case.family.is_some()).collect();
    cases.sort_by_key(|case| (std::cmp::Reverse(case.size().area()), case.rows));
    cases.chunk_by(|a, b| a.size() == b.size()).filter(|it| it.len() > 1).map(Vec::from).collect()
}

fn families(view: &View<'_>, cases: &[&CaseResult]) -> Chart {
    let line = |case: &&CaseResult| DotRow {
        label: case.family.clone().unwrap_or_default(),
        dots: view.rows.iter().filter_map(|row| dot(row, row.first(case))).collect(),
        ..DotRow::default()
    };
    let legend: Vec<_> = view.rows.iter().map(|row| (row.name.as_str(), row.style)).collect();
    let rows: Vec<_> = cases.iter().map(line).collect();
    let title = messages::families_title(format!("{:#}", cases[0].size()));
    view.titled(Chart::dots(&rows, &time_tick, &legend), &title, &times_caption(&rows))
}

fn over_sizes<'v>(
    view: &'v View<'_>,
    cases: &[&CaseResult],
    point: &dyn Fn(&Row, &CaseResult) -> Option<Point>,
) -> Vec<Series<'v>> {
    let at_size = |row: &Row, case| {
        Some(Point { x: CaseResult::size(case).area() as f64, ..point(row, case)? })
    };
    series(view, |row| cases.iter().filter_map(|case| at_size(row, case)).collect())
}

/// Names a number of cells by the size that has it.
fn size_tick(cases: &[&CaseResult]) -> impl Fn(f64) -> String {
    move |cells| {
        let size = cases.iter().map(|case| case.size()).find(|size| size.area() as f64 == cells);
        size.map(|size| format!("{size:#}")).unwrap_or_default()
    }
}

/// A line for each row that has two points or more.
fn series<'v>(view: &'v View<'_>, points: impl Fn(&Row) -> Vec<Point>) -> Vec<Series<'v>> {
    let all = view.rows.iter().map(|row| Series {
        name: &row.name,
        style: row.style,
        points: points(row),
    });
    all.filter(|series| series.points.len() > 1).collect()
}

fn dot(row: &Row, standing: &Standing) -> Option<Dot> {
    let at = standing.interval().filter(|_| standing.is_comparable())?;
    Some(Dot { at, style: row.style, is_hollow: standing.threads > 1 })
}

fn time_tick(nanos: f64) -> String {
    without_zeros(&duration(nanos))
}
