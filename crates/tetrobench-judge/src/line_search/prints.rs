//! Finds the statements that print something beside the answer.

use std::io;
use std::ops::Range;

use tetrobench_cases::Case;
use tetrobench_cases::canvas::{Canvas, size};
use tetrobench_diagnose::Outcome;
use tetrobench_programs::solution::constraints_of;
use tetrobench_runner::source::{Form, pattern};
use tetrobench_runner::toolchain::Family;

use crate::edits::{Candidate, Draft, EditKind, Outline, Patch};
use crate::experiment::Lab;
use crate::faulty_lines::{FaultyLines, Line, Role};

const MOST_PRINTS: usize = 40;

/// A statement that prints, the words in one, or the prompt of Python's `input`.
struct Print {
    tokens: Range<usize>,
    statement: Option<usize>,
    /// What is left of words or a prompt once they are taken away.
    rest: String,
}

pub(super) fn find(lab: &Lab<'_>, faulty: &mut FaultyLines) -> io::Result<()> {
    let (code, outline) = (&lab.code, Outline::of(&lab.code));
    let prints = prints_in(&outline);
    let keeping = |kept: &[usize]| {
        let mut removed: Vec<_> =
            (0..prints.len()).filter(|at| !kept.contains(at)).map(|at| &prints[at]).collect();
        let statements: Vec<_> = removed.iter().filter_map(|print| print.statement).collect();
        removed.retain(|it| {
            it.statement.is_some()
                || !statements.iter().any(|&at| outline[at].tokens.contains(&it.tokens.start))
        });
        let mut patches = outline.removing(&statements);
        patches.extend(
            removed
                .iter()
                .filter(|it| it.statement.is_none())
                .map(|it| Patch::of(code, &it.tokens, &it.rest)),
        );
        Candidate {
            patches,
            blamed: removed.iter().map(|it| it.tokens.clone()).collect(),
            kind: EditKind::Print,
            score: 0.0,
        }
    };
    let text = |kept: &[usize]| Draft::of(code.text).patched(&keeping(kept).patches).text;
    // Whatever else is wrong with it, a search gets a constant grid right.
    let constant = Case::new("constant", Canvas::filled(size(4, 4), 29).into_grid());
    let cases = [&lab.probes[0].case, &constraints_of(lab.program).fit_case(constant)];

    let alone: Vec<_> = (0..prints.len()).map(|at| text(&[at])).collect();
    let scores = lab.try_each(&alone, |variant| {
        let attempts = [lab.attempt(variant, cases[0])?, lab.attempt(variant, cases[1])?];
        let right =
            attempts.iter().zip(cases).filter(|(attempt, case)| attempt.gives(case.answer)).count();
        Ok(attempts.iter().all(|attempt| attempt.answer().is_some()).then_some(right))
    })?;
    // A print that is right on neither grid may be the debugging one.
    let Some(answer) =
        (0..prints.len()).filter(|&at| scores[at].flatten() > Some(0)).max_by_key(|&at| scores[at])
    else {
        return Ok(());
    };
    // A print that never runs is no fault.
    let with_words = |at: usize| {
        let is_part =
            |&it: &usize| at != answer && prints[at].tokens.contains(&prints[it].tokens.start);
        text(&[answer].into_iter().chain((0..prints.len()).filter(is_part)).collect::<Vec<_>>())
    };
    let beside: Vec<_> = (0..prints.len()).map(with_words).collect();
    let is_harmless = lab.try_each(&beside, |variant| {
        let spoils = |case| {
            Ok::<_, io::Error>(matches!(
                lab.attempt(variant, case)?.outcome,
                Outcome::NotANumber | Outcome::OutputFlood
            ))
        };
        Ok(!spoils(cases[0])? && !spoils(cases[1])?)
    })?;
    let kept: Vec<_> = (0..prints.len()).filter(|&at| is_harmless[at] != Some(false)).collect();
    let edit = keeping(&kept);
    let line = |tokens: &Range<usize>| Line {
        number: code.tokens[tokens.start].line,
        span: Some(code.bytes(tokens)),
        role: Role::PrintsText,
        is_cause: true,
    };
    faulty.lines = edit.blamed.iter().map(line).collect();
    faulty.draft = (!edit.blamed.is_empty()).then(|| Draft::of(code.text).with(&edit, code));
    Ok(())
}

fn prints_in(outline: &Outline<'_, '_>) -> Vec<Print> {
    let code = outline.code;
    let printing = pattern(
        r"^[\w.:\s]*(\b(p?print(f|ln)?|puts|putchar|log|info|table|dir|write|newLine)\s*\(|\bcout\b)|^\[\s*print\b",
    );
    let statements = outline
        .all(Form::Simple)
        .filter(|&at| printing.is_match(outline.blanked(at)) && !outline.is_needed_to_build(at));
    let mut prints: Vec<_> = statements
        .map(|at| Print {
            tokens: outline[at].tokens.clone(),
            statement: Some(at),
            rest: String::new(),
        })
        .collect();
    let placeholder = pattern(r"%\w+|\$?\{[^}]*\}|\\n");
    let words_at = |at: usize| {
        let (inside, quote) = (&code.text[code.tokens[at].quoted()?], &code.word(at)[..1]);
        let kept: String = placeholder.find_iter(inside).map(|found| found.as_str()).collect();
        (kept.trim() != inside.trim()).then(|| Print {
            tokens: at..at + 1,
            statement: None,
            rest: [quote, &kept, quote].concat(),
        })
    };
    let words: Vec<_> =
        prints.iter().flat_map(|print| print.tokens.clone()).filter_map(words_at).collect();
    prints.extend(words);
    let has_prompt = |&at: &usize| {
        let is_call = code.word(at + 1) == "(" && code.word_before(at) != "def";
        code.family == Family::Python
            && code.word(at) == "input"
            && is_call
            && code.word(at + 2) != ")"
    };
    let prompts = (0..code.tokens.len())
        .filter(has_prompt)
        .filter_map(|at| Some(at + 2..code.closer(at + 1)?));
    prints.extend(prompts.map(|tokens| Print { tokens, statement: None, rest: String::new() }));
    prints.sort_by_key(|print| print.tokens.start);
    prints.truncate(if prints.len() <= MOST_PRINTS { MOST_PRINTS } else { 0 });
    prints
}
