//! An audit as JSON, and as CSV with a row for each known mistake.

use serde::Serialize;
use serde_json::json;
use tetrobench_cases::audit::{Audit, Audited, Flaw, Quadratic};
use tetrobench_cases::mistakes::Coverage;
use tetrobench_harness::run::{JSON_FORMAT, json_line};
use tetrobench_locale::in_english;

use crate::csv_of;

#[derive(Serialize)]
struct Row {
    mistake: &'static str,
    variant: &'static str,
    passes: bool,
    message: String,
    can_show: bool,
}

pub fn json(audit: &Audit) -> String {
    in_english(|| {
        let case = |case: &Audited| {
            let flaws: Vec<_> = case.flaws.iter().map(flaw).collect();
            let (rows, cols) = case.size.map(|size| (size.rows(), size.cols())).unzip();
            json!({"file": case.file, "rows": rows, "cols": cols, "newly_exposed": case.newly_exposed, "flaws": flaws})
        };
        json_line(&json!({
            "format": JSON_FORMAT,
            "mistakes": rows(audit).collect::<Vec<_>>(),
            "stops_quadratic": matches!(audit.quadratic(), Quadratic::Stopped(_)),
            "cases": audit.cases.iter().map(case).collect::<Vec<_>>(),
            "written": audit.written,
        }))
    })
}

pub fn csv(audit: &Audit) -> String {
    in_english(|| csv_of(rows(audit)))
}

fn rows(audit: &Audit) -> impl Iterator<Item = Row> {
    Coverage::new(audit.coverage.constraints).passing.into_iter().map(|(mistake, variant)| Row {
        mistake: mistake.name,
        variant: &variant.label,
        passes: audit.coverage.passes(variant),
        message: (mistake.sentence)(),
        can_show: audit.can_show(variant),
    })
}

fn flaw(flaw: &Flaw) -> serde_json::Value {
    match flaw {
        Flaw::Unreadable(why) => {
            json!({"kind": "unreadable", "message": why})
        }
        Flaw::OutsideLimits => json!({"kind": "outside-limits"}),
        Flaw::LooseFormat => json!({"kind": "loose-format"}),
        Flaw::LooseAnswer => json!({"kind": "loose-answer"}),
        Flaw::NoAnswer => json!({"kind": "no-answer"}),
        Flaw::WrongAnswer { file, stored, expected } => {
            json!({"kind": "wrong-answer", "file": file, "stored": stored, "expected": expected})
        }
    }
}
