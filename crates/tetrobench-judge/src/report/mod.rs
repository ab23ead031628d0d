//! What `judge` prints about one solution.

mod export;
mod findings;
mod group;
mod messages;
mod source;

use crate::judgement::Judgement;
use crate::messages::rejection_headline;
use crate::suggest::Suggestion;
use tetrobench_diagnose::{Counterexample, Outcome};
use tetrobench_locale::units::{duration, megabytes};

use tetrobench_report::messages::{Noun, counted};
use tetrobench_report::{Document, failure, html_page};

use crate::explanation::Explanation;

pub use group::{Group, Member, NotJudged};

pub struct Judged {
    /// The file or the command.
    pub name: String,
    pub judgement: Judgement,
    pub suggestion: Option<Suggestion>,
}

/// The verdict and the grid, which are known before anything else is.
pub fn rejection(counterexample: &Counterexample) -> Document {
    let mut document = Document::default();
    document.heading(rejection_headline(counterexample), false);
    let Counterexample { grid, attempt, .. } = counterexample;
    document.append(failure::counterexample(
        grid,
        Some(&attempt.outcome),
        &attempt.stdout,
        &attempt.stderr,
    ));
    document
}

impl Judged {
    pub fn document(&self) -> Document {
        let mut document = self.summary();
        document.append(self.closing(self.suggestion.is_some()));
        document.append(self.suggested_edit());
        document
    }

    pub fn html(&self) -> String {
        html_page(&self.name, &self.document().html())
    }

    /// What is known before any line is looked for.
    pub fn summary(&self) -> Document {
        let judgement = &self.judgement;
        let mut document = Document::default();
        match (&judgement.explanation, &judgement.build_failure) {
            (Some(explanation), _) => document = rejection(&explanation.counterexample),
            (_, Some(failure)) => {
                document.heading(judgement.headline(), false);
                document.append(failure::build_failure(
                    &failure.compiler_output,
                    failure.remark.as_ref().map(ToString::to_string),
                ));
            }
            _ => {
                document.heading(judgement.headline(), true);
                document.picture(self.worst_cases());
            }
        }
        document.append(self.details());
        document
    }

    /// What follows the verdict and the grid.
    pub fn details(&self) -> Document {
        let mut document = Document::default();
        self.judgement
            .explanation
            .iter()
            .flat_map(Explanation::saved_findings)
            .for_each(|it| document.append(failure::finding(&it)));
        document
    }

    /// The lines and the notes. Unless one `is_suggesting` already, it mentions `--suggest` where that may help.
    pub fn closing(&self, is_suggesting: bool) -> Document {
        let Judgement { explanation, tally, advice, .. } = &self.judgement;
        let mut document = explanation.as_ref().map(findings::lines).unwrap_or_default();
        advice.iter().for_each(|advice| document.paragraph(messages::advice(advice.to_string())));
        if let Some(failed) = &tally.failure {
            document.paragraph(match tally.cases_run - 1 {
                0 => messages::failed_at_once(&failed.case.name),
                passed => {
                    messages::passed_then_failed(counted(passed, Noun::Case), &failed.case.name)
                }
            });
        }
        if !is_suggesting && explanation.as_ref().is_some_and(is_worth_a_search) {
            document.paragraph(messages::try_suggest());
        }
        document
    }

    pub fn suggested_edit(&self) -> Document {
        let mut document = Document::default();
        if let Some(suggestion) = &self.suggestion {
            document.paragraph(suggestion.to_string());
            let original = self
                .judgement
                .explanation
                .as_ref()
                .and_then(|explanation| explanation.source.as_ref());
            if let (Suggestion::Edit(edit), Some(original)) = (suggestion, original) {
                document.picture(source::diff(original, &edit.changes));
            }
        }
        document
    }

    fn worst_cases(&self) -> Vec<String> {
        let tally = &self.judgement.tally;
        let time = tally.worst_time.iter().map(|worst| {
            messages::worst_time(duration(worst.value.as_nanos() as f64), &worst.case)
        });
        let memory = tally
            .peak_memory
            .iter()
            .map(|worst| messages::worst_memory(megabytes(worst.value), &worst.case));
        time.chain(memory).collect()
    }
}

fn is_worth_a_search(explanation: &Explanation) -> bool {
    let attempt = &explanation.counterexample.attempt;
    let may_be_a_slip = match attempt.outcome {
        Outcome::Crashed(_) => true,
        Outcome::Answer(_) | Outcome::NotANumber => !attempt.stdout.trim().is_empty(),
        // Most programs that run into a limit need another method, unless a line is to blame.
        _ => !explanation.faulty.lines.is_empty(),
    };
    may_be_a_slip && explanation.source.is_some() && explanation.may_yield_to_an_edit()
}
