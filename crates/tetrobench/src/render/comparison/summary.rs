//! One summary for several grids or thread counts: the times, where the ranking changes, and
//! where rayon starts to pay.

use tetrobench_harness::internal::Timing;
use textwrap::core::display_width;

use super::{CaseReport, Report, Row, threads_label};
use crate::render::text::{counted, duration, elided, listed, megabytes, times};
use crate::render::{Document, Table, WIDTH};

const LABEL_WIDTH: usize = 16;
/// A folder of cases may change its ranking at every other file.
const MOST_RANKINGS: usize = 10;

/// One line of a matrix: a label, and a row for each contestant.
type Line<'a> = (String, Vec<&'a Row>);

pub(super) fn document(report: &Report) -> Document {
    let mut document = Document::default();
    let grids = counted(report.cases.len(), "grid");
    document.paragraph(format!(
        "Median times on {grids} ({}). * marks the fastest of a line.",
        report.machine()
    ));

    let (mut lines, mut ranked) = (Vec::new(), Vec::new());
    for case in &report.cases {
        for (column, &threads) in report.threads.iter().enumerate() {
            let rows: Vec<_> = report.by_solver(case).map(|rows| &rows[column]).collect();
            if report.cases.len() == 1 || column == 0 {
                ranked.push((
                    if report.cases.len() == 1 { threads_label(threads) } else { label(case) },
                    rows.clone(),
                ));
            }
            lines.push((
                if column == 0 { label(case) } else { format!("  {}", threads_label(threads)) },
                rows,
            ));
        }
    }
    matrices(&format!("grid, {}", threads_label(report.threads[0])), &lines, &mut document);
    rankings(&ranked, &mut document);
    rayon_gains(report, &mut document);
    parsing(report, &mut document);

    if !report.cases[0].programs.is_empty() {
        let lines: Vec<Line<'_>> =
            report.cases.iter().map(|case| (label(case), case.programs.iter().collect())).collect();
        document.paragraph("Whole processes, from start to exit:");
        matrices("grid", &lines, &mut document);
        document.paragraph(peak_memory(&lines));
    }
    document
}

/// A generated grid's seed is the same on every line.
fn label(case: &CaseReport) -> String {
    let parts = case.name.rsplit_once("-seed").filter(|(_, seed)| seed.parse::<u64>().is_ok());
    parts.map_or(case.name.as_str(), |(start, _)| start).to_owned()
}

/// One table, or more if the contestants do not fit side by side.
fn matrices(corner: &str, lines: &[Line<'_>], document: &mut Document) {
    let columns: Vec<Vec<String>> =
        (0..lines[0].1.len()).map(|index| column(lines, index)).collect();
    let width =
        |cells: &Vec<String>| 1 + cells.iter().map(|cell| display_width(cell)).max().unwrap_or(0);
    let label_width = WIDTH.saturating_sub(columns.iter().map(width).sum()).max(LABEL_WIDTH);
    let mut rest = &columns[..];
    while !rest.is_empty() {
        let fits =
            |count: &usize| label_width + rest[..*count].iter().map(width).sum::<usize>() <= WIDTH;
        let (shown, later) = rest.split_at((1..=rest.len()).rfind(fits).unwrap_or(1));
        let mut table = Table::new(
            [&format!("<{corner}")].into_iter().chain(shown.iter().map(|cells| &cells[0])),
        );
        for (line, (label, _)) in (1..).zip(lines) {
            table.push(
                [&elided(label, label_width)]
                    .into_iter()
                    .chain(shown.iter().map(|cells| &cells[line])),
            );
        }
        document.table(table);
        rest = later;
    }
}

/// A contestant's name, then its time on each line.
fn column(lines: &[Line<'_>], index: usize) -> Vec<String> {
    let cell = |(_, rows): &Line<'_>| {
        let Some(timing) = rows[index].timing() else { return "FAILED".to_owned() };
        let is_fastest =
            rows.iter().filter_map(|row| row.timing()).all(|other| other.rank >= timing.rank);
        format!("{}{}", if is_fastest { "*" } else { "" }, duration(timing.nanos.median))
    };
    [elided(&lines[0].1[index].standing.name, LABEL_WIDTH)]
        .into_iter()
        .chain(lines.iter().map(cell))
        .collect()
}

fn rankings(lines: &[Line<'_>], document: &mut Document) {
    let mut changes: Vec<_> = lines.iter().map(|(label, rows)| (label, ranking(rows))).collect();
    changes.dedup_by(|later, earlier| later.1 == earlier.1);
    match &changes[..] {
        _ if lines[0].1.len() == 1 => {}
        [(_, only)] => document.paragraph(format!("The ranking never changes: {only}.")),
        _ => {
            document.paragraph("The ranking, fastest first, where it changes (= is a tie):");
            let shown = changes.iter().take(MOST_RANKINGS).flat_map(|(label, ranking)| {
                let options =
                    textwrap::Options::new(WIDTH - 2).initial_indent("  ").subsequent_indent("  ");
                [elided(label, WIDTH - 2)].into_iter().chain(
                    textwrap::fill(ranking, options).lines().map(str::to_owned).collect::<Vec<_>>(),
                )
            });
            let rest = (changes.len() > MOST_RANKINGS)
                .then(|| format!("and {} more", changes.len() - MOST_RANKINGS));
            document.picture(shown.chain(rest).collect());
        }
    }
}

/// Those that tie stay in the order they were named, so that a tie never looks like a change.
fn ranking(rows: &[&Row]) -> String {
    let mut timed: Vec<(&str, &Timing)> =
        rows.iter().filter_map(|row| Some((row.standing.name.as_str(), row.timing()?))).collect();
    timed.sort_by_key(|(_, timing)| timing.rank);
    let ties = timed.chunk_by(|a, b| a.1.rank == b.1.rank);
    ties.map(|tie| tie.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" = "))
        .collect::<Vec<_>>()
        .join(" < ")
}

/// For each solver, the smallest size from which some pool beats the serial call on every grid.
fn rayon_gains(report: &Report, document: &mut Document) {
    let mut cases: Vec<_> = report.cases.iter().collect();
    cases.sort_by_key(|case| std::cmp::Reverse(case.size.area()));
    let mut table = Table::new(["<solver", "<rayon pays", "best speed-up", "<with"]);
    let mut has_rows = false;
    for solver in 0..report.by_solver(cases[0]).count() {
        let best_gain = |case: &'_ CaseReport| {
            let rows = report.by_solver(case).nth(solver)?;
            let gains = rows
                .iter()
                .filter_map(|row| Some((Report::speed_up(rows, row)?, row.standing.threads)));
            gains.max_by_key(|(gain, _)| gain.median.to_bits())
        };
        let gains: Vec<_> =
            cases.iter().filter_map(|&case| Some((case, best_gain(case)?))).collect();
        let Some(&(best_case, (best, threads))) =
            gains.iter().max_by_key(|(_, (gain, _))| gain.median.to_bits())
        else {
            continue;
        };
        let (paying, failing): (Vec<_>, Vec<_>) =
            gains.iter().partition(|(_, (gain, _))| gain.is_clearly_above_one());
        let largest_failure =
            failing.first().map_or(0, |(case, _): &&(&CaseReport, _)| case.size.area());
        let verdict = match paying.iter().rfind(|(case, _)| case.size.area() > largest_failure) {
            Some((case, _)) => format!("from {}", case.size),
            None if paying.is_empty() => "nowhere".to_owned(),
            None => format!("on {} of {}", paying.len(), gains.len()),
        };
        let name = &best_case.solvers[solver * report.threads.len()].standing.name;
        table.push([
            name,
            &verdict,
            &times(best.median),
            &format!("{threads} threads, {}", elided(&label(best_case), 28)),
        ]);
        has_rows = true;
    }
    if has_rows {
        document.table(table);
    }
}

fn parsing(report: &Report, document: &mut Document) {
    let parsed = report.cases.iter().filter_map(|case| Some((case, case.parsing?)));
    if let Some((case, parsing)) = parsed.max_by_key(|(case, _)| case.size.area()) {
        document.paragraph(format!(
            "Parsing the text, left out above, takes {} on {}. Every interval is in --format csv.",
            duration(parsing.median),
            label(case)
        ));
    }
}

fn peak_memory(lines: &[Line<'_>]) -> String {
    let peaks = lines[0].1.iter().enumerate().filter_map(|(column, row)| {
        let peak =
            lines.iter().filter_map(|(_, rows)| rows[column].standing.attempt.peak_memory).max()?;
        Some(format!("{} for {}", megabytes(peak), row.standing.name))
    });
    format!("Peak memory: {}.", listed(&peaks.collect::<Vec<_>>()))
}
