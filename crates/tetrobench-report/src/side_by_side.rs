//! Several saved runs, drawn together.

use std::collections::{BTreeSet, HashSet};

use maud::html;
use serde_json::json;
use tetrobench_harness::compare::side_by_side::{SharedCase, SideBySide};
use tetrobench_harness::run::{CaseResult, JSON_FORMAT, Run, Who, json_line};
use tetrobench_locale::units::{listed, times, without_zeros};

use crate::Column::{Left, Right};
use crate::charts::{Chart, Dot, DotRow};
use crate::comparison::{failure_cell, machine_of, style_of};
use crate::messages::{self, Noun, counted};
use crate::text::short_names;
use crate::{Document, Format, Table, csv, html_page};

/// Further changes are in the JSON.
const MOST_CHANGES: usize = 12;

/// Something in which runs may differ, in words.
type Aspect<'a> = &'a dyn Fn(&Run) -> String;

/// Takes a name for each run, such as its file's.
pub fn draw_side_by_side(names: &[String], runs: &mut [Run], format: Format) -> String {
    let found = SideBySide::of(runs);
    let names = short_names(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let labels: Vec<_> =
        names.iter().zip(1..).map(|(name, number)| format!("{number}: {name}")).collect();
    let document = || document(&found, runs, &labels);
    let chart = || chart(&found, runs, &labels);
    match format {
        Format::Table => document().plain(),
        Format::Markdown => document().markdown(),
        Format::Html => {
            let body = html! { (document().html()) @if found.reference.is_some() { (chart()) } };
            html_page(&messages::side_by_side_title(listed(&names)), &body)
        }
        Format::Svg => chart().alone(),
        Format::Csv => csv::of_runs(runs),
        Format::Json => {
            let about = |(name, run): (_, &Run)| json!({"file": name, "date": run.date, "command": run.command, "environment": run.environment, "warnings": run.warnings});
            json_line(&tetrobench_locale::in_english(|| {
                let runs: Vec<_> = names.iter().zip(&*runs).map(about).collect();
                json!({"format": JSON_FORMAT, "runs": runs, "side_by_side": found})
            }))
        }
    }
}

fn document(found: &SideBySide, runs: &[Run], labels: &[String]) -> Document {
    let mut document = Document::default();
    found.changes.iter().take(MOST_CHANGES).for_each(|it| document.paragraph(it.to_string()));
    match found.changes.len().checked_sub(MOST_CHANGES) {
        Some(more @ 1..) => document.paragraph(messages::more_changes(more)),
        _ if found.reference.is_some()
            && found.changes.is_empty()
            && found.untrusted.is_empty() =>
        {
            document.paragraph(messages::no_change())
        }
        _ => {}
    }
    match &found.reference {
        None => document.paragraph(messages::nothing_shared()),
        Some(reference) => {
            found.untrusted.iter().for_each(|run| document.paragraph(messages::untrusted(run + 1)));
            document.paragraph(messages::ratios_across_runs(name_of(reference)));
        }
    }
    for SharedCase { grid, rows } in &found.shared_cases {
        let mut table =
            Table::new([Left(grid.clone())].into_iter().chain(labels.iter().cloned().map(Right)))
                .splittable();
        for row in rows {
            let cells = row.ratios.iter().zip(&row.statuses).map(|(ratio, status)| match ratio {
                None => status.and_then(failure_cell).unwrap_or_else(|| "-".to_owned()),
                Some(it) if it.is_known() && it.low < it.high => format!(
                    "{} ({}–{})",
                    times(it.value),
                    times(it.low).replace('×', ""),
                    times(it.high).replace('×', "")
                ),
                Some(it) => times(it.value),
            });
            table.push([name_of(&row.who)].into_iter().chain(cells));
        }
        document.table(table);
    }
    for (run, label) in runs.iter().zip(labels) {
        let date = run.date.as_ref().map(messages::measured_at);
        let notes: Vec<_> =
            date.into_iter().chain(run.warnings.iter().map(messages::warning)).collect();
        if !notes.is_empty() {
            document.paragraph(format!("{label} · {}", notes.join(" ")));
        }
    }
    document.append(differences(found, runs, labels));
    document
}

/// A line for each run, with whatever is not the same in all.
fn differences(found: &SideBySide, runs: &[Run], labels: &[String]) -> Document {
    // Files of one name may hold different grids.
    let id = |case: &CaseResult| messages::grid_title(&case.name, case.answer);
    let ids: Vec<HashSet<_>> = runs.iter().map(|run| run.cases.iter().map(id).collect()).collect();
    let grids = |run: &Run| {
        let own = run.cases.iter().map(id).filter(|it| !ids.iter().all(|all| all.contains(it)));
        match &own.collect::<Vec<_>>()[..] {
            [] => messages::none_of_its_own(),
            [only] => only.clone(),
            [first, rest @ ..] => listed(&[first.clone(), counted(rest.len(), Noun::OtherGrid)]),
        }
    };
    let toolchains = |run: &Run| {
        let built = run.cases[0]
            .standings()
            .filter_map(|it| Some((it.build.flags.as_ref()?, &it.build.compiler)));
        let built = built
            .map(|(flags, version)| format!("{flags} ({})", version.as_deref().unwrap_or("?")));
        Vec::from_iter(BTreeSet::from_iter(built)).join("; ")
    };
    let aspects: [(String, Aspect<'_>); 4] = [
        (messages::the_machine(), &|run| format!("{}, {}", machine_of(run), run.environment.os)),
        (messages::the_version(), &|run| {
            format!(
                "{}, {}, {}",
                run.environment.version, run.environment.profile, run.environment.rustc
            )
        }),
        (messages::the_grids(), &grids),
        (messages::the_toolchains(), &toolchains),
    ];
    let (mut document, mut same) = (Document::default(), Vec::new());
    for (aspect, of) in aspects {
        // A run with no code of the user's has no toolchain to differ in.
        let values = labels.iter().zip(runs.iter().map(of)).filter(|(_, value)| !value.is_empty());
        let values: Vec<_> = values.collect();
        if values.iter().any(|(_, value)| *value != values[0].1) {
            document.paragraph(messages::differs_in(aspect));
            document
                .picture(values.iter().map(|(label, value)| format!("{label}  {value}")).collect());
        } else if values.len() == runs.len() {
            same.push(aspect);
        }
    }
    let shared = found.shared_cases.len();
    let has_others = shared > 0 && runs.iter().any(|run| run.cases.len() > shared);
    let notes = [
        (!same.is_empty()).then(|| messages::same_in_all(listed(&same))),
        has_others.then(messages::only_shared_grids),
    ];
    notes.into_iter().flatten().for_each(|note| document.paragraph(note));
    document
}

/// Of the last grid that the runs share, which in a sweep is the largest.
fn chart(found: &SideBySide, runs: &[Run], labels: &[String]) -> Chart {
    let machines =
        runs.iter().zip(1..).map(|(run, number)| format!("{number}: {}", machine_of(run)));
    let machines = machines.collect::<Vec<_>>().join("; ");
    let Some((case, reference)) = found.shared_cases.last().zip(found.reference.as_ref()) else {
        return Chart::default().titled(&messages::nothing_shared(), "", &machines);
    };
    let rows = case.rows.iter().map(|row| {
        let dot = |(run, ratio): (usize, &Option<_>)| {
            Some(Dot { at: (*ratio)?, style: style_of("", run), is_hollow: false })
        };
        let failure = |(status, run): (&Option<_>, usize)| {
            Some(format!("{run}: {}", failure_cell((*status)?)?))
        };
        DotRow {
            label: name_of(&row.who),
            dots: row.ratios.iter().enumerate().filter_map(dot).collect(),
            captions: row.statuses.iter().zip(1..).filter_map(failure).collect(),
            ..DotRow::default()
        }
    });
    let legend: Vec<_> =
        labels.iter().enumerate().map(|(run, label)| (&**label, style_of("", run))).collect();
    let chart =
        Chart::dots(&rows.collect::<Vec<_>>(), &|ratio| without_zeros(&times(ratio)), &legend);
    chart.titled(
        &messages::ratios_title(name_of(reference), &case.grid),
        &messages::ratios_caption(),
        &machines,
    )
}

fn name_of(who: &Who) -> String {
    if who.threads == Some(1) { who.name.clone() } else { who.to_string() }
}
