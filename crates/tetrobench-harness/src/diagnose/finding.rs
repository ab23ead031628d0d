//! A mistake that probes have confirmed.

use tetrobench_core::{Grid, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    MissingShape,
    MissedPlacement,
    IllegalCells,
    NonSquare,
    SizeLimit,
    ValueLimit,
    IncompleteSearch,
    TooSlow,
    ExtraOutput,
    IgnoresInput,
    Flaky,
    Unexplained,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub kind: Kind,
    /// What was observed.
    pub message: String,
    /// What usually causes it. Unlike the message, this is not confirmed.
    pub hint: Option<&'static str>,
    pub shapes: Vec<Shape>,
    /// The largest side or value that is still answered rightly.
    pub limit: Option<usize>,
    pub evidence: Option<Evidence>,
}

/// A grid, and the cells that a contestant added up on it. A cell counted twice is listed twice.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub grid: Grid,
    pub cells: Vec<(usize, usize)>,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::MissingShape => "missing-shape",
            Self::MissedPlacement => "missed-placement",
            Self::IllegalCells => "illegal-cells",
            Self::NonSquare => "non-square",
            Self::SizeLimit => "size-limit",
            Self::ValueLimit => "value-limit",
            Self::IncompleteSearch => "incomplete-search",
            Self::TooSlow => "too-slow",
            Self::ExtraOutput => "extra-output",
            Self::IgnoresInput => "ignores-input",
            Self::Flaky => "flaky",
            Self::Unexplained => "unexplained",
        }
    }
}

impl Finding {
    /// Its name in JSON, such as `missing-shape`.
    pub fn kind(&self) -> &'static str {
        self.kind.name()
    }

    /// The shapes that it is about.
    pub fn shapes(&self) -> Vec<Shape> {
        self.shapes.clone()
    }

    /// The largest side or value that is still answered rightly.
    pub fn limit(&self) -> Option<usize> {
        self.limit
    }

    pub fn evidence(&self) -> Option<&Evidence> {
        self.evidence.as_ref()
    }

    pub(super) fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hint: None,
            shapes: Vec::new(),
            limit: None,
            evidence: None,
        }
    }

    pub(super) fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}
