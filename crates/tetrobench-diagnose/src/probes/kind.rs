//! What sort of mistake a finding is, without its details.

use super::finding::{Finding, Layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FindingKind {
    MissingShape,
    MissedPlacement,
    IllegalCells,
    NotASum,
    NonSquare,
    MisreadRows,
    SizeLimit,
    ValueLimit,
    IncompleteSearch,
    StartsTooHigh,
    OffByConstant,
    IgnoresInput,
    ExtraOutput,
    NoOutput,
    AlwaysCrashes,
    TooSlow,
    Flaky,
    Unexplained,
    WrongMethod,
    ExitCode,
}

impl Finding {
    /// Its name in JSON, such as `missing-shape`.
    pub fn kind(&self) -> &'static str {
        FindingKind::of(self).name()
    }
}

impl FindingKind {
    pub fn of(finding: &Finding) -> Self {
        match finding {
            Finding::MissingShapes { .. } => Self::MissingShape,
            Finding::MissedPlacements { .. } => Self::MissedPlacement,
            Finding::IllegalCells { .. } => Self::IllegalCells,
            Finding::NotASum { .. } => Self::NotASum,
            Finding::NonSquare { .. } | Finding::Misread(Layout::SidesSwapped) => Self::NonSquare,
            Finding::Misread(_) => Self::MisreadRows,
            Finding::SizeLimit { .. } => Self::SizeLimit,
            Finding::ValueLimit { .. } => Self::ValueLimit,
            Finding::IncompleteSearch { .. } => Self::IncompleteSearch,
            Finding::Floor(_) => Self::StartsTooHigh,
            Finding::OffBy(_) => Self::OffByConstant,
            Finding::IgnoresInput(_) => Self::IgnoresInput,
            Finding::ExtraOutput { .. } => Self::ExtraOutput,
            Finding::NoOutput { .. } => Self::NoOutput,
            Finding::AlwaysCrashes => Self::AlwaysCrashes,
            Finding::TooSlow { .. } => Self::TooSlow,
            Finding::Flaky { .. } => Self::Flaky,
            Finding::Unexplained(_) => Self::Unexplained,
            Finding::WrongMethod { .. } => Self::WrongMethod,
            Finding::ExitCode { .. } => Self::ExitCode,
        }
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::MissingShape => "missing-shape",
            Self::MissedPlacement => "missed-placement",
            Self::IllegalCells => "illegal-cells",
            Self::NotASum => "not-a-sum",
            Self::NonSquare => "non-square",
            Self::MisreadRows => "misread-rows",
            Self::SizeLimit => "size-limit",
            Self::ValueLimit => "value-limit",
            Self::IncompleteSearch => "incomplete-search",
            Self::StartsTooHigh => "starts-too-high",
            Self::OffByConstant => "off-by-constant",
            Self::IgnoresInput => "ignores-input",
            Self::ExtraOutput => "extra-output",
            Self::NoOutput => "no-output",
            Self::AlwaysCrashes => "always-crashes",
            Self::TooSlow => "too-slow",
            Self::Flaky => "flaky",
            Self::Unexplained => "unexplained",
            Self::WrongMethod => "wrong-method",
            Self::ExitCode => "exit-code",
        }
    }

    pub fn is_among(self, findings: &[Finding]) -> bool {
        findings.iter().any(|finding| Self::of(finding) == self)
    }
}
