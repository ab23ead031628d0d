//! The full table, for one grid at one or two thread counts.

use tetrobench_harness::internal::{Estimate, NOISE_BAND, Timing};

use super::{CaseReport, Report, Row, threads_label};
use crate::render::text::{duration, elided, listed, margin, megabytes, rate, times};
use crate::render::{Document, Table};

const BAR_WIDTH: usize = 6;

pub(super) fn document(report: &Report, case: &CaseReport) -> Document {
    let mut document = Document::default();
    document.paragraph(format!("{}: answer {} ({})", case.name, case.answer, report.machine()));
    let solvers = fastest_first(report.by_solver(case));
    document.table(solver_table(report, case, &solvers));
    if let Some(conclusion) = conclusion(&solvers) {
        document.paragraph(conclusion + &rayon_clause(&solvers) + ".");
    }
    if let Some(parsing) = case.parsing {
        document.paragraph(format!(
            "Parsing the text, left out above, takes {} {}. Times are medians with 95% intervals; # is the \
             rank, shared unless a gap is surely over {:.0}%. The last three columns take each row's better time.",
            duration(parsing.median),
            margin(parsing.margin()),
            NOISE_BAND * 100.0
        ));
    }
    if !case.programs.is_empty() {
        let programs = fastest_first(case.programs.chunks(1));
        document.paragraph("Whole processes, from start to exit:");
        document.table(program_table(&programs));
        if let Some(conclusion) = conclusion(&programs) {
            document.paragraph(conclusion + ".");
        }
    }
    document
}

/// One line of a table: a contestant at each of its thread counts.
struct Line<'a> {
    rows: &'a [Row],
    best: Option<&'a Timing>,
}

fn fastest_first<'a>(groups: impl Iterator<Item = &'a [Row]>) -> Vec<Line<'a>> {
    let order = |timing: &&Timing| (timing.rank, timing.ratio.median.to_bits());
    let mut lines: Vec<_> = groups
        .map(|rows| Line { rows, best: rows.iter().filter_map(Row::timing).min_by_key(order) })
        .collect();
    lines.sort_by_key(|line| (line.best.is_none(), line.best.as_ref().map(order)));
    lines
}

impl Line<'_> {
    fn name(&self) -> &str {
        &self.rows[0].standing.name
    }

    fn speed_up(&self) -> Option<Estimate> {
        self.rows.iter().find_map(|row| Report::speed_up(self.rows, row))
    }

    /// The name, the answer (a wrong one, if there is one) and a time for each thread count.
    fn first_cells(&self, name_width: usize) -> Vec<String> {
        let telling = self.rows.iter().find(|row| !row.standing.is_right).unwrap_or(&self.rows[0]);
        let answer = telling
            .standing
            .attempt
            .answer()
            .map_or("-".to_owned(), |answer| elided(&answer.to_string(), 6));
        let time = |row: &Row| match row.timing() {
            Some(Timing { rank, nanos, .. }) => format!(
                "{:<3} {:>6} {:>4}",
                format!("#{rank}"),
                duration(nanos.median),
                margin(nanos.margin())
            ),
            None => row.status().to_uppercase(),
        };
        [elided(self.name(), name_width), answer]
            .into_iter()
            .chain(self.rows.iter().map(time))
            .collect()
    }
}

fn solver_table(report: &Report, case: &CaseReport, lines: &[Line<'_>]) -> Table {
    let has_speed_up =
        report.threads.contains(&1) && report.threads.iter().any(|&threads| threads > 1);
    let mut titles = vec!["<solver".to_owned(), "answer".to_owned()];
    titles.extend(report.threads.iter().map(|&threads| threads_label(threads)));
    titles.extend(has_speed_up.then(|| "speed-up".to_owned()));
    titles.extend(["ratio", "cells/s", "<log"].map(str::to_owned));

    let mut table = Table::new(titles);
    for line in lines {
        let mut cells = line.first_cells(10);
        if has_speed_up {
            cells.push(line.speed_up().map(|estimate| times(estimate.median)).unwrap_or_default());
        }
        if let Some(best) = line.best {
            cells.extend([
                times(best.ratio.median),
                rate(case.cells_per_second(best)),
                bar(best, lines),
            ]);
        }
        table.push(cells);
    }
    table
}

fn program_table(lines: &[Line<'_>]) -> Table {
    let mut table = Table::new(["<program", "answer", "time", "memory", "ratio", "<log"]);
    for line in lines {
        let mut cells = line.first_cells(30);
        cells.push(line.rows[0].standing.attempt.peak_memory.map(megabytes).unwrap_or_default());
        cells.extend(
            line.best.into_iter().flat_map(|best| [times(best.ratio.median), bar(best, lines)]),
        );
        table.push(cells);
    }
    table
}

/// The time on a log scale from the fastest to the slowest, or to tenfold if they are closer.
fn bar(timing: &Timing, lines: &[Line<'_>]) -> String {
    let slowest =
        lines.iter().filter_map(|line| Some(line.best?.ratio.median)).fold(10.0, f64::max);
    let fraction = timing.ratio.median.max(1.0).ln() / slowest.ln();
    let eighths = 1 + (fraction * (8 * BAR_WIDTH - 1) as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Who won, without a full stop.
fn conclusion(lines: &[Line<'_>]) -> Option<String> {
    let timed: Vec<_> = lines.iter().filter_map(|line| Some((line.name(), line.best?))).collect();
    let winners: Vec<_> =
        timed.iter().take_while(|(_, timing)| timing.rank == 1).map(|&(name, _)| name).collect();
    Some(match (&winners[..], timed.get(winners.len())) {
        ([], _) => return None,
        ([only], None) => format!("{only} takes {}", duration(timed[0].1.nanos.median)),
        ([winner], Some((next, Timing { ratio, .. }))) => {
            let (low, high) = (times(ratio.low), times(ratio.high));
            format!(
                "{winner} is fastest, {} ({low} to {high}) ahead of {next}",
                times(ratio.median)
            )
        }
        (tied, None) => format!("{} cannot be told apart", listed(tied)),
        (tied, Some(_)) => format!("{} are fastest, and cannot be told apart", listed(tied)),
    })
}

fn rayon_clause(lines: &[Line<'_>]) -> String {
    let speed_ups = lines.iter().filter_map(Line::speed_up);
    let pays: Vec<_> = speed_ups.map(|estimate| estimate.is_clearly_above_one()).collect();
    match (pays.iter().filter(|&&pays| pays).count(), pays.len()) {
        (_, 0) => String::new(),
        (0, _) => "; rayon does not pay here".to_owned(),
        (1, 1) => "; rayon pays".to_owned(),
        (paying, all) => format!("; rayon pays for {paying} of {all} solvers"),
    }
}
