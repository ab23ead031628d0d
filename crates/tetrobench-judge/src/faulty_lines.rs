//! The lines behind a wrong answer, with what an experiment has shown of each.

use std::ops::Range;

use tetrobench_core::Shape;

use crate::edits::{Draft, EditKind, Outline};
use crate::experiment::Suspects;

#[derive(Debug, Default)]
pub struct FaultyLines {
    pub lines: Vec<Line>,
    /// It is a walk that has no code for the T, so there is no line to show and none to edit.
    pub(crate) lacks_t_code: bool,
    pub(crate) suspects: Suspects,
    /// The best edit that was met on the way.
    pub(crate) draft: Option<Draft>,
    pub(crate) passes_all_probes: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// From 1.
    pub number: usize,
    /// The bytes of the source's text to underline.
    pub span: Option<Range<usize>>,
    pub role: Role,
    /// Changing it mends the fault.
    pub is_cause: bool,
}

/// What an experiment has shown of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It prints something beside the answer.
    PrintsText,
    WrongEntry,
    RepeatedEntry,
    /// An entry added beside it mends the counterexample.
    MissingEntry,
    Stray,
    NeverUnmarked,
    NeverMarked,
    Misplaced,
    /// Giving each row a list of its own mends the counterexample.
    SharedRows,
    /// Some other change to it mends the counterexample.
    WrongLine,
    /// Without it the illegal sum is gone.
    AddsCells,
    /// Without it this shape is lost where it was found.
    CountsShape(Shape),
    /// A loop or a guard around such a line.
    DecidesWhere,
    /// It looks as if it counted a shape, but none is lost without it.
    Idle,
    /// Without this loop the program ends.
    Runaway,
    /// It makes, clears or copies an array, and repeating it makes the program several times slower.
    WholeArray,
}

impl FaultyLines {
    /// Whether the edit behind its causes has more than one step. Added shapes are told as one.
    pub fn has_several_steps(&self) -> bool {
        let steps = self.draft.as_ref().map_or(&[][..], |draft| &draft.steps);
        steps.len() > 1 && steps.iter().any(|step| step.kind != EditKind::MissingEntry)
    }
}

impl Line {
    /// A statement's first line.
    pub(crate) fn of(outline: &Outline<'_, '_>, at: usize, role: Role, is_cause: bool) -> Self {
        Self {
            number: outline.line(at),
            span: Some(outline.code.bytes(&outline[at].header)),
            role,
            is_cause,
        }
    }
}

impl Role {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::PrintsText => "prints-text",
            Self::WrongEntry => "wrong-entry",
            Self::RepeatedEntry => "repeated-entry",
            Self::MissingEntry => "missing-entry",
            Self::Stray => "stray-statement",
            Self::NeverUnmarked => "never-unmarked",
            Self::NeverMarked => "never-marked",
            Self::Misplaced => "misplaced-statement",
            Self::SharedRows => "shared-rows",
            Self::WrongLine => "wrong-line",
            Self::AddsCells => "adds-cells",
            Self::CountsShape(_) => "counts-shape",
            Self::DecidesWhere => "decides-where",
            Self::Idle => "counts-nothing",
            Self::Runaway => "runaway-loop",
            Self::WholeArray => "whole-array",
        }
    }
}
