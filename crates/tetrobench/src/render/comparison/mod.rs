//! What `compare` prints.

mod export;
mod one_grid;
mod summary;
mod warnings;

use tetrobench_core::Size;
use tetrobench_harness::internal::{Estimate, Explanation, Outcome, Standing, Timing};

use super::Document;
use super::explanation::{self, deed};
use super::text::counted;
use crate::environment::Environment;
use crate::load::StoredAnswer;

pub struct Report {
    pub environment: Environment,
    pub threads: Vec<usize>,
    pub is_timed: bool,
    pub cases: Vec<CaseReport>,
}

pub struct CaseReport {
    pub name: String,
    pub size: Size,
    pub answer: u32,
    pub wrong_answers: Vec<StoredAnswer>,
    /// Solver by solver, each at every thread count.
    pub solvers: Vec<Row>,
    pub programs: Vec<Row>,
    pub parsing: Option<Estimate>,
}

pub struct Row {
    pub standing: Standing,
    pub explanation: Option<Explanation>,
}

impl Report {
    pub fn has_failures(&self) -> bool {
        self.cases.iter().any(|case| {
            !case.wrong_answers.is_empty() || case.rows().any(|row| !row.standing.is_right)
        })
    }

    pub fn document(&self) -> Document {
        let mut document = match &self.cases[..] {
            _ if !self.is_timed => self.check_summary(),
            [case] if self.threads.len() <= 2 => one_grid::document(self, case),
            _ => summary::document(self),
        };
        document.append(self.failures());
        document
    }

    pub fn failures(&self) -> Document {
        let mut document = Document::default();
        for case in &self.cases {
            for stored in &case.wrong_answers {
                document.heading(
                    format!("A stored answer is wrong: {}.", stored.complaint(case.answer)),
                    false,
                );
            }
            for row in case.rows() {
                if let Some(explanation) = &row.explanation {
                    document.heading(self.disagreement(case, &row.standing), false);
                    document.paragraph(format!(
                        "Shrunk: expected {}, {}.",
                        explanation.expected,
                        deed(&explanation.attempt)
                    ));
                    document.append(explanation::document(explanation));
                }
            }
        }
        document
    }

    fn check_summary(&self) -> Document {
        let first = &self.cases[0];
        let mut contestants = counted(first.solvers.len() / self.threads.len(), "solver");
        if !first.programs.is_empty() {
            contestants += &format!(" and {}", counted(first.programs.len(), "program"));
        }
        let is_good = !self.has_failures();
        let result = if is_good { "every answer is right" } else { "some answers are wrong" };
        let mut document = Document::default();
        document.heading(
            format!("Checked {contestants} on {}: {result}.", counted(self.cases.len(), "grid")),
            is_good,
        );
        document
    }

    fn disagreement(&self, case: &CaseReport, standing: &Standing) -> String {
        let Standing { name, threads, attempt, .. } = standing;
        let fails = |case: &&CaseReport| {
            case.rows().any(|row| row.standing.name == *name && !row.standing.is_right)
        };
        let others = match self.cases.iter().filter(fails).count() - 1 {
            0 => String::new(),
            count => format!(" It fails on {} too.", counted(count, "other grid")),
        };
        let pool = if *threads > 1 { format!(" on {threads} threads") } else { String::new() };
        let did =
            attempt.answer().map_or_else(|| deed(attempt), |answer| format!("answered {answer}"));
        format!("{name}{pool} {did} on {}, but the answer is {}.{others}", case.name, case.answer)
    }

    /// A case's rows, one solver at a time.
    fn by_solver<'a>(&self, case: &'a CaseReport) -> impl Iterator<Item = &'a [Row]> + use<'a> {
        case.solvers.chunks(self.threads.len())
    }

    /// How many times faster than the serial call a row of one solver's `rows` is.
    fn speed_up(rows: &[Row], row: &Row) -> Option<Estimate> {
        let serial = rows
            .iter()
            .find(|row| row.standing.threads == 1)
            .filter(|_| row.standing.threads > 1)?;
        Some(serial.timing()?.samples.ratio_to(&row.timing()?.samples))
    }

    fn machine(&self) -> String {
        let Environment { cpu, cores, simd, arch, .. } = &self.environment;
        format!("{}, {}, {simd}", cpu.as_deref().unwrap_or(arch), counted(*cores, "core"))
    }
}

impl CaseReport {
    fn rows(&self) -> impl Iterator<Item = &Row> {
        self.solvers.iter().chain(&self.programs)
    }

    fn cells_per_second(&self, timing: &Timing) -> f64 {
        self.size.area() as f64 / timing.nanos.median * 1e9
    }
}

impl Row {
    fn timing(&self) -> Option<&Timing> {
        self.standing.timing.as_ref()
    }

    fn status(&self) -> &'static str {
        match self.standing.attempt.outcome {
            _ if self.standing.is_right => "ok",
            Outcome::Answer(_) | Outcome::NotANumber => "wrong",
            Outcome::Crashed(_) => "crashed",
            Outcome::TimedOut(_) => "time-limit",
            Outcome::OutOfMemory => "memory-limit",
            Outcome::OutputFlood => "output-limit",
        }
    }
}

fn threads_label(threads: usize) -> String {
    if threads == 1 { "serial".to_owned() } else { format!("rayon ×{threads}") }
}
