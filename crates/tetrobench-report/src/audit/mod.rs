//! What `audit` prints about a set of tests.

mod export;
mod messages;

use std::path::Path;

use tetrobench_cases::audit::{Audit, Audited, Flaw, Quadratic};
use tetrobench_cases::mistakes::{CELLS_FOR_QUADRATIC, Group, Mistake, Variant, groups, mistakes};
use tetrobench_harness::run::StoredAnswer;

use crate::messages::{Noun, counted};
use crate::text::short_names;
use crate::{Document, html_page};
pub use export::{csv, json};

/// Longer lists are cut, so that the report fits a screen. JSON has them whole.
const MOST_LISTED: usize = 4;

pub fn html(audit: &Audit) -> String {
    html_page(&messages::title(), &document(audit).html())
}

pub fn document(audit: &Audit) -> Document {
    let (known, passing) = (audit.known(), audit.gaps());
    let within = audit.coverage.constraints;
    let cases = counted(audit.counted().count(), Noun::Case);
    let mut document = Document::default();
    match passing {
        0 => document.heading(messages::all_exposed(cases, known), true),
        _ => document.heading(messages::some_pass(cases, passing, known), false),
    }
    groups()
        .iter()
        .filter_map(|group| gaps_in(audit, group))
        .for_each(|gaps| document.paragraph(gaps));
    if let Some((_, names)) = named(mistakes(), |variant| !audit.can_show(variant)) {
        document.paragraph(messages::cannot_show(within, names));
    }
    match audit.quadratic() {
        Quadratic::Stopped(size) => document.paragraph(messages::large_enough(size)),
        Quadratic::CannotBeStopped => {}
        Quadratic::Passes => document.paragraph(messages::too_small(CELLS_FOR_QUADRATIC)),
    }
    about_files(audit).into_iter().for_each(|sentence| document.paragraph(sentence));
    match &audit.written {
        None if passing > 0 => document.paragraph(messages::try_fill()),
        Some(written) if !written.is_empty() => document.paragraph(messages::audit_again()),
        _ => {}
    }
    document
}

fn gaps_in(audit: &Audit, Group { title, mistakes }: &Group) -> Option<String> {
    let (passing, names) = named(mistakes, |it| audit.is_gap(it))?;
    let known = mistakes.iter().flat_map(|it| &it.variants).filter(|it| audit.can_show(it)).count();
    Some(messages::group(title(), passing, known, names))
}

fn about_files(audit: &Audit) -> Vec<String> {
    let complaint = |flaw: &Flaw| match flaw {
        Flaw::Unreadable(reason) => Some(messages::unreadable(reason)),
        Flaw::WrongAnswer { file, stored, expected } => {
            let stored = StoredAnswer { file: file.clone(), text: stored.clone() };
            Some(messages::wrong_answer(crate::comparison::complaint(&stored, *expected)))
        }
        _ => None,
    };
    let bad = audit
        .cases
        .iter()
        .filter_map(|case| Some((&case.file, case.flaws.iter().find_map(complaint)?)));
    let (files, mut sentences): (Vec<_>, Vec<_>) = bad.unzip();
    sentences.truncate(MOST_LISTED);
    sentences.extend(
        names(audit, |case| files.iter().skip(MOST_LISTED).any(|&it| *it == case.file))
            .map(messages::more_flaws),
    );
    let with = |has: fn(&Flaw) -> bool| names(audit, |case| case.flaws.iter().any(has));
    let outside = |names| messages::outside_limits(audit.coverage.constraints, names);
    sentences.extend(with(|it| matches!(it, Flaw::OutsideLimits)).map(outside));
    sentences.extend(with(|it| matches!(it, Flaw::NoAnswer)).map(messages::no_answer));
    sentences.extend(with(|it| matches!(it, Flaw::LooseFormat)).map(messages::loose_format));
    sentences.extend(with(|it| matches!(it, Flaw::LooseAnswer)).map(messages::loose_answer));
    sentences.extend(names(audit, |case| case.newly_exposed == Some(0)).map(messages::add_nothing));
    sentences
}

/// `None` if no case is wanted.
fn names(audit: &Audit, is_wanted: impl Fn(&Audited) -> bool) -> Option<String> {
    let wanted: Vec<_> = audit.cases.iter().filter(|case| is_wanted(case)).collect();
    let listed: Vec<_> = wanted.iter().take(MOST_LISTED).map(|case| case.file.as_str()).collect();
    // A name must not fit a file that is not listed, such as `1.in` in another folder.
    let is_namesake = |file: &&str| {
        listed.iter().any(|it| Path::new(it).file_name() == Path::new(file).file_name())
    };
    let namesakes = audit.cases.iter().map(|case| case.file.as_str()).filter(is_namesake);
    let files: Vec<_> = listed.iter().copied().chain(namesakes).collect();
    let names = short_names(&files)[..listed.len()].join(", ");
    match wanted.len() {
        0 => None,
        1..=MOST_LISTED => Some(names),
        count => Some(messages::and_more(names, count - MOST_LISTED)),
    }
}

/// How many variants of these mistakes are wanted, and a short list of them. `None` if none is.
fn named<'a>(
    mistakes: impl IntoIterator<Item = &'a Mistake>,
    is_wanted: impl Fn(&Variant) -> bool,
) -> Option<(usize, String)> {
    let (mut names, mut wanted) = (Vec::new(), 0);
    for mistake in mistakes {
        let variants = mistake.variants.iter().filter(|variant| is_wanted(variant));
        let labels: Vec<_> = variants.map(|variant| variant.label.as_str()).collect();
        let (name, count, all) = (mistake.name, labels.len(), mistake.variants.len());
        wanted += count;
        names.push(match count {
            0 => continue,
            _ if all == 1 => name.to_owned(),
            _ if count == all => format!("{name} ({})", messages::all_variants(all)),
            1..=MOST_LISTED => format!("{name} ({})", labels.join(", ")),
            _ => format!("{name} ({})", messages::some_variants(count, all)),
        });
    }
    (wanted > 0).then(|| (wanted, names.join(", ")))
}
