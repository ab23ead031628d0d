//! What `judge` prints about several solutions: a row each.

use tetrobench_diagnose::Verdict;
use tetrobench_harness::measure::NOISE_BAND;
use tetrobench_harness::run::{Run, Standing};
use tetrobench_locale::Locale;
use tetrobench_locale::units::{duration, megabytes};
use tetrobench_runner::toolchain::Language;

use tetrobench_report::Column::{Left, Right};
use tetrobench_report::comparison::ranked_time;
use tetrobench_report::messages::{Noun, counted};
use tetrobench_report::{Document, Table, html_page};

use super::{Judged, messages};

pub struct Group {
    pub(super) members: Vec<Member>,
    /// Among those that are accepted.
    pub(super) race: Option<Run>,
    /// How many files are no solutions.
    pub(super) skipped: usize,
}

pub enum Member {
    Judged(Box<Judged>),
    NotJudged(NotJudged),
}

/// A solution that this machine could not judge, as when its toolchain is missing.
pub struct NotJudged {
    pub name: String,
    pub language: Option<&'static Language>,
    pub reason: String,
}

impl Group {
    /// Puts the ranked ones first, and leaves the others as they were named.
    pub fn new(members: Vec<Member>, race: Option<Run>, skipped: usize) -> Self {
        let mut group = Self { members: Vec::new(), race, skipped };
        // The bits of a positive float sort as the float does.
        let order = |member: &Member| {
            group.timing(member).and_then(Standing::nanos).map_or(u64::MAX, f64::to_bits)
        };
        let mut members = members;
        members.sort_by_cached_key(order);
        group.members = members;
        group
    }

    pub fn has_rejections(&self) -> bool {
        self.members
            .iter()
            .any(|member| member.verdict().is_some_and(|verdict| verdict != Verdict::Accepted))
    }

    pub fn has_unjudged(&self) -> bool {
        self.members.iter().any(|member| member.verdict().is_none())
    }

    pub fn html(&self) -> String {
        html_page(&messages::judge_title(), &self.document().html())
    }

    pub fn document(&self) -> Document {
        let accepted = self
            .members
            .iter()
            .filter(|member| member.verdict() == Some(Verdict::Accepted))
            .count();
        let mut document = Document::default();
        document.heading(
            messages::group_title(accepted, self.members.len()),
            accepted == self.members.len(),
        );
        document.table(self.table());
        let mut sentences = Vec::new();
        if let Some(race) = &self.race {
            sentences.extend([
                messages::ranked_on(&race.cases[0].name),
                messages::legend((NOISE_BAND * 100.0).round()),
            ]);
        }
        sentences.extend(
            (self.skipped > 0).then(|| messages::skipped(counted(self.skipped, Noun::File))),
        );
        if !sentences.is_empty() {
            document.paragraph(sentences.join(" "));
        }
        for member in &self.members {
            if let Member::Judged(judged) = member
                && judged.suggestion.is_some()
            {
                document.heading(&judged.name, false);
                document.append(judged.suggested_edit());
            }
        }
        document
    }

    /// How it did in the race.
    pub(super) fn timing(&self, member: &Member) -> Option<&Standing> {
        self.race.as_ref()?.cases[0]
            .contestant(member.name())?
            .first()
            .filter(|it| it.is_comparable())
    }

    fn table(&self) -> Table {
        let mut columns = vec![
            Left(messages::file()),
            Left(messages::language()),
            Left(messages::verdict()),
            Right(messages::worst_time_column()),
            Right(messages::memory()),
        ];
        columns.extend(self.race.as_ref().map(|_| Right(messages::ranked_time())));
        columns.push(Left(messages::reason()));
        let mut table = Table::new(columns);
        for member in &self.members {
            let verdict =
                member.verdict().map_or("-".to_owned(), |verdict| match Locale::current() {
                    Locale::English => verdict.code().to_owned(),
                    Locale::Korean => verdict.to_string(),
                });
            let (time, memory) = member.worst_figures();
            let mut cells = vec![
                member.name().to_owned(),
                member.language().map(|language| language.name.to_owned()).unwrap_or_default(),
                verdict,
                time.map(|nanos| duration(nanos as f64)).unwrap_or_default(),
                memory.map(megabytes).unwrap_or_default(),
            ];
            let raced =
                self.timing(member).and_then(|it| Some(ranked_time(it.rank, &it.interval()?)));
            cells.extend(self.race.as_ref().map(|_| raced.unwrap_or_default()));
            cells.push(member.reason().lines().take(1).collect());
            table.push(cells);
        }
        table
    }
}

impl Member {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Judged(judged) => &judged.name,
            Self::NotJudged(member) => &member.name,
        }
    }

    pub(super) fn language(&self) -> Option<&'static Language> {
        match self {
            Self::Judged(judged) => judged.judgement.language,
            Self::NotJudged(member) => member.language,
        }
    }

    pub(super) fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::Judged(judged) => Some(judged.judgement.verdict()),
            Self::NotJudged(_) => None,
        }
    }

    pub(super) fn reason(&self) -> String {
        match self {
            Self::Judged(judged) => judged.judgement.reason(),
            Self::NotJudged(member) => member.reason.to_string(),
        }
    }

    /// Nanoseconds and bytes. Those of a rejected program would cover only the cases before.
    pub(super) fn worst_figures(&self) -> (Option<u64>, Option<u64>) {
        match self {
            Self::Judged(judged) if judged.judgement.verdict() == Verdict::Accepted => {
                let tally = &judged.judgement.tally;
                (
                    tally.worst_time.as_ref().map(|worst| worst.value.as_nanos() as u64),
                    tally.peak_memory.as_ref().map(|worst| worst.value),
                )
            }
            _ => (None, None),
        }
    }
}
