//! Searches for an edit step by step: a step is kept if it fails fewer probes and breaks none.
//!
//! Rounds go in turn to the original and to the best draft so far, so that a step which only seems
//! to help cannot keep a single right one from being found.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use tetrobench_diagnose::FindingKind;
use tetrobench_runner::source::Code;

use super::lab::{Lab, Probe, Suspects};
use super::variants::Variant;
use crate::edits::{Candidate, Draft, EditKind, Symptoms, ranked};
use crate::explanation::Explanation;

/// A step must mend one of so many failing probes before any other is run.
const TARGETS: usize = 3;
const MOST_STEPS: usize = 6;
/// Not the number of jobs, or the step that is kept would depend on the machine.
const BATCHES_PER_ROUND: usize = 2;

/// How many candidates are tried.
#[derive(Clone, Copy)]
pub struct Reach {
    pub for_first_step: usize,
    pub for_later_steps: usize,
}

pub struct Climb<'a> {
    lab: &'a Lab<'a>,
    explanation: &'a Explanation,
    suspects: &'a Suspects,
    reach: Reach,
    nodes: Vec<Node>,
    rounds: usize,
    pub tried: usize,
}

struct Node {
    draft: Draft,
    failing: Vec<Arc<Probe>>,
    /// Those not yet tried, likeliest last. They are listed when first needed.
    candidates: Option<Vec<Candidate>>,
    batch_size: usize,
}

impl<'a> Climb<'a> {
    pub fn new(
        lab: &'a Lab<'a>,
        explanation: &'a Explanation,
        suspects: &'a Suspects,
        reach: Reach,
    ) -> Self {
        Self { lab, explanation, suspects, reach, nodes: Vec::new(), rounds: 0, tried: 0 }
    }

    /// Adds a draft to go on from. The first is the original.
    pub fn add(&mut self, draft: Draft, failing: Vec<Arc<Probe>>) {
        if draft.steps.len() <= MOST_STEPS
            && self.nodes.iter().all(|node| node.draft.text != draft.text)
        {
            self.nodes.push(Node {
                draft,
                failing,
                candidates: None,
                batch_size: *self.lab.method.batch_sizes().start(),
            });
        }
    }

    /// The next draft that passes every probe, or `None` once all candidates have been tried.
    pub fn next_whole(&mut self) -> io::Result<Option<Draft>> {
        loop {
            if let Some(at) = self.nodes.iter().position(|node| node.failing.is_empty()) {
                return Ok(Some(self.nodes.remove(at).draft));
            }
            let is_open = |at: &usize| {
                self.nodes[*at].candidates.as_ref().is_none_or(|left| !left.is_empty())
            };
            let best = (1..self.nodes.len())
                .filter(is_open)
                .min_by_key(|&at| self.nodes[at].failing.len());
            let first = (0..self.nodes.len().min(1)).find(is_open);
            let Some(at) = (if self.rounds % 3 == 2 { first.or(best) } else { best.or(first) })
            else {
                return Ok(None);
            };
            self.rounds += 1;
            self.round(at)?;
        }
    }

    /// The draft that fails fewest probes among those that mend the counterexample.
    pub fn best(&self) -> Option<&Draft> {
        let mending =
            self.nodes.iter().filter(|node| !self.lab.fails_counterexample(&node.failing));
        mending.min_by_key(|node| node.failing.len()).map(|node| &node.draft)
    }

    /// How many candidates have been listed, and not tried.
    pub fn left(&self) -> usize {
        self.nodes.iter().filter_map(|node| node.candidates.as_ref()).map(Vec::len).sum()
    }

    /// Batches start small, since the first few candidates are the likeliest by far, and grow to
    /// spread the cost of a build.
    fn round(&mut self, at: usize) -> io::Result<()> {
        let (lab, started, draft) = (self.lab, Instant::now(), self.nodes[at].draft.clone());
        let code = Code::new(&draft.text, lab.code.family);
        let mut candidates =
            self.nodes[at].candidates.take().unwrap_or_else(|| self.candidates(at, &code));
        let node = &mut self.nodes[at];
        let batch = candidates
            .split_off(candidates.len().saturating_sub(node.batch_size * BATCHES_PER_ROUND));
        node.candidates = Some(candidates);

        let texts: Vec<_> =
            batch.iter().rev().map(|candidate| draft.patched(&candidate.patches).text).collect();
        let results =
            lab.try_each(&texts, |variant| failures_if_better(lab, variant, &node.failing))?;
        self.tried += texts.len();
        node.batch_size = match 2 * started.elapsed() < lab.deadline.remaining() {
            true => (2 * node.batch_size).min(*lab.method.batch_sizes().end()),
            false => node.batch_size.div_ceil(2),
        };
        let mut better: Vec<_> = batch
            .into_iter()
            .rev()
            .zip(results)
            .filter_map(|(candidate, it)| Some((candidate, it??)))
            .collect();
        better.sort_by_key(|(_, failing)| failing.len());
        // A program whose results vary would seem to be helped a little by anything.
        let may_climb = !FindingKind::Flaky.is_among(&self.explanation.findings);
        for (rank, (candidate, failing)) in better.into_iter().enumerate() {
            if failing.is_empty() || rank == 0 && may_climb {
                let candidate = self.without_needless_bounds(at, candidate, &failing)?;
                self.add(draft.with(&candidate, &code), failing);
            }
        }
        Ok(())
    }

    /// Bounds are moved in groups, of which some may have been right.
    fn without_needless_bounds(
        &self,
        at: usize,
        mut candidate: Candidate,
        failing: &[Arc<Probe>],
    ) -> io::Result<Candidate> {
        let (lab, node) = (self.lab, &self.nodes[at]);
        if candidate.kind != EditKind::Bounds {
            return Ok(candidate);
        }
        let without = |index: usize| {
            let others = [&candidate.patches[..index], &candidate.patches[index + 1..]].concat();
            node.draft.patched(&others).text
        };
        let is_as_good = |texts: &[String]| {
            lab.try_each(texts, |it| {
                Ok(failures_if_better(lab, it, &node.failing)?
                    .is_some_and(|left| left.iter().all(|probe| probe.is_among(failing))))
            })
        };
        let is_needless =
            is_as_good(&(0..candidate.patches.len()).map(without).collect::<Vec<_>>())?;
        let needed = candidate.patches.iter().zip(is_needless).filter(|(_, it)| *it != Some(true));
        let needed: Vec<_> = needed.map(|(patch, _)| patch.clone()).collect();
        // Two bounds may each make up for the other.
        if needed.len() < candidate.patches.len()
            && is_as_good(&[node.draft.patched(&needed).text])? == [Some(true)]
        {
            let code = Code::new(&node.draft.text, lab.code.family);
            candidate.blamed.retain(|header| {
                needed.iter().any(|it| code.bytes(header).contains(&it.bytes.start))
            });
            candidate.patches = needed;
        }
        Ok(candidate)
    }

    fn candidates(&self, at: usize, code: &Code<'_>) -> Vec<Candidate> {
        let Node { draft, failing, .. } = &self.nodes[at];
        let missed: Vec<_> = failing.iter().map(|probe| probe.shape).collect();
        let of_shapes = self.suspects.of_shapes.iter().filter(|(shape, _)| missed.contains(shape));
        let suspected =
            of_shapes.flat_map(|(_, lines)| lines).chain(&self.suspects.others).copied().collect();
        let in_draft = |lines: Vec<usize>| {
            (1..)
                .zip(&draft.origins)
                .filter(|(_, origin)| lines.contains(origin))
                .map(|it| it.0)
                .collect()
        };
        let symptoms = Symptoms {
            findings: self.explanation.findings.iter().map(FindingKind::of).collect(),
            crash_lines: in_draft(
                self.explanation.clues.iter().filter_map(|clue| clue.line).collect(),
            ),
            suspected_lines: in_draft(suspected),
            needs_large_grid: !failing.iter().all(|probe| probe.is_small()),
            missed,
        };
        let reach = if at == 0 { self.reach.for_first_step } else { self.reach.for_later_steps };
        ranked(code, &symptoms).into_iter().take(reach).rev().collect()
    }
}

/// Those of `failing` that a variant still fails, if it mends some of them and breaks nothing.
fn failures_if_better(
    lab: &Lab<'_>,
    variant: &Variant,
    failing: &[Arc<Probe>],
) -> io::Result<Option<Vec<Arc<Probe>>>> {
    let mut helps = false;
    for probe in failing.iter().step_by(failing.len().div_ceil(TARGETS)) {
        let attempt = lab.attempt(variant, &probe.case)?;
        helps = attempt.gives(probe.case.answer);
        // Most wrong edits crash or hang, and then do so on any grid.
        if helps || attempt.answer().is_none() {
            break;
        }
    }
    if !helps || !lab.breaks_none(variant, failing)? {
        return Ok(None);
    }
    let mut left = Vec::new();
    for probe in failing {
        if !lab.passes(variant, probe)? {
            left.push(probe.clone());
        }
    }
    Ok((left.len() < failing.len()).then_some(left))
}
