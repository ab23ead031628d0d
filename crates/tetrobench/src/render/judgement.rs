//! What `judge` prints.

use anyhow::Result;
use serde_json::json;
use tetrobench_harness::internal::{Explanation, Judgement, Verdict};

use super::explanation::{self, CounterexampleJson, FindingJson, deed};
use super::text::{counted, duration, excerpt, megabytes};
use super::{Document, JSON_FORMAT, json_line};

pub enum Ruling {
    /// The compiler's words.
    NotBuilt(String),
    Ran(Box<Judgement>),
}

impl Ruling {
    pub fn is_accepted(&self) -> bool {
        self.verdict() == Verdict::Accepted
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.judgement()?.failure.as_ref().map(|(_, explanation)| explanation)
    }

    fn judgement(&self) -> Option<&Judgement> {
        match self {
            Self::NotBuilt(_) => None,
            Self::Ran(judgement) => Some(judgement),
        }
    }

    fn verdict(&self) -> Verdict {
        self.judgement().map_or(Verdict::CompileError, Judgement::verdict)
    }

    pub fn document(&self) -> Document {
        let code = self.verdict().code();
        let mut document = Document::default();
        match self {
            Self::NotBuilt(words) => {
                document.heading(format!("{code}  the build failed"), false);
                document.picture(excerpt(words, 40, 200));
            }
            Self::Ran(judgement) => match &judgement.failure {
                None => {
                    document.heading(
                        format!("{code}  {} passed", counted(judgement.cases_run, "case")),
                        true,
                    );
                    document.picture(worst_cases(judgement));
                }
                Some((case, explanation)) => {
                    document.heading(
                        format!(
                            "{code}  expected {}, {}",
                            explanation.expected,
                            deed(&explanation.attempt)
                        ),
                        false,
                    );
                    document.append(explanation::document(explanation));
                    let passed = counted(judgement.cases_run - 1, "case");
                    document.paragraph(format!("It passed {passed}, then failed on {case}."));
                }
            },
        }
        document
    }

    pub fn json(&self) -> Result<String> {
        let findings = self.explanation().into_iter().flat_map(|explanation| &explanation.findings);
        let mut json = json!({
            "format": JSON_FORMAT,
            "verdict": self.verdict().code(),
            "cases_run": self.judgement().map_or(0, |judgement| judgement.cases_run),
            "counterexample": self.explanation().map(CounterexampleJson::from),
            "findings": findings.map(FindingJson::from).collect::<Vec<_>>(),
        });
        match self {
            Self::NotBuilt(words) => json["compiler_output"] = json!(words),
            Self::Ran(judgement) => {
                let Judgement { slowest, hungriest, failure, .. } = &**judgement;
                json["failed_case"] = json!(failure.as_ref().map(|(case, _)| case));
                json["worst_time"] =
                    json!(slowest.as_ref().map(
                        |worst| json!({"case": worst.case, "ns": worst.value.as_nanos() as u64})
                    ));
                json["worst_memory"] = json!(
                    hungriest
                        .as_ref()
                        .map(|worst| json!({"case": worst.case, "bytes": worst.value}))
                );
            }
        }
        json_line(&json)
    }
}

fn worst_cases(judgement: &Judgement) -> Vec<String> {
    let time = judgement
        .slowest
        .iter()
        .map(|worst| ("time", duration(worst.value.as_nanos() as f64), &worst.case));
    let memory =
        judgement.hungriest.iter().map(|worst| ("memory", megabytes(worst.value), &worst.case));
    time.chain(memory)
        .map(|(what, amount, case)| format!("worst {what:<6} {amount:>8}  on {case}"))
        .collect()
}
