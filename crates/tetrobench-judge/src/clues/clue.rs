//! Something seen at a place in the user's source.

use std::ops::Range;

use tetrobench_diagnose::FindingKind;
use tetrobench_runner::source::Code;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub observation: Observation,
    /// From 1.
    pub line: Option<usize>,
    /// The bytes of the source's text to underline, within that line.
    pub span: Option<Range<usize>>,
    /// Whether it is confirmed to cause this failure, and was not only seen during it.
    pub is_cause: bool,
    pub(crate) supports: Option<FindingKind>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Observation {
    /// An uncaught exception or a panic, in the runtime's words.
    Exception {
        name: String,
        message: String,
    },
    /// Calls went deeper than the runtime or the stack allows.
    TooDeep {
        name: String,
    },
    /// An index outside an array whose length the compiler knows.
    IndexOutside {
        index: i64,
        length: u64,
    },
    /// An index past the end of a row, which reaches the next row of the same array.
    RowOverrun {
        index: i64,
        length: u64,
    },
    /// An access to memory that belongs to no array or variable.
    BadAccess {
        is_write: bool,
    },
    /// A function that promises a value ends without one.
    MissingReturn {
        function: Option<String>,
    },
    Uninitialised {
        variable: String,
    },
    /// Other undefined behaviour, in the sanitizer's or the compiler's words.
    Undefined {
        words: String,
    },
    OpensFile {
        path: Option<String>,
    },
    /// It leaves its answer in this file, and prints nothing.
    WritesFile {
        path: String,
    },
    /// Nothing in the source reads standard input.
    NoInput,
    /// It puts text of its own in the place of standard input.
    ReplacesInput,
    /// It gives this answer for any 4×4 grid, and for the line `4 4` alone.
    IgnoresCells {
        answer: i64,
    },
    VoidMain,
}

impl Clue {
    /// Its name in JSON.
    pub fn kind(&self) -> &'static str {
        match self.observation {
            Observation::Exception { .. } => "exception",
            Observation::TooDeep { .. } => "recursion-limit",
            Observation::IndexOutside { .. } | Observation::BadAccess { .. } => "out-of-bounds",
            Observation::RowOverrun { .. } => "row-overrun",
            Observation::MissingReturn { .. } => "missing-return",
            Observation::Uninitialised { .. } => "uninitialised",
            Observation::Undefined { .. } => "undefined-behaviour",
            Observation::OpensFile { .. } => "opens-file",
            Observation::WritesFile { .. } => "writes-file",
            Observation::NoInput | Observation::ReplacesInput => "no-input",
            Observation::IgnoresCells { .. } => "ignores-cells",
            Observation::VoidMain => "void-main",
        }
    }

    /// The kind of the finding whose line this is, where that is confirmed.
    pub fn supports(&self) -> Option<FindingKind> {
        self.supports
    }

    /// The confirmed cause of a failure, at these bytes of the source.
    pub fn cause(observation: Observation, code: &Code<'_>, span: Range<usize>) -> Self {
        let line = code.line_at(span.start);
        Self { span: Some(span), is_cause: true, ..Self::seen(observation, Some(line)) }
    }

    pub fn supporting(self, finding_kind: Option<FindingKind>) -> Self {
        Self { supports: finding_kind, ..self }
    }

    pub(super) fn seen(observation: Observation, line: Option<usize>) -> Self {
        Self { observation, line, span: None, is_cause: false, supports: None }
    }
}
