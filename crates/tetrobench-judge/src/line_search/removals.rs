//! Takes away each statement that may count a shape, and each odd entry, and sees what is lost.

use std::io;
use std::ops::Range;
use std::sync::Arc;

use tetrobench_cases::Case;
use tetrobench_core::{SHAPES, Shape};
use tetrobench_diagnose::{Finding, FindingKind};
use tetrobench_runner::source::{Form, Kind, pattern};

use crate::edits::entries::Entries;
use crate::edits::{Draft, Outline, Patch};
use crate::experiment::{Lab, Probe};
use crate::explanation::Explanation;
use crate::faulty_lines::{FaultyLines, Line, Role};

const MOST_REMOVALS: usize = 80;
/// With more lines than this that would do equally, none is worth showing.
const MOST_TIES: usize = 3;

struct Removal {
    tokens: Range<usize>,
    /// `None` for an entry.
    statement: Option<usize>,
    patches: Vec<Patch>,
    /// Any other is only asked whether it is stray.
    may_count: bool,
}

struct Effect {
    lost: Vec<Shape>,
    /// The answer that was too high has fallen.
    lowers: bool,
}

pub(super) fn find(
    lab: &Lab<'_>,
    explanation: &Explanation,
    failing: &[Arc<Probe>],
    faulty: &mut FaultyLines,
) -> io::Result<()> {
    let (outline, entries) = (Outline::of(&lab.code), Entries::of(&lab.code));
    let too_high = too_high(explanation);
    let removals = removals(&outline, &entries, too_high.is_some());
    // For each shape, a grid on which it is the only best, and is found.
    let is_found = |probe: &&Arc<Probe>| is_planted(probe) && !probe.is_among(failing);
    let planted =
        SHAPES.map(|shape| lab.probes.iter().filter(is_found).find(|probe| probe.shape == shape));

    let (removals, others): (Vec<_>, Vec<_>) = removals.into_iter().partition(|it| it.may_count);
    let text = |it: &Removal| Draft::of(lab.code.text).patched(&it.patches).text;
    let texts: Vec<_> = removals.iter().map(text).collect();
    let mends = lab.try_each(&others.iter().map(text).collect::<Vec<_>>(), |variant| {
        lab.passes(variant, &lab.probes[0])
    })?;
    let stray = others.iter().zip(mends).filter(|(_, mends)| *mends == Some(true));
    let stray: Vec<_> = stray.map(|(it, _)| lab.code.tokens[it.tokens.start].line).collect();
    let effects = lab.try_each(&texts, |variant| {
        let mut lost = Vec::new();
        for probe in planted.iter().flatten() {
            match lab.attempt(variant, &probe.case)?.answer() {
                Some(answer) if answer < i64::from(probe.case.answer) => lost.push(probe.shape),
                Some(answer) if answer == i64::from(probe.case.answer) => {}
                // The rest of the program needs it.
                _ => return Ok(None),
            }
        }
        let lowers = match &too_high {
            Some((case, high)) => {
                lab.attempt(variant, case)?.answer().is_some_and(|answer| answer < *high)
            }
            None => false,
        };
        Ok(Some(Effect { lost, lowers }))
    })?;
    let tried: Vec<_> = removals
        .iter()
        .zip(effects)
        .filter_map(|(removal, effect)| Some((removal, effect??)))
        .collect();
    let least_loss = |is_wanted: &dyn Fn(&Effect) -> bool| {
        let wanted = tried.iter().filter(|(_, effect)| is_wanted(effect));
        let least = wanted.clone().map(|(_, effect)| effect.lost.len()).min();
        wanted
            .filter(|(_, effect)| Some(effect.lost.len()) == least)
            .map(|&(removal, _)| removal)
            .collect::<Vec<_>>()
    };
    let lines_near = |removals: &[&Removal]| {
        removals.iter().flat_map(|it| it.lines_near(&outline)).collect::<Vec<_>>()
    };

    let adding = least_loss(&|effect| effect.lowers);
    let counting = |shape: Shape| least_loss(&|effect| effect.lost.contains(&shape));
    let mut idle = least_loss(&|effect| effect.lost.is_empty());
    idle.retain(|it| it.statement.is_some_and(|at| keeps_best(&outline, at)));
    idle.truncate(
        if idle.len() <= MOST_TIES && FindingKind::MissingShape.is_among(&explanation.findings) {
            MOST_TIES
        } else {
            0
        },
    );
    faulty.suspects.of_shapes = SHAPES.map(|shape| (shape, lines_near(&counting(shape)))).into();
    faulty.suspects.others = [lines_near(&adding), lines_near(&idle), stray].concat();

    // Where every step of one sum would do, the step that reads the cells says most.
    let reading: Vec<_> =
        adding.iter().copied().filter(|it| lab.code.text_of(&it.tokens).contains('[')).collect();
    let adding = if reading.is_empty() { adding } else { reading };
    if adding.len() <= MOST_TIES {
        faulty.lines.extend(adding.iter().map(|it| it.line(&outline, Role::AddsCells)));
    }
    let is_partly_missed = |finding: &&Finding| {
        matches!(FindingKind::of(finding), FindingKind::MissedPlacement | FindingKind::NonSquare)
    };
    if let Some(finding) = explanation.findings.iter().find(is_partly_missed) {
        let own = lab.probes[0].shape;
        let shape = finding
            .shapes()
            .first()
            .copied()
            .filter(|_| !finding.shapes().contains(&own))
            .unwrap_or(own);
        let statements = counting(shape).into_iter().filter_map(|it| it.statement);
        if let Some(at) = statements.rev().max_by_key(|&at| deciding(&outline, at).len()) {
            faulty.lines.push(Line::of(&outline, at, Role::CountsShape(shape), false));
            faulty.lines.extend(
                deciding(&outline, at)
                    .into_iter()
                    .map(|it| Line::of(&outline, it, Role::DecidesWhere, false)),
            );
        }
    }
    for at in idle.iter().filter_map(|it| it.statement) {
        faulty.lines.push(Line::of(&outline, at, Role::Idle, false));
        faulty.lines.extend(
            deciding(&outline, at)
                .into_iter()
                .filter(|&it| outline.around(at).any(|outer| outer == it))
                .take(1)
                .map(|it| Line::of(&outline, it, Role::DecidesWhere, false)),
        );
    }
    Ok(())
}

/// For a program that misses just the four Ts: whether it needs every statement that may count a
/// shape for the other shapes. Code that is meant for the T, and fails, could be taken away unnoticed.
pub(super) fn has_no_spare_code(lab: &Lab<'_>) -> io::Result<bool> {
    let (outline, entries) = (Outline::of(&lab.code), Entries::of(&lab.code));
    let mut removals = removals(&outline, &entries, true);
    // A call such as `in.close()` is spare too, but takes no cell and no place.
    removals.retain(|it| {
        let takes_values = |at| outline.blanked(at).contains(['[', '+', ',']);
        it.may_count && it.statement.is_some_and(|at| takes_values(at) || keeps_best(&outline, at))
    });
    // A table can be given more entries.
    if removals.is_empty() || !entries.all.is_empty() {
        return Ok(false);
    }
    let planted = |shape| lab.probes.iter().find(|it| it.shape == shape && is_planted(it));
    let walks: Vec<_> = SHAPES.into_iter().filter(|it| !it.is_t()).filter_map(planted).collect();
    // The unedited text comes last, to show that this way of building keeps the walks.
    let unedited = removals.len();
    let spare = lab.statements_where(
        0..=unedited,
        |at| removals.get(at).map_or_else(Vec::new, |it| it.patches.clone()),
        |variant| walks.iter().try_fold(true, |all, it| Ok(all && lab.passes(variant, it)?)),
    )?;
    Ok(spare == [unedited])
}

/// Whether its best placement is the only best.
fn is_planted(probe: &Probe) -> bool {
    probe.case.name.starts_with(probe.shape.name())
}

/// The grid on which an illegal sum was shown, and the answer that it got.
fn too_high(explanation: &Explanation) -> Option<(Case, i64)> {
    let shown = explanation.findings.iter().find_map(|finding| match finding {
        Finding::IllegalCells { evidence, answer, .. } => {
            Some((Case::new("", evidence.grid.clone()), *answer))
        }
        _ => None,
    });
    shown.filter(|(case, answer)| *answer > case.answer.into())
}

fn removals(outline: &Outline<'_, '_>, entries: &Entries, is_too_high: bool) -> Vec<Removal> {
    let code = outline.code;
    let (reads_or_prints, adds_cell) =
        (pattern(r"(?i)scan|\bcin\b|input|read|token|print|cout|\blog\b"), pattern(r"\+=.*\["));
    let mut removals = Vec::new();
    for at in outline.all(Form::Simple).filter(|&at| outline[at].parent.is_some()) {
        let (text, tokens) = (outline.blanked(at), outline[at].tokens.clone());
        let returns_sum = outline.first_word(at) == "return" && text.contains('+');
        let may_count = text.contains('(')
            || keeps_best(outline, at)
            || is_too_high && adds_cell.is_match(text);
        let is_step = outline.is_jump(at) || ["++", "--", "-="].iter().any(|it| text.contains(it));
        let patches = if returns_sum {
            vec![Patch::of(
                code,
                &tokens,
                if text.ends_with(';') { "return 0;" } else { "return 0" },
            )]
        } else if (may_count || is_step)
            && !outline.is_needed_to_build(at)
            && !reads_or_prints.is_match(text)
        {
            outline.removing(&[at])
        } else {
            continue;
        };
        removals.push(Removal {
            tokens,
            statement: Some(at),
            patches,
            may_count: may_count || returns_sum,
        });
    }
    // A table keeps its length, so a sound entry stands in for the one that is taken away.
    let sound = entries.all.iter().find(|entry| entry.shape.is_some() && !entry.is_sum);
    for entry in entries.all.iter().filter(|entry| is_too_high && entry.shape.is_none()) {
        let stand_in = |at: usize| {
            sound
                .filter(|_| !entry.is_sum)
                .and_then(|it| it.parts.get(at))
                .map_or("0", |it| code.text_of(it))
        };
        let patches = entry
            .parts
            .iter()
            .enumerate()
            .map(|(at, part)| Patch::of(code, part, stand_in(at)))
            .collect();
        removals.insert(
            0,
            Removal { tokens: entry.parts[0].clone(), statement: None, patches, may_count: true },
        );
    }
    removals.sort_by_key(|it| !it.may_count);
    removals.truncate(MOST_REMOVALS);
    removals
}

/// Whether it looks like `best = max(best, sum)`, or the `best = sum` under `if (sum > best)`.
fn keeps_best(outline: &Outline<'_, '_>, at: usize) -> bool {
    let (code, text) = (outline.code, outline.blanked(at));
    let compares_it = |guard: usize| {
        let is_compared = |token: usize| {
            code.tokens[token].kind == Kind::Name
                && outline[guard].header.clone().any(|it| code.word(it) == code.word(token))
        };
        // Both sides, since `sum = 0` may stand under the same guard.
        let mut compared = outline[at].tokens.clone().map(is_compared);
        outline[guard].form == Form::Guard && compared.next() == Some(true) && compared.any(|it| it)
    };
    code.word(outline[at].tokens.start + 1) == "="
        && (text.to_lowercase().contains("max(") || outline[at].parent.is_some_and(compares_it))
}

/// The loops and guards that decide whether a statement runs, nearest first. They include an
/// earlier guard that jumps past it, and not the comparison with the best so far.
fn deciding(outline: &Outline<'_, '_>, at: usize) -> Vec<usize> {
    let jumps = |&guard: &usize| {
        outline[guard].form == Form::Guard
            && outline.body(Some(guard)).any(|it| outline.is_jump(it))
    };
    let is_comparison = |outer: usize| {
        outline[at].parent == Some(outer)
            && keeps_best(outline, at)
            && !outline.blanked(at).to_lowercase().contains("max(")
    };
    let mut deciding = Vec::new();
    for inner in [at]
        .into_iter()
        .chain(outline.around(at))
        .take_while(|&it| outline[it].form != Form::Function)
    {
        deciding.extend(Some(inner).filter(|&it| {
            matches!(outline[it].form, Form::Loop | Form::Guard) && !is_comparison(it)
        }));
        deciding.extend(
            outline.earlier(inner).filter(|_| outline[inner].parent.is_some()).filter(jumps),
        );
    }
    deciding
}

impl Removal {
    fn line(&self, outline: &Outline<'_, '_>, role: Role) -> Line {
        let code = outline.code;
        Line {
            number: code.tokens[self.tokens.start].line,
            span: Some(code.bytes(&self.tokens)),
            role,
            is_cause: false,
        }
    }

    /// Its own, those of what decides whether it runs, and the few above, where its sum is made.
    fn lines_near(&self, outline: &Outline<'_, '_>) -> Vec<usize> {
        let own = outline.code.tokens[self.tokens.start].line
            ..=outline.code.tokens[self.tokens.end - 1].line;
        let Some(at) = self.statement else { return own.collect() };
        let deciding = deciding(outline, at);
        let block = deciding.iter().find(|&&it| outline.around(at).any(|outer| outer == it));
        let first =
            block.map_or(*own.start(), |&it| outline.line(it)).max(own.start().saturating_sub(8));
        (first..=*own.end()).chain(deciding.iter().map(|&it| outline.line(it))).collect()
    }
}

#[cfg(test)]
mod tests {
    use tetrobench_runner::source::Code;
    use tetrobench_runner::toolchain::Family;

    use super::*;

    #[test]
    fn a_reset_beside_the_best_does_not_keep_it() {
        let text = "if (best < sum) { best = (int) sum; sum = 0; row = i; } top = max(top, 0);";
        let code = Code::new(text, Family::C);
        let outline = Outline::of(&code);
        let keeping = outline.all(Form::Simple).filter(|&at| keeps_best(&outline, at));
        assert_eq!(keeping.map(|at| outline.first_word(at)).collect::<Vec<_>>(), ["best", "top"]);
    }
}
